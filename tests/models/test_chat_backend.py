"""The real Gemini and OpenAI clients against a loopback server: replies, faults, the cache and keys."""

import gemini_server as server
import pytest

from cluewright.models import cache, faults
from cluewright.models.backends import backend_for
from cluewright.models.ledger import Ledger, usage_of
from cluewright.models.settings import ModelSettings, Settings, SettingsError
from cluewright.prompts.build import Prompt

PROMPT = Prompt("candidates", "The rules.", ("The question.",))


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The delays before retries, which are noted and skipped."""
    noted = []
    monkeypatch.setattr(faults, "sleep", noted.append)
    return noted


def ask(count=1, place="here", allowance=100, **options):
    settings, ledger = Settings(**options), Ledger(place, allowance)
    return backend_for(settings.role("candidates"), settings).sample(PROMPT, count, ledger), ledger


def test_a_reply_is_counted(gemini):
    gemini.script("ABLE")
    (reply,), ledger = ask()
    assert (reply.text, reply.failure) == ("ABLE", None)
    assert usage_of(ledger.calls) == {"calls": 1, "cached": 0, "failures": 0, "input_tokens": 100, "output_tokens": 7}
    (request,) = gemini.requests
    assert request.path == "/v1beta/models/gemini-3.8-flash:generateContent"
    assert request.headers["x-goog-api-key"] == server.KEY
    assert request.text == "The rules.\n\nThe question."


def test_429_waits_as_long_as_the_server_says(gemini, waits):
    gemini.script(server.error(429, retry_delay="17s"), "ABLE")
    (reply,), ledger = ask()
    assert (reply.text, waits, ledger.warnings) == ("ABLE", [17], [])


@pytest.mark.parametrize(
    "fault", [server.error(500), server.error(503), server.hang(), server.Response("<html>not JSON")]
)
def test_a_passing_fault_is_retried(gemini, fault):
    gemini.script(fault, "ABLE")
    (reply,), _ = ask(timeout=1)
    assert (reply.text, len(gemini.requests)) == ("ABLE", 2)


def test_a_dead_server_is_retried_once_over_not_for_every_call(gemini):
    gemini.script(server.error(503))
    replies, ledger = ask(5, concurrency=1, retries=3)
    assert len(gemini.requests) == 4 + 4
    assert all("HTTP 503" in reply.failure for reply in replies)
    assert usage_of(ledger.calls)["failures"] == 5


@pytest.mark.parametrize(
    ("response", "failure"),
    [
        (server.hang(), "timed out"),
        (server.blocked(), "blocked (SAFETY)"),
        (server.reply(finish="SAFETY"), "blocked or malformed (SAFETY)"),
        (server.reply(finish="MALFORMED_FUNCTION_CALL"), "MALFORMED_FUNCTION_CALL"),
        (server.reply(""), "empty"),
        (server.Response({}), "empty"),
        (server.reply("answer: AB", finish="MAX_TOKENS"), "cut off"),
        (server.Response("{"), "could not be read"),
        (server.error(400, "Bad request."), "HTTP 400: Bad request."),
    ],
)
def test_a_failed_call_is_a_warning(gemini, response, failure):
    gemini.script(response)
    _, ledger = ask(timeout=1, retries=0)
    (warning,) = ledger.warnings
    assert failure in warning


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (server.error(404, "models/gemini-3.8-flash is not found."), "retired or unknown"),
        (server.error(400, f"API key not valid: {server.KEY}"), "refused the key"),
        (server.error(403, f"{server.KEY} is suspended"), "refused the key"),
    ],
)
def test_a_fault_in_the_settings_stops_at_once(gemini, response, cause):
    gemini.script(response)
    with pytest.raises(SettingsError, match=cause) as raised:
        ask()
    assert server.KEY not in str(raised.value)
    assert raised.value.__context__ is None
    assert len(gemini.requests) == 1


def test_a_key_that_the_server_echoes_is_never_kept(gemini, isolated_home):
    gemini.script(server.error(400, f"Bad header {server.KEY}"), f"Your key is {server.KEY}")
    _, ledger = ask(2, concurrency=1)
    assert "[key]" in ledger.calls[0]["failure"] and "[key]" in ledger.calls[1]["reply"]
    assert server.KEY not in repr(ledger)
    assert server.KEY.encode() not in (isolated_home / cache.FILE_NAME).read_bytes()


def test_the_cache_keeps_distinct_samples_distinct(gemini):
    gemini.script(*"ABCDEFGH")
    first, _ = ask(3, concurrency=1)
    again, ledger = ask(4, concurrency=1)
    assert [reply.text for reply in first] == ["A", "B", "C"]
    assert [reply.text for reply in again] == ["A", "B", "C", "D"]
    assert usage_of(ledger.calls) == {"calls": 4, "cached": 3, "failures": 0, "input_tokens": 100, "output_tokens": 7}
    assert ask(place="elsewhere")[0][0].text == "E"
    assert ask(seed=1)[0][0].text == "F"
    assert ask(cache=False)[0][0].text == "G"


def test_a_failure_is_not_cached(gemini):
    gemini.script(server.blocked(), "ABLE")
    assert [ask()[0][0].text for _ in range(2)] == ["", "ABLE"]


def test_a_broken_cache_loses_no_reply(gemini, isolated_home):
    isolated_home.mkdir()
    (isolated_home / cache.FILE_NAME).write_text("not a database" * 100)
    gemini.script("ABLE")
    (reply,), ledger = ask()
    assert reply.text == "ABLE" and "reply cache" in ledger.warnings[0]


def test_the_allowance_caps_calls(gemini):
    replies, ledger = ask(5, allowance=2)
    assert len(replies) == len(gemini.requests) == 2
    assert "max_calls" in ledger.warnings[0]


def test_an_openai_compatible_server_gives_logprobs_and_is_not_sent_the_openai_key(gemini, monkeypatch, waits):
    pytest.importorskip("langchain_openai")
    monkeypatch.setenv("OPENAI_API_KEY", "meant-for-openai-alone")
    tokens = [{"token": token, "logprob": -0.5, "top_logprobs": []} for token in ("AB", "LE")]
    choice = {
        "message": {"role": "assistant", "content": "ABLE"},
        "finish_reason": "stop",
        "logprobs": {"content": tokens},
    }
    gemini.script(server.Response({}, 429, {"Retry-After": "3"}), server.Response({"choices": [choice]}))
    (reply,), _ = ask(candidates=ModelSettings(model="openai:gemma2:9b", base_url=f"{gemini.url}/v1", logprobs=True))
    assert (reply.text, reply.logprob, waits) == ("ABLE", -0.5, [3])
    assert gemini.requests[-1].body["model"] == "gemma2:9b"
    assert "meant-for" not in gemini.requests[-1].headers["authorization"]


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (ModelSettings(model="google_genai:gemini-3.5-flash-lite"), "set GOOGLE_API_KEY"),
        (ModelSettings(model="openai:any", api_key_env="MY_SERVER_KEY"), "set MY_SERVER_KEY"),
        (ModelSettings(model="nobody:any"), "cannot use nobody:any"),
        (ModelSettings(model="mistralai:any"), "langchain-mistralai"),
        (ModelSettings(model="openai:any", adapter="folder"), "an adapter needs"),
    ],
)
def test_a_missing_key_or_package_is_named(model, cause):
    with pytest.raises(SettingsError, match=cause):
        ask(candidates=model)
