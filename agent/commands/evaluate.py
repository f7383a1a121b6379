"""`cluewright eval` and `cluewright eval merge`."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

import cluewright
from cluewright.agent import options
from cluewright.agent.output import print_json, printable, reader_may_leave, warn, with_progress
from cluewright.agent.tables import print_table
from cluewright.formats.errors import InputError
from cluewright.formats.text import quoted
lazy from cluewright.evals import fitting, harness, runs
lazy from cluewright.evals.catalogue import enlist
lazy from cluewright.evals.report import write_report
lazy from cluewright.evals.runs import Plan, Run
lazy from cluewright.evals.summary import summarise
lazy from cluewright.evals.tables import description, outcomes, tables_of


def evaluate(
    file: Annotated[Path, typer.Argument(help="Clues with answers (- for stdin), or a run's folder to show it again.")],
    limit: Annotated[int | None, typer.Option("--limit", min=1, help="Take only the first N rows.")] = None,
    shuffle: Annotated[
        int | None, typer.Option("--shuffle", metavar="SEED", help="Shuffle the rows before --limit takes its N.")
    ] = None,
    split: Annotated[str | None, typer.Option("--split", help="In a zip archive: train, val or test.")] = None,
    known: Annotated[
        int, typer.Option("--known", min=0, max=99, help="Show this percentage of each answer's letters.")
    ] = 0,
    few_shot: Annotated[
        bool, typer.Option("--few-shot", help="Score the baseline: one call to --model, with five examples.")
    ] = False,
    fit: Annotated[
        bool, typer.Option("--fit", help="Learn from this run how far hybrid should believe the model, and keep it.")
    ] = False,
    shard: Annotated[str, typer.Option("--shard", metavar="I/N", help="Take every Nth row, from the Ith.")] = "1/1",
    out: Annotated[
        Path | None, typer.Option("--out", help="The run's folder. The default is under CLUEWRIGHT_HOME.")
    ] = None,
    trace: Annotated[bool, typer.Option("--trace", help="Record each trace now, not when first opened.")] = False,
    as_json: options.Json = False,
    preset: options.Preset = None,
    model: options.Model = None,
    config: options.Config = None,
    wordlist: options.Wordlist = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
) -> None:
    """Score a data set. The same command resumes a run that was stopped. See also `eval compare` and `eval merge`."""
    plan = Plan(limit, *_read_shard(shard), known, few_shot, shuffle)
    if file.is_dir():
        if plan != Plan() or any((split, out, trace, preset, model, config, wordlist, seed)):
            raise InputError(f"{file} is a folder: a stored run is shown as it is, and takes only --json and --fit")
        return _show(Run.open(file), as_json, fit)
    if few_shot and (preset or not (model or config)):
        raise InputError("--few-shot calls a language model: give --model or --config, and no --preset")
    baseline = {"preset": "paper", "max_calls": 1} if few_shot else {"preset": preset}
    settings = cluewright.load_settings(model=model, config=config, wordlist=wordlist, seed=seed, **baseline)

    settings = fitting.without_kept_fit(settings) if fit else settings
    run = harness.evaluate(file, settings, plan, split=split, out=out, workers=workers, trace=trace, watch=_watch)
    return _show(run, as_json, fit)


def merge(
    shards: Annotated[list[Path], typer.Argument(help="The folders of all the shards.")],
    out: Annotated[Path, typer.Option("--out", help="The folder for the whole run.")],
    as_json: options.Json = False,
) -> None:
    """Join the shards of a run."""
    _show(runs.merge(shards, out), as_json)


def _read_shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,6})\s*/\s*(\d{1,6})\s*", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise InputError(f"--shard takes I/N, with I from 1 to N, as in 1/4: not {quoted(text)}")
    return int(match[1]), int(match[2])


def _watch(run: Run, done: int, results: Iterator[Any]) -> Iterator[Any]:
    state = "Already finished" if done == run.size else f"Resuming after {done:,} rows" if done else "Starting"
    with reader_may_leave():
        typer.echo(f"{state}: {printable(str(run.folder))}", err=True)
    return with_progress(results, "Scoring", run.size - done)


def _show(run: Run, as_json: bool, fit: bool = False) -> None:
    if fit:
        typer.echo(printable(fitting.fit(run)), err=True)
    summary = summarise(run)
    report = write_report(run, summary)
    enlist(run)
    with reader_may_leave():
        for warning in summary["warnings"]:
            warn(warning)
        if as_json:
            print_json(summary)
            return
        typer.echo(printable(f"{description(run)}\n{outcomes(summary)}"))
        for table in tables_of(summary):
            typer.echo()
            print_table(table.header, table.rows)
        typer.echo(f"\nReport: {printable(str(report))}")
