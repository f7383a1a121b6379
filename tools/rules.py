"""The rules of a fair reading that concern its whole tree. Each device has its own besides."""

from collections.abc import Iterator
from itertools import combinations

from cluewright.engine.checker import check, spare_words
from cluewright.engine.derivation import (
    Derivation,
    Kind,
    Literal,
    Operation,
    Piece,
    Unexplained,
    Wordplay,
    givers,
    origins,
    walk,
)
from cluewright.engine.devices.charade import Charade
from cluewright.engine.devices.roles import Role
from cluewright.engine.faults import Code, Fault
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.lexicon.links import LONGEST_LINK, are_link, link_faults
from cluewright.engine.words import Phrase, Words, key_of, quote
from cluewright.formats.clue import Clue


def faults(derivation: Derivation, clue: Clue, lexicon: Lexicon) -> list[Fault]:
    """Why a reading would be no proof even if all its synonyms, abbreviations and indicators were true."""
    if derivation.kind is Kind.CRYPTIC_DEFINITION:
        return [Fault(Code.NO_WORDPLAY, "A cryptic definition has no wordplay to check, so it cannot be proved.")]
    words = Words(clue.text)
    found = [*check(derivation, words), *_definition_faults(derivation, lexicon), *_idle_faults(derivation, words)]
    for node in derivation.nodes():
        if isinstance(node, Unexplained) and node.letters:
            found.append(Fault(Code.UNEXPLAINED_LETTERS, f"The letters {node.letters} have no source.", (node.phrase,)))
        elif isinstance(node, Operation):
            found += _operation_faults(node, clue, lexicon)
    if derivation.wordplay:
        found += _wordplay_faults(derivation.wordplay, words)
    return list(dict.fromkeys(found))


def link_phrases(words: Words) -> list[Phrase]:
    """Every word or phrase of the clue that may stand idle."""
    spans = ((start, start + width) for start in range(len(words)) for width in range(1, LONGEST_LINK + 1))
    return [words.phrase(start, end) for start, end in spans if end <= len(words) and are_link(words, start, end)]


def short_phrases(words: Words, longest: int) -> Iterator[Phrase]:
    for start in range(len(words)):
        for end in range(start + 1, min(start + longest, len(words)) + 1):
            if words.keys[start] and words.keys[end - 1]:  # a word in another alphabet has no key to hide behind
                yield words.phrase(start, end)


def idle_words(derivation: Derivation) -> set[int]:
    unexplained = [node.phrase for node in derivation.nodes() if isinstance(node, Unexplained)]
    return {index for phrase in [*derivation.links, *unexplained] for index in phrase.indexes}


def left_over(idle: set[int], words: Words) -> set[int]:
    """The idle words that are not link words."""
    return idle and idle.difference(*(link.indexes for link in link_phrases(words) if idle.issuperset(link.indexes)))


def _definition_faults(derivation: Derivation, lexicon: Lexicon) -> Iterator[Fault]:
    letters = derivation.letters
    for definition in derivation.definitions:
        fact = key_of(definition.text), letters
        if key_of(definition.text) == letters:
            message = f"{quote(definition)} is the answer itself, not a definition of it."
            yield Fault(Code.NO_DEFINITION, message, (definition,), fact)
    for first, second in combinations(derivation.definitions, 2):
        if key_of(first.text) == key_of(second.text) or lexicon.same_sense(first.text, second.text):
            message = f"{quote(first)} and {quote(second)} mean the same thing; a double definition needs two senses."
            yield Fault(Code.SAME_SENSE, message, (first, second), (key_of(second.text), letters))


def _idle_faults(derivation: Derivation, words: Words) -> Iterator[Fault]:
    idle = idle_words(derivation)
    if spare := words.stretches(left_over(idle, words)):
        yield spare_words(spare)
    elif not any(isinstance(node, Unexplained) for node in derivation.nodes()):
        yield from link_faults(derivation, words)


def _operation_faults(operation: Operation, clue: Clue, lexicon: Lexicon) -> Iterator[Fault]:
    indicator = operation.indicator
    if indicator is None:
        return
    if clue.direction == "across" and lexicon.is_down_only(indicator.phrase.text, indicator.role):
        message = f"{quote(indicator.phrase)} works this way only in a down clue, and this one is across."
        yield indicator.fault(Code.DIRECTION, message)
    if any(node.letters == operation.letters for base in operation.parts[:1] for node in walk(base)):
        yield operation.needless()
    yield from operation.faults(lexicon)


def _wordplay_faults(root: Wordplay, words: Words) -> Iterator[Fault]:
    nodes = list(walk(root))
    if isinstance(root, Piece) and not isinstance(root, Unexplained):
        message = f"{quote(root.phrase)} gives the whole answer at once, which is not wordplay."
        yield root.fault(Code.NO_WORDPLAY, message)
    elif all(isinstance(node, Literal | Charade) for node in nodes) and (spelt := words.find(root.letters)):
        yield Fault(Code.NO_WORDPLAY, f"The clue merely spells out {root.letters}, which is not wordplay.", (spelt[0],))
    named = [part for node in nodes if isinstance(node, Operation) and node.names_letters for part in node.parts[1:2]]
    for tree in [root, *named]:
        yield from _lost_pieces(tree)


def _lost_pieces(tree: Wordplay) -> Iterator[Fault]:
    """Pieces, and words of fodder, of which no letter is left at the top of the tree."""
    kept, nodes = set(origins(tree)), list(givers(tree))
    operations = (node for node in nodes if isinstance(node, Operation))
    # Taking every other letter may fairly pass over a one-letter word.
    skipping = [node.parts[0] for node in operations if node.indicator and node.indicator.role is Role.ALTERNATE]
    for piece in nodes:
        if isinstance(piece, Piece) and not isinstance(piece, Unexplained):
            stakes = [stake for stake in piece.word_ranges() if len(stake) != 1 or piece not in skipping]
            if not all(any((piece, place) in kept for place in stake) for stake in stakes):
                which = "A word of " if len(stakes) > 1 else ""
                message = f"{which}{quote(piece.phrase)} does no work: none of its letters is kept."
                yield piece.fault(Code.NO_WORK, message)
