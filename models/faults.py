"""Turns whatever a model's client raises into a retry, a failed call or an end to the run."""

import os
import re
from collections.abc import Callable, Iterator
from time import sleep
from typing import Any

from langchain_core.messages import BaseMessage
from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt, wait_random_exponential

from cluewright.models.settings import ModelSettings, Settings, SettingsError
from cluewright.models.spending import stopped

LONGEST_WAIT = 120  # seconds; a server that asks for more has run out of quota for the day
LONGEST_REASON = 200
_SHORTEST_SECRET = 8
_RATE_LIMITED = 429
_PASSING = (408, 409, _RATE_LIMITED)
# Gemini asks for a short delay even then, and only the quota's name tells. The other is OpenAI's.
_SPENT_QUOTA = re.compile(r"quotaId\W+[\w-]*PerDay|insufficient_quota")
_TOOLS = re.compile(r"\btools?\b|tool[_-]choice|function[ _]call", re.IGNORECASE)
_backoff = wait_random_exponential(min=0.5, max=LONGEST_WAIT)


class CallFailed(Exception):
    """A call that gave no reply, though another might. The message holds no key."""

    def __init__(self, reason: str, status: int | None = None, delay: float | None = None) -> None:
        super().__init__(reason)
        self.status, self.delay = status, delay

    @property
    def may_pass(self) -> bool:
        return self.status is None or self.status >= 500 or self.status in _PASSING

    @property
    def refuses_tools(self) -> bool:
        return self.status in (400, 422) and bool(_TOOLS.search(str(self)))


def with_retries[Result](
    call: Callable[[], Result], model: ModelSettings, settings: Settings, patient: bool = True
) -> Result:
    """Tries again after a time-out, a 429, a 5xx or a broken reply. If not `patient`, only after a 429."""

    def attempt() -> Result:
        try:
            return call()
        except Exception as error:
            fault = _fault_of(error, model, settings)
        raise fault  # out here it does not carry the original, which may quote the key

    def is_worth_retrying(error: BaseException) -> bool:
        return isinstance(error, CallFailed) and error.may_pass and (patient or error.status == _RATE_LIMITED)

    stop = stop_after_attempt(1 + settings.retries)
    return Retrying(sleep, stop, _delay, retry_if_exception(is_worth_retrying), reraise=True)(attempt)


def secrets(model: ModelSettings) -> set[str]:
    values = (
        value.strip()
        for name, value in os.environ.items()
        if name.endswith(("API_KEY", "_TOKEN")) or name == model.api_key_env
    )
    return {value for value in values if len(value) >= _SHORTEST_SECRET}


def redact[Result](value: Result, model: ModelSettings) -> Result:
    """Text, a message or plain data, with each key blanked wherever it stands."""
    keys = secrets(model)

    def blanked(part: Any) -> Any:
        match part:
            case str():
                for key in keys:
                    part = part.replace(key, "[key]") if key in part else part
            case list():
                return list(map(blanked, part))
            case dict():
                return {blanked(name): blanked(each) for name, each in part.items()}
            case BaseMessage():
                return part.model_copy(update=blanked(dict(part)))
        return part

    result: Result = blanked(value)
    return result


def _fault_of(error: Exception, model: ModelSettings, settings: Settings) -> Exception:
    status, delay = _status(error), _asked_delay(error)
    reason = redact(reason_for(error), model)[:LONGEST_REASON]
    if status in (401, 403) or (status == 400 and "api key" in reason.lower()):
        return SettingsError(f"{model.model} refused the key ({reason})")
    if status in (404, 410):
        return SettingsError(f"{model.model} is retired or unknown; choose another with --model ({reason})")
    details = " ".join(f"{cause} {getattr(cause, 'body', '')}" for cause in _causes(error))
    is_spent = (delay or 0) > LONGEST_WAIT or _SPENT_QUOTA.search(details)
    if status == 402 or (status == _RATE_LIMITED and is_spent):
        return stopped(f"the quota for {model.model} is spent, for the day or until it is raised ({reason})", settings)
    return CallFailed(reason, status, delay)


def _delay(tries: RetryCallState) -> float:
    asked = getattr(tries.outcome and tries.outcome.exception(), "delay", None)
    return _backoff(tries) if asked is None else min(asked, LONGEST_WAIT)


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


def reason_for(error: Exception) -> str:
    """What follows a colon is the server's own message, which may quote a key."""
    if status := _status(error):
        messages = (getattr(cause, "message", None) for cause in _causes(error))
        message = next((each for each in messages if each and isinstance(each, str)), str(error))
        return f"HTTP {status}: {' '.join(message.split())}"
    kinds = " ".join(type(cause).__name__ for cause in _causes(error))
    if "Timeout" in kinds:
        return "the request timed out"
    if "Connect" in kinds:
        return "the server could not be reached"
    return f"the reply could not be read ({type(error).__name__})"
