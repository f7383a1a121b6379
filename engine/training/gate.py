"""Puts a new model in use, if it solves clues about as well as the one that it would replace."""

import hashlib
import shutil
from pathlib import Path

from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.manifest import FILE, Manifest, is_usable, publish
from cluewright.engine.solver import Engine
from cluewright.engine.store import SHIPPED_MODEL, Store, file_digest
from cluewright.engine.trained import Model
from cluewright.engine.training.progress import console
from cluewright.engine.training.workers import map_in_chunks
from cluewright.formats.clue import letters_of
from cluewright.formats.errors import InputError
from cluewright.formats.home import home
from cluewright.formats.rows import BadRow, Row, read_rows

OWN_CLUES = Path(__file__).parent / "gate.csv"  # written for the project, so no model has been trained on them
CHANCE_DEVIATIONS = 1.5  # a loss of this many standard errors may be luck


def gate_clues(path: Path = OWN_CLUES) -> list[Row]:
    rows = [row for row in read_rows(path) if not isinstance(row, BadRow) and row.answer]
    if not rows:
        raise InputError(f"{path} has no clue with an answer")
    return rows


def solved(model: Store, rows: list[Row]) -> list[bool]:
    engine = Engine(Lexicon(Model(model.folder)))

    def is_right(row: Row) -> bool:
        return [each.letters for each in engine.rank(row.clue).candidates[:1]] == [letters_of(row.answer or "")]

    return map_in_chunks(is_right, rows, "Solving the gate's clues")


def is_worse(new: list[bool], old: list[bool]) -> bool:
    """A sign test, on the clues that only one of the two solves."""
    differing = sum(one != other for one, other in zip(new, old, strict=True))
    return sum(old) - sum(new) > CHANCE_DEVIATIONS * differing**0.5


def put_in_use(model: Store, out: Path, rows: list[Row], sources: dict[str, str]) -> None:
    """A model that goes to an empty folder elsewhere than the home replaces nothing, and is only scored."""
    target, right = Store(out), solved(model, rows)
    console.log(f"The new model solves {sum(right)} of the gate's {len(rows)} clues")
    # A user's model that is set aside is no rival: this release may not even be able to run it.
    rivals = {"the model there now": target} if is_usable(out) and _is_of_this_release(out) else {}
    if is_users_own := out.resolve() == (home() / "model").resolve():
        rivals["the shipped model"] = Store(SHIPPED_MODEL)
    for name, rival in rivals.items():
        if is_worse(right, old := solved(rival, rows)):
            raise InputError(
                f"the new model solves {sum(right)} of the gate's {len(rows)} clues and {name} {sum(old)}, so {out} is "
                "left as it was; to have the new one anyway, run this again with --out and an empty folder"
            )
    if target.files():
        console.log(f"The model that was there is kept in {_backed_up(target)}")
    shipped = Manifest.read(SHIPPED_MODEL).fingerprint() if is_users_own else ""
    publish(model, target, sources=sources, gated_against=shipped)
    console.log(f"The model is in {out}")


def _is_of_this_release(folder: Path) -> bool:
    return Manifest.read(folder).gated_against in ("", Manifest.read(SHIPPED_MODEL).fingerprint())


def _backed_up(model: Store) -> Path:
    digest = hashlib.sha256("".join(map(file_digest, model.files())).encode()).hexdigest()
    backup = home() / "model backups" / digest[:12]
    backup.mkdir(parents=True, exist_ok=True)
    for path in [*model.files(), *model.folder.glob(FILE)]:
        shutil.copyfile(path, backup / path.name)
    return backup


def name_changed_sources(digests: dict[str, str]) -> None:
    """Says which files differ from those that the shipped model's manifest pins."""
    pinned = Manifest.read(SHIPPED_MODEL).sources
    if changed := [name for name, digest in digests.items() if pinned.get(name, digest) != digest]:
        console.log(f"These sources differ from the shipped model's: {', '.join(changed)}")
