"""LoRA training with peft, through the transformers Trainer, which brings checkpoints and accelerate."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from transformers import Trainer, TrainingArguments, set_seed

from cluewright.models.lora import runs
from cluewright.models.lora.examples import Lesson

IGNORED = -100  # the label of a token that takes no part in the loss


@dataclass(frozen=True)
class AdapterRecipe:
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
    four_bit: bool = False


def train_adapter(
    examples: Sequence[Lesson], recipe: AdapterRecipe, output: Path, device_batch: int, save_steps: int
) -> dict[str, Any]:
    """Trains into `output`, going on from its last checkpoint if the same run was cut short there."""
    arguments = TrainingArguments(
        **runs.common_arguments(output, save_steps),
        num_train_epochs=recipe.epochs,
        max_steps=recipe.steps or -1,
        learning_rate=recipe.learning_rate,
        warmup_steps=5,
        seed=recipe.seed,
    )
    arguments.per_device_train_batch_size, arguments.gradient_accumulation_steps = runs.split_batch(
        recipe.batch, device_batch, arguments
    )
    base, tokenizer = runs.start(arguments, recipe, (f"{each.prompt}\0{each.reply}\0" for each in examples))
    set_seed(recipe.seed)
    lora = LoraConfig(
        task_type="CAUSAL_LM",
        r=recipe.rank,
        lora_alpha=recipe.alpha,
        lora_dropout=recipe.dropout,
        target_modules="all-linear",
    )
    trainer = Trainer(
        get_peft_model(base, lora), arguments, data_collator=partial(collate, tokenizer), train_dataset=examples
    )
    runs.finish(trainer, "loss")
    losses = [entry["loss"] for entry in trainer.state.log_history if "loss" in entry]
    return {"steps": trainer.state.global_step, "first_loss": losses[0], "last_loss": losses[-1]}


def collate(tokenizer: Any, examples: list[Lesson]) -> dict[str, Any]:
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
