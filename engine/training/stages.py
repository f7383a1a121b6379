"""Runs stages in order, each in a folder of its own, named by a key of its inputs, parameters and code.

A stage starts from hard links to what the one before it left. Saving an array replaces the link, not the file, so no
stage can change another's output, and a stage that is run again sees nothing of those that came after it.
"""

import hashlib
import json
import os
import shutil
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from cluewright.engine.store import Store, file_digest
from cluewright.engine.training.code_digest import code_digest
from cluewright.engine.training.progress import console
from cluewright.engine.training.sources import Sources
from cluewright.formats.errors import InputError


@dataclass(frozen=True)
class Bench:
    """All that a stage may read. `model` is the model so far; `work` has what only later stages need."""

    sources: Sources
    model: Store
    work: Store


@dataclass(frozen=True)
class TrainingStage:
    name: str
    function: Callable[..., None]  # of a bench and the parameters
    parameters: Mapping[str, Any] = field(default_factory=dict)  # plain data, or folders, which count by content


def run_stages(stages: Sequence[TrainingStage], sources: Sources, folder: Path) -> Store:
    """The model that the last stage leaves."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / "lock").acquire(blocking=False)
    except Timeout as error:
        raise InputError(f"another training run is using {folder}") from error
    with lock:
        previous = None
        for number, stage in enumerate(stages, 1):
            inputs = stage.parameters, sources.digests, previous, code_digest(stage.function)
            key = hashlib.sha256(json.dumps(inputs, sort_keys=True, default=_contents).encode()).hexdigest()
            own, label = folder / f"{stage.name} {key[:16]}", f"Stage {number} of {len(stages)}, {stage.name}"
            if own.exists():
                console.log(f"{label}: done before")
            else:
                console.log(label)
                began = time.monotonic()
                _run(stage, sources, previous, folder / "unfinished").rename(own)
                console.log(f"{label}: {time.monotonic() - began:,.0f} s")
            previous = own
    return Store(own / "model")


def _run(stage: TrainingStage, sources: Sources, previous: Path | None, draft: Path) -> Path:
    shutil.rmtree(draft, ignore_errors=True)
    if previous:
        shutil.copytree(previous, draft, copy_function=os.link)
    draft.mkdir(exist_ok=True)
    stage.function(Bench(sources, Store(draft / "model"), Store(draft / "work")), **stage.parameters)
    for path in draft.glob("*/*"):
        path.chmod(0o444)
    return draft


def _contents(folder: Path) -> dict[str, str]:
    return {path.relative_to(folder).as_posix(): file_digest(path) for path in folder.rglob("*") if path.is_file()}
