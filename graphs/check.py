"""Checks a clue, or a whole puzzle, for its setter."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from itertools import islice
from typing import Any, TypedDict

from cluewright.engine.derivation import Derivation, Kind
from cluewright.engine.faults import Code, Fault
from cluewright.engine.solver import Engine
from cluewright.engine.words import Words
from cluewright.formats.blas import one_blas_thread
from cluewright.formats.clue import Clue, Direction, letters_of
from cluewright.formats.errors import InputError
from cluewright.formats.puzzle import Puzzle
from cluewright.formats.text import quoted
from cluewright.formats.typed import check_clue_text
from cluewright.graphs.account import account_of, no_account
from cluewright.graphs.run import as_clue, explain, pool_for
from cluewright.graphs.solution import Solution
from cluewright.models import engine_roles
from cluewright.models.presets import team_of
from cluewright.models.roles import Team
from cluewright.models.settings import Settings, SettingsError
from cluewright.tools.assumptions import Grade
from cluewright.tools.grading import Graded, grade
from cluewright.tools.notation.reading import follow, verdict_of
from cluewright.tools.render.data import from_data
from cluewright.tools.setter.diagnosis import Finding, diagnose
from cluewright.tools.setter.enumeration import with_true_enumeration
from cluewright.tools.setter.rivals import other_answer
from cluewright.tools.setter.stated import diagnose_parse, shortfall
from cluewright.tools.setter.survey import survey

LEAST_RIVAL = 0.05  # confidence


class NamedFault(TypedDict):
    code: str
    words: list[str]  # the phrases of the clue that it concerns
    message: str


@dataclass(frozen=True)
class Review(Solution):
    """The fields of `check --json`."""

    faults: list[NamedFault] = field(default_factory=list)


@one_blas_thread
def check(
    clue: str | Clue,
    answer: str,
    *,
    parse: str | None = None,
    definitions: Sequence[str] = (),
    direction: Direction | None = None,
    settings: Settings | Team | None = None,
) -> Review:
    """Names each fault of a clue. `parse` is the intended wordplay, such as "B (bishop) in ALE (beer)"."""
    team, written = team_of(settings), as_clue(clue, "", direction)
    engine, letters = team.engine, letters_of(answer)
    clue, miscounts = with_true_enumeration(written, answer, engine.lexicon)
    if missing := [text for text in definitions if not Words(clue.text).find(text)]:
        raise InputError(f"the definition {quoted(missing[0])} is not in the clue")
    if definitions and parse is None:
        raise InputError("a definition is checked only with a parse: give that too")
    followed = None if parse is None else follow(clue, letters, parse, engine.lexicon, definitions)
    solution, analysis = explain(clue, letters, settings=team), engine.analyse(clue, len(letters))
    if followed:
        solution = replace(solution, **account_of(verdict_of(followed), clue, engine.lexicon))
        if not solution.proof:
            solution = replace(solution, explanation=shortfall(analysis, followed))
        finding = diagnose_parse(analysis, followed)
    else:
        finding = diagnose(analysis, letters, _reading(solution) if solution.proved else None)
    faults = [*miscounts, *finding.faults]
    if not faults and solution.verdict in (Grade.PROVED, Grade.ASSUMED):
        faults += _rivals(team, clue, letters, _reading(solution))
    if any(fault.code is not Code.RIVAL_ANSWER for fault in faults):
        solution = replace(solution, **_refusal(finding, faults, solution, clue, engine))
    named = [
        NamedFault(code=each.code.value, words=[it.text for it in each.words], message=each.message) for each in faults
    ]
    return Review(**vars(replace(solution, enumeration=written.enumeration or clue.enumeration)), faults=named)


def _reading(solution: Solution) -> Derivation | None:
    return from_data(solution.derivation) if solution.derivation else None


def _rivals(team: Team, clue: Clue, letters: str, meant: Derivation | None) -> Iterator[Fault]:
    """Other answers that are likely and can be proved. The ranking is the one that `explain` has just cached."""
    engine = team.engine
    own = {letters, *(piece.letters for piece in (meant.pieces() if meant else ()))}  # `mirror_image` judges these
    for candidate in engine_roles.rank(engine, clue, (letters,), team.settings.effort).candidates:
        if candidate.letters not in own and candidate.confidence >= LEAST_RIVAL:
            readings = engine.derive_provable(clue, candidate.letters)
            proved = (each for each in readings if grade(each, clue, engine.lexicon).verdict is Grade.PROVED)
            yield from (other_answer(reading, clue) for reading in islice(proved, 1))


def _refusal(finding: Finding, faults: list[Fault], solution: Solution, clue: Clue, engine: Engine) -> dict[str, Any]:
    """The account of a faulty clue is of the reading that has the fault."""
    reading = finding.reading or _reading(solution)
    fields = (
        account_of(Graded(Grade.REFUSED, [], reading), clue, engine.lexicon)
        if reading and finding.is_whole
        else no_account()
    )
    definition = reading.definitions[0].text if reading else None
    return fields | {"definition": definition, "explanation": " ".join(fault.message for fault in faults)}


def check_puzzle(puzzle: Puzzle, settings: Settings | None = None, *, workers: int | None = None) -> dict[str, Any]:
    """The `entries`, each as `check` gives it or with an `error`; the mix of `devices`; and what is used twice."""
    if not puzzle.solution:
        raise InputError("the puzzle holds no solution to check its clues against")
    with pool_for(settings, workers) as pool:
        jobs = [
            (replace(each.clue, enumeration=each.miscount or each.clue.enumeration), puzzle.answer(each))
            for each in puzzle.entries
        ]
        results = list(pool.map(partial(_entry_result, settings=settings), jobs))
    entries = [
        {"number": entry.number, **result, "direction": entry.direction}
        for entry, result in zip(puzzle.entries, results, strict=True)
    ]
    readings = {f"{entry['number']} {entry['direction']}": _known_reading(entry) for entry in entries}
    return {"entries": entries, **survey(readings), "warnings": list(puzzle.warnings)}


def _entry_result(job: tuple[Clue, str | None], settings: Settings | None) -> dict[str, Any]:
    clue, answer = job
    try:
        check_clue_text(clue.text)
        if not answer:
            raise InputError("the solution has no answer for this clue")
        return asdict(check(clue, answer, settings=settings))
    except SettingsError:
        raise
    except InputError as error:
        return {"clue": clue.text, "error": str(error)}


def _known_reading(entry: dict[str, Any]) -> Derivation | None:
    """A guess is left out of the counts."""
    is_known = entry.get("verdict") in (Grade.PROVED, Grade.ASSUMED) or entry.get("faults")
    reading = from_data(entry["derivation"]) if is_known and entry["derivation"] else None
    return reading if reading and reading.kind is not Kind.CRYPTIC_DEFINITION else None
