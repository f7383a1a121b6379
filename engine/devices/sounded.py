"""What devices that go by sound share. A sound is a string with one ASCII character for each phoneme."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar

from cluewright.engine.derivation import Alignment, Operation, Wordplay
from cluewright.engine.devices.writing import string_code, taken

if TYPE_CHECKING:
    from cluewright.engine.lexicon.lexicon import Lexicon

VOWELS = "aeiouAIQWY@!$%^&3"


class Sounded(Operation):
    """One part, of one word or two. That it gives the letters is a fact, for the lexicon to vouch for."""

    is_compact = False

    function: ClassVar[str]  # of the proof language
    sounds_alike: ClassVar[bool]  # so it works on one word too, and either way round
    must_be_asserted: ClassVar[bool]  # even where it gives the whole answer
    pieces_paired: ClassVar[int]  # how many of the likeliest pieces the search tries two at a time

    @staticmethod
    @abstractmethod
    def together(first: bytes, second: bytes) -> bytes | None:
        """What it makes of the sounds of two words, if anything."""

    @classmethod
    @abstractmethod
    def holds(cls, lexicon: Lexicon, spoken: str, letters: str) -> bool:
        """Whether it turns `spoken` into the letters."""

    def ways(self) -> Iterator[Alignment]:
        """Sounds do not map to letters one by one, so the source is spread evenly from end to end."""
        last, size = len(self.parts[0].letters) - 1, len(self.letters)
        yield taken(round(place * last / max(size - 1, 1)) for place in range(size))

    def is_spelt_by(self, way: Alignment) -> bool:
        return True

    def inputs(self) -> list[Wordplay]:
        return self.parts[0].terms()

    def spoken(self) -> str:
        return " ".join(term.spaced() for term in self.inputs())

    def working(self) -> str:
        return f"{self.function}({string_code(self.spoken())}, {string_code(self.letters)})"
