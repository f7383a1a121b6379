"""Chooses the back end for a model, importing only that one."""

from functools import lru_cache

from cluewright.models.backend import Backend
from cluewright.models.huggingface import require_extra
from cluewright.models.settings import LOCAL_PROVIDER, ModelSettings, Settings, SettingsError
lazy from cluewright.models.chat import ChatBackend
lazy from cluewright.models.local import LocalBackend


@lru_cache(maxsize=16)
def backend_for(model: ModelSettings, settings: Settings) -> Backend:
    """Roles with the same settings share a back end, and so its bound on requests in flight."""
    if model.is_local:
        require_extra()
        return LocalBackend(model, settings)
    if model.adapter or model.four_bit:
        raise SettingsError(
            f"{'an adapter' if model.adapter else 'four_bit'} needs a {LOCAL_PROVIDER}: model, not {model.model}"
        )
    return ChatBackend(model, settings)
