"""A run's folder: what was asked for, in run.json, and a line for each row so far, in results.jsonl."""

import hashlib
import heapq
import json
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any, Self, cast

from filelock import FileLock, Timeout

from cluewright.evals.results import Result, Skipped
from cluewright.formats.errors import InputError
from cluewright.graphs.traces.stored import filled, stored_settings
from cluewright.models.settings import Settings

VERSION = 1
Manifest = dict[str, Any]

_MANIFEST, _RESULTS, _LOCK = "run.json", "results.jsonl", ".lock"
_LOCK_SECONDS = 2  # the workers of a killed run take a moment to let go


@dataclass(frozen=True)
class Plan:
    """Which rows are put to the solver, and how."""

    limit: int | None = None
    shard: int = 1
    shards: int = 1
    known: int = 0  # the percentage of letters shown
    few_shot: bool = False
    shuffle: int | None = None  # a seed: the rows are shuffled before the first `limit` are taken


@dataclass(frozen=True)
class Run:
    folder: Path
    manifest: Manifest

    @classmethod
    def open(cls, folder: Path) -> Self:
        try:
            manifest = json.loads((folder / _MANIFEST).read_bytes())
            version = manifest["version"]
        except OSError, ValueError, KeyError, TypeError:
            raise InputError(f"{folder} is not a run's folder: it has no readable {_MANIFEST}") from None
        if version != VERSION:
            raise InputError(f"{folder} has run format {version}, and this Cluewright reads format {VERSION}")
        return cls(folder, manifest)

    @property
    def plan(self) -> Plan:
        return _plan_of(self.manifest)

    @property
    def settings(self) -> Settings:
        return stored_settings(self.manifest["settings"])

    @property
    def size(self) -> int:
        """Its rows, once it is finished."""
        return len(range(self.plan.shard - 1, self.manifest["data"]["rows"], self.plan.shards))

    @property
    def stamp(self) -> tuple[int, int] | None:
        """Changes whenever its results do."""
        with suppress(FileNotFoundError):
            status = (self.folder / _RESULTS).stat()
            return status.st_mtime_ns, status.st_size
        return None

    def rows(self) -> Iterator[Result | Skipped]:
        return (row if "skipped" in row else filled(Result, row) for row, _ in self._stored())

    def results(self) -> Iterator[Result]:
        return (filled(Result, row) for row, _ in self._stored() if "skipped" not in row)

    def result(self, row: int) -> Result:
        for each, _ in self._stored():
            if each["row"] == row and "skipped" not in each:
                return cast(Result, filled(Result, each))
        raise InputError(f"{self.folder} has no clue in row {row}")

    def outcome_counts(self) -> Counter[str]:
        return Counter(row.get("outcome", "skipped") for row, _ in self._stored())

    def drop_torn_end(self) -> int:
        """Cuts off a line that a killed process left half written, and returns the number of rows done."""
        done = whole = 0
        for _, size in self._stored():
            done, whole = done + 1, whole + size
        with (self.folder / _RESULTS).open("ab") as file:
            file.truncate(whole)
        return done

    def append(self, rows: Iterable[Result | Skipped]) -> None:
        with (self.folder / _RESULTS).open("ab") as file:
            for row in rows:
                file.write(json.dumps(row).encode() + b"\n")
                file.flush()

    def _stored(self) -> Iterator[tuple[Any, int]]:
        if not (self.folder / _RESULTS).exists():
            return
        with (self.folder / _RESULTS).open("rb") as file:
            for number, line in enumerate(file, start=1):
                if not line.endswith(b"\n"):
                    return
                try:
                    row = json.loads(line)
                except ValueError:
                    row = None
                if not isinstance(row, dict):
                    raise InputError(f"line {number} of {self.folder / _RESULTS} is damaged")
                yield row, len(line)


def _plan_of(manifest: Manifest) -> Plan:
    stored = manifest["plan"]
    return Plan(**{each.name: stored[each.name] for each in fields(Plan) if each.name in stored})


def trace_path(folder: Path, row: int) -> Path:
    return folder / "traces" / f"{row}.sqlite"


def identity(manifest: Manifest) -> dict[str, Any]:
    """All that decides a run's results."""
    settings = stored_settings(manifest["settings"]).model_dump(mode="json", exclude=set(Settings.NO_EFFECT))
    settings["belief in the model"] = manifest.get("belief")
    return {"data": manifest["data"]["sha256"], **asdict(_plan_of(manifest)), **settings, **manifest["sha256"]}


def short_hash(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:8]


@contextmanager
def writing(folder: Path, manifest: Manifest) -> Iterator[Run]:
    """Starts a run, or takes up the same run where it stopped. It never writes over anything else."""
    ours = (_LOCK, f"{_MANIFEST}.draft")
    if folder.exists() and not (folder / _MANIFEST).exists() and any(p.name not in ours for p in folder.iterdir()):
        raise InputError(f"{folder} holds other files: give a new or empty folder")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / _LOCK, timeout=_LOCK_SECONDS):
            if not (folder / _MANIFEST).exists():
                (folder / ours[1]).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")
                (folder / ours[1]).replace(folder / _MANIFEST)
            run = Run.open(folder)
            if changed := differences(run.manifest, manifest):
                raise InputError(f"{folder} holds a run that differs in {', '.join(changed)}: give another folder")
            yield run
    except Timeout:
        raise InputError(f"another process is writing to {folder}") from None


def merge(folders: Sequence[Path], out: Path) -> Run:
    """Joins all the shards of a run into the run that one process would have made."""
    shards = [Run.open(folder) for folder in folders]
    first = shards[0]
    for shard in shards:
        if changed := [name for name in differences(first.manifest, shard.manifest) if name != "shard"]:
            raise InputError(f"{first.folder} and {shard.folder} differ in {', '.join(changed)}")
        if (done := sum(1 for _ in shard.rows())) < shard.size:
            raise InputError(f"{shard.folder} is unfinished: it has {done} of its {shard.size} rows")
    numbers = sorted(shard.plan.shard for shard in shards)
    if numbers != list(range(1, first.plan.shards + 1)):
        raise InputError(f"give each of the {first.plan.shards} shards once, not {', '.join(map(str, numbers))}")

    with writing(out, first.manifest | {"plan": first.manifest["plan"] | {"shard": 1, "shards": 1}}) as run:
        done = run.drop_torn_end()
        rows = heapq.merge(*(shard.rows() for shard in shards), key=lambda row: row["row"])
        run.append(row for row in rows if row["row"] > done)
        for shard in shards:
            if (traces := trace_path(shard.folder, 0).parent).exists() and not out.samefile(shard.folder):
                shutil.copytree(traces, trace_path(out, 0).parent, dirs_exist_ok=True)
    return run


def differences(one: Manifest, other: Manifest) -> list[str]:
    ours, theirs = identity(one), identity(other)
    return [name for name in ours | theirs if ours.get(name) != theirs.get(name)]
