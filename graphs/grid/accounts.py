"""The grid's two uses of the clue graph: to consult language models, and to account for each answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from cluewright.formats.clue import Clue, letters_of
from cluewright.formats.puzzle import Entry
from cluewright.graphs.grid.board import Board
from cluewright.graphs.grid.evidence import unpaid
from cluewright.graphs.run import run_clue
from cluewright.graphs.solution import DEFAULT_TOP, Solution
from cluewright.models.ledger import usage_of
from cluewright.models.roles import Candidate, Team
from cluewright.models.settings import Settings

LIKELY = 0.9  # below this, an entry without a proof is called a guess


def is_guess(proved: bool, confidence: float) -> bool:
    return not proved and confidence < LIKELY


@dataclass(frozen=True)
class Fill:
    """An entry, and what the grid has found for it."""

    entry: Entry
    readings: list[Clue]  # the likeliest first; none if the clue has no words
    candidates: list[Candidate]  # the first is in the grid
    entered: bool  # the user gave every letter
    consulted: Mapping[str, Any]


def consult(clue: Clue, team: Team) -> dict[str, Any]:
    """The grid has found the entry unsure, so the clue graph must not stop at the engine."""
    team = replace(team, settings=team.settings.model_copy(update={"sure": 1.0}))
    return Solution.from_state(run_clue(clue, team), top=None).to_dict()


def fills_of(board: Board, answers: Sequence[str], consulted: Mapping[str, Mapping[str, Any]]) -> list[Fill]:
    fills = []
    known = {index: letters for index, letters in board.sure_answers().items() if letters == answers[index]}
    for index, readings in enumerate(board.read_with(known)):
        entry, answer = board.puzzle.entries[index], answers[index]
        rivals = [pair for pair in board.crossers.likeliest(index, DEFAULT_TOP) if pair[0] != answer]
        beliefs = [(answer, board.crossers.probability(index, answer)), *rivals][:DEFAULT_TOP]
        candidates = [Candidate(answer=board.spaced(index, letters), confidence=belief) for letters, belief in beliefs]
        support = {
            clue: odds * board.evidence[clue].parsed.get(answer, 0.0) if clue in board.evidence else 0.0
            for clue, odds in readings.items()
        }
        likeliest_first = sorted(readings, key=lambda clue: -support[clue])
        entered = board.puzzle.pattern(entry) == answer
        fills.append(Fill(entry, likeliest_first, candidates, entered, consulted.get(str(index), {})))
    return fills


def account(fill: Fill, context: Settings | Team | None) -> dict[str, Any]:
    """The fields of an entry in `grid --json`."""
    solution, printed = _solution(fill, unpaid(context)).to_dict(), fill.entry.clue.text
    if fill.consulted:
        agrees = letters_of(fill.consulted["answer"] or "") == letters_of(fill.candidates[0]["answer"])
        if agrees and fill.consulted["proved"] and not solution["proved"]:
            solution = {**fill.consulted, **fill.candidates[0]}
        solution |= {"usage": fill.consulted["usage"], "warnings": fill.consulted["warnings"]}
    return {
        "number": int(fill.entry.number) if fill.entry.number.isdecimal() else fill.entry.number,
        "label": fill.entry.label,
        **solution,
        "clue": printed,
        "read_as": None if solution["clue"] == printed else solution["clue"],
        "candidates": solution["candidates"] if fill.entered else fill.candidates,
        "entered": fill.entered,
    }


def _solution(fill: Fill, team: Team) -> Solution:
    """By the first reading that can be proved, or else by the likeliest."""
    best, solutions = fill.candidates[0], []
    for clue in fill.readings:
        if fill.entered:  # the crossers are then no evidence, so the confidence is the clue's alone
            state = run_clue(replace(clue, letters=""), team, given=best["answer"])
        else:
            state = run_clue(clue, team, candidates=[best])
        solutions.append(Solution.from_state(state))
        if state["proved"]:
            return solutions[-1]
    return solutions[0] if solutions else _from_crossers_alone(fill.entry.clue, best)


def _from_crossers_alone(clue: Clue, best: Candidate) -> Solution:
    return Solution(
        clue=clue.text,
        enumeration=clue.enumeration,
        direction=clue.direction,
        answer=best["answer"],
        confidence=best["confidence"],
        proved=False,
        definition=None,
        explanation="There is no clue to solve here: the answer comes from the crossing letters alone.",
        derivation=None,
        proof=None,
        candidates=[best],
        model_judged=False,
        usage=usage_of([]),
        warnings=[],
    )
