"""What devices with one part share: their rules' index maps are all that they do to letters."""

import re
from collections.abc import Iterator
from itertools import accumulate, chain, islice, product

from cluewright.engine.derivation import Alignment, Literal, Operation, Piece, Wordplay
from cluewright.engine.devices.charade import Charade
from cluewright.engine.devices.setting import Find, Setting
from cluewright.engine.devices.signals import Signal, Source
from cluewright.engine.devices.writing import marked_letters, taken
from cluewright.engine.words import spaced_keys

BOTH = "BOTH|EACH"  # an indicator that starts so works on two pieces, one at a time
MOST_PAIRED = 25  # pieces tried in each of the two places


def for_both(indicators: str) -> str:
    """A pattern for these indicators, as in "both endless"."""
    return f"(?:{BOTH}) (?:{indicators})"


class Mapped(Operation):
    @classmethod
    def find(cls, setting: Setting) -> Iterator[Find]:
        """The chart runs the maps on one piece. This runs them on each of two: "wagon and pets, both endless"."""
        if not re.search(BOTH, " ".join(setting.words.keys)):
            return
        for signal in cls.signals:
            for indicator, cost in setting.indicators(signal):
                if signal.rules[0].source in (Source.PIECE, Source.MADE) and _is_for_both(indicator.phrase.text):
                    for pair, pair_cost in _pairs_before(setting, indicator.phrase.start):
                        for way in _each_mapped(signal, pair):
                            letters = "".join(pair.letters[place] for _, place in way)
                            yield Find(cls(letters, (pair,), indicator), cost + pair_cost)

    def ways(self) -> Iterator[Alignment]:
        source = self.parts[0]
        if _is_for_both(self.cue) and self.signal.rules[0].source in (Source.PIECE, Source.MADE):
            if len(source.terms()) < 2:
                return
            yield from _each_mapped(self.signal, source)
            if self.family == "cut":  # to reverse both may be to reverse them together, but to cut both is not
                return
        for rule in self.signal.rules:
            if rule.source is Source.EACH_WORD:
                words = (word for word in source.word_ranges() if word)
                yield taken(word[place] for word in words for each in rule.maps(len(word)) for place in each.places)
            else:
                yield from (taken(each.places) for each in rule.maps(len(source.letters)))


def _is_for_both(cue: str) -> bool:
    return bool(re.fullmatch(for_both("(?!ENDS|SIDES).*"), spaced_keys(cue)))


def _pairs_before(setting: Setting, edge: int) -> Iterator[tuple[Charade, float]]:
    for second, one in islice(setting.pieces_before(edge, False), MOST_PAIRED):
        for first, two in islice(setting.pieces_before(second.phrase.start, False), MOST_PAIRED):
            yield Charade(first.letters + second.letters, (first, second), None), one + two


def _each_mapped(signal: Signal, source: Wordplay) -> Iterator[Alignment]:
    sizes = [len(term.letters) for term in source.terms()]
    choices = [
        [[start + place for place in each.places] for each in signal.rules[0].maps(size) if each.places]
        for start, size in zip(accumulate(sizes, initial=0), sizes, strict=False)
    ]
    return (taken(chain(*places)) for places in product(*choices))


def cut_notation(operation: Operation) -> str:
    """For a device that keeps some letters of its part, such as `[c]LOCK (timepiece, headless)`."""
    source, marked = operation.parts[0], marked_letters(operation)
    if all(isinstance(term, Literal) for term in source.terms()):
        return f"{marked} ({operation.cue})"
    if isinstance(source, Piece):
        return f"{marked} ({source.phrase.text}, {operation.cue})"
    return f"{source.grouped()} cut to {marked} ({operation.cue})"
