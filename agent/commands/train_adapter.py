"""`cluewright train candidates`, `train wordplay`, `train formaliser` and `train grpo`."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from cluewright.agent import options
from cluewright.agent.output import print_json, with_progress
from cluewright.formats.errors import InputError
lazy from cluewright.formats.clue import letters_of
lazy from cluewright.formats.rows import Row, read_rows
lazy from cluewright.models.huggingface import require_extra
lazy from cluewright.models.lora.examples import Role, example_of, problem_of
lazy from cluewright.models.lora.grpo import Regimen, base_of, reinforce
lazy from cluewright.models.lora.train import AdapterRecipe, train_adapter

PAPER_BASE = "google/gemma-2-9b"
PAPER_BATCH = 32 * 4  # with its steps of accumulation

Output = Annotated[Path, typer.Option(help="The new adapter's folder. A run that was cut short there resumes.")]
Limit = Annotated[int | None, typer.Option(min=1, help="Use only the first N usable rows.")]
Steps = Annotated[int | None, typer.Option(min=1, help="Train for N steps, in place of --epochs.")]
DeviceBatch = Annotated[int, typer.Option(min=1, help="Most examples on a device at once.")]
SaveSteps = Annotated[int, typer.Option(min=1, help="Steps between checkpoints.")]
FourBit = Annotated[bool, typer.Option("--four-bit", help="Load the base model in 4 bits, as the paper does.")]


def _command(role: Role, default_epochs: float, needs: str) -> Callable[..., None]:
    def train(
        files: Annotated[list[Path], typer.Argument(help=f"Clue files whose rows have {needs}.")],
        output: Output,
        base: Annotated[str, typer.Option(help="The base model: a Hugging Face name or a folder.")] = PAPER_BASE,
        limit: Limit = None,
        epochs: Annotated[float, typer.Option(min=0.001)] = default_epochs,
        steps: Steps = None,
        rank: Annotated[int, typer.Option(min=1)] = 16,
        alpha: Annotated[int, typer.Option(min=1)] = 16,
        dropout: Annotated[float, typer.Option(min=0, max=0.99)] = 0.0,
        learning_rate: Annotated[float, typer.Option(min=0)] = 2e-4,
        batch: Annotated[int, typer.Option(min=1, help="Examples in a step, over all devices.")] = PAPER_BATCH,
        device_batch: DeviceBatch = 8,
        save_steps: SaveSteps = 100,
        four_bit: FourBit = False,
        seed: int = 0,
        as_json: options.Json = False,
    ) -> None:
        require_extra()
        examples, skipped = _read(files, partial(example_of, role), limit, needs)
        typer.echo(f"Training on {len(examples):,} examples; {skipped:,} rows lacked {needs}.", err=True)

        recipe = AdapterRecipe(role, base, epochs, steps, rank, alpha, dropout, learning_rate, batch, seed, four_bit)
        report = train_adapter(examples, recipe, output, device_batch, save_steps)
        if as_json:
            print_json({"adapter": str(output), "examples": len(examples), "skipped": skipped, **report})
        else:
            typer.echo(f"Saved the {role} adapter in {output}, after {report['steps']:,} steps.")

    train.__doc__ = f"Train a LoRA adapter for the {role} role, with the paper's settings by default."
    return train


def train_grpo(
    files: Annotated[list[Path], typer.Argument(help="Clue files whose rows have an answer, and a parse or a proof.")],
    adapter: Annotated[str, typer.Option(help="The formaliser adapter to start from. It is not changed.")],
    output: Output,
    held_out: Annotated[
        Path | None, typer.Option(help="Clues to measure the mean reward on, before and after. None is trained on.")
    ] = None,
    limit: Limit = None,
    epochs: Annotated[float, typer.Option(min=0.001)] = 1,
    steps: Steps = None,
    clues: Annotated[int, typer.Option(min=1, help="Clues in a step, over all devices.")] = 8,
    group: Annotated[int, typer.Option(min=2, help="Proofs sampled for each clue.")] = 8,
    temperature: Annotated[float, typer.Option(min=0.01)] = 1.0,
    max_tokens: Annotated[int, typer.Option(min=1, help="The longest proof.")] = 400,
    learning_rate: Annotated[float, typer.Option(min=0)] = 1e-5,
    device_batch: DeviceBatch = 8,
    save_steps: SaveSteps = 20,
    four_bit: FourBit = False,
    seed: int = 0,
    as_json: options.Json = False,
) -> None:
    """Improve a formaliser adapter by reinforcement learning (GRPO), with the verifier's reward."""
    require_extra("grpo")
    needs = "an answer with a definition and wordplay, or with a proof"
    tests = _read([held_out], problem_of, None, needs)[0] if held_out else []
    barred = {letters_of(each.clue.text) for each in tests}
    problems, skipped = _read(
        files,
        lambda row: None if letters_of(row.clue.text) in barred else problem_of(row),
        limit,
        f"{needs}, and is not held out" if tests else needs,
    )
    if len(problems) < clues:
        raise InputError(f"a step takes {clues} clues (--clues), and there are only {len(problems)}")
    typer.echo(f"Training on {len(problems):,} clues; {skipped:,} rows were skipped.", err=True)

    sampling = clues, group, temperature, max_tokens
    regimen = Regimen(base_of(adapter), adapter, epochs, steps, *sampling, learning_rate, seed, four_bit)
    report = reinforce(problems, tests, regimen, output, device_batch, save_steps)
    if as_json:
        return print_json({"adapter": str(output), "clues": len(problems), "skipped": skipped, **report})
    typer.echo(f"Saved the formaliser adapter in {output}, after {report['steps']:,} steps.")
    if tests:
        rewards = f"{report['reward_before']:.3f} before, {report['reward_after']:.3f} after"
        typer.echo(f"Mean reward on {len(tests):,} held-out clues: {rewards}.")
    return None


def _read[Item](
    files: list[Path], use: Callable[[Row], Item | None], limit: int | None, needs: str
) -> tuple[list[Item], int]:
    """What `use` makes of the rows, and how many it could make nothing of."""
    items, skipped = [], 0
    for row in with_progress(
        chain(*(read_rows(path, "train" if path.suffix.lower() == ".zip" else None) for path in files)), "Reading"
    ):
        if isinstance(row, Row) and (item := use(row)):
            items.append(item)
        else:
            skipped += 1
        if len(items) == limit:
            break
    if not items:
        raise InputError(f"no row has {needs}")
    return items, skipped


train_candidates = _command("candidates", 1, "an answer")
train_wordplay = _command("wordplay", 4, "an answer, a definition and wordplay")
train_formaliser = _command("formaliser", 4, "a proof that the verifier accepts")
