"""The four verdicts, and the facts that an `assumed` one rests on."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import Literal, TypedDict

ACTION = "Action."
SOUNDING = "the sound of "


class Grade(StrEnum):
    PROVED = auto()  # the structure checks, and every fact is vouched for
    ASSUMED = auto()  # the structure checks if some facts are granted, and none is known to be false
    PARTIAL = auto()  # some steps stand, and the rest is unexplained
    REFUSED = auto()  # a rule is broken, a fact is false, or nothing stands


class Assumption(TypedDict):
    kind: Literal["meaning", "indicator", "sound", "spacing", "answer"]
    phrase: str
    meaning: str  # letters; or ACTION and an action's name; or SOUNDING and letters
    probability: float
    text: str  # completes "It assumes that …"


def of_meaning(phrase: str, meaning: str, probability: float) -> Assumption:
    text = f'"{phrase}" can mean {meaning}'
    return Assumption(kind="meaning", phrase=phrase, meaning=meaning, probability=round(probability, 3), text=text)


def stated(assumptions: Sequence[Assumption]) -> str:
    return f"It assumes that {', and that '.join(each['text'] for each in assumptions)}."
