"""Turns whatever a model's client raises into a retry, a failed call or a fault in the settings."""

import os
import random
import re
from collections.abc import Callable, Iterator
from time import sleep
from typing import TypeVar

from cluewright.models.settings import ModelSettings, Settings, SettingsError

Result = TypeVar("Result")

LONGEST_WAIT = 120  # seconds; a server that asks for more has run out of quota for the day
LONGEST_REASON = 200
_SHORTEST_SECRET = 8
_RATE_LIMITED = 429
_PASSING = (408, 409, _RATE_LIMITED)


class CallFailed(Exception):
    """A call that gave no reply, though another might. The message holds no key."""


def with_retries(call: Callable[[], Result], model: ModelSettings, settings: Settings, patient: bool = True) -> Result:
    """Tries again after a time-out, a 429, a 5xx or a broken reply. If not `patient`, only after a 429."""
    tries = 0
    while True:
        try:
            return call()
        except Exception as error:
            # Nothing is raised in here, where it would carry the original, which may quote the key.
            status, delay = _status(error), _asked_delay(error)
            reason = redact(_reason(error, status), model)[:LONGEST_REASON]

        if status in (401, 403) or (status == 400 and "api key" in reason.lower()):
            raise SettingsError(f"{model.model} refused the key ({reason})")
        if status in (404, 410):
            raise SettingsError(f"{model.model} is retired or unknown; choose another with --model ({reason})")
        may_pass = status is None or status >= 500 or status in _PASSING
        if delay is None:
            delay = min(2**tries * random.uniform(0.5, 1), LONGEST_WAIT)
        if (
            not may_pass
            or tries >= settings.retries
            or delay > LONGEST_WAIT
            or not (patient or status == _RATE_LIMITED)
        ):
            raise CallFailed(reason)
        sleep(delay)
        tries += 1


def secrets(model: ModelSettings) -> set[str]:
    values = (
        value.strip()
        for name, value in os.environ.items()
        if name.endswith(("API_KEY", "_TOKEN")) or name == model.api_key_env
    )
    return {value for value in values if len(value) >= _SHORTEST_SECRET}


def redact(text: str, model: ModelSettings) -> str:
    for secret in secrets(model):
        text = text.replace(secret, "[key]")
    return text


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__


def _status(error: Exception) -> int | None:
    codes = (getattr(cause, name, None) for cause in _causes(error) for name in ("status_code", "code"))
    return next((code for code in codes if isinstance(code, int) and code >= 400), None)


def _asked_delay(error: Exception) -> float | None:
    """The seconds that the server asked for: Gemini in its body, others in a header."""
    if found := re.search(r"retryDelay\W+(\d+(?:\.\d+)?)s", str(error)):
        return float(found[1])
    for cause in _causes(error):
        header = getattr(getattr(cause, "response", None), "headers", {}).get("retry-after", "")
        if re.fullmatch(r"\d+(?:\.\d+)?", header):
            return float(header)
    return None


def _reason(error: Exception, status: int | None) -> str:
    if status:
        messages = (getattr(cause, "message", None) for cause in _causes(error))
        message = next((each for each in messages if each and isinstance(each, str)), str(error))
        return f"HTTP {status}: {' '.join(message.split())}"
    kinds = " ".join(type(cause).__name__ for cause in _causes(error))
    if "Timeout" in kinds:
        return "the request timed out"
    if "Connect" in kinds:
        return "the server could not be reached"
    return f"the reply could not be read ({type(error).__name__})"
