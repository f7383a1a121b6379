"""Letters that the indicator counts out: the second of a word, or two thirds of it."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from cluewright.engine.derivation import Alignment, Literal, Operation, Wordplay
from cluewright.engine.devices.mapped import cut_notation
from cluewright.engine.devices.places import LOSING
from cluewright.engine.devices.setting import Find, Setting, pieces_beside
from cluewright.engine.devices.signals import Signal, Specimen
from cluewright.engine.devices.writing import sliced, taken
from cluewright.engine.words import spaced_keys

OWN_COST = 1.5
_ORDINALS = "FIRST SECOND THIRD FOURTH FIFTH SIXTH SEVENTH EIGHTH".split()  # noqa: SIM905
_COUNTS = {"A": 1, "ONE": 1, "TWO": 2, "COUPLE": 2, "PAIR": 2, "DUO": 2, "THREE": 3, "TRIO": 3, "FOUR": 4, "FIVE": 5}
_SHARES = {"THIRD": 3, "QUARTER": 4, "FIFTH": 5, "SIXTH": 6, "SEVENTH": 7}
_ORDINAL, _COUNT, _SHARE = ("|".join(words) for words in (_ORDINALS, _COUNTS, _SHARES))
_LETTERS = "(?: (?:LETTERS?|CHARACTERS?|BITS?|PARTS?))?"
_AMOUNT = (
    f"(?:(?P<places>(?:(?:{_ORDINAL}) (?:AND )?)+(?:{_ORDINAL}|LAST)|(?!FIRST)(?:{_ORDINAL})|PENULTIMATE){_LETTERS}"
    f"|(?P<end>FIRST|LEADING|OPENING|TOP|LAST|FINAL|CLOSING) (?P<size>(?!A|ONE)(?:{_COUNT})){_LETTERS}"
    f"|(?:(?P<numerator>{_COUNT}) )?(?P<share>{_SHARE})S?|(?P<percent>[0-9]{{2}}) PER ?CENT)"
)
_NUMBERED = re.compile(_AMOUNT)

EXCERPT = Signal(
    "EXCERPT",
    "keep only that much of {0}",
    ("counting out some letters", "measure carefully"),
    "second of, two thirds of",
    pattern=f"(?:S |THE |ONLY |JUST )?{_AMOUNT}(?: (?:OF|IN|FROM|TO))?",
)
EXCISE = Signal(
    "EXCISE",
    "drop that much of {0}",
    ("dropping letters by number", "count, then cut"),
    "losing its second letter, cut by a third",
    pattern=f"(?:{LOSING}|NOT|NO|(?:CUT|REDUCED) BY) (?:ITS |THE )?{_AMOUNT}",
    covered_by="DELETE",
)


def _counted(cue: str, length: int) -> Iterator[Sequence[int]]:
    """The places that the words could name. "Third" may be a place or a share."""
    text = spaced_keys(cue)
    named = max(_NUMBERED.finditer(text), key=lambda match: len(match[0]), default=None)
    if named is None:
        return
    if named["places"]:
        from_end = {"LAST": length - 1, "PENULTIMATE": length - 2}
        words = [word for word in named["places"].split() if word != "AND"]
        yield [from_end[word] if word in from_end else _ORDINALS.index(word) for word in words]
    if named["end"]:
        size = _COUNTS[named["size"]]
        yield range(length - size, length) if named["end"] in ("LAST", "FINAL", "CLOSING") else range(size)
    share = Fraction(int(named["percent"] or 0), 100)
    if fraction := re.search(f"(?:({_COUNT}) )?({_SHARE})", text):
        share = Fraction(_COUNTS[fraction[1] or "A"], _SHARES[fraction[2]])
    if share and (part := share * length).denominator == 1:
        yield from (range(int(part)), range(length - int(part), length))


@lru_cache(1024)
def _kept(cue: str, length: int, is_dropped: bool) -> list[list[int]]:
    named = (places for places in _counted(cue, length) if len(places) < length)
    inside = (places for places in named if all(0 <= place < length for place in places))
    return [[place for place in range(length) if (place in places) != is_dropped] for places in inside]


def _may_give(source: Wordplay, letters: str) -> bool:
    return len(letters) > 2 or isinstance(source, Literal)


class Excerpt(Operation):
    """One or two letters are taken only from the clue's own words."""

    name = "excerpt"
    signals = EXCERPT, EXCISE
    hint = "Only some letters of a word are used, and the clue says how many.", "Do your sums."
    family = "cut"
    fodder = "LETTER_FODDER"
    examples = (
        Specimen("Vehicle and second of stations make wagon", "CART", "wagon", {"Vehicle": "CAR"}),
        Specimen("Fish is two thirds of rug", "CARP", "Fish", {"rug": "CARPET"}),
        Specimen("Shore, losing its second letter, for players", "CAST", "players", {"Shore": "COAST"}),
    )
    counter_examples = (
        Specimen("Vehicle and second of trains make wagon", "CART", "wagon", {"Vehicle": "CAR"}),
        Specimen("Vehicle is two thirds of rug", "CAR", "Vehicle", {"rug": "CARPET"}),
    )

    @classmethod
    def find(cls, setting: Setting) -> Iterator[Find]:
        for signal in cls.signals:
            for indicator, piece, cost in pieces_beside(setting, signal, as_fodder=True):
                start = indicator.phrase.start
                if piece.phrase.start > start > 0 and setting.words.keys[start - 1] == "ITS":
                    continue  # "its second letter" belongs to something that came before
                for places in _kept(indicator.phrase.text, len(piece.letters), signal is EXCISE):
                    letters = "".join(piece.letters[place] for place in places)
                    if _may_give(piece, letters) and setting.could_use(letters):
                        yield Find(cls(letters, (piece,), indicator), cost + OWN_COST)

    def ways(self) -> Iterator[Alignment]:
        return map(taken, _kept(self.cue, len(self.parts[0].letters), self.signal is EXCISE))

    def makes_its_letters(self, is_fodder: bool) -> bool:
        return bool(self.alignments) and _may_give(self.parts[0], self.letters)

    def notation(self) -> str:
        return cut_notation(self)

    def working(self) -> str:
        return sliced(self)
