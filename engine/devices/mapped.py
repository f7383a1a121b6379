"""What devices with one part share: their rules' index maps are all that they do to letters."""

from collections.abc import Iterator

from cluewright.engine.derivation import Alignment, Literal, Operation, Piece
from cluewright.engine.devices.signals import Source
from cluewright.engine.devices.writing import marked_letters, taken


class Mapped(Operation):
    def ways(self) -> Iterator[Alignment]:
        source = self.parts[0]
        for rule in self.signal.rules:
            if rule.source is Source.EACH_WORD:
                words = (word for word in source.word_ranges() if word)
                yield taken(word[place] for word in words for each in rule.maps(len(word)) for place in each.places)
            else:
                yield from (taken(each.places) for each in rule.maps(len(source.letters)))


def cut_notation(operation: Operation) -> str:
    """For a device that keeps some letters of its part, such as `[c]LOCK (timepiece, headless)`."""
    source, marked = operation.parts[0], marked_letters(operation)
    if all(isinstance(term, Literal) for term in source.terms()):
        return f"{marked} ({operation.cue})"
    if isinstance(source, Piece):
        return f"{marked} ({source.phrase.text}, {operation.cue})"
    return f"{source.grouped()} cut to {marked} ({operation.cue})"
