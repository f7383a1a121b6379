"""The table of devices. The chart, the renderers, the proof language, the hints and the docs all read it."""

from importlib import import_module

from cluewright.engine.derivation import Operation

# The "module:class" of each, in this folder.
_TABLE = (
    "charade:Charade",
    "container:Container",
    "anagram:Anagram",
    "hidden:Hidden",
    "selection:Selection",
    "trim:Trim",
    "deletion:Deletion",
    "substitution:Substitution",
    "reversal:Reversal",
    "movement:Movement",
    "homophone:Homophone",
    "spoonerism:Spoonerism",
    "palindrome:Palindrome",
    "excerpt:Excerpt",
    "omission:Omission",
    "exchange:Exchange",
    "separation:Separation",
    "repetition:Repetition",
    "reverse_anagram:ReverseAnagram",
    "compound_anagram:CompoundAnagram",
)

DEVICES: tuple[type[Operation], ...] = tuple(
    getattr(import_module(f"{__package__}.{module}"), name) for module, name in (line.split(":") for line in _TABLE)
)
