"""A run's figures as tables of text, for the terminal and the report alike."""

from collections.abc import Iterator
from dataclasses import dataclass

from cluewright.evals.paper_table import METHODS
from cluewright.evals.runs import Run
from cluewright.evals.summary import Summary

_SHARES = {
    "top1": "Top-1",
    "top1_quick": "Top-1, Quick",
    "top1_hard": "Top-1, Hard",
    "top5": "Top-5",
    "recall20": "Recall at 20",
    "proved": "Proved",
    "proved_precision": "Right when proved",
    "parse": "Parse is the blogger's",
    "parse_when_proved": "The same, when proved",
}
_MEANS = {
    "ece": ("Calibration error (ECE)", ".3f"),
    "brier": ("Brier score", ".3f"),
    "seconds_per_clue": ("Seconds a clue", ".3f"),
}
_COSTS = {"calls_per_clue": ("Calls a clue", ".1f"), "tokens_per_clue": ("Tokens a clue", ",.0f")}
_BREAKDOWNS = {"publisher": "Publisher", "length": "Letters", "device": "Device (model-labelled)", "answer": "Answer"}
_MOST_GROUPS = 20


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[list[str]]


def description(run: Run) -> str:
    plan, settings = run.plan, run.manifest["settings"]
    parts = [run.manifest["data"]["name"], "few-shot baseline" if plan.few_shot else settings["preset"]]
    parts += [settings["model"]] if run.settings.calls_model else []
    parts += [f"{plan.known}% of letters known"] if plan.known else []
    parts += [f"shuffled with seed {plan.shuffle}"] if plan.shuffle is not None else []
    parts += [f"shard {plan.shard} of {plan.shards}"] if plan.shards > 1 else []
    return ", ".join(parts)


def outcomes(summary: Summary) -> str:
    counts = ", ".join(f"{summary[name]:,} {name}" for name in ("right", "wrong", "failed"))
    return f"{summary['clues']:,} clue{'' if summary['clues'] == 1 else 's'}: {counts}"


def tables_of(summary: Summary) -> Iterator[Table]:
    if not summary["clues"]:
        return
    yield Table(["Measure", "Value", "95% interval", "Clues"], list(_measures(summary)))
    if summary["lost"]:
        rows = [[stage, f"{count:,}", f"{count / summary['clues']:.1%}"] for stage, count in summary["lost"].items()]
        yield Table(["Where the answer was lost", "Clues", "Of all"], rows)
    if summary["methods"]:
        rows = [
            [METHODS[method], *(_share(figures, name) for name in ("top1", "top1_quick", "top1_hard"))]
            for method, figures in summary["methods"].items()
        ]
        yield Table(["The paper's table", "Overall", "Quick", "Hard"], rows)
    for name, title in _BREAKDOWNS.items():
        if groups := list(summary["by"].get(name, {}).items())[:_MOST_GROUPS]:
            rows = [
                [group, f"{each['clues']:,}", _share(each, "top1"), f"{each['top5']:.1%}", f"{each['proved']:.1%}"]
                for group, each in groups
            ]
            yield Table([title, "Clues", "Top-1", "Top-5", "Proved"], rows)


def with_interval(share: float, interval: list[float], sign: str = "") -> str:
    low, high = (f"{100 * end:{sign}.1f}" for end in interval)
    return f"{share:{sign}.1%} ({low}{' to ' if sign else '–'}{high})"


def _measures(summary: Summary) -> Iterator[list[str]]:
    usage = summary["usage"]
    shown = {name: (label, ".1%") for name, label in _SHARES.items()} | _MEANS | (_COSTS if usage["calls"] else {})
    for name, (label, form) in shown.items():
        if summary[name] is not None:
            (low, high), clues = summary["intervals"][name], summary["out_of"].get(name, summary["clues"])
            yield [label, f"{summary[name]:{form}}", f"{low:{form}}–{high:{form}}", f"{clues:,}"]
    yield ["Seconds: median, slowest", f"{summary['seconds']['median']:.3f}, {summary['seconds']['most']:.3f}", "", ""]
    if usage["calls"]:
        yield ["Calls: all, cached, failed", f"{usage['calls']:,}, {usage['cached']:,}, {usage['failures']:,}", "", ""]
        yield ["Tokens: in, out", f"{usage['input_tokens']:,}, {usage['output_tokens']:,}", "", ""]
    if "cost" in usage:
        yield ["Cost", f"{usage['cost']:,.4f}", "", ""]


def _share(figures: Summary, name: str) -> str:
    return "–" if figures[name] is None else with_interval(figures[name], figures["intervals"][name])
