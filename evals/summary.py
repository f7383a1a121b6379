"""A run's figures, from one pass over its results."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from cluewright.evals.calibration import calibration_error, coverage, reliability
from cluewright.evals.intervals import Estimate, mean, proportion
from cluewright.evals.paper_table import METHODS
from cluewright.evals.results import Result, is_right
from cluewright.evals.runs import Run
from cluewright.formats.clue import letters_of
from cluewright.models.ledger import usage_of

Summary = dict[str, Any]

MOST_OVERLAP = 0.05  # setters do repeat each other's clues now and then
_LENGTHS = {"1–4": 4, "5–6": 6, "7–8": 8, "9–10": 10, "11–14": 14}


class _Tally:
    """Each share's hits and chances, for a group of clues."""

    def __init__(self) -> None:
        self.hits: Counter[str] = Counter()
        self.chances: Counter[str] = Counter()

    def add(self, marks: Mapping[str, bool | None]) -> None:
        """None means that the clue has no part in that share."""
        for name, hit in marks.items():
            self.chances[name] += hit is not None
            self.hits[name] += bool(hit)

    def figures(self, **others: Estimate | None) -> Summary:
        estimates = {name: proportion(self.hits[name], count) for name, count in self.chances.items()} | others
        return {
            "clues": self.chances["top1"],
            **{name: each and each.value for name, each in estimates.items()},
            "out_of": dict(self.chances),
            "intervals": {name: [each.low, each.high] for name, each in estimates.items() if each},
        }


def summarise(run: Run) -> Summary:
    summary = _figures(run.rows())
    share = run.manifest["data"]["share_trained_on"]
    warnings = []
    if share > MOST_OVERLAP:
        warnings.append(f"the engine was trained on about {share:.0%} of these clues, so these figures flatter it")
    if (done := summary["clues"] + summary["skipped"]) < run.size:
        warnings.append(f"the run is unfinished: it has {done:,} of its {run.size:,} rows")
    return summary | {"share_trained_on": share, "warnings": warnings + summary["warnings"], "run": str(run.folder)}


def _figures(rows: Iterable[Any]) -> Summary:
    overall = _Tally()
    groups: dict[str, dict[str, _Tally]] = defaultdict(lambda: defaultdict(_Tally))
    methods: dict[str, _Tally] = defaultdict(_Tally)
    numbers: dict[str, array[float]] = defaultdict(lambda: array("d"))
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    firsts: dict[str, str] = {}
    publishers: dict[str, str] = {}
    for row in rows:
        counts["outcome"][row.get("outcome", "skipped")] += 1
        for trouble in ("skipped", "failure"):
            if row.get(trouble):
                firsts.setdefault(trouble, row[trouble])
        if "skipped" in row:
            continue
        marks, usage = _marks(row), row["usage"]
        overall.add(marks | _by_difficulty(row, marks["top1"]))
        for breakdown, group in _groups(row, publishers):
            groups[breakdown][group].add(marks)
        for method, pick in row["picks"].items():
            counts["picked"][method] += pick is not None
        for method in METHODS if row["picks"] or row["outcome"] == "failed" else ():
            methods[method].add(_by_difficulty(row, is_right(row["picks"].get(method), row["gold"])))
        if row["outcome"] == "wrong":
            counts["lost"][row["lost"]] += 1
        counts["usage"].update(usage)
        tokens = usage["input_tokens"] + usage["output_tokens"]
        measures = {"right": row["outcome"] == "right", "calls": usage["calls"], "tokens": tokens}
        for name, value in {**measures, "confidence": row["confidence"], "seconds": row["seconds"]}.items():
            numbers[name].append(value)

    confidence, right, seconds = (np.array(numbers[name]) for name in ("confidence", "right", "seconds"))
    return {
        **overall.figures(
            ece=calibration_error(confidence, right),
            brier=mean((confidence - right) ** 2),
            seconds_per_clue=mean(seconds),
            calls_per_clue=mean(np.array(numbers["calls"])),
            tokens_per_clue=mean(np.array(numbers["tokens"])),
        ),
        **{outcome: counts["outcome"][outcome] for outcome in ("right", "wrong", "failed", "skipped")},
        "seconds": {
            name: float(np.percentile(seconds, rank)) if len(seconds) else None
            for name, rank in (("median", 50), ("p95", 95), ("most", 100))
        },
        "usage": usage_of([]) | dict(counts["usage"]),
        "lost": dict(counts["lost"].most_common()),
        "methods": {method: tally.figures() for method, tally in methods.items() if counts["picked"][method]},
        "by": {name: _breakdown(name, tallies) for name, tallies in groups.items()},
        "calibration": reliability(confidence, right),
        "coverage": coverage(confidence, right),
        "warnings": list(_warnings(counts, firsts)),
    }


def _marks(result: Result) -> dict[str, bool | None]:
    right, place = result["outcome"] == "right", result["place"]
    return {
        "top1": right,
        "top5": place is not None and place <= 5,
        "recall20": place is not None and place <= 20,
        "proved": result["proved"],
        "proved_precision": right if result["proved"] else None,
        "parse": result.get("parse"),
        "parse_when_proved": result.get("parse") if result["proved"] and right else None,
    }


def _by_difficulty(result: Result, right: bool | None) -> dict[str, bool | None]:
    quick = result["quick"]
    return {"top1": right, "top1_quick": right if quick else None, "top1_hard": right if quick is False else None}


def _groups(result: Result, publishers: dict[str, str]) -> Iterator[tuple[str, str]]:
    """`publishers` keeps the first spelling of each name."""
    if result["publisher"]:
        yield "publisher", publishers.setdefault(result["publisher"].strip().casefold(), result["publisher"])
    length = len(letters_of(result["gold"]))
    yield "length", next((name for name, most in _LENGTHS.items() if length <= most), "15+")
    for device in result["devices"]:
        yield "device", device
    yield "answer", "seen in training" if result["seen"] else "not seen in training"


def _breakdown(name: str, tallies: Mapping[str, _Tally]) -> dict[str, Summary]:
    commonest = sorted(tallies, key=lambda group: (-tallies[group].chances["top1"], group))
    order = [*_LENGTHS, "15+"] if name == "length" else commonest
    return {group: tallies[group].figures() for group in order if group in tallies}


def _warnings(counts: Mapping[str, Counter[str]], firsts: Mapping[str, str]) -> Iterator[str]:
    outcomes = counts["outcome"]
    if outcomes["skipped"]:
        yield f"rows skipped: {outcomes['skipped']:,}; the first, {firsts['skipped']}"
    if "failure" in firsts:
        calls = counts["usage"]["failures"]
        yield f"failed calls: {calls:,}; failed clues: {outcomes['failed']:,}; the first: {firsts['failure']}"
