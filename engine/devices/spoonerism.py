"""Two words that swap their opening sounds."""

import re
from collections.abc import Iterator
from itertools import pairwise, product
from typing import TYPE_CHECKING

from cluewright.engine.devices.signals import Signal, Specimen
from cluewright.engine.devices.sounded import VOWELS, Sounded
from cluewright.formats.clue import letters_of

if TYPE_CHECKING:
    from cluewright.engine.lexicon.lexicon import Lexicon

_OPENING = re.compile(f"[^{re.escape(VOWELS)}]*".encode())
_CONSONANTS = "BCDFGHJKLMNPQRSTVWXZ"

SPOONERISM = Signal(
    "SPOONERISM",
    "swap the opening sounds of {0}",
    ("a spoonerism", "swap sounds"),
    """Spooner's, Spooner, for Spooner, by Spooner, to Spooner, from Spooner, according to Spooner, Spooner said,
    Spooner says, Spoonerised, Spoonerism, Dr Spooner's, Reverend Spooner's, said Spooner""",
)


class Spoonerism(Sounded):
    name = "spoonerism"
    signals = (SPOONERISM,)
    hint = "It's a spoonerism: two words swap their opening sounds.", "Get your tongue in twists."
    function = "is_spoonerism"
    sounds_alike = False
    must_be_asserted = False  # the paper's DSL has no call for it
    pieces_paired = 240
    examples = (Specimen("Spooner's stomach gene is sweet", "JELLY BEAN", "sweet", {"stomach": "BELLY"}),)
    counter_examples = (Specimen("Spooner's gene stomach is sweet", "JELLY BEAN", "sweet", {"stomach": "BELLY"}),)

    @staticmethod
    def together(first: bytes, second: bytes) -> bytes | None:
        one, two = (_OPENING.findall(sound)[0] for sound in (first, second))
        return two + first[len(one) :] + one + second[len(two) :] if one != two else None

    @classmethod
    def holds(cls, lexicon: Lexicon, spoken: str, letters: str) -> bool:
        """`spoken` is two words, with or without the space between them."""
        words, joined = spoken.split(), letters_of(spoken)
        splits = [words] if len(words) == 2 else [[joined[:at], joined[at:]] for at in range(1, len(joined))]
        swapped = {cls.together(*pair) for split in splits for pair in product(*map(lexicon.sounds_of, split))}
        return bool(swapped & lexicon.sounds_of(letters_of(letters)))

    def spellings(self) -> Iterator[str]:
        """The two words as spelt with their opening consonants swapped, and the parts of that swap."""
        words = self.spoken().split()
        halves = [(word.removesuffix(rest), rest) for word in words for rest in [word.lstrip(_CONSONANTS)]]
        for (first, first_rest), (second, second_rest) in pairwise(halves):
            swapped = (second + first_rest, first + second_rest)
            yield from (first, first_rest, second, second_rest, *swapped, "".join(swapped))

    def notation(self) -> str:
        return f"{self.parts[0].grouped()} spoonerised ({self.cue}) as {self.letters}"
