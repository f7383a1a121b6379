"""What the first four hints say of a reading. Each speaks only of steps that are probably right."""

from collections.abc import Iterator
from dataclasses import dataclass

from cluewright.agent.hints.spoilers import Wordings, resembles
from cluewright.engine.derivation import (
    Abbreviation,
    Derivation,
    Indicator,
    Kind,
    Literal,
    Operation,
    Piece,
    Synonym,
    Unexplained,
    Wordplay,
)
from cluewright.engine.devices.anagram import Anagram
from cluewright.engine.devices.charade import Charade
from cluewright.engine.devices.roles import SIGNALS
from cluewright.engine.lexicon.lexicon import load_lexicon
from cluewright.engine.words import Phrase, Words, quote
from cluewright.formats.clue import letters_of
from cluewright.formats.text import counted, in_words

PROBABLE = 0.95  # a step is hinted at only with this chance that the answer is right, and the step part of its parse
PROBABLE_WORD = 0.98  # where the edges of a definition are in doubt, the hint names only words that are this sure
PROBABLE_DEFINITION = 0.75  # with the doubt about the answer, which matters less to a definition
SHARED_DEFINITION = 0.7  # a wrong answer has usually been found from the right definition


@dataclass(frozen=True)
class Steps:
    """The part of a reading that hints may rest on. `trust` is the chance that the answer is right."""

    reading: Derivation
    words: Words
    trust: float

    def _is_probable(self, chance: float) -> bool:
        return self.trust * chance >= PROBABLE

    @property
    def kind(self) -> Kind | None:
        return self.reading.kind if self._is_probable(self.reading.beliefs.kind) else None

    @property
    def is_definition_exact(self) -> bool:
        return self._is_probable(self.reading.beliefs.definitions)

    @property
    def definitions(self) -> list[Phrase]:
        """Whole, or just the words that each is sure to hold."""
        if self.is_definition_exact:
            return list(self.reading.definitions)
        chances = self.reading.beliefs.defining
        trust = self.trust + (1 - self.trust) * SHARED_DEFINITION
        sure = {
            index for index, chance in enumerate(chances) if chance >= max(PROBABLE_WORD, PROBABLE_DEFINITION / trust)
        }
        held = (self.words.stretches(sure.intersection(each.indexes)) for each in self.reading.definitions)
        return [max(phrases, key=lambda phrase: len(phrase.text)) for phrases in held if phrases]

    @property
    def operations(self) -> list[Operation]:
        return [node for node in self.reading.operations() if self._is_probable(node.confidence)]

    @property
    def indicators(self) -> list[Indicator]:
        found = dict.fromkeys(node.indicator for node in self.operations if node.indicator)
        return sorted(found, key=lambda each: each.phrase.start)

    @property
    def blocks(self) -> list[tuple[Piece, Operation | None]]:
        """Each piece, with the nearest operation that does more to it than join it to another."""
        found = _blocks(self.reading.wordplay, None) if isinstance(self.reading.wordplay, Operation) else ()
        probable = [
            (piece, user if user and self._is_probable(user.confidence) else None)
            for piece, user in found
            if self._is_probable(piece.confidence)
        ]
        return sorted(probable, key=lambda block: block[0].phrase.start)

    @property
    def is_whole(self) -> bool:
        return all(self._is_probable(node.confidence) for node in self.reading.nodes()) and self.kind is not None

    def definition(self) -> Iterator[Wordings]:
        for phrase in self.definitions[:1]:
            name = quote(phrase)
            if not self.is_definition_exact:
                yield f"The definition includes {name}.", f"Think about {name}.", f"{name}…"
            elif len(phrase.indexes) == len(self.words):
                yield "The whole clue is the definition.", "Every word describes what you want."
            else:
                yield f"The definition is {name}.", f"Look for something meaning {name}.", f"{name} = ?"

    def device(self) -> Iterator[Wordings]:
        if self.kind is Kind.DOUBLE_DEFINITION and len(self.reading.definitions) > 2:
            yield "It's a triple definition: three meanings of one answer.", "The same thing gets clued thrice."
        elif self.kind is Kind.DOUBLE_DEFINITION:
            yield (
                "It's a double definition: two meanings of one answer, side by side.",
                "The same thing gets clued twice.",
            )
        elif self.kind is Kind.CRYPTIC_DEFINITION:
            yield "It's probably a cryptic definition: one description with a misleading twist.", "Beware of puns."
        elif self.kind is Kind.AND_LIT:
            yield "It's an &lit: the whole clue is also the wordplay.", "Each bit does double duty."
        for device in dict.fromkeys(type(node) for node in reversed(self.operations)):
            plain, other = device.hint
            yield plain if device is type(self.reading.wordplay) else plain.replace("It's", "There's"), other

    def signals(self) -> Iterator[Wordings]:
        for indicator in self.indicators:
            phrase, (plain, other) = quote(indicator.phrase), SIGNALS[indicator.role].hint
            yield f"{phrase} signals {plain}.", f"{phrase}: {other}.", f"{phrase}!"
        if self.indicators or not self.is_whole or isinstance(self.reading.wordplay, Unexplained):
            return
        if self.reading.wordplay:
            yield (
                "There is no indicator: take the pieces in the order of the clue.",
                "Just keep each chunk where you find it.",
            )
        elif len(self.definitions) > 1 and self.is_definition_exact:
            names = list(map(quote, self.definitions))
            yield f"There is no indicator. The definitions are {in_words(names)}.", f"Split it: {' / '.join(names)}."
        else:
            yield "There is no indicator. Ask which word could have a second meaning.", "Distrust your first reading."

    def building_blocks(self) -> Iterator[Wordings]:
        """Where there are none to give, a straight clue to the same answer takes their place."""
        yield from (_block(piece, user) for piece, user in self.blocks)
        if self.blocks or not self._is_probable(1):
            return
        letters, lexicon = self.reading.letters, load_lexicon()
        if self.is_whole and not self.reading.pieces():
            yield (
                f"There are no pieces to build: all {len(letters)} letters come at once.",
                f"Think of {len(letters)} in one go.",
            )
        near = [
            lexicon.spaced(word).lower()
            for word in map(letters_of, lexicon.synonyms(lexicon.spaced(letters), limit=30))
            if len(word) != len(letters) and not resembles(word, letters) and word not in letters_of(self.words.text)
        ]
        if near:
            yield f"Put plainly, it is close to: {', '.join(near[:3])}.", *(f"Compare: {word}." for word in near), ""


def _blocks(node: Wordplay, user: Operation | None) -> Iterator[tuple[Piece, Operation | None]]:
    if isinstance(node, Piece):
        yield node, user
        return
    for part in node.parts:
        yield from _blocks(part, user if isinstance(node, Charade) else node)


def _block(piece: Piece, user: Operation | None) -> Wordings:
    phrase, size = quote(piece.phrase), len(piece.letters)
    is_cut = user is not None and user.family == "cut" and user.parts == (piece,)
    if user and isinstance(piece, Literal) and is_cut:
        return f"{phrase} supplies {len(user.letters)} of its own letters.", f"{phrase}: {len(user.letters)}."
    if isinstance(piece, Literal):
        is_fodder = isinstance(user, Anagram)
        plain = (
            f"{phrase} is anagram fodder ({counted(size, 'letter')})"
            if is_fodder
            else f"{phrase} is used for its own letters"
        )
    elif isinstance(piece, Abbreviation):
        plain = f"{phrase} is abbreviated to {counted(size, 'letter')}"
    elif isinstance(piece, Synonym) and size > 2:
        plain = f"{phrase} gives a word of {counted(size, 'letter')}"
    else:
        plain = f"{phrase} gives {counted(size, 'letter')}"
    return f"{plain}{f', cut to {len(user.letters)}' if user and is_cut else ''}.", f"{phrase}: {size}."
