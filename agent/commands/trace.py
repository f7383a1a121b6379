"""The `cluewright trace` commands."""

import tomllib
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

import cluewright
from cluewright.agent import options
from cluewright.agent.commands.verify import read_proof
from cluewright.agent.output import print_json, print_solution, printable, warn
from cluewright.agent.tables import print_table
from cluewright.agent.trace_view import outcome, trace_lines
from cluewright.formats.errors import InputError
from cluewright.formats.text import quoted
from cluewright.graphs.traces.store import Trace, find_traces, load_trace, prune_traces
lazy from cluewright.engine.solver import load_engine
lazy from cluewright.evals.catalogue import list_runs
lazy from cluewright.evals.retrace import trace_of
lazy from cluewright.evals.runs import Run
lazy from cluewright.graphs.run import prepare
lazy from cluewright.graphs.solution import Solution
lazy from cluewright.graphs.traces import replay as forking
lazy from cluewright.graphs.traces.record import with_whole_input
lazy from cluewright.graphs.traces.why import account_for

TraceId = Annotated[str, typer.Argument(metavar="ID", help="An ID, `last`, a trace's file, or RUN_FOLDER:ROW.")]
_GRAPHS = {"clue": "graphs.clue", "grid": "graphs.grid.graph", "chat": "agent.chat.graph"}


def recent(
    search: Annotated[list[str] | None, typer.Argument(help="Words of the clue or answer, or a label.")] = None,
    limit: Annotated[int, typer.Option("--limit", min=1, help="How many to list.")] = 20,
    offset: Annotated[int, typer.Option("--offset", min=0, help="How many to pass over first.")] = 0,
    as_json: options.Json = False,
) -> None:
    """List past solves and chat turns, newest first."""
    headings, total = find_traces(" ".join(search or ()), offset, limit)
    if as_json:
        for heading in headings:
            print_json(dict(heading))
    elif not headings:
        typer.echo("No trace is found." if search or total else "There are no traces yet: solve a clue first.")
    else:
        rows = [
            [each["id"], each["created"][:16].replace("T", " "), each["kind"], outcome(each)[:60], each["title"][:80]]
            for each in headings
        ]
        print_table(["ID", "When", "Kind", "Result", "Clue or message"], rows, left=range(5))
        if total > offset + limit:
            typer.echo(f"{total - offset - limit:,} more: add --offset {offset + limit}", err=True)


def show(
    name: TraceId = "last",
    step: Annotated[str | None, typer.Option("--step", help="Only this step: a number or a node's name.")] = None,
    full: Annotated[bool, typer.Option("--full", help="Give each input and output whole.")] = False,
    as_json: options.Json = False,
) -> None:
    """Show a trace, node by node."""
    trace = _open(name)
    only = trace.steps_called(step) if step else []
    if full:
        wanted = {step["number"] for step in only or trace.steps}
        steps = [
            with_whole_input(trace, each) if {each["number"], each["parent"]} & wanted else each for each in trace.steps
        ]
        trace, only = replace(trace, steps=steps), [steps[each["number"] - 1] for each in only]
    if as_json:
        print_json(trace.to_data() | ({"steps": only} if only else {}))
    else:
        typer.echo("\n".join(trace_lines(trace, only, full)))


def why(
    name: TraceId = "last",
    answer: Annotated[
        list[str] | None, typer.Argument(help="The answer that you expected. For RUN_FOLDER:ROW, the gold answer.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Say where an answer was lost."""
    trace, in_run = _open(name), _in_run(name)
    expected = " ".join(answer) if answer else in_run and in_run[0].result(in_run[1])["gold"]
    if not expected:
        raise InputError("give the answer that you expected, as in `cluewright trace why last CARPET`")

    account = account_for(trace, expected, load_engine())
    for note in account["notes"]:
        warn(note)
    if as_json:
        print_json(account)
        return
    both = [account, *filter(None, [account["winner"]])]
    typer.echo(printable(trace.heading["title"]))
    typer.secho(f"{account['answer']}: {account['stage']}. ", bold=True, nl=False)
    typer.echo(f"{account['meaning']}\n")
    scores = [{"place": each["place"], **each["scores"]} for each in both]
    names = dict.fromkeys(name for each in reversed(scores) for name in each)
    rows = [[name, *(_score(each.get(name)) for each in scores)] for name in names]
    print_table(["", *(each["answer"] for each in both)], rows)
    for each in both:
        if each["reading"]:
            typer.echo(printable(f"\n{each['answer']}: {each['reading']}"))
        for hint in each["hints"]:
            typer.echo(printable(f"  hint: {hint}"))


def replay(
    name: TraceId = "last",
    at: Annotated[str | None, typer.Option("--from", help="The step to fork at: a number or a node's name.")] = None,
    candidate: Annotated[str | None, typer.Option("--candidate", help="Go on with this answer alone.")] = None,
    proof: Annotated[
        Path | None, typer.Option("--proof", help="A proof to use in place of the draft; - for stdin.")
    ] = None,
    words: Annotated[
        list[str] | None, typer.Option("--teach", help="A WORD or a 'phrase: WORD' to know, in this fork alone.")
    ] = None,
    changes: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Change a setting, as in effort=4.")
    ] = None,
    preset: options.Preset = None,
    model: options.Model = None,
    config: options.Config = None,
    as_json: options.Json = False,
) -> None:
    """Fork a solve with an edited candidate, proof, setting or lexicon. The fork is a new trace."""
    trace, source = _open(name), read_proof(proof) if proof else None
    named = cluewright.load_settings(preset, model, config).model_dump() if preset or model or config else {}
    settings = trace.settings(named | dict(map(_read_change, changes or [])))
    # A file may be someone else's, and its settings choose which key is sent to which server.
    if settings.calls_model and not named and not trace.is_own:
        raise InputError(f"replaying {name} would call a language model: name it, with --preset, --model or --config")

    prepare()
    if forking.can_fork(trace) and (spending := forking.spending_of(settings, load_engine())):
        typer.echo(printable(spending), err=True)
    state, fork = forking.replay(trace, settings, load_engine(), at, forking.Edits(candidate, source, words or ()))
    if as_json:
        print_json(Solution.from_state(state).to_dict() | {"trace": fork})
        return
    typer.echo("\n".join(trace_lines(load_trace(fork))) + "\n")
    print_solution(Solution.from_state(state))


def graph(
    name: Annotated[Literal["clue", "grid", "chat"], typer.Argument(help="Which graph.")] = "clue",
    as_json: options.Json = False,
) -> None:
    """Print a graph as Mermaid."""
    mermaid = import_module(f"cluewright.{_GRAPHS[name]}").graph.get_graph(xray=True).draw_mermaid()
    if as_json:
        print_json({"graph": name, "mermaid": mermaid})
    else:
        typer.echo(mermaid)


def prune(
    keep: Annotated[int | None, typer.Option("--keep", min=0, help="Keep this many of the newest.")] = None,
    days: Annotated[float | None, typer.Option("--older-than", min=0, help="Keep those newer, in days.")] = None,
    as_json: options.Json = False,
) -> None:
    """Delete old traces. Chat sessions and evaluation runs are not touched."""
    if keep is None and days is None:
        raise InputError("say what to keep, with --keep N or --older-than DAYS")
    count, size = prune_traces(keep or 0, days or 0)
    if as_json:
        print_json({"deleted": count, "bytes": size})
    else:
        typer.echo(f"Traces deleted: {count:,} ({size / 1e6:.1f} MB)")


def _score(value: float | None) -> str:
    return "–" if value is None else f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def _open(name: str) -> Trace:
    if in_run := _in_run(name):
        return trace_of(*in_run, load_engine())
    return Trace.read(Path(name)) if name.endswith(".sqlite") else load_trace(name)


def _in_run(name: str) -> tuple[Run, int] | None:
    folder, _, row = name.rpartition(":")
    if not folder or not row.isdecimal():
        return None
    named = None if Path(folder).exists() else list_runs().get(folder)
    return named or Run.open(Path(folder)), int(row)


def _read_change(text: str) -> tuple[str, Any]:
    """The value is TOML, or else a bare word."""
    name, equals, value = (part.strip() for part in text.partition("="))
    if not name or not equals:
        raise InputError(f"--set takes NAME=VALUE, as in effort=4: not {quoted(text)}")
    try:
        return name, tomllib.loads(f"value = {value}")["value"]
    except ValueError:
        return name, value
