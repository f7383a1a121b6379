"""The state of the clue graph. It is plain data, so a stored run outlives any change to the classes."""

from operator import add
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from cluewright.formats.clue import Clue, Direction
from cluewright.models.ledger import Call
from cluewright.models.roles import Candidate, Draft, Opinion, Sample, Wordplay
from cluewright.tools.assumptions import Assumption


class ClueFields(TypedDict):
    clue: str  # without `enumeration`, this is read as typed text: "Beer holding bishop is competent (4)"
    enumeration: NotRequired[str]
    direction: NotRequired[Direction | None]
    letters: NotRequired[str]
    breaks_known: NotRequired[bool]


class ClueInput(ClueFields):
    given: NotRequired[str | None]  # an answer to explain: it becomes the only candidate
    candidates: NotRequired[list[Candidate]]  # stand in for the first stage's own, best first


class Attempt(TypedDict):
    """One wordplay, and each draft of its proof."""

    wordplay: Wordplay
    stage: int
    drafts: list[Draft]
    derivation: dict[str, Any] | None  # what the verifier found, if it accepted the last draft
    explanation: str


class ModelAnswer(TypedDict):
    """What a language model said, whether or not its answer won."""

    answer: str
    definition: str | None
    wordplay: str | None
    verdict: str | None  # on that parse, if there is one and it could be read


class Spending(TypedDict):
    calls: Annotated[list[Call], add]
    warnings: Annotated[list[str], add]


class ClueState(ClueInput, Spending):
    stage: int  # an index into the team's stages
    samples: Annotated[list[Sample], add]
    opinion: NotRequired[Opinion]
    tried: list[str]  # answers that this stage's annotator has been given
    wordplays: list[Wordplay]  # for the answer being tried
    attempts: Annotated[list[Attempt], add]

    decided_by: Literal["proof", "vote"]
    answer: str | None
    confidence: float
    proved: bool
    verdict: str
    assumptions: list[Assumption]
    definition: str | None
    explanation: str
    notation: str
    derivation: dict[str, Any] | None
    proof: str | None
    model_judged: bool
    model_answer: NotRequired[ModelAnswer]


class AttemptInput(ClueFields):
    wordplay: Wordplay
    stage: int
    number: int  # among all the clue's attempts
    allowance: int  # its share of the calls left


class AttemptOutput(Spending):
    attempts: list[Attempt]  # this one alone, as it stands


class AttemptState(AttemptInput, AttemptOutput):
    draft: str | None  # awaits the verifier


def fields_of(clue: Clue) -> ClueFields:
    return ClueFields(
        clue=clue.text,
        enumeration=clue.enumeration,
        direction=clue.direction,
        letters=clue.letters,
        breaks_known=clue.breaks_known,
    )


def clue_of(state: ClueFields) -> Clue:
    return Clue(state["clue"], state["enumeration"], state["direction"], state["letters"], state["breaks_known"])


def is_proved(attempt: Attempt) -> bool:
    return attempt["derivation"] is not None
