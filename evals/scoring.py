"""Solves one row and marks it. The gold answer is read only once the solver has finished."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from cluewright.engine.derivation import Derivation, Kind, Operation, Unexplained
from cluewright.evals.dataset import Question, with_known_letters
from cluewright.evals.few_shot import few_shot_team
from cluewright.evals.fitting import landing_of
from cluewright.evals.paper_table import picks_of
from cluewright.evals.parses import is_bloggers
from cluewright.evals.results import Result, Skipped
from cluewright.evals.runs import Plan, trace_path
from cluewright.formats.clue import Clue, letters_of
from cluewright.formats.rows import BadRow, Row
from cluewright.graphs.run import run_clue
from cluewright.graphs.state import ClueState, fields_of
from cluewright.graphs.traces.record import record_clue
from cluewright.graphs.traces.timeline import describe
from cluewright.graphs.traces.why import place_of, where_lost
from cluewright.models import engine_roles
from cluewright.models.ledger import usage_of
from cluewright.models.presets import team_of
from cluewright.models.settings import Settings, SettingsError
from cluewright.tools.render.data import from_data

_NO_ANSWER = {"answer": None, "confidence": 0.0, "proved": False, "proof": None, "explanation": ""}


@dataclass(frozen=True)
class RowScorer:
    settings: Settings
    plan: Plan
    traces_in: Path | None = None  # a run's folder

    def __call__(self, question: Question) -> Result | Skipped:
        row = question.row
        if isinstance(row, BadRow):
            return Skipped(row=question.number, skipped=row.error)
        gold = row.answer or ""
        clue = with_known_letters(row.clue, gold, self.plan.known, self.settings.seed)
        publisher = row.fields.get("publisher")
        facts = {"gold": gold, "quick": row.fields.get("quick"), "publisher": publisher and str(publisher)}
        began = time.perf_counter()
        try:
            state = self._solve(clue, question.number)
            seconds = time.perf_counter() - began
            marks = self._marks(state, clue, row)
        except SettingsError:
            raise
        except Exception as error:  # or one clue would stop a long run at the same row each time that it resumed
            seconds = time.perf_counter() - began
            marks = {"outcome": "failed", "failure": describe(error), **_NO_ANSWER}
            marks |= {"place": None, "lost": None, "picks": {}, "guess": None, "devices": [], "usage": usage_of([])}
        marks |= {
            "seen": bool(team_of(self.settings).engine.lexicon.times_answered(gold)),
            "seconds": round(seconds, 5),
        }
        return cast(Result, {"row": question.number, **fields_of(clue), **facts, **marks})

    def _solve(self, clue: Clue, number: int) -> ClueState:
        team = few_shot_team(self.settings) if self.plan.few_shot else self.settings
        if self.traces_in is None:
            return run_clue(clue, team)
        kind = "few-shot" if self.plan.few_shot else "solve"
        return record_clue(clue, team, kind=kind, path=trace_path(self.traces_in, number))[0]

    def _marks(self, state: ClueState, clue: Clue, row: Row) -> dict[str, Any]:
        gold = row.answer or ""
        place, team = place_of(state, gold), team_of(self.settings)
        failure = next((call["failure"] for call in state["calls"] if call["failure"]), None)
        if place == 1 and state["derivation"]:
            reading: Derivation | None = from_data(state["derivation"])
        else:
            reading = engine_roles.likeliest_reading(team.engine, clue, letters_of(gold)) if clue.fits(gold) else None
        return {
            "outcome": "right" if place == 1 else "failed" if failure else "wrong",
            "failure": failure,
            "answer": state["answer"],
            "confidence": round(state["confidence"], 6),
            "proved": state["proved"],
            "proof": state["proof"],
            "explanation": state["explanation"],
            "place": place,
            "lost": None if place == 1 else where_lost(team.engine, state, self.settings, gold).stage,
            "picks": picks_of(state) if team.rule.by_vote and not self.plan.few_shot else {},
            "guess": landing_of(state, gold),
            "devices": devices_of(reading) if reading else [],
            "parse": is_bloggers(reading, row),
            "usage": usage_of(state["calls"]),
        }


def devices_of(reading: Derivation) -> list[str]:
    nodes = reading.nodes()
    if any(isinstance(node, Unexplained) for node in nodes):
        return ["not parsed"]
    devices = {node.name for node in nodes if isinstance(node, Operation)}
    if reading.kind != Kind.WORDPLAY:
        devices.add(reading.kind.value)
    return sorted(devices) or ["single piece"]
