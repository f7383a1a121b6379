"""The rules of a fair reading that concern its whole tree, and so lie beyond the grammar's chart."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, groupby

from cluewright.engine.derivation import (
    Anagram,
    Charade,
    Deletion,
    Derivation,
    Indicator,
    Kind,
    Literal,
    Movement,
    Operation,
    Piece,
    Reversal,
    Substitution,
    Synonym,
    Unexplained,
    Wordplay,
    walk,
)
from cluewright.engine.devices.roles import Role
from cluewright.engine.lexicon.lexicon import load_lexicon
from cluewright.engine.lexicon.links import MOST_LINKS_IN_A_ROW, are_link
from cluewright.engine.search.derive import Fact
from cluewright.engine.words import Phrase, Words, key_of
from cluewright.formats.clue import Clue
from cluewright.tools.provenance import origins, word_ranges

LONGEST_LINK = 2  # words
# An indicator that names the odd or even letters, and has no other word to say that they are the ones to drop.
_PARITY = re.compile(r"(THE)?((?P<even>EVEN)|ODD|UNEVEN)(LY|S|BITS|CHARACTERS|LETTERS|PARTS|PIECES)?(FROM|IN|OF)?")
_HALF = re.compile(r"(THE|ITS)?((?P<first>FIRST|OPENING)|SECOND|LATTER|LAST)HALF(FROM|IN|OF)?")
_FRONT, _BACK = "(FIRST|START|HEAD|TOP|FRONT)", "(LAST|END|FINISH|TAIL|BOTTOM|BACK|REAR)"
_END_TO_END = re.compile(f"(MOVING)?((?P<first>{_FRONT})TO(THE)?{_BACK}|{_BACK}TO(THE)?{_FRONT})")
_NAMING = (Deletion, Movement, Substitution)  # their second part names letters of the first


@dataclass(frozen=True)
class Fault:
    """A broken rule, and the fact that another reading should do without, if one is to blame."""

    hint: str
    fact: Fact | None = None


def faults(derivation: Derivation, clue: Clue) -> list[Fault]:
    """Why a reading would be no proof even if all its synonyms, abbreviations and indicators were true."""
    if derivation.kind is Kind.CRYPTIC_DEFINITION:
        return [Fault("A cryptic definition has no wordplay to check, so it cannot be proved.")]
    words = Words(clue.text)
    found = [*_definition_faults(derivation), *_idle_faults(derivation, words)]
    for node in derivation.nodes():
        if isinstance(node, Unexplained) and node.letters:
            found.append(Fault(f"The letters {node.letters} have no source."))
        elif isinstance(node, Operation):
            found += _operation_faults(node, clue)
    if derivation.wordplay:
        found += _wordplay_faults(derivation.wordplay, words)
    return list(dict.fromkeys(found))


def link_phrases(words: Words) -> list[Phrase]:
    """Every word or phrase of the clue that may stand idle."""
    return [phrase for phrase in short_phrases(words, LONGEST_LINK) if are_link(words, phrase.start, phrase.end)]


def short_phrases(words: Words, longest: int) -> Iterator[Phrase]:
    for start in range(len(words)):
        for end in range(start + 1, min(start + longest, len(words)) + 1):
            if words.keys[start] and words.keys[end - 1]:  # a word in another alphabet has no key to hide behind
                yield words.phrase(start, end)


def idle_words(derivation: Derivation) -> set[int]:
    unexplained = [node.phrase for node in derivation.nodes() if isinstance(node, Unexplained)]
    return {index for phrase in [*derivation.links, *unexplained] for index in range(phrase.start, phrase.end)}


def left_over(idle: set[int], words: Words) -> set[int]:
    """The idle words that are not link words."""
    links = (range(phrase.start, phrase.end) for phrase in link_phrases(words))
    return idle.difference(*(link for link in links if idle.issuperset(link)))


def stretches(indexes: set[int], words: Words) -> list[Phrase]:
    """Words gathered into unbroken phrases."""
    groups = (list(group) for inside, group in groupby(range(len(words)), indexes.__contains__) if inside)
    return [words.phrase(group[0], group[-1] + 1) for group in groups]


def quote(*phrases: Phrase) -> str:
    return ", ".join(f'"{phrase.text}"' for phrase in phrases)


def _blame(culprit: Piece | Indicator | None, hint: str) -> Fault:
    if culprit is None:
        return Fault(hint)
    meaning = culprit.letters if isinstance(culprit, Piece) else culprit.role.name
    return Fault(hint, (key_of(culprit.phrase.text), meaning))


def _definition_faults(derivation: Derivation) -> Iterator[Fault]:
    letters = derivation.letters
    for definition in derivation.definitions:
        if key_of(definition.text) == letters:
            yield Fault(f"{quote(definition)} is the answer itself, not a definition of it.", (letters, letters))
        is_half = derivation.kind is Kind.DOUBLE_DEFINITION
        if is_half and not load_lexicon().is_sure_synonym(definition.text, letters):
            hint = f"{quote(definition)} is too loose for {letters}: with no wordplay, each definition must be sure."
            yield Fault(hint, (key_of(definition.text), letters))
    for first, second in combinations(derivation.definitions, 2):
        if key_of(first.text) == key_of(second.text) or load_lexicon().same_sense(first.text, second.text):
            hint = f"{quote(first)} and {quote(second)} mean the same thing; a double definition needs two senses."
            yield Fault(hint, (key_of(second.text), letters))


def _idle_faults(derivation: Derivation, words: Words) -> Iterator[Fault]:
    idle = idle_words(derivation)
    if spare := stretches(left_over(idle, words), words):
        yield Fault(f"Words left over: {quote(*spare)}.")
        return
    for links in stretches(idle, words):
        if sum(not words.is_clitic(index) for index in range(links.start, links.end)) > MOST_LINKS_IN_A_ROW:
            yield Fault(f"At most {MOST_LINKS_IN_A_ROW} link words may stand in a row, not {quote(links)}.")


def _operation_faults(operation: Operation, clue: Clue) -> Iterator[Fault]:
    indicator = operation.indicator
    if indicator is None:
        return
    name = quote(indicator.phrase)
    if clue.direction == "across" and load_lexicon().is_down_only(indicator.phrase.text, indicator.role):
        yield _blame(indicator, f"{name} works this way only in a down clue, and this one is across.")
    if _does_nothing(operation):
        yield _blame(indicator, f"{name} does no work: the same letters can be had without it.")
    if isinstance(operation, Anagram):
        yield from _fodder_faults(operation)
    elif request := _unmet_request(indicator, operation.parts[0].letters, operation.letters):
        yield _blame(indicator, f"{name} {request}.")


def _unmet_request(indicator: Indicator, before: str, after: str) -> str | None:
    """Some indicators say just which letters to take or move, where their role allows several."""
    key, role = key_of(indicator.phrase.text), indicator.role
    if role is Role.MOVE and "CYCL" in key and after not in 2 * before:
        return "keeps the letters in order, taking some from one end to the other"
    if role is Role.MOVE and (named := _END_TO_END.fullmatch(key)):
        split, which = (1, "first letter to the end") if named["first"] else (-1, "last letter to the front")
        return None if after == before[split:] + before[:split] else f"moves the {which}"
    if role is Role.ALTERNATE and (named := _PARITY.fullmatch(key)):
        start, which = (1, "even") if named["even"] else (0, "odd")
        return None if after == before[start::2] else f"asks for the {which} letters"
    if role is Role.HALF and (named := _HALF.fullmatch(key)):
        is_right = before.startswith(after) if named["first"] else before.endswith(after)
        return None if is_right else f"asks for the {'first' if named['first'] else 'second'} half"
    return None


def _does_nothing(operation: Operation) -> bool:
    base = list(walk(operation.parts[0]))
    if any(node.letters == operation.letters for node in base):
        return True
    if isinstance(operation, Deletion):  # it takes away just what another piece brought
        return any(node.letters == operation.parts[1].letters for node in base)
    if isinstance(operation, Anagram):
        return any(isinstance(node, Anagram | Movement | Reversal) for node in _givers(operation.parts[0]))
    return isinstance(operation, Movement | Reversal) and isinstance(operation.parts[0], Anagram)


def _fodder_faults(anagram: Anagram) -> Iterator[Fault]:
    pieces = [node for node in _givers(anagram) if isinstance(node, Piece)]
    for piece in pieces:
        if isinstance(piece, Synonym) and not load_lexicon().is_abbreviation(piece.phrase.text, piece.letters):
            yield _blame(piece, f"Anagram fodder must be the clue's own words, not a synonym such as {piece.letters}.")
    if not any(isinstance(piece, Literal) for piece in pieces):
        yield _blame(anagram.indicator, "Anagram fodder must hold some of the clue's own words.")


def _givers(node: Wordplay) -> Iterator[Wordplay]:
    """The nodes that are there to give letters, as against naming letters to remove or move."""
    yield node
    if isinstance(node, Operation):
        for index, part in enumerate(node.parts):
            if index != 1 or not isinstance(node, _NAMING):
                yield from _givers(part)


def _wordplay_faults(root: Wordplay, words: Words) -> Iterator[Fault]:
    nodes = list(walk(root))
    if isinstance(root, Piece) and not isinstance(root, Unexplained):
        yield _blame(root, f"{quote(root.phrase)} gives the whole answer at once, which is not wordplay.")
    elif all(isinstance(node, Literal | Charade) for node in nodes) and words.find(root.letters):
        yield Fault(f"The clue merely spells out {root.letters}, which is not wordplay.")
    named = [part for node in nodes if isinstance(node, _NAMING) for part in node.parts[1:2]]
    for tree in [root, *named]:
        yield from _lost_pieces(tree)


def _lost_pieces(tree: Wordplay) -> Iterator[Fault]:
    """Pieces, and words of fodder, of which no letter is left at the top of the tree."""
    kept = set(origins(tree))
    givers = list(_givers(tree))
    operations = (node for node in givers if isinstance(node, Operation) and node.indicator)
    # Taking every other letter may fairly pass over a one-letter word.
    skipping = [node.parts[0] for node in operations if node.indicator and node.indicator.role is Role.ALTERNATE]
    for piece in givers:
        if isinstance(piece, Piece) and not isinstance(piece, Unexplained):
            stakes = [stake for stake in word_ranges(piece) if len(stake) != 1 or piece not in skipping]
            if not all(any((piece, place) in kept for place in stake) for stake in stakes):
                which = "A word of " if len(stakes) > 1 else ""
                yield _blame(piece, f"{which}{quote(piece.phrase)} does no work: none of its letters is kept.")
