"""LoRA training with peft, through the transformers Trainer, which brings checkpoints and accelerate."""

import hashlib
import json
import sys
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from transformers import PrinterCallback, Trainer, TrainerCallback, TrainingArguments, set_seed

from cluewright.formats.errors import InputError
from cluewright.models.huggingface import load_base
from cluewright.models.lora.examples import Example

FORMAT = 1
RECIPE_FILE = "recipe.json"
IGNORED = -100  # the label of a token that takes no part in the loss


@dataclass(frozen=True)
class Recipe:
    """All that decides the result. `batch` is the whole step's, however many devices share it."""

    role: str
    base: str
    epochs: float
    steps: int | None
    rank: int
    alpha: int
    dropout: float
    learning_rate: float
    batch: int
    seed: int


def train_adapter(
    examples: Sequence[Example], recipe: Recipe, output: Path, device_batch: int, save_steps: int
) -> dict[str, Any]:
    """Trains into `output`, going on from its last checkpoint if the same run was cut short there."""
    arguments = TrainingArguments(
        output_dir=str(output),
        num_train_epochs=recipe.epochs,
        max_steps=recipe.steps or -1,
        learning_rate=recipe.learning_rate,
        warmup_steps=5,
        seed=recipe.seed,
        save_steps=save_steps,
        save_total_limit=2,
        logging_steps=10,
        logging_first_step=True,
        disable_tqdm=True,
        report_to="none",
        remove_unused_columns=False,
        dataloader_pin_memory=torch.cuda.is_available(),
        activation_checkpointing=torch.cuda.is_available(),
        ddp_find_unused_parameters=False,
        use_cpu=not torch.cuda.is_available(),
    )
    share = max(1, recipe.batch // arguments.world_size // max(1, arguments.n_gpu))
    size = max(size for size in range(1, device_batch + 1) if share % size == 0)
    arguments.per_device_train_batch_size, arguments.gradient_accumulation_steps = size, share // size
    with arguments.main_process_first():
        identity = _claim(output, recipe, examples)
        attention = "eager" if arguments.use_cpu else None  # its backward pass is the faster there
        base, tokenizer = load_base(recipe.base, attn_implementation=attention)
        if arguments.should_save:
            output.mkdir(parents=True, exist_ok=True)
            (output / RECIPE_FILE).write_text(json.dumps(identity, indent=2) + "\n", encoding="utf-8")

    set_seed(recipe.seed)
    lora = LoraConfig(
        task_type="CAUSAL_LM",
        r=recipe.rank,
        lora_alpha=recipe.alpha,
        lora_dropout=recipe.dropout,
        target_modules="all-linear",
    )
    arguments.bf16 = base.dtype == torch.bfloat16
    trainer = Trainer(
        get_peft_model(base, lora),
        arguments,
        data_collator=partial(collate, tokenizer),
        train_dataset=examples,
        callbacks=[_Progress()],
    )
    trainer.remove_callback(PrinterCallback)
    trainer.train(resume_from_checkpoint=_last_checkpoint(output))
    trainer.save_model()
    losses = [entry["loss"] for entry in trainer.state.log_history if "loss" in entry]
    return {"steps": trainer.state.global_step, "first_loss": losses[0], "last_loss": losses[-1]}


def collate(tokenizer: Any, examples: list[Example]) -> dict[str, Any]:
    """A batch whose loss falls on the replies alone. Padded on the left, it needs logits only for its last columns."""
    replies = [
        [*tokenizer(each.reply, add_special_tokens=False).input_ids, tokenizer.eos_token_id] for each in examples
    ]
    # A prompt is tokenised by itself, as it is when sampling.
    rows = [tokenizer(each.prompt).input_ids + reply for each, reply in zip(examples, replies, strict=True)]
    mask = _padded([[1] * len(row) for row in rows], 0)
    labels = _padded([[IGNORED, *reply] for reply in replies], IGNORED)
    return {
        "input_ids": _padded(rows, tokenizer.pad_token_id),
        "attention_mask": mask,
        "position_ids": (mask.cumsum(1) - 1).clamp(min=0),
        "labels": labels,
        "logits_to_keep": labels.shape[1],
    }


def _padded(rows: list[list[int]], filler: int) -> Any:
    width = max(map(len, rows))
    return torch.tensor([[filler] * (width - len(row)) + row for row in rows])


def _claim(output: Path, recipe: Recipe, examples: Sequence[Example]) -> dict[str, Any]:
    """What identifies this run. Refuses a folder that holds anything else."""
    data = hashlib.sha256()
    for example in examples:
        data.update(f"{example.prompt}\0{example.reply}\0".encode())
    identity = {"format": FORMAT, **asdict(recipe), "examples": len(examples), "data": data.hexdigest()}
    marker = output / RECIPE_FILE
    is_ours = marker.exists() and json.loads(marker.read_text(encoding="utf-8")) == identity
    if not is_ours and output.exists() and any(output.iterdir()):
        raise InputError(f"{output} holds other files, or a run with other data or settings: choose a new --output")
    return identity


def _last_checkpoint(output: Path) -> str | None:
    """The newest that is whole: the trainer's state is written last."""
    whole = [state.parent for state in output.glob("checkpoint-*/trainer_state.json")]
    return str(max(whole, key=lambda path: int(path.name.rpartition("-")[2]))) if whole else None


class _Progress(TrainerCallback):
    def on_log(self, args: Any, state: Any, control: Any, logs: dict[str, float], **_: Any) -> None:
        if state.is_world_process_zero and "loss" in logs:
            print(f"step {state.global_step} of {state.max_steps}: loss {logs['loss']:.3f}", file=sys.stderr)
