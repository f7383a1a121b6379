"""The hint ladder: six hints for a solution, each rendered from its derivation."""

from collections.abc import Callable, Iterator
from enum import IntEnum

from cluewright.agent.hints.spoilers import Wordings, discreetly, resembles
from cluewright.agent.output import percent
from cluewright.engine import derivation as tree
from cluewright.engine.derivation import Derivation, Kind
from cluewright.engine.devices.anagram import Anagram
from cluewright.engine.devices.charade import Charade
from cluewright.engine.devices.hidden import Hidden
from cluewright.engine.devices.roles import SIGNALS
from cluewright.engine.devices.selection import Selection
from cluewright.engine.devices.trim import Trim
from cluewright.engine.words import quote
from cluewright.formats.clue import letters_of
from cluewright.graphs.solution import Solution
from cluewright.tools.render.data import from_data

SURE = 0.8  # below this confidence, a hint owns up to its doubt


class Level(IntEnum):
    DEFINITION = 1
    DEVICE = 2
    INDICATORS = 3
    BUILDING_BLOCKS = 4
    FIRST_LETTER = 5
    ANSWER = 6


def hint(solution: Solution, level: int, *, with_doubts: bool = True) -> str:
    """The hint at a level from 1 to 6. Only the last shows the answer."""
    if solution.answer is None or solution.derivation is None:
        return "I found no answer that fits, so I have no hint to give."
    if level == Level.ANSWER:
        return f"{verdict(solution)} {solution.explanation}"
    sentences = _RUNGS[Level(level)](from_data(solution.derivation))
    return discreetly([*sentences, *(_doubts(solution, level) if with_doubts else ())], _secrets(solution))


def doubts(solution: Solution) -> str:
    """What a list of hints should say, once, of how far to trust them."""
    return discreetly(_doubts(solution, Level.DEFINITION), _secrets(solution))


def verdict(solution: Solution) -> str:
    """The answer, and how far to trust it."""
    standing = f"{percent(solution.confidence)} confident, {'proved' if solution.proved else 'not proved'}"
    opening = "The answer is" if solution.confidence >= SURE else "I'm not sure, but my best guess is"
    return f"{opening} {solution.answer} ({standing})."


def _secrets(solution: Solution) -> list[str]:
    """The answer, and then its runners-up, since one of them may be the true answer."""
    return [letters_of(each["answer"]) for each in solution.candidates]


def _doubts(solution: Solution, level: int) -> Iterator[Wordings]:
    if solution.confidence < SURE:
        odds = percent(solution.confidence)
        yield f"I'm not sure of the answer ({odds}), so this may mislead.", f"Uncertain: {odds}.", f"({odds})"
    elif not solution.proved and level < Level.FIRST_LETTER:
        yield "I'm not sure of every step, as I couldn't prove it.", "Details are uncertain.", "(?)"


def _definition(derivation: Derivation) -> Iterator[Wordings]:
    if derivation.kind is Kind.AND_LIT:
        yield "The whole clue is the definition.", "Every word describes what you want."
    elif derivation.kind is Kind.CRYPTIC_DEFINITION or not derivation.definitions:
        yield "The whole clue seems to be the definition.", "Perhaps every word describes what you want."
    else:
        phrase = quote(derivation.definitions[0])
        yield f"The definition is {phrase}.", f"Look for something meaning {phrase}.", f"{phrase} = ?"


def _device(derivation: Derivation) -> Iterator[Wordings]:
    if derivation.kind is Kind.DOUBLE_DEFINITION:
        yield "It's a double definition: two meanings of one answer, side by side.", "The same thing gets clued twice."
        return
    if derivation.wordplay is None:
        yield (
            "I can find no wordplay, so it may be a cryptic definition: one description with a misleading twist.",
            "Beware of puns.",
        )
        return
    if derivation.kind is Kind.AND_LIT:
        yield "It's an &lit: the whole clue is also the wordplay.", "Each bit does double duty."
    devices = dict.fromkeys(type(node) for node in reversed(_operations(derivation)))
    for device in devices:
        plain, other = device.hint
        yield plain if device is type(derivation.wordplay) else plain.replace("It's", "There's"), other
    if not devices:
        yield "The rest of the clue leads to the answer in one piece.", "Nothing needs assembling."


def _indicators(derivation: Derivation) -> Iterator[Wordings]:
    indicators = dict.fromkeys(node.indicator for node in _operations(derivation) if node.indicator)
    for indicator in sorted(indicators, key=lambda each: each.phrase.start):
        phrase, (plain, other) = quote(indicator.phrase), SIGNALS[indicator.role].hint
        yield f"{phrase} signals {plain}.", f"{phrase}: {other}.", f"{phrase}!"
    if indicators:
        return
    if len(derivation.definitions) > 1:
        first, second = map(quote, derivation.definitions)
        yield f"There is no indicator. The two definitions are {first} and {second}.", f"Split it: {first} / {second}."
    elif derivation.wordplay:
        yield (
            "There is no indicator: take the pieces in the order of the clue.",
            "Just keep each chunk where you find it.",
        )
    else:
        yield "There is no indicator. Ask which word could have a second meaning.", "Distrust your first reading."


def _building_blocks(derivation: Derivation) -> Iterator[Wordings]:
    if derivation.wordplay is None or not derivation.pieces():
        yield from _plain_meaning(derivation)
        return
    blocks = sorted(_blocks(derivation.wordplay, None), key=lambda block: block[0].phrase.start)
    yield from (_block(piece, user) for piece, user in blocks)


def _blocks(node: tree.Wordplay, user: tree.Operation | None) -> Iterator[tuple[tree.Piece, tree.Operation | None]]:
    """Each piece, with the nearest operation that does more to it than join it to another."""
    if isinstance(node, tree.Piece):
        yield node, user
        return
    for part in node.parts:
        yield from _blocks(part, user if isinstance(node, Charade) else node)


def _block(piece: tree.Piece, user: tree.Operation | None) -> Wordings:
    phrase, size = quote(piece.phrase), len(piece.letters)
    if isinstance(user, Hidden | Selection):
        size = len(user.letters)
        plain = f"{phrase} supplies {size} of its own letters."
    elif isinstance(piece, tree.Unexplained):
        plain = f"{phrase if piece.phrase.text else 'Something'} must give {_count(size)}, though I can't see how."
    elif isinstance(piece, tree.Literal) and isinstance(user, Anagram):
        plain = f"{phrase} is anagram fodder ({_count(size)})."
    elif isinstance(piece, tree.Abbreviation):
        plain = f"{phrase} is abbreviated to {_count(size)}."
    elif isinstance(piece, tree.Synonym) and size > 2:
        plain = f"{phrase} gives a word of {_count(size)}."
    else:
        plain = f"{phrase} gives {_count(size)}."
    if isinstance(user, Trim) and user.parts[0] is piece:
        plain = f"{plain[:-1]}, cut to {len(user.letters)}."
    return plain, f"{phrase}: {size}."


def _plain_meaning(derivation: Derivation) -> Iterator[Wordings]:
    """A clue without wordplay has no blocks, so it gets a straight clue to the same answer."""
    from cluewright.engine.lexicon.lexicon import load_lexicon

    lexicon, letters = load_lexicon(), derivation.letters
    size = len(letters)
    if len(derivation.definitions) > 1:
        both = " and ".join(map(quote, derivation.definitions))
        yield (
            f"The same {_count(size)} must mean {both}, each in its own way.",
            f"{quote(*derivation.definitions)}: {size}.",
        )
    else:
        yield f"There are no pieces to build: all {size} letters come at once.", f"Think of {size} in one go."
    clued = letters_of("".join(phrase.text for phrase in derivation.definitions))
    near = [
        lexicon.spaced(word).lower()
        for word in map(letters_of, lexicon.synonyms(lexicon.spaced(letters), limit=30))
        if len(word) != size and not resembles(word, letters) and word not in clued
    ]
    if near:
        yield f"Put plainly, it is close to: {', '.join(near[:3])}.", *(f"Compare: {word}." for word in near), ""


def _first_letter(derivation: Derivation) -> Iterator[Wordings]:
    if len(derivation.letters) == 1:
        yield ("With just one cell, the first letter would give it all away.",)
    else:
        first = derivation.letters[0]
        yield f"The first letter is {first}.", f"It begins with {first}.", f"{first}…"


def _operations(derivation: Derivation) -> list[tree.Operation]:
    return [node for node in derivation.nodes() if isinstance(node, tree.Operation)]


def _count(size: int) -> str:
    return f"{size} letter{'s' * (size != 1)}"


_RUNGS: dict[Level, Callable[[Derivation], Iterator[Wordings]]] = {
    Level.DEFINITION: _definition,
    Level.DEVICE: _device,
    Level.INDICATORS: _indicators,
    Level.BUILDING_BLOCKS: _building_blocks,
    Level.FIRST_LETTER: _first_letter,
}
