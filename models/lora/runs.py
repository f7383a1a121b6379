"""What every training run shares: its folder, its checkpoints, its batches and its progress."""

import hashlib
import json
import sys
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from peft import prepare_model_for_kbit_training
from transformers import PrinterCallback, TrainerCallback

from cluewright.formats.errors import InputError
from cluewright.models.huggingface import load_base

FORMAT = 1
RECIPE_FILE = "recipe.json"


def common_arguments(output: Path, save_steps: int) -> dict[str, Any]:
    has_gpu = torch.cuda.is_available()
    return {
        "output_dir": str(output),
        "save_steps": save_steps,
        "save_total_limit": 2,
        "logging_steps": min(10, save_steps),
        "logging_first_step": True,
        "disable_tqdm": True,
        "report_to": "none",
        "remove_unused_columns": False,
        "dataloader_pin_memory": has_gpu,
        "activation_checkpointing": has_gpu,
        "ddp_find_unused_parameters": False,
        "use_cpu": not has_gpu,
        "bf16": False,  # until the model is loaded
    }


def split_batch(batch: int, device_batch: int, arguments: Any) -> tuple[int, int]:
    """A step's examples, as so many on a device at once, so many times over."""
    share = max(1, batch // arguments.world_size // max(1, arguments.n_gpu))
    size = max(size for size in range(1, device_batch + 1) if share % size == 0)
    return size, share // size


def start(arguments: Any, recipe: Any, data: Iterable[str]) -> tuple[Any, Any]:
    """Claims the run's folder, and loads its base model and tokenizer. `recipe` has `base` and `four_bit`."""
    output = Path(arguments.output_dir)
    with arguments.main_process_first():
        identity = _claim(output, asdict(recipe), data)
        attention = "eager" if arguments.use_cpu else None  # its backward pass is the faster there
        base, tokenizer = load_base(recipe.base, recipe.four_bit, attn_implementation=attention)
        if arguments.should_save:
            output.mkdir(parents=True, exist_ok=True)
            (output / RECIPE_FILE).write_text(json.dumps(identity, indent=2) + "\n", encoding="utf-8")
    arguments.bf16 = base.dtype == torch.bfloat16
    if recipe.four_bit:
        base = prepare_model_for_kbit_training(base, use_gradient_checkpointing=False)
    return base, tokenizer


def finish(trainer: Any, figure: str) -> None:
    """Trains from the newest whole checkpoint, if any, and saves the adapter. `figure` is shown as it goes."""
    trainer.remove_callback(PrinterCallback)
    trainer.add_callback(_Progress(figure))
    # The trainer's state is written last.
    whole = [state.parent for state in Path(trainer.args.output_dir).glob("checkpoint-*/trainer_state.json")]
    newest = max(whole, key=lambda path: int(path.name.rpartition("-")[2]), default=None)
    trainer.train(resume_from_checkpoint=newest and str(newest))
    trainer.save_model()


def _claim(output: Path, recipe: dict[str, Any], data: Iterable[str]) -> dict[str, Any]:
    """What identifies this run. Refuses a folder that holds anything else."""
    digest, count = hashlib.sha256(), 0
    for example in data:
        digest.update(example.encode())
        count += 1
    chosen = {name: value for name, value in recipe.items() if value is not False}  # so a new switch voids no run
    identity = {"format": FORMAT, **chosen, "examples": count, "data": digest.hexdigest()}
    marker = output / RECIPE_FILE
    is_ours = marker.exists() and json.loads(marker.read_text(encoding="utf-8")) == identity
    if not is_ours and output.exists() and any(output.iterdir()):
        raise InputError(f"{output} holds other files, or a run with other data or settings: choose a new --output")
    return identity


class _Progress(TrainerCallback):
    def __init__(self, figure: str) -> None:
        self._figure = figure

    def on_log(self, args: Any, state: Any, control: Any, logs: dict[str, float], **_: Any) -> None:
        if state.is_world_process_zero and self._figure in logs:
            step = f"step {state.global_step} of {state.max_steps}"
            print(f"{step}: {self._figure} {logs[self._figure]:.3f}", file=sys.stderr)
