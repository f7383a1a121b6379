"""What a model's arrays mean. The code is matched to them by name, so either can gain a role without the other."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np

from cluewright.engine.devices.roles import INDICATORS, Role
from cluewright.engine.grammar.records import PLAIN_STEPS
from cluewright.engine.store import Array, Store

FILE = "manifest.json"
FORMAT = 2  # raised whenever the code can no longer read the last format


@dataclass(frozen=True)
class Manifest:
    format: int
    roles: list[str]  # the tagger's outputs, and the columns of the tables of indicators
    step_kinds: list[str]  # the ranker's embeddings

    @classmethod
    def current(cls) -> Self:
        """For a model that this code trains."""
        return cls(FORMAT, list(Role.__members__), step_kinds())

    @classmethod
    def read(cls, folder: Path) -> Self:
        """A model in training has none yet, and is as the code is."""
        return cls(**json.loads((folder / FILE).read_bytes())) if (folder / FILE).exists() else cls.current()

    def write(self, folder: Path) -> None:
        (folder / FILE).write_text(json.dumps(asdict(self), indent=1) + "\n")

    def fits(self) -> bool:
        return self.format == FORMAT and set(self.roles) <= set(Role.__members__)

    def role_numbers(self) -> Array:
        """The code's number for each of the model's roles."""
        return np.array([Role[name] for name in self.roles])


def is_usable(folder: Path) -> bool:
    """Whether a folder holds a whole model that this release can read."""
    return (folder / FILE).exists() and Manifest.read(folder).fits()


def publish(model: Store, target: Store) -> None:
    """Copies a finished model. The manifest goes last, so that a copy that was cut short is not taken for one."""
    (target.folder / FILE).unlink(missing_ok=True)
    for prefix in {path.name.partition(".")[0] for path in model.files()}:
        target.save(prefix, model.group(prefix))
    target.folder.mkdir(parents=True, exist_ok=True)
    Manifest.read(model.folder).write(target.folder)


def step_kinds() -> list[str]:
    """How the ranker tells steps apart: pieces and charades by their type, and the rest by their indicator's role."""
    return ["none", *(device.name.lower() for device in PLAIN_STEPS), *(role.name for role in INDICATORS)]
