"""Says who fills each role under each preset."""

from functools import lru_cache

from cluewright.models.engine_roles import EngineRoles
from cluewright.models.roles import Stage, Team
from cluewright.models.settings import Settings

# The ranker has already priced the engine's parse, so its proof can settle only a near tie.
ENGINE_PROOF_WEIGHT = 1.5


def team_of(context: Settings | Team | None) -> Team:
    """The team for a run's context. Raises `SettingsError` if a key, extra or file is missing."""
    return context if isinstance(context, Team) else _assemble(context)


@lru_cache(maxsize=16)
def _assemble(settings: Settings | None) -> Team:
    settings = settings or Settings()
    engine = EngineRoles(settings.effort)
    return Team(settings, (Stage(engine, engine, engine, ENGINE_PROOF_WEIGHT),))
