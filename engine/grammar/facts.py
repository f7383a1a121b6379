"""What a proof has established about a clue, in the terms of the grammar."""

from dataclasses import dataclass, field

from cluewright.engine.derivation import Indicator, Piece
from cluewright.engine.devices.roles import Role
from cluewright.engine.words import Phrase


@dataclass(frozen=True)
class Sounding:
    """The device that has this role turns the sound of `sources` (one word, or two in a row) into `letters`."""

    sources: tuple[str, ...]
    letters: str
    role: Role


@dataclass
class Facts:
    """All that the grammar may use, apart from the clue's own letters."""

    definitions: list[Phrase] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    indicators: list[Indicator] = field(default_factory=list)
    soundings: list[Sounding] = field(default_factory=list)
    links: list[Phrase] = field(default_factory=list)  # words or phrases that may stand idle
