"""Times each interface as users meet it: the commands and the server as processes, the Python API in this one."""

import json
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, replace
from functools import partial
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import IO, Any
from urllib.parse import urlencode

import cluewright
from cluewright.formats.clue import Clue
from cluewright.formats.errors import InputError
from cluewright.formats.puzzles import read_puzzle
from cluewright.formats.puzzles.clue_list import write_clue_list
from cluewright.formats.rows import Row, read_rows
lazy from cluewright.graphs.run import prepare
lazy from cluewright.tools.verifier import verify

OWN_PUZZLE = Path(__file__).with_suffix(".xd")
SMALL_FILE = 100

_INPUTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_COLD_RUNS = 5
_WARM_RUNS = 31
_FIRST_CLUE = "Time with bars for a group (5)"  # warms a process up, and is not timed


@dataclass(frozen=True)
class Timing:
    name: str
    runs: int
    seconds: float  # the median
    slowest: float
    cpu_seconds: float | None  # for each run, on all cores; known only where a run is a whole process
    peak_mb: float  # of the largest process
    clues_per_second: float | None = None

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass
class _Process:
    stdin: IO[str]
    stdout: IO[str]
    cpu_seconds: float = 0.0
    peak_mb: float = 0.0


class Workload:
    """The inputs, and a scratch folder that stands in for the user's own, which gains no traces or sessions."""

    def __init__(self, folder: Path, clues: Path | None, puzzle: Path | None, large: int) -> None:
        self.folder, self.large, self.puzzle = folder, large, puzzle or OWN_PUZZLE
        self.puzzle_clues = len(read_puzzle(self.puzzle).entries)
        if clues:
            self.rows = [row for row in islice(read_rows(clues), max(large, SMALL_FILE)) if isinstance(row, Row)]
        else:
            own = read_puzzle(OWN_PUZZLE)
            self.rows = [Row(0, entry.clue, own.answer(entry)) for entry in own.entries]
        if not self.rows:
            raise InputError(f"{clues} has no clue that can be read")
        self.clues = [str(row.clue) for row in self.rows[:_WARM_RUNS]]

    def cold(self, name: str) -> Iterator[Timing]:
        yield self._commands(f"{name}: solve", [("solve", "--", clue) for clue in self.clues[:_COLD_RUNS]])
        yield self._commands(f"{name}: hint", [("hint", "--", clue) for clue in self.clues[:_COLD_RUNS]])
        if solved := [("explain", "--", clue, answer) for clue, answer in self._solved()[:_COLD_RUNS]]:
            yield self._commands(f"{name}: explain", solved)
        (proof := self.folder / "proof.py").write_text(_INPUTS["proof"], encoding="utf-8")
        yield self._commands(f"{name}: verify", [("verify", str(proof))] * _COLD_RUNS)

    def files(self, name: str) -> Iterator[Timing]:
        for size in (SMALL_FILE, self.large):
            with (path := self.folder / "clues.jsonl").open("w", encoding="utf-8") as file:
                for number, row in enumerate(islice(cycle(self.rows), size)):
                    clue = _afresh(row.clue, number // len(self.rows))
                    record = {"clue": clue.text, "enumeration": clue.enumeration, "direction": clue.direction}
                    print(json.dumps(record), file=file)
            yield self._commands(f"{name}: {size:,} clues", [("solve", "--json", "--file", str(path))], size)

    def grid(self, name: str) -> Iterator[Timing]:
        command = ("grid", "--json", "--", str(self.puzzle))
        yield self._commands(f"{name}: {self.puzzle_clues} clues", [command], self.puzzle_clues)
        (listed := self.folder / "clues.txt").write_text(write_clue_list(read_puzzle(self.puzzle)), encoding="utf-8")
        yield self._commands(f"{name}: from its list of clues", [("grid", "--json", str(listed))], self.puzzle_clues)

    def chat(self, name: str) -> Iterator[Timing]:
        with self._started("chat", "--json") as chat:

            def say(message: str) -> None:
                print(message, file=chat.stdin, flush=True)
                _expect_answer(chat.stdout.readline(), "chat")

            say(_FIRST_CLUE)
            times = _timed(say, self.clues)
        yield _timing(f"{name}: a turn", times, None, chat.peak_mb)

    def http(self, name: str) -> Iterator[Timing]:
        with self._served() as (server, ask):
            ask("solve", {"clue": _FIRST_CLUE})
            times = _timed(lambda clue: ask("solve", {"clue": clue}), self.clues)
        yield _timing(f"{name}: POST /api/solve", times, None, server.peak_mb)

    def traces(self, name: str) -> Iterator[Timing]:
        folder = self.folder / "home" / "traces"
        with self._served() as (server, ask):
            for clue in self.clues:
                ask("solve", {"clue": clue})
            made = list(folder.glob("*.sqlite"))
            for number, trace in zip(range(len(made), self.large), cycle(made)):
                (folder / f"{number:019}-{number:08x}.sqlite").hardlink_to(trace)
            searches = [f"traces?{urlencode({'q': ' '.join(clue.split()[:2])})}" for clue in self.clues]
            pages = [f"traces?offset={self.large * each // _WARM_RUNS}" for each in range(_WARM_RUNS)]
            cases = {f"list of {self.large:,}": pages, "making the index": searches[:1], "search": searches}
            timed = {label: _timed(ask, paths) for label, paths in cases.items()}
        for label, times in timed.items():
            yield _timing(f"{name}: {label}", times, None, server.peak_mb)

    @contextmanager
    def _served(self) -> Iterator[tuple[_Process, Callable[..., None]]]:
        """A server, and a function that gets a path of its API, or posts a body there."""
        with self._started("serve", "--port", "0", runs_forever=True) as server:
            port = re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())
            if port is None:
                raise InputError("`cluewright serve` did not start")
            with closing(HTTPConnection("127.0.0.1", int(port[1]))) as connection:

                def ask(path: str, body: object = None) -> None:
                    method, sent = ("POST", json.dumps(body).encode()) if body else ("GET", None)
                    connection.request(method, f"/api/{path}", sent, {"Content-Type": "application/json"})
                    response = connection.getresponse()
                    reply = response.read().decode()
                    _expect_answer(reply if response.status == 200 else "", "serve")

                yield server, ask

    def python(self, name: str) -> Iterator[Timing]:
        prepare()
        cluewright.solve(_FIRST_CLUE)
        verify(_INPUTS["proof"])
        cases: dict[str, tuple[Callable[[Any], object], list[Any]]] = {
            "one clue": (cluewright.solve, self.clues),
            **{label: (cluewright.solve, clues) for label, clues in _INPUTS["awkward"].items()},
            "explain": (lambda solved: cluewright.explain(*solved), self._solved()),
            "check": (lambda solved: cluewright.check(*solved), self._solved(lap=2)),
            "check, a flawed clue": (lambda flawed: cluewright.check(*flawed), _INPUTS["flawed"]),
            "check with a parse": (lambda each: cluewright.check(*each[:2], parse=each[2]), _INPUTS["parsed"]),
            "verify": (verify, [_INPUTS["proof"]] * _WARM_RUNS),
        }
        for label, (work, inputs) in cases.items():
            if times := _timed(work, inputs):
                yield _timing(f"{name}: {label}", times, None, _megabytes(resource.getrusage(resource.RUSAGE_SELF)))

    def _solved(self, lap: int = 1) -> list[tuple[str, str]]:
        rows = [row for row in self.rows[:_WARM_RUNS] if row.clue.fits(row.answer or "")]
        return [(str(_afresh(row.clue, lap)), row.answer or "") for row in rows]

    def _commands(self, name: str, commands: Sequence[tuple[str, ...]], clues: int | None = None) -> Timing:
        ended: list[_Process] = []
        times = _timed(lambda words: ended.append(self.run(*words)), commands)
        cpu_seconds = median(process.cpu_seconds for process in ended)
        return _timing(name, times, cpu_seconds, max(process.peak_mb for process in ended), clues)

    def run(self, *words: str) -> _Process:
        with self._started(*words) as process:
            return process

    @contextmanager
    def _started(self, *words: str, runs_forever: bool = False) -> Iterator[_Process]:
        """On leaving, it waits for the command and notes what that used."""
        command = [sys.executable, "-m", "cluewright", *words]
        environment = os.environ | {"CLUEWRIGHT_HOME": str(self.folder / "home")}
        start = partial(subprocess.Popen, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
        with tempfile.TemporaryFile("w+") as errors, start(command, stderr=errors, env=environment) as child:
            assert child.stdin and child.stdout
            process = _Process(child.stdin, child.stdout)
            try:
                yield process
            except BaseException:
                child.kill()
                raise
            if runs_forever:
                child.terminate()
            child.stdin.close()
            while child.stdout.read(1 << 16):
                pass
            _, status, used = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
            process.cpu_seconds, process.peak_mb = used.ru_utime + used.ru_stime, _megabytes(used)
            if child.returncode and not runs_forever:
                errors.seek(0)
                cause = errors.read().strip().rpartition("\n")[2]
                raise InputError(f"`cluewright {words[0]}` ended with status {child.returncode}: {cause}")


# Python comes last: a child process would count this one's memory as its own.
PARTS = {
    "cold": Workload.cold,
    "file": Workload.files,
    "grid": Workload.grid,
    "chat": Workload.chat,
    "http": Workload.http,
    "traces": Workload.traces,
    "python": Workload.python,
}


def benchmark(
    large: int, only: Collection[str] = (), clues: Path | None = None, puzzle: Path | None = None
) -> Iterator[Timing]:
    if unknown := set(only) - set(PARTS):
        raise InputError(f"no part is called {', '.join(sorted(unknown))}: choose from {', '.join(PARTS)}")
    with tempfile.TemporaryDirectory() as folder:
        bench = Workload(Path(folder), clues, puzzle, large)
        bench.run("solve", _FIRST_CLUE)  # so that compiling, which happens once, is not timed
        for name, part in PARTS.items():
            if name in only or not only:
                yield from part(bench, name)


def _afresh(clue: Clue, lap: int) -> Clue:
    """The same clue with other closing punctuation, so that the engine's memory of it is no help."""
    return replace(clue, text=clue.text + "." * (lap % 4) + "!" * (lap // 4 % 4))


def _timed(work: Callable[[Any], object], inputs: Iterable[Any]) -> list[float]:
    times = []
    for each in inputs:
        began = time.perf_counter()
        work(each)
        times.append(time.perf_counter() - began)
    return times


def _timing(
    name: str, times: list[float], cpu_seconds: float | None, peak_mb: float, clues: int | None = None
) -> Timing:
    rate = clues / median(times) if clues else None
    return Timing(name, len(times), median(times), max(times), cpu_seconds, peak_mb, rate)


def _expect_answer(reply: str, command: str) -> None:
    """A quick error must not pass for a quick answer."""
    result = json.loads(reply or "null")
    if not result or (isinstance(result, dict) and result.get("error")):
        raise InputError(f"`cluewright {command}` gave no answer: {reply.strip()[:200]}")


def _megabytes(used: resource.struct_rusage) -> float:
    return used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
