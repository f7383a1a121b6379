"""The three roles of the clue graph, and the plain records that they pass along."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from typing_extensions import TypedDict

from cluewright.formats.clue import Clue
from cluewright.models.ledger import Ledger
from cluewright.models.settings import Settings


class Candidate(TypedDict):
    answer: str  # spaced as the enumeration says
    confidence: float


def best_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda each: -each["confidence"])


class Sample(TypedDict):
    """An answer that a language model gave."""

    answer: str
    logprob: float | None  # of the whole reply, where the back end gives it
    dropped: str | None  # why it is no candidate: "malformed", "wrong length", "not in the word list"...


class Wordplay(TypedDict):
    """An informal account of how a clue reaches an answer."""

    answer: str
    definition: str  # the clue, with its definition in braces
    wordplay: str
    logprob: float | None


class Draft(TypedDict):
    """A proof, and the verifier's two verdicts on it."""

    proof: str
    proved: bool
    asserts_hold: bool  # all that the paper asks of a proof
    hints: list[str]
    refused: list[list[str]]  # facts that failed, as the engine names them
    model_judged: bool  # a synonym rests on a model's word, not the lexicon's


@dataclass(frozen=True)
class Proposal:
    candidates: list[Candidate]  # best first
    samples: list[Sample] = field(default_factory=list)  # in the order drawn


class Proposer(Protocol):
    def propose(self, clue: Clue, so_far: Sequence[Candidate], ledger: Ledger) -> Proposal:
        """Candidate answers, which replace those found so far."""


class Annotator(Protocol):
    def annotate(self, clue: Clue, answer: str, ledger: Ledger) -> list[Wordplay]:
        """Wordplays for an answer. Each becomes one attempt."""


class Formaliser(Protocol):
    def formalise(self, clue: Clue, wordplay: Wordplay, refused: Sequence[Draft], ledger: Ledger) -> str | None:
        """A proof that heeds the hints on the refused drafts, or None to give up."""


class Judge(Protocol):
    def is_synonym(self, phrase: str, letters: str, ledger: Ledger) -> bool:
        """A second opinion, where the lexicon is unsure."""


@dataclass(frozen=True)
class Stage:
    """Who fills the roles for one pass over the candidates. Without a proposer, the candidates stay as they are."""

    proposer: Proposer | None
    annotator: Annotator
    formaliser: Formaliser
    proof_weight: float = 1.0  # how many times likelier an answer becomes if this stage proves it
    own_guesses_only: bool = False  # try only answers that a language model gave
    judge: Judge | None = None


@dataclass(frozen=True)
class Team:
    """A preset made ready. Each later stage runs only while the clue is unsettled."""

    settings: Settings
    stages: tuple[Stage, ...]
    max_calls: int = 0
