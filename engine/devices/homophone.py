"""Letters that sound like a part."""

from typing import TYPE_CHECKING

from cluewright.engine.devices.signals import Signal, Specimen
from cluewright.engine.devices.sounded import Sounded

if TYPE_CHECKING:
    from cluewright.engine.lexicon.lexicon import Lexicon

HOMOPHONE = Signal(
    "HOMOPHONE",
    "say {0} aloud",
    ("a homophone", "say aloud"),
    "we hear, I hear, say, reportedly, heard, on the radio, sounds like, broadcast, spoken",
)


class Homophone(Sounded):
    name = "homophone"
    signals = (HOMOPHONE,)
    hint = "There's a homophone: it sounds like something else.", "Use your ears."
    function = "is_homophone"
    sounds_alike = True
    must_be_asserted = True
    pieces_paired = 60
    examples = (Specimen("Ketchup from origin, we hear", "SAUCE", "Ketchup", {"origin": "SOURCE"}),)
    counter_examples = (Specimen("We hear ketchup from origin", "SAUCE", "ketchup", {"origin": "SOURCE"}),)

    @staticmethod
    def together(first: bytes, second: bytes) -> bytes:
        return first + second

    @classmethod
    def holds(cls, lexicon: Lexicon, spoken: str, letters: str) -> bool:
        return bool(lexicon.sounds_of(spoken) & lexicon.sounds_of(letters))

    def notation(self) -> str:
        return f"{self.parts[0].grouped()} sounds like ({self.cue}) {self.letters}"
