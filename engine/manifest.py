"""What a model's arrays mean. The code is matched to them by name, so either can gain a role without the other."""

import json
import logging
from dataclasses import asdict, dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

import numpy as np

from cluewright.engine.devices.roles import INDICATORS, Role
from cluewright.engine.grammar.records import PLAIN_STEPS
from cluewright.engine.store import SHIPPED_MODEL, Array, Store, file_digest

FILE = "manifest.json"
FORMAT = 3  # raised whenever the code can no longer read the last format


@dataclass(frozen=True)
class Manifest:
    format: int
    roles: list[str]  # the tagger's outputs, and the columns of the tables of indicators
    step_kinds: list[str]  # the ranker's embeddings
    features: dict[str, list[str]] = field(default_factory=dict)  # the ranker's inputs
    sources: dict[str, str] = field(default_factory=dict)  # the SHA-256 of each file that the last run could read
    hashes: dict[str, str] = field(default_factory=dict)  # the SHA-256 of each array's file
    gated_against: str = ""  # for a user's model, the fingerprint of the shipped one that it matched

    @classmethod
    def current(cls) -> Self:
        """For a model that this code trains."""
        return cls(FORMAT, list(Role.__members__), step_kinds())

    @classmethod
    def read(cls, folder: Path) -> Self:
        """A model in training has none yet, and is as the code is."""
        return cls(**json.loads((folder / FILE).read_bytes())) if (folder / FILE).exists() else cls.current()

    @classmethod
    def update(cls, folder: Path, **fields: Any) -> None:
        replace(cls.read(folder), **fields).write(folder)

    def write(self, folder: Path) -> None:
        """The file is replaced whole, since the stages of training share theirs by hard links."""
        draft = folder / f"{FILE}.draft"
        draft.write_text(json.dumps(asdict(self), indent=1) + "\n")
        draft.replace(folder / FILE)

    def fingerprint(self) -> str:
        described = self.roles, self.step_kinds, self.features, self.hashes
        return sha256(json.dumps(described, sort_keys=True).encode()).hexdigest()

    def fits(self) -> bool:
        return self.format == FORMAT and set(self.roles) <= set(Role.__members__)

    def role_numbers(self) -> Array:
        """The code's number for each of the model's roles."""
        return np.array([Role[name] for name in self.roles])


def is_usable(folder: Path) -> bool:
    """Whether a folder holds a whole model that this release can read."""
    try:
        manifest = Manifest.read(folder)
    except OSError, ValueError, TypeError:  # damaged, or with the fields of another release
        return False
    return bool(manifest.hashes) and manifest.fits() and all((folder / name).is_file() for name in manifest.hashes)


def chosen_model(trained: Path) -> Path:
    """The user's own model, if there is one and it has passed the gate against the model that is shipped now."""
    if not trained.is_dir():
        return SHIPPED_MODEL
    if not is_usable(trained):
        reason = "is unfinished or in another release's format"
    elif Manifest.read(trained).gated_against != Manifest.read(SHIPPED_MODEL).fingerprint():
        reason = "has not been compared with this release's"
    else:
        return trained
    advice = "To use your own, run `cluewright train engine DATA` again; to stop this message, move the folder away"
    logging.getLogger("cluewright").warning(f"The model in {trained} {reason}, so the shipped one is used. {advice}.")
    return SHIPPED_MODEL


def hashes_of(model: Store) -> dict[str, str]:
    return {path.name: file_digest(path) for path in model.files()}


def publish(model: Store, target: Store, **fields: Any) -> None:
    """Copies a finished model. The manifest goes last, so that a copy that was cut short is not taken for one."""
    manifest = replace(Manifest.read(model.folder), hashes=hashes_of(model), **fields)
    stale = Manifest.read(target.folder).hashes.keys() - manifest.hashes.keys() if is_usable(target.folder) else ()
    (target.folder / FILE).unlink(missing_ok=True)
    for path in target.files():
        if path.name in stale:
            path.unlink()
    for prefix in {name.partition(".")[0] for name in manifest.hashes}:
        target.save(prefix, model.group(prefix))
    manifest.write(target.folder)


def step_kinds() -> list[str]:
    """How the ranker tells steps apart: pieces and charades by their type, and the rest by their indicator's role."""
    return ["none", *(device.name.lower() for device in PLAIN_STEPS), *(role.name for role in INDICATORS)]
