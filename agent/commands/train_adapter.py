"""`cluewright train candidates`, `train wordplay` and `train formaliser`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cluewright.agent import options
from cluewright.agent.output import print_json, with_progress
from cluewright.formats.errors import InputError

if TYPE_CHECKING:
    from cluewright.models.lora.examples import Example, Role

PAPER_BASE = "google/gemma-2-9b"


def _command(role: "Role", default_epochs: float, needs: str) -> Callable[..., None]:
    def train(
        files: Annotated[list[Path], typer.Argument(help=f"Clue files whose rows have {needs}.")],
        output: Annotated[Path, typer.Option(help="The adapter's folder. A run that was cut short there resumes.")],
        base: Annotated[str, typer.Option(help="The base model: a Hugging Face name or a folder.")] = PAPER_BASE,
        limit: Annotated[int | None, typer.Option(min=1, help="Use only the first N usable rows.")] = None,
        epochs: Annotated[float, typer.Option(min=0.001)] = default_epochs,
        steps: Annotated[int | None, typer.Option(min=1, help="Train for N steps, in place of --epochs.")] = None,
        rank: Annotated[int, typer.Option(min=1)] = 16,
        alpha: Annotated[int, typer.Option(min=1)] = 16,
        dropout: Annotated[float, typer.Option(min=0, max=0.99)] = 0.0,
        learning_rate: Annotated[float, typer.Option(min=0)] = 2e-4,
        batch: Annotated[int, typer.Option(min=1, help="Examples in a step, over all devices.")] = 32,
        device_batch: Annotated[int, typer.Option(min=1, help="Most examples on a device at once.")] = 8,
        save_steps: Annotated[int, typer.Option(min=1, help="Steps between checkpoints.")] = 100,
        seed: int = 0,
        as_json: options.Json = False,
    ) -> None:
        from cluewright.models.huggingface import require_extra

        require_extra()
        examples, skipped = _read_examples(role, files, limit)
        if not examples:
            raise InputError(f"no row has {needs}")
        typer.echo(f"Training on {len(examples):,} examples; {skipped:,} rows lacked {needs}.", err=True)

        from cluewright.models.lora.train import Recipe, train_adapter

        recipe = Recipe(role, base, epochs, steps, rank, alpha, dropout, learning_rate, batch, seed)
        report = train_adapter(examples, recipe, output, device_batch, save_steps)
        if as_json:
            print_json({"adapter": str(output), "examples": len(examples), "skipped": skipped, **report})
        else:
            typer.echo(f"Saved the {role} adapter in {output}, after {report['steps']:,} steps.")

    train.__doc__ = f"Train a LoRA adapter for the {role} role, with the paper's settings by default."
    return train


def _read_examples(role: "Role", files: list[Path], limit: int | None) -> tuple[list["Example"], int]:
    from itertools import chain

    from cluewright.formats.rows import Row, read_rows
    from cluewright.models.lora.examples import example_of

    examples, skipped = [], 0
    for row in with_progress(
        chain(*(read_rows(path, "train" if path.suffix.lower() == ".zip" else None) for path in files)), "Reading"
    ):
        if isinstance(row, Row) and (example := example_of(role, row)):
            examples.append(example)
        else:
            skipped += 1
        if len(examples) == limit:
            break
    return examples, skipped


train_candidates = _command("candidates", 1, "an answer")
train_wordplay = _command("wordplay", 4, "an answer, a definition and wordplay")
train_formaliser = _command("formaliser", 4, "a proof that the verifier accepts")
