"""Loading a transformers model, for training and for sampling alike."""

from importlib.util import find_spec
from typing import Any

from cluewright.models.settings import SettingsError


def require_extra() -> None:
    if not all(map(find_spec, ("torch", "transformers", "peft", "accelerate", "langchain_huggingface"))):
        raise SettingsError('local models need an extra: pip install "cluewright[local]"')


def load_base(name: str, **options: Any) -> tuple[Any, Any]:
    """A causal language model and its tokenizer, in bfloat16 wherever the processor has it."""
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer
    from transformers.utils import logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    if torch.cuda.is_available():
        has_bfloat16 = torch.cuda.is_bf16_supported()
    else:
        has_bfloat16 = any(present for feature, present in torch.cpu.get_capabilities().items() if "bf16" in feature)
    try:
        tokenizer = AutoTokenizer.from_pretrained(name)
        model = AutoModelForCausalLM.from_pretrained(
            name, dtype=torch.bfloat16 if has_bfloat16 else torch.float32, **options
        )
    except (OSError, ValueError) as error:
        raise SettingsError(f"cannot load the model {name}: {first_line(error)}") from None
    if tokenizer.pad_token is None:
        tokenizer.pad_token = tokenizer.eos_token
    # Given a slice of the hidden states, torch copies the whole output matrix once for each row of the batch.
    model.get_output_embeddings().register_forward_pre_hook(lambda _, inputs: (inputs[0].contiguous(),))
    return model, tokenizer


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
