"""Progress of training, on standard error."""

from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.progress import track as rich_track

console = Console(stderr=True, log_path=False, markup=False, highlight=False)


def track[Step](steps: Sequence[Step] | Iterable[Step], description: str, total: int | None = None) -> Iterable[Step]:
    return rich_track(steps, description, total=total, console=console, transient=True, disable=not console.is_terminal)
