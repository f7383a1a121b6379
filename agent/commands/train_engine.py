"""`cluewright train engine`."""

from pathlib import Path
from typing import Annotated

import typer

from cluewright.formats.errors import InputError
from cluewright.formats.home import home


def train_engine(
    data: Annotated[Path, typer.Argument(help="A folder with cryptic-train.jsonl.gz, plain-clues.tsv.gz and lists/.")],
    out: Annotated[Path | None, typer.Option(help="Where the model goes. [default: model/ in the home folder]")] = None,
    work: Annotated[
        Path | None, typer.Option(help="Where the stages keep their results. [default: training/ in the home folder]")
    ] = None,
) -> None:
    """Rebuild the engine's model. A stopped run goes on from its last finished stage."""
    try:
        from cluewright.engine.training.sources import Sources

        sources = Sources(data)
        sources.check()
        from cluewright.engine.training.pipeline import Training
    except ModuleNotFoundError as error:
        raise InputError(f"training needs {error.name}: install Cluewright with its `train` extra") from error
    Training(sources, work or home() / "training").run(out or home() / "model")
