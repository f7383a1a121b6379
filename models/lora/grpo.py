"""Reinforcement learning for the formaliser: TRL's GRPO, with the verifier's reward."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
from datasets import Dataset
from peft import PeftConfig, PeftModel
from trl import GRPOConfig, GRPOTrainer

from cluewright.formats.errors import InputError
from cluewright.models.huggingface import first_line
from cluewright.models.local import LARGEST_BATCH
from cluewright.models.lora import runs
from cluewright.models.lora.examples import Problem
from cluewright.prompts import build, replies
from cluewright.tools.reward import reward


@dataclass(frozen=True)
class Regimen:
    """All that decides the result."""

    base: str
    adapter: str
    epochs: float
    steps: int | None
    clues: int  # in a step
    group: int  # the proofs sampled for each
    temperature: float
    max_tokens: int
    learning_rate: float
    seed: int
    four_bit: bool


def base_of(adapter: str) -> str:
    try:
        return str(PeftConfig.from_pretrained(adapter).base_model_name_or_path)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot load the adapter {adapter}: {first_line(error)}") from None


def reinforce(
    problems: Sequence[Problem],
    held_out: Sequence[Problem],
    regimen: Regimen,
    output: Path,
    device_batch: int,
    save_steps: int,
) -> dict[str, Any]:
    """Trains into `output`, going on from its last checkpoint if the same run was cut short there."""
    common = runs.common_arguments(output, save_steps)
    size, times = runs.split_batch(regimen.clues * regimen.group, device_batch, GRPOConfig(**common))
    arguments = GRPOConfig(
        **common,
        per_device_train_batch_size=size,
        gradient_accumulation_steps=times,
        num_train_epochs=regimen.epochs,
        max_steps=regimen.steps or -1,
        num_generations=regimen.group,
        temperature=regimen.temperature,
        max_completion_length=regimen.max_tokens,
        learning_rate=regimen.learning_rate,
        seed=regimen.seed,
    )
    base, tokenizer = runs.start(arguments, regimen, (each.header for each in problems))
    model = PeftModel.from_pretrained(base, regimen.adapter, is_trainable=True).to(arguments.device)

    def verifier(completions: list[str], number: list[int], **_: Any) -> list[float]:
        return rewards([problems[each] for each in number], completions)

    report = {}
    if held_out:
        report["reward_before"] = mean_reward(model, tokenizer, held_out, regimen.max_tokens)
    data = Dataset.from_dict({"prompt": list(map(_prompt, problems)), "number": range(len(problems))})
    trainer = GRPOTrainer(model, verifier, arguments, data, processing_class=tokenizer)
    runs.finish(trainer, "reward")
    if held_out:
        report["reward_after"] = mean_reward(model, tokenizer, held_out, regimen.max_tokens)
    return {"steps": trainer.state.global_step, "held_out": len(held_out), **report}


def rewards(problems: Sequence[Problem], completions: Sequence[str]) -> list[float]:
    """Each completion is read as the formaliser's reply is when solving."""
    pairs = zip(problems, completions, strict=True)
    return reward((each.clue, each.answer, replies.read_proof(text, each.header)) for each, text in pairs)


def mean_reward(model: Any, tokenizer: Any, problems: Sequence[Problem], max_tokens: int) -> float:
    """Of the likeliest proofs, so that only training moves it."""
    model.eval()
    completions = []
    for first in range(0, len(problems), LARGEST_BATCH):
        prompts = list(map(_prompt, problems[first : first + LARGEST_BATCH]))
        batch = tokenizer(prompts, padding=True, padding_side="left", return_tensors="pt").to(model.device)
        ends = {"eos_token_id": tokenizer.eos_token_id, "pad_token_id": tokenizer.pad_token_id}
        with torch.no_grad():
            written = model.generate(**batch, **ends, do_sample=False, max_new_tokens=max_tokens, use_cache=True)
        completions += tokenizer.batch_decode(written[:, batch.input_ids.shape[1] :], skip_special_tokens=True)
    return fmean(rewards(problems, completions))


def _prompt(problem: Problem) -> str:
    return build.formaliser_prompt(problem.header, (), tuned=True).last_turn
