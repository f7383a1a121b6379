"""The API for evaluation runs."""

from contextlib import suppress
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from fastapi import APIRouter
from fastapi.responses import FileResponse

from cluewright.agent.desk.shelf import NotFound
from cluewright.evals import report
from cluewright.evals.catalogue import find_run, list_runs
from cluewright.evals.compare import compare
from cluewright.evals.runs import Run, differences
from cluewright.evals.summary import summarise
from cluewright.evals.tables import description, outcomes, tables_of
from cluewright.formats.errors import InputError
from cluewright.graphs.traces.glossary import MEANINGS

router = APIRouter(tags=["runs"])


@router.get("/runs")
def read_runs() -> list[dict[str, Any]]:
    """Newest first."""
    rows = []
    for name, run in list_runs().items():
        row = {"name": name, "description": description(run), "created": run.manifest["created"], "rows": run.size}
        with suppress(InputError):  # opening it will say what is wrong
            row |= _counts(run.folder, run.stamp)
        rows.append(row)
    return rows


@router.get("/runs/{name}")
def read_run(name: str) -> dict[str, Any]:
    """All that its report shows. The `summary` is that of `eval --json`."""
    run = _open(name)
    return {"name": name, **_report(run.folder, run.stamp)}


@router.get("/runs/{name}/against/{other}")
def read_comparison(name: str, other: str) -> dict[str, Any]:
    """As `eval compare OTHER NAME --json`, with what the two runs `differ` in."""
    earlier, later = _open(other), _open(name)
    differ = differences(earlier.manifest, later.manifest)
    return compare([earlier.folder, later.folder], [other, name]) | {"differ": differ}


@router.get("/report/{file}", include_in_schema=False)
def read_part(file: Literal["misses.js", "report.css"]) -> FileResponse:
    """What the page shares with a run's report."""
    return FileResponse(Path(report.__file__).with_name(file))


def _open(name: str) -> Run:
    try:
        return find_run(name)
    except InputError as error:
        raise NotFound(str(error)) from None


@lru_cache(1024)
def _counts(folder: Path, stamp: object) -> dict[str, int]:
    counts = Run.open(folder).outcome_counts()
    return {outcome: counts[outcome] for outcome in ("right", "wrong", "failed", "skipped")}


@lru_cache(4)
def _report(folder: Path, stamp: object) -> dict[str, Any]:
    run = Run.open(folder)
    summary = summarise(run)
    return {
        "description": description(run),
        "outcomes": outcomes(summary),
        "summary": summary,
        "tables": [asdict(table) for table in tables_of(summary)],
        "plots": report.plots_of(summary),
        "misses": list(report.misses_of(run)),
        "stages": MEANINGS,
        "manifest": run.manifest,
    }
