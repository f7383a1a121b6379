"""What solving a clue gives."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any, Self

from cluewright.formats.clue import Direction
from cluewright.graphs.state import ClueState, ModelAnswer
from cluewright.models.ledger import Usage, usage_of
from cluewright.models.roles import Candidate
from cluewright.tools.assumptions import Assumption, Grade

DEFAULT_TOP = 5


@dataclass(frozen=True)
class Solution:
    """The fields of `solve --json`."""

    clue: str
    enumeration: str
    direction: Direction | None
    answer: str | None
    confidence: float
    proved: bool
    definition: str | None
    explanation: str
    derivation: dict[str, Any] | None
    proof: str | None
    candidates: list[Candidate]
    model_judged: bool
    usage: Usage
    warnings: list[str]
    verdict: str = ""  # proved, assumed, partial or refused
    assumptions: list[Assumption] = field(default_factory=list)  # what an assumed verdict rests on
    model_answer: ModelAnswer | None = None
    notation: str = ""  # a blogger's shorthand for the steps that stand

    def __post_init__(self) -> None:
        if not self.verdict:  # as in what was stored before there were four
            verdict = Grade.PROVED if self.proved else Grade.PARTIAL if self.derivation else Grade.REFUSED
            object.__setattr__(self, "verdict", verdict.value)

    @classmethod
    def from_state(cls, state: ClueState, top: int | None = DEFAULT_TOP) -> Self:
        return cls(
            clue=state["clue"],
            enumeration=state["enumeration"],
            direction=state["direction"],
            answer=state["answer"],
            confidence=state["confidence"],
            proved=state["proved"],
            definition=state["definition"],
            explanation=state["explanation"],
            derivation=state["derivation"],
            proof=state["proof"],
            candidates=state["candidates"][:top],
            model_judged=state["model_judged"],
            usage=usage_of(state["calls"]),
            warnings=list(dict.fromkeys(state["warnings"])),
            verdict=state.get("verdict", ""),
            model_answer=state.get("model_answer"),
            assumptions=state.get("assumptions", []),
            notation=state.get("notation", ""),
        )

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        """Reads back what any version stored. So a new field needs a default, or to be worked out here."""
        return cls(**{each.name: data[each.name] for each in fields(cls) if each.name in data})

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
