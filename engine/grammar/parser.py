"""The chart as Python sees it: set up for one clue, then asked about answers."""

import weakref
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from cluewright.engine.derivation import Derivation
from cluewright.engine.devices.setting import Find
from cluewright.engine.grammar import kernels
from cluewright.engine.grammar.finds import ChartSetting
from cluewright.engine.grammar.readings import Shape
from cluewright.engine.grammar.records import CHART, FIRST_LETTER, MOST_DEFINITIONS, MOST_WORDS, NONE, Device, number_of
from cluewright.engine.grammar.trees import Trees
from cluewright.engine.lexicon.vocabulary import KEY, encode, letter_counts
from cluewright.engine.store import Array
from cluewright.engine.words import Words
from cluewright.formats.errors import InputError

if TYPE_CHECKING:
    from cluewright.engine.lexicon.lexicon import Lexicon

# A chart is tens of megabytes of scratch memory, and keeps nothing of one clue or model for the next.
_spare_charts: list[Array] = []


class Pieces(NamedTuple):
    spellings: Array
    places: Array  # [piece] -> start, end, device
    costs: Array


class Soundings(NamedTuple):
    spellings: Array  # [sounding] -> first source, second source or nothing, result
    terms: Array  # [sounding] -> role, cost


class Parses(NamedTuple):
    """A row for each answer."""

    costs: Array  # over all of its readings
    chance_costs: Array  # of its letters arising by chance
    bests: Array  # [answer, shape] -> the best READING of that shape; last, the best without a gap
    steps: Array  # [answer, step] -> each ITEM of the best reading that has wordplay, from the top down

    def best_wordplay(self) -> Array:
        plain, and_lit = self.bests[:, Shape.WORDPLAY], self.bests[:, Shape.AND_LIT]
        return np.where(and_lit["cost"] < plain["cost"], and_lit, plain)


@dataclass(frozen=True)
class Care:
    """How hard the chart looks."""

    slack: float = 0.0  # added to every budget
    beam: float = 11.0
    credit: float = 0.6
    allow_gaps: bool = True
    thorough: bool = False


def spell(texts: Sequence[str]) -> Array:
    """Rows of ASCII codes."""
    packed = np.array([text.encode() for text in texts] or [b""], "S")
    return packed.view(np.uint8).reshape(len(packed), -1)[: len(texts)]


def require_room(words: Words) -> None:
    if len(words) > MOST_WORDS:
        raise InputError(f"the clue has {len(words)} words and parts of words; the limit is {MOST_WORDS}")


def _spare_chart() -> Array:
    try:
        return _spare_charts.pop()
    except IndexError:
        return np.zeros(1, CHART)


def _as_arrays(finds: Sequence[Find]) -> tuple[Array, Array, Array]:
    places = [
        (each.extent().start, each.extent().stop, number_of(type(each)), mark.role, mark.phrase.start, mark.phrase.end)
        for each, _ in finds
        if (mark := each.indicator)
    ]
    spellings, costs = spell([find.operation.letters for find in finds]), [find.cost for find in finds]
    return spellings, np.array(places, np.int32).reshape(len(finds), 6), np.array(costs, np.float32)


class Parser:
    """It has a chart to itself for as long as it lives."""

    def __init__(
        self,
        words: Words,
        lexicon: Lexicon,
        roles: Array,
        definitions: Array,
        pieces: Pieces,
        soundings: Soundings,
        answer: str | int,
        care: Care,
    ) -> None:
        """`roles` is [role, start, end] -> cost. `answer` is its length or, which is quicker, its letters."""
        require_room(words)
        length, known = (answer, None) if isinstance(answer, int) else (len(answer), answer)
        self.finds = ChartSetting(words, lexicon, length, known, roles, pieces).finds()
        self.words, self.charts = words, _spare_chart()
        weakref.finalize(self, _spare_charts.append, self.charts)
        chart = self.chart = self.charts[0]
        size = len(words)
        letters = encode("".join(words.letters)) - FIRST_LETTER
        chart["word_count"] = size
        chart["letters"][: len(letters)] = letters
        chart["word_text"][1 : size + 1] = np.cumsum([len(word) for word in words.letters])
        chart["is_clitic"][:size] = [words.is_clitic(index) for index in range(size)]
        chart["is_and"][:size] = [key == "AND" for key in words.keys]
        chart["roles"][:, : size + 1, : size + 1] = roles
        chart["definition_count"] = len(definitions)
        chart["definitions"][: len(definitions)] = definitions[:MOST_DEFINITIONS]
        chart["answer_length"] = length
        chart["stock"] = letter_counts(spell([known]))[0] if known else length
        for setting in ("beam", "credit", "allow_gaps", "thorough"):
            chart[setting] = getattr(care, setting)
        kernels.prepare(self.charts, care.slack, tuple(pieces), _as_arrays(self.finds), *soundings)

    def add(self, pieces: Pieces) -> None:
        kernels.add_pieces(self.charts, *pieces)

    def estimate(self, spellings: Array, meanings: Array, is_part: bool = False) -> Array:
        """`meanings` is [answer, definition] -> cost. Part of an answer, unlike the whole, may be a bare synonym."""
        return kernels.estimate_all(self.charts, spellings, meanings, is_part)

    def made_at_once(self, spellings: Array) -> Array:
        """Whether a single device, such as an anagram, makes the whole of each answer."""
        return kernels.made_at_once(self.charts, spellings)

    def whole_fodders(self, dearest: float) -> list[str]:
        """The letters of each anagram of the answer's whole length, best first. `dearest` excludes the shuffle."""
        items = self.chart["items"][: self.chart["item_count"]]
        anagrams = items[(items["device"] == Device.ANAGRAM) & (items["length"] == self.chart["answer_length"])]
        merits = anagrams["merit"] - anagrams["own_cost"]
        parts = items[anagrams["parts"][np.argsort(merits)[: (merits < dearest).sum()], :2]]
        return list(dict.fromkeys("".join(sorted((one + two).decode())) for one, two in self.keys(parts).tolist()))

    def parse(self, spellings: Array, meanings: Array, work: int = 0, least: int = 1) -> Parses:
        """Parses answers in order: the first `least`, then as many more as `work` allows."""
        return Parses(*kernels.parse_all(self.charts, spellings, meanings, work, least))

    def keys(self, pieces: Array) -> Array:
        """The letters of some items, as keys of the vocabulary."""
        texts, lengths = pieces["text"], pieces["length"]
        places = np.arange(KEY.itemsize)
        letters = (self.chart["letters"][texts[..., None] + places] + FIRST_LETTER) * (places < lengths[..., None])
        return letters.view(KEY)[..., 0]

    def derivations(self, letters: str, meanings: Array, limit: int) -> list[Derivation]:
        """Best first."""
        self.parse(spell([letters]), meanings[None])
        readings = self.chart["readings"][: min(limit, self.chart["reading_count"])].tolist()
        return [Trees(self.chart, self.words, self.finds).derivation(letters, *reading) for reading in readings]

    def wordplays(self, letters: str, meanings: Array, margin: float) -> list[Derivation]:
        """The readings with wordplay that cost within `margin` of the best; each item with its best definition only."""
        self.parse(spell([letters]), meanings[None])
        trees, found = Trees(self.chart, self.words, self.finds), {}
        readings = self.chart["readings"][: self.chart["reading_count"]]
        readings = readings[readings["item"] != NONE].tolist()
        for cost, shape, item, definitions in readings:
            if (shape, item) not in found and cost < readings[0][0] + margin:
                found[shape, item] = trees.derivation(letters, cost, shape, item, definitions)
        return list(found.values())
