"""Builds a provider's LangChain client, giving it each setting under the name that it knows."""

import logging
import os
import warnings
from typing import Any
from urllib.parse import urlsplit

from langchain_core.language_models import BaseChatModel
lazy from langchain.chat_models import init_chat_model

from cluewright.models.faults import redact
from cluewright.models.settings import GEMINI, ModelSettings, Settings, SettingsError

_OPENAI_HOSTS = (".openai.com", ".azure.com")


def api_key(model: ModelSettings) -> str | None:
    """The key, or None where the provider's own client looks for it."""
    names = (
        [model.api_key_env]
        if model.api_key_env
        else ["GOOGLE_API_KEY", "GEMINI_API_KEY"]
        if model.provider == GEMINI
        else []
    )
    if not names:
        # Otherwise the client would send OPENAI_API_KEY to somebody else's server.
        return "none" if model.provider == "openai" and model.base_url else None
    for name in names:
        if key := os.environ.get(name, "").strip():
            return key
    raise SettingsError(f"{model.model} needs a key: set {names[0]}")


def base_url(model: ModelSettings) -> str | None:
    variable = {GEMINI: "GOOGLE_GEMINI_BASE_URL", "openai": "OPENAI_BASE_URL"}.get(model.provider)
    return model.base_url or (variable and os.environ.get(variable)) or None


def build_chat_model(model: ModelSettings, settings: Settings) -> BaseChatModel:
    """A client that never retries by itself: call it through `with_retries`."""
    if model.is_local:
        raise SettingsError(f"{model.model} cannot call tools here; serve it with vLLM or Ollama and use openai:NAME")
    for library in ("langchain_google_genai", "google_genai"):
        logging.getLogger(library).setLevel(logging.ERROR)  # each result reports its own faults
    arguments = {name: value for name, value in _arguments(model, settings).items() if value is not None}
    for name, value in (model.options or {}).items():
        arguments[name] = arguments.get(name, {}) | value if isinstance(value, dict) else value
    warnings.filterwarnings("ignore", ".* is not default parameter")  # refused below, in one line
    try:
        client: BaseChatModel = init_chat_model(model.name, model_provider=model.provider, **arguments)
    except Exception as error:
        cause = redact(" ".join(str(error).split()), model)
    else:
        known = {name for key, field in type(client).model_fields.items() for name in (key, field.alias)}
        if not (unknown := [name for name in model.options or () if name not in known]):
            return client
        cause = f"its client has no option {unknown[0]}"  # and would drop it in silence
    raise SettingsError(f"cannot use {model.model}: {cause[:300]}")


def _arguments(model: ModelSettings, settings: Settings) -> dict[str, Any]:
    key, url = api_key(model), base_url(model)
    common: dict[str, Any] = {
        "base_url": url,
        "temperature": model.sampling_temperature,
        "logprobs": model.logprobs or None,
    }
    if model.provider == "ollama":
        connection = {"timeout": settings.timeout, "headers": {"Authorization": f"Bearer {key}"} if key else {}}
        return common | {"num_predict": model.max_tokens, "client_kwargs": connection}
    arguments = common | {"api_key": key, "timeout": settings.timeout, "max_retries": 0, "max_tokens": model.max_tokens}
    if model.provider == GEMINI:
        arguments["max_retries"] = 1  # this client counts tries
        if model.sampling_temperature == 1 and model.is_gemini:
            del arguments["temperature"]  # it is the default, and current models warn when it is set
    is_compatible = model.provider == "openai" and url and not str(urlsplit(url).hostname).endswith(_OPENAI_HOSTS)
    if is_compatible and model.max_tokens:
        # The client would send it as max_completion_tokens, which Ollama ignores.
        arguments["extra_body"] = {"max_tokens": arguments.pop("max_tokens")}
    return arguments
