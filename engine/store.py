"""A model is a folder of NumPy arrays, memory-mapped on demand and never pickled."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
SHIPPED_MODEL = Path(__file__).parent / "model"
SMALLEST_MAPPED = 1_000_000  # bytes; each mapped file takes up a file descriptor


def rounded(values: Array, step: float) -> Array:
    """For storing: finer steps would be noise, and noise does not compress."""
    return (np.round(values / step) * step).astype(np.float16)


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class Store:
    """The arrays of one folder, by name."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def __getitem__(self, name: str) -> Array:
        path = self.folder / f"{name}.npy"
        array = np.asarray(np.load(path, "r" if path.stat().st_size >= SMALLEST_MAPPED else None, allow_pickle=False))
        array.flags.writeable = False
        return array

    def group(self, prefix: str) -> dict[str, Array]:
        """The arrays called `prefix.NAME`, by NAME."""
        stems = sorted(path.stem for path in self.folder.glob(f"{prefix}.*.npy"))
        return {stem.removeprefix(f"{prefix}."): self[stem] for stem in stems}

    def save(self, prefix: str, arrays: Mapping[str, Array]) -> None:
        """Each file is replaced whole, so that a process that has the old one mapped is not disturbed."""
        self.folder.mkdir(parents=True, exist_ok=True)
        for name, array in arrays.items():
            draft = self.folder / f"{prefix}.{name}.draft"
            with draft.open("wb") as file:
                np.save(file, np.ascontiguousarray(array), allow_pickle=False)
            draft.replace(draft.with_suffix(".npy"))

    def files(self) -> list[Path]:
        return sorted(self.folder.glob("*.*.npy"))
