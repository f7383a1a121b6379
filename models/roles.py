"""The three roles of the clue graph, and the plain records that they pass along."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NotRequired, Protocol, TypedDict, cast

from cluewright.formats.clue import Clue
from cluewright.models.ledger import Ledger
from cluewright.models.settings import Settings
lazy from cluewright.engine.solver import Engine, load_engine
lazy from cluewright.models.presets import rule_of


class Candidate(TypedDict):
    answer: str  # spaced as the enumeration says
    confidence: float


def best_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda each: -each["confidence"])


class Sample(TypedDict):
    """An answer that a language model gave."""

    answer: str
    logprob: float | None  # the mean for each token, where the back end gives it
    dropped: str | None  # why it is no candidate: "malformed", "wrong length", "not in the word list"...


class Wordplay(TypedDict):
    """An informal account of how a clue reaches an answer."""

    answer: str
    definition: str  # the clue, with its definition in braces
    wordplay: str
    logprob: float | None


class Draft(TypedDict):
    """A proof, and what the verifier made of it."""

    proof: str
    proved: bool
    asserts_hold: bool  # all that the paper asks of a proof
    hints: list[str]
    refused: list[list[str]]  # facts that failed, as the engine names them
    model_judged: bool  # a fact rests on a model's word, not the lexicon's
    verdict: NotRequired[str]
    is_final: NotRequired[bool]  # no rewrite can do better


class Opinion(TypedDict):
    """The answer that a model stands by, and its own account of it."""

    answer: str
    fits: bool  # the length and the known letters
    shown: list[str]  # the engine's candidates, as the model saw them
    definition: str  # the clue, with its definition in braces; empty if it gave none
    wordplay: str


@dataclass(frozen=True)
class Proposal:
    candidates: list[Candidate]  # best first
    samples: list[Sample] = field(default_factory=list)  # in the order drawn
    opinion: Opinion | None = None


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
        """A second opinion on an assumption, given its `phrase` and its `meaning`, which need not be letters."""


@dataclass(frozen=True)
class Stage:
    """Who fills the roles for one pass over the candidates. Without a proposer, the candidates stay as they are."""

    proposer: Proposer | None
    annotator: Annotator
    formaliser: Formaliser
    proof_weight: float = 1.0  # how many times likelier an answer becomes if this stage proves it
    own_guesses_only: bool = False  # try only a language model's opinion, by its own parse
    judge: Judge | None = None


class DecisionRule(Protocol):
    @property
    def by_vote(self) -> bool:
        """Whether candidates are a model's samples and every proof is a vote. If not, the first proof ends the run."""

    def contenders(self, candidates: Sequence[Candidate], stage: Stage, *, given: bool) -> Sequence[Candidate]:
        """The candidates that are worth an attempt."""

    def accepts(self, draft: Draft) -> bool:
        """Whether a draft counts as a proof of its answer."""

    def rank(self, candidates: Sequence[Candidate], proofs: Counter[str], stage: Stage) -> list[Candidate]:
        """The final order, given at least one proof."""


def users_engine() -> Engine:
    """A default that imports the engine, and Numba with it, only when it is called."""
    return load_engine()


@dataclass(frozen=True)
class Team:
    """A preset made ready. Each later stage runs only while the clue is unsettled."""

    settings: Settings
    stages: tuple[Stage, ...]
    max_calls: int = 0
    engine: Engine = field(default_factory=users_engine)
    rule: DecisionRule = cast(DecisionRule, None)  # by default, the preset's

    def __post_init__(self) -> None:
        if self.rule is None:
            object.__setattr__(self, "rule", rule_of(self.settings))

    @property
    def calls_model(self) -> bool:
        return self.settings.calls_model
