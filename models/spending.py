"""Counts a run's tokens against its budget."""

import threading
from functools import lru_cache

from cluewright.models.settings import Settings, SettingsError

RESUME = "the same command goes on from there, since the replies so far are cached"
CHARACTERS_A_TOKEN = 4  # for a server that does not count them


class Meter:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._spent, self._lock = settings, 0, threading.Lock()

    def reset(self) -> None:
        self._spent = 0

    def add(self, tokens: int) -> None:
        with self._lock:
            self._spent += tokens

    def check(self) -> None:
        """Called before each request, so only those already in flight can overrun the budget."""
        if (budget := self._settings.token_budget) is not None and self._spent >= budget:
            raise stopped(f"the run has spent {self._spent:,} tokens, and token_budget is {budget:,}", self._settings)


@lru_cache(maxsize=64)
def meter_of(settings: Settings) -> Meter:
    """All the roles and clues of a run share one."""
    return Meter(settings)


def stopped(cause: str, settings: Settings) -> SettingsError:
    return SettingsError(f"{cause}: stopped; {RESUME}" if settings.cache else f"{cause}: stopped")
