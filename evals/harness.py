"""Scores a configuration on a data set, on every core, in a run that can be killed and resumed."""

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from datetime import datetime
from functools import cache
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Any, get_args

import cluewright
from cluewright.evals.catalogue import enlist, runs_folder
from cluewright.evals.dataset import DataSet, open_dataset
from cluewright.evals.fitting import belief_in_use
from cluewright.evals.runs import VERSION, Manifest, Plan, Run, identity, short_hash, writing
from cluewright.evals.scoring import RowScorer
from cluewright.formats.errors import InputError
from cluewright.graphs.run import pool_for
from cluewright.graphs.traces.engines import OWN_WORDS, note_engine
from cluewright.models.presets import team_of
from cluewright.models.settings import RoleName, Settings, load_settings

# Given the run, the number of its rows already done and the results to come; passes the results on.
Watcher = Callable[[Run, int, Iterator[Any]], Iterable[Any]]

_SOLVING_CODE = ("formats", "engine", "tools", "prompts", "models", "graphs")


def evaluate(
    path: str | Path,
    settings: Settings | None = None,
    plan: Plan = Plan(),  # noqa: B008
    *,
    split: str | None = None,
    out: Path | None = None,
    workers: int | None = None,
    trace: bool = False,
    watch: Watcher = lambda run, done, results: results,
) -> Run:
    """Without `out`, the folder is named after all that decides the results, so the same call resumes it."""
    settings = settings or load_settings()
    with open_dataset(path, split, plan.limit, plan.shuffle) as data:
        if plan.shard > data.rows:
            raise InputError(f"shard {plan.shard} would be empty: there are only {data.rows} rows")
        workforce = pool_for(settings, workers, resume="the same command resumes the run")
        manifest = _manifest(Path(path).name, data, settings, plan)
        name = re.match(r"(?:\w[\w-]{0,40})?", Path(path).name)
        folder = out or runs_folder() / f"{(name and name[0]) or 'clues'}-{short_hash(identity(manifest))}"
        # A model's replies cannot be had again for nothing, so they are always kept.
        scorer = RowScorer(settings, plan, folder if trace or settings.calls_model else None)
        with workforce as pool, writing(folder, manifest) as run:
            enlist(run)
            done = run.drop_torn_end()
            to_do = islice(data.questions(), plan.shard - 1 + done * plan.shards, None, plan.shards)
            run.append(watch(run, done, pool.map(scorer, to_do)))
    return run


@cache
def code_digest() -> str:
    """A hash of the code that solves."""
    packages = [Path(import_module(f"cluewright.{package}").__path__[0]) for package in _SOLVING_CODE]
    return _digest(packages, "*.py", "*.toml", "*.md")


def _manifest(name: str, data: DataSet, settings: Settings, plan: Plan) -> Manifest:
    engine = note_engine(team_of(settings).engine)
    named = [settings.wordlist, *(settings.role(role).adapter for role in get_args(RoleName))]
    own_files = [Path(each) for each in named if each]
    manifest = {
        "version": VERSION,
        "cluewright": cluewright.__version__,
        "created": datetime.now().astimezone().isoformat(timespec="seconds"),
        "data": {"name": name, "rows": data.rows, "sha256": data.sha256, "share_trained_on": data.share_trained_on},
        "plan": asdict(plan),
        "settings": settings.model_dump(),
        "engine": engine,
        "sha256": {
            "engine model": engine["model"],
            "code": code_digest(),
            "own lexicon, word list or adapters": _digest(own_files, "adapter_*", after=engine[OWN_WORDS]),
        },
    }
    if belief := belief_in_use(settings):
        manifest["belief"] = asdict(belief)
    return dict(json.loads(json.dumps(manifest)))  # as it will read back


def _digest(places: Iterable[Path], *patterns: str, after: str = "") -> str:
    """A hash of these files, and of the matching files in these folders."""
    digest = hashlib.sha256(after.encode())
    for place in places:
        for path in [place] if place.is_file() else sorted(path for each in patterns for path in place.rglob(each)):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
