"""Runs named stages in order, skipping those that an earlier run finished."""

import time
from collections.abc import Callable, Mapping
from pathlib import Path

from cluewright.engine.training.progress import console
from cluewright.formats.errors import InputError


def run_stages(stages: Mapping[str, Callable[[], None]], folder: Path, data_checksum: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    note = folder / "sources.txt"
    if note.exists() and note.read_text() != data_checksum:
        raise InputError(f"{folder} holds a run on other data; name another work folder, or delete it")
    note.write_text(data_checksum)
    for number, (name, stage) in enumerate(stages.items(), 1):
        marker, label = folder / f"{number:02} {name}.done", f"Stage {number} of {len(stages)}, {name}"
        if marker.exists():
            console.log(f"{label}: done before")
            continue
        console.log(label)
        began = time.monotonic()
        stage()
        marker.write_text(f"{time.monotonic() - began:.0f} seconds\n")
