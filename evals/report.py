"""Writes a run's summary.json, and its report: one HTML file that loads nothing else."""

import json
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from cluewright.evals.runs import Run
from cluewright.evals.summary import Summary
from cluewright.evals.tables import description, outcomes, tables_of
from cluewright.graphs.state import clue_of
from cluewright.graphs.traces.glossary import MEANINGS

_TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined)


def write_report(run: Run, summary: Summary) -> Path:
    (run.folder / "summary.json").write_text(json.dumps(summary, indent=2) + "\n", encoding="utf-8")
    page = _TEMPLATES.get_template("report.html").stream(
        title=description(run),
        outcomes=outcomes(summary),
        summary=summary,
        tables=list(tables_of(summary)),
        stages=MEANINGS,
        misses=misses_of(run),
        command=shlex.join(["cluewright", "trace", "why", f"{run.folder.resolve()}:ROW"]),
        manifest=json.dumps(run.manifest, indent=2),
    )
    path = run.folder / "report.html"
    page.dump(str(path), encoding="utf-8", errors="replace")
    return path


def plots_of(summary: Summary) -> str:
    """HTML figures, made of numbers alone."""
    return _TEMPLATES.get_template("plots.html").render(summary=summary)


def misses_of(run: Run) -> Iterator[dict[str, Any]]:
    shown = ("row", "gold", "answer", "confidence", "proved", "place", "letters", "publisher", "devices")
    for result in run.results():
        if result["outcome"] != "right":
            failed = result["outcome"] == "failed"
            yield {name: dict(result)[name] for name in shown} | {
                "clue": str(clue_of(result)),
                "lost": "failed" if failed else result["lost"],
                "account": result["failure"] if failed else result["explanation"],
            }
