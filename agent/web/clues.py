"""The API for single clues. Its results are those of the commands with --json."""

from typing import Any

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict, Field

from cluewright.agent.hints import ladder
from cluewright.formats.clue import Clue
from cluewright.formats.typed import make_clue, read_answer, read_clue
from cluewright.graphs.check import check as check_clue
from cluewright.graphs.solution import DEFAULT_TOP
from cluewright.tools import verifier

router = APIRouter(tags=["clues"])


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class ClueBody(Body):
    clue: str = Field(examples=["Beer holding bishop is competent (4)"])
    enumeration: str | int | None = None
    direction: str | None = None
    letters: str = ""

    def read(self) -> Clue:
        if self.enumeration is None:
            return read_clue(self.clue, self.letters, self.direction)
        return make_clue(self.clue, self.enumeration, self.direction, self.letters)


class SolveBody(ClueBody):
    top: int = Field(DEFAULT_TOP, ge=1)


class ExplainBody(ClueBody):
    answer: str


class CheckBody(ExplainBody):
    parse: str | None = Field(None, examples=["B (bishop) in ALE (beer)"])
    definitions: list[str] = Field([], max_length=3)


class HintBody(ClueBody):
    level: int = Field(1, ge=1, le=6)


class VerifyBody(Body):
    proof: str


@router.post("/solve")
def solve(body: SolveBody, request: Request) -> dict[str, Any]:
    """The answer and its account, with the ID of the run's `trace`."""
    solution, trace = request.app.state.solver.solve(body.read(), record=True, top=body.top)
    return {**solution.to_dict(), "trace": trace}


@router.post("/explain")
def explain(body: ExplainBody, request: Request) -> dict[str, Any]:
    """Why a given answer works, or which part does not."""
    clue = body.read()
    solution, trace = request.app.state.solver.solve(clue, read_answer(clue, body.answer), record=True)
    return {**solution.to_dict(), "trace": trace}


@router.post("/check")
def check(body: CheckBody, request: Request) -> dict[str, Any]:
    """For a setter: each fault of a clue, by name."""
    team = request.app.state.solver.team
    return check_clue(body.read(), body.answer, parse=body.parse, definitions=body.definitions, settings=team).to_dict()


@router.post("/hint")
def hint(body: HintBody, request: Request) -> dict[str, Any]:
    """One hint. It leaves no trace, since a trace would show the answer."""
    solution, _ = request.app.state.solver.solve(body.read())
    return {"level": body.level, "hint": ladder.hint(solution, body.level)}


@router.post("/verify")
def verify(body: VerifyBody) -> dict[str, Any]:
    """Checks a Python proof."""
    return verifier.verify(body.proof).to_dict()
