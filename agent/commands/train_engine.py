"""`cluewright train engine`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from cluewright.formats.errors import InputError
from cluewright.formats.home import home


def train_engine(
    data: Annotated[Path, typer.Argument(help="A folder with clues, glosses and lists/: see docs/training.md.")],
    out: Annotated[Path | None, typer.Option(help="Where the model goes. [default: model/ in the home folder]")] = None,
    work: Annotated[
        Path | None, typer.Option(help="Where the stages keep their results. [default: training/ in the home folder]")
    ] = None,
    clues: Annotated[
        int | None, typer.Option(min=1, help="Fit the ranker on only so many held-out clues. [default: all]")
    ] = None,
    gate: Annotated[
        Path | None,
        typer.Option(help="Clues with answers, on which the new model must match the old. [default: our own]"),
    ] = None,
) -> None:
    """Rebuild the engine's model. Only the stages whose data, settings or code have changed are run again."""
    try:
        from cluewright.engine.training.references import installed_references
        from cluewright.engine.training.sources import Sources

        sources = replace(Sources(data), references=installed_references())
        from cluewright.engine.training.gate import OWN_CLUES, gate_clues, name_changed_sources, put_in_use
        from cluewright.engine.training.pipeline import Recipe, whole_training
        from cluewright.engine.training.stages import run_stages

        name_changed_sources(sources.digests)
        rows = gate_clues(gate or OWN_CLUES)
        model = run_stages(whole_training(Recipe(ranker_clues=clues)), sources, work or home() / "training")
    except ModuleNotFoundError as error:
        raise InputError(f"training needs {error.name}: install Cluewright with its `train` extra") from error
    put_in_use(model, out or home() / "model", rows, sources.digests)
