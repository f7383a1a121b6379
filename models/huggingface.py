"""Loading a transformers model, for training and for sampling alike."""

from importlib.util import find_spec
from typing import Any

from cluewright.models.settings import SettingsError

_EXTRAS = {
    "local": ("local models need", "torch", "transformers", "peft", "accelerate", "langchain_huggingface"),
    "four-bit": ("4-bit loading needs", "bitsandbytes"),
    "grpo": ("reinforcement learning needs", "trl"),
}


def require_extra(extra: str = "local") -> None:
    who_needs, *packages = _EXTRAS[extra]
    if not all(map(find_spec, packages)):
        raise SettingsError(f'{who_needs} an extra: pip install "cluewright[{extra}]"')


def load_base(name: str, four_bit: bool = False, **options: Any) -> tuple[Any, Any]:
    """A causal language model and its tokenizer, in bfloat16 wherever the processor has it."""
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer, BitsAndBytesConfig
    from transformers.utils import logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    if torch.cuda.is_available():
        has_bfloat16 = torch.cuda.is_bf16_supported()
    else:
        has_bfloat16 = any(present for feature, present in torch.cpu.get_capabilities().items() if "bf16" in feature)
    dtype = torch.bfloat16 if has_bfloat16 else torch.float32
    if four_bit:
        require_extra("four-bit")
        options["quantization_config"] = BitsAndBytesConfig(
            load_in_4bit=True, bnb_4bit_quant_type="nf4", bnb_4bit_use_double_quant=True, bnb_4bit_compute_dtype=dtype
        )
    try:
        tokenizer = AutoTokenizer.from_pretrained(name)
        model = AutoModelForCausalLM.from_pretrained(name, dtype=dtype, **options)
    except (OSError, ValueError) as error:
        steps = f"accept its licence at https://huggingface.co/{name}, then set HF_TOKEN or run `hf auth login`"
        cause = steps if "gated repo" in str(error) else first_line(error)
        raise SettingsError(f"cannot load the model {name}: {cause}") from None
    if tokenizer.pad_token is None:
        tokenizer.pad_token = tokenizer.eos_token
    # Given a slice of the hidden states, torch copies the whole output matrix once for each row of the batch.
    model.get_output_embeddings().register_forward_pre_hook(lambda _, inputs: (inputs[0].contiguous(),))
    return model, tokenizer


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
