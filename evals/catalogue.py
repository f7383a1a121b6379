"""The user's runs, by name: those in the home folder, and those elsewhere that a note there points to."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from cluewright.evals.runs import Run
from cluewright.formats.errors import InputError
from cluewright.formats.home import home
from cluewright.formats.text import quoted

_POINTER = ".elsewhere"  # a file that holds a folder's path


def runs_folder() -> Path:
    return home() / "runs"


def name_of(run: Run) -> str:
    folder = run.folder.resolve()
    if folder.parent == runs_folder().resolve():
        return folder.name
    return f"{folder.name}-{hashlib.sha256(os.fsencode(folder)).hexdigest()[:6]}"


def enlist(run: Run) -> None:
    """Lets the page find a run, wherever it is."""
    if run.folder.resolve().parent != runs_folder().resolve():
        with suppress(OSError):
            runs_folder().mkdir(parents=True, exist_ok=True)
            (runs_folder() / f"{name_of(run)}{_POINTER}").write_bytes(os.fsencode(run.folder.resolve()))


def list_runs() -> dict[str, Run]:
    """Newest first. One that has been moved or damaged is passed over."""
    runs = {}
    for path in runs_folder().glob("*"):
        with suppress(InputError, OSError):
            run = Run.open(path if path.suffix != _POINTER else Path(os.fsdecode(path.read_bytes())))
            runs[name_of(run)] = run
    return dict(sorted(runs.items(), key=lambda each: each[1].manifest["created"], reverse=True))


def find_run(name: str) -> Run:
    """It takes no path, so the name may come from anyone."""
    if run := list_runs().get(name):
        return run
    raise InputError(f"no run is called {quoted(name)}")
