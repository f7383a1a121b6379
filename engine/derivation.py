"""A derivation: the typed tree that says how a clue reaches its answer.

Its leaves are pieces. Each other node is a device, whose class stands in a module of `devices/`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from cluewright.engine.faults import Code, Fault
from cluewright.engine.words import Phrase, Words, key_of, quote

if TYPE_CHECKING:
    from cluewright.engine.devices.roles import Role
    from cluewright.engine.devices.setting import Find, Setting
    from cluewright.engine.devices.signals import Signal, Specimen
    from cluewright.engine.lexicon.lexicon import Lexicon

Alignment = list[tuple[int, int]]  # for each letter that an operation makes: which part, and which letter of it
OWN = -1  # in place of a part, for a letter that the indicator itself supplies


@dataclass(frozen=True)
class Indicator:
    phrase: Phrase
    role: Role

    def fault(self, code: Code, message: str) -> Fault:
        return Fault(code, message, (self.phrase,), (key_of(self.phrase.text), self.role.name))


@dataclass(frozen=True)
class Node(ABC):
    letters: str
    # The chance that the true parse has this step, if the answer is right.
    confidence: float = field(default=1.0, compare=False, kw_only=True)

    name: ClassVar[str]  # stored derivations hold this, so it never changes
    is_compact: ClassVar[bool] = True  # its notation needs no brackets within another's

    @abstractmethod
    def phrases(self) -> list[Phrase]:
        """The clue words that it uses, with those of its parts."""

    @abstractmethod
    def notation(self) -> str:
        """In the shorthand of crossword blogs."""

    def grouped(self) -> str:
        return self.notation() if self.is_compact else f"({self.notation()})"

    def extent(self) -> range:
        """From the first clue word that it uses to the last."""
        phrases = self.phrases()
        return range(min(each.start for each in phrases), max(each.end for each in phrases))

    def word_ranges(self) -> list[range]:
        """Where each clue word lies in its letters, if they are the clue's own. Any other letters are one word."""
        return [range(len(self.letters))]

    def spaced(self) -> str:
        return " ".join(self.letters[word.start : word.stop] for word in self.word_ranges() if word)


@dataclass(frozen=True)
class Piece(Node):
    """Clue words that stand for letters: a leaf of the tree."""

    phrase: Phrase

    def phrases(self) -> list[Phrase]:
        return [self.phrase]

    def notation(self) -> str:
        return f"{self.letters} ({self.phrase.text})"

    def terms(self) -> list[Wordplay]:
        return [self]

    def fault(self, code: Code, message: str) -> Fault:
        return Fault(code, message, (self.phrase,), (key_of(self.phrase.text), self.letters))


class Literal(Piece):
    """The words' own letters; all fodder is of this type."""

    name = "literal"

    def notation(self) -> str:
        return self.spaced()

    def word_ranges(self) -> list[range]:
        words = Words(self.phrase.text)
        ends = list(accumulate(map(len, words.letters)))
        breaks = [end for index, end in enumerate(ends[:-1]) if not words.is_clitic(index + 1)]
        return [range(start, end) for start, end in pairwise([0, *breaks, len(self.letters)])]


class Synonym(Piece):
    """A word that means the phrase, or is an example of it."""

    name = "synonym"


class Abbreviation(Piece):
    """Letters that conventionally stand for the phrase."""

    name = "abbreviation"


class Unexplained(Piece):
    """Letters without a known source, and the words left to supply them. Never part of a proof."""

    name = "unexplained"

    def notation(self) -> str:
        return f"{self.letters} (?)"


PIECES = Literal, Synonym, Abbreviation, Unexplained


@dataclass(frozen=True)
class Operation(Node):
    """A device at work: it makes `letters` from its `parts`. Only a charade can lack an indicator.

    A device must give a `name`, the attributes that have no value here, and the abstract methods.
    """

    parts: tuple[Wordplay, ...]
    indicator: Indicator | None

    signals: ClassVar[tuple[Signal, ...]]
    hint: ClassVar[tuple[str, str]]  # two wordings that share no word, in case one holds the answer
    examples: ClassVar[tuple[Specimen, ...]]
    counter_examples: ClassVar[tuple[Specimen, ...]]

    family: ClassVar[str | None] = None  # "order" or "cut": devices of one family can give the same letters
    fodder: ClassVar[str | None] = None  # the role of literal words beneath it, if it has a say
    names_letters: ClassVar[bool] = False  # its second part gives no letters, but names some of the first's
    is_whole_answer: ClassVar[bool] = False  # it cannot be a part of other wordplay

    @abstractmethod
    def ways(self) -> Iterable[Alignment]:
        """Every shape that the device can take with these parts, whether or not it spells `letters`."""

    @abstractmethod
    def working(self) -> str:
        """The condition, in the proof language, that shows how it makes its letters."""

    @classmethod
    def find(cls, setting: Setting) -> Iterable[Find]:
        """Uses of the device that the chart cannot make by itself."""
        return ()

    def faults(self, lexicon: Lexicon) -> Iterable[Fault]:
        """What makes this use of the device unfair, though its letters come out right."""
        return ()

    def spellings(self) -> Iterable[str]:
        """What a proof may write on the way from the parts to the letters, beyond stretches of either."""
        return ()

    def instruction(self, names: list[str]) -> str:
        """What the indicator says to do, given what to call each part."""
        return self.signal.instruction.format(*names, s="s" * (len(self.letters) > 1))

    @cached_property
    def alignments(self) -> list[Alignment]:
        """The ways that spell its letters. Without one, the operation is false."""
        return [way for way in self.ways() if self.is_spelt_by(way)]

    def is_spelt_by(self, way: Alignment) -> bool:
        return len(way) == len(self.letters) and all(
            part == OWN or self.parts[part].letters[place] == letter
            for (part, place), letter in zip(way, self.letters, strict=True)
        )

    def makes_its_letters(self, is_fodder: bool) -> bool:
        return bool(self.alignments)

    def is_in_order(self) -> bool:
        """Two parts stand as "subject indicator other", "other subject indicator" or "indicator other subject"."""
        if self.signal.subject is None or self.indicator is None:
            return True
        subject, other = (self.parts[at].extent().start for at in (self.signal.subject, 1 - self.signal.subject))
        mark = self.indicator.phrase.start
        return subject < mark < other or other < subject and not other < mark < subject

    @property
    def signal(self) -> Signal:
        assert self.indicator
        return next(signal for signal in self.signals if signal.role == self.indicator.role.name)

    @property
    def cue(self) -> str:
        """The indicator as the clue has it."""
        return self.indicator.phrase.text if self.indicator else ""

    def misread(self, request: str) -> Fault:
        """For an indicator that says just which letters to take or move, where its role allows several."""
        assert self.indicator
        return self.indicator.fault(Code.MISREAD_INDICATOR, f"{quote(self.indicator.phrase)} {request}.")

    def needless(self) -> Fault:
        assert self.indicator
        message = f"{quote(self.indicator.phrase)} does no work: the same letters can be had without it."
        return self.indicator.fault(Code.NO_WORK, message)

    def phrases(self) -> list[Phrase]:
        own = [self.indicator.phrase] if self.indicator else []
        return [*(phrase for part in self.parts for phrase in part.phrases()), *own]

    def terms(self) -> list[Wordplay]:
        """Itself or, for a plain charade, the things that it joins."""
        return [self]

    def inputs(self) -> list[Wordplay]:
        """Its parts, as a proof or an explanation takes them one by one."""
        return list(self.parts)


Wordplay = Piece | Operation


def walk(node: Wordplay) -> Iterator[Wordplay]:
    """Every node of a tree, parts before the operation that uses them."""
    if isinstance(node, Operation):
        for part in node.parts:
            yield from walk(part)
    yield node


def givers(node: Wordplay) -> Iterator[Wordplay]:
    """The nodes that are there to give letters, as against naming letters to remove or move."""
    yield node
    if isinstance(node, Operation):
        for index, part in enumerate(node.parts):
            if index != 1 or not node.names_letters:
                yield from givers(part)


def origins(node: Wordplay) -> list[tuple[Piece, int] | None]:
    """For each letter of a node, its piece and its place in that piece's letters; None if an indicator supplies it."""
    if isinstance(node, Piece):
        return [(node, place) for place in range(len(node.letters))]
    if not node.alignments:
        return [None] * len(node.letters)
    of_parts = [origins(part) for part in node.parts]
    return [None if part == OWN else of_parts[part][place] for part, place in node.alignments[0]]


class Kind(StrEnum):
    WORDPLAY = "wordplay"
    DOUBLE_DEFINITION = "double definition"
    AND_LIT = "&lit"
    CRYPTIC_DEFINITION = "cryptic definition"


class Beliefs(NamedTuple):
    """The chances that the true parse agrees, if the answer is right."""

    kind: float = 1.0
    definitions: float = 1.0  # to the word
    defining: tuple[float, ...] = ()  # for each word of the clue, that it is part of a definition


@dataclass(frozen=True)
class Derivation:
    """One reading of a whole clue."""

    letters: str
    kind: Kind
    definitions: tuple[Phrase, ...]  # two or three without wordplay; the whole clue in an &lit or cryptic definition
    wordplay: Wordplay | None
    links: tuple[Phrase, ...]  # each word that has no other job, whether or not it is a fair link word
    cost: float  # a negative log probability, comparable only within one clue
    beliefs: Beliefs = field(default=Beliefs(), compare=False)

    def nodes(self) -> list[Wordplay]:
        return list(walk(self.wordplay)) if self.wordplay else []

    @classmethod
    def cryptic(cls, letters: str, words: Words) -> Derivation:
        """The whole clue as one definition."""
        return cls(letters, Kind.CRYPTIC_DEFINITION, (words.phrase(0, len(words)),), None, (), 0.0)

    def separate_definitions(self) -> tuple[Phrase, ...]:
        """Those with words of their own. An &lit's shares all of its words with the wordplay."""
        return () if self.kind is Kind.AND_LIT else self.definitions

    def pieces(self) -> list[Piece]:
        return [node for node in self.nodes() if isinstance(node, Piece)]

    def operations(self) -> list[Operation]:
        return [node for node in self.nodes() if isinstance(node, Operation)]

    def indicators(self) -> list[Indicator]:
        return [node.indicator for node in self.operations() if node.indicator]
