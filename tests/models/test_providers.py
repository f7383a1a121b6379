"""Each provider's quirks, through its real client and a loopback server."""

import json

import gemini_server as server
import pytest
from sample_clue import CLUE, play

import cluewright
from cluewright.agent.chat.graph import Helpers
from cluewright.agent.chat.sessions import Sessions
from cluewright.agent.cli import main
from cluewright.formats.typed import read_clue
from cluewright.graphs.run import run_clue
from cluewright.graphs.traces.store import load_trace
from cluewright.models.backends import backend_for
from cluewright.models.ledger import Ledger
from cluewright.models.settings import Settings, SettingsError, load_settings
from cluewright.prompts.build import Prompt
from cluewright.tools.toolkit import dsl_tools

PROMPT = Prompt("candidates", "The rules.", ("The question.",))
OPENAI_REPLY = server.Response({"choices": [{"message": {"role": "assistant", "content": "ABLE"}}]})
OLLAMA_REPLY = server.Response({"model": "any", "message": {"role": "assistant", "content": "ABLE"}, "done": True})
DOUBTFUL = [{"answer": "DEFT", "confidence": 0.3}]


def ask(count=1, tools=(), role="candidates", **options):
    settings = load_settings(**options)
    return backend_for(settings.role(role), settings).sample(PROMPT, count, Ledger("here", count), tools)


def config(folder, text):
    (folder / "config.toml").write_text(f'preset = "paper"\nwordplays = 1\n{text}')
    return ["--config", str(folder / "config.toml")]


def everything_in(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


def test_a_spent_daily_quota_stops_at_once_and_says_so(gemini, capsys):
    gemini.script(server.daily_quota_spent())
    assert main(["solve", CLUE, "--preset", "paper"]) == 2
    printed = capsys.readouterr()
    assert "quota" in printed.err.splitlines()[-1] and not printed.out
    assert len(gemini.requests) <= Settings().concurrency


@pytest.mark.parametrize(
    ("model", "response"),
    [
        (server.MODEL, server.error(429, retry_delay="40000s")),
        ("openai:any", server.Response({"error": {"message": "No credit.", "code": "insufficient_quota"}}, 429)),
        ("openai:any", server.Response({"error": {"message": "No credit."}}, 402)),
    ],
)
def test_other_spent_quotas_stop_too(gemini, model, response):
    pytest.importorskip("langchain_openai")
    gemini.script(response)
    with pytest.raises(SettingsError, match="quota .* is spent"):
        ask(5, model=model, base_url=gemini.url, concurrency=1)
    assert len(gemini.requests) == 1


def test_a_run_stopped_by_its_quota_resumes_and_pays_for_nothing_twice(gemini, tmp_path, capsys):
    rows = (json.dumps({"clue": f"{'Cold ' * extra}{CLUE}", "answer": "ABLE"}) for extra in range(12))
    (tmp_path / "clues.jsonl").write_text("\n".join(rows))
    command = ["eval", str(tmp_path / "clues.jsonl"), "--json", *config(tmp_path, "samples = 2\nconcurrency = 2")]
    gemini.script(*["answer: XQZJ"] * 5, server.daily_quota_spent())
    assert main(command) == 2
    assert len(gemini.requests) <= 5 + 4
    gemini.requests.clear()
    gemini.script("answer: XQZJ")
    assert main(command) == 0
    assert json.loads(capsys.readouterr().out)["clues"] == 12 and len(gemini.requests) == 2 * 12 - 5


def test_a_run_stops_at_its_token_budget_and_the_next_goes_on(gemini, tmp_path, capsys):
    play(gemini, ["ABLE"])
    command = ["solve", CLUE, *config(tmp_path, "samples = 4\nconcurrency = 1\ntoken_budget = 400")]
    assert main(command) == 2
    assert "spent 428 tokens, and token_budget is 400" in capsys.readouterr().err and len(gemini.requests) == 4
    assert main(command) == 0 and len(gemini.requests) == 6


def test_cost_is_shown_given_prices(gemini, tmp_path, capsys):
    play(gemini, ["ABLE"])
    (tmp_path / "clues.txt").write_text(f"{CLUE}\n")
    prices = config(tmp_path, "samples = 2\ninput_price = 10\noutput_price = 100")
    assert main(["solve", "--file", str(tmp_path / "clues.txt"), "--json", *prices]) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out)["usage"]["cost"] == pytest.approx(4 * (100 * 10 + 7 * 100) / 1e6)
    assert "costing 0.0068" in printed.err


@pytest.mark.parametrize(
    ("model", "refusal", "reply"),
    [
        (server.MODEL, "Function calling is not enabled for models/gemma-3-27b-it", "ABLE"),
        ("openai:any", "library/gemma2:9b does not support tools", OPENAI_REPLY),
        ("openai:any", '"auto" tool choice requires --enable-auto-tool-choice to be set', OPENAI_REPLY),
    ],
)
def test_a_server_that_refuses_tools_is_asked_without_them(gemini, model, refusal, reply):
    pytest.importorskip("langchain_openai")
    gemini.respond = lambda request: server.error(400, refusal) if request.body.get("tools") else reply
    replies = ask(2, dsl_tools(), model=model, base_url=gemini.url, concurrency=1)
    assert [each.text for each in replies] == ["ABLE"] * 2 and len(gemini.requests) == 3


def test_max_tokens_reaches_an_openai_compatible_server_beside_its_options(gemini):
    pytest.importorskip("langchain_openai")
    gemini.script(OPENAI_REPLY)
    ask(model="openai:any", base_url=gemini.url, max_tokens=50, options={"extra_body": {"top_k": 5}})
    assert {"max_tokens": 50, "top_k": 5}.items() <= gemini.requests[0].body.items()


def test_max_tokens_and_timeout_reach_ollama(gemini):
    pytest.importorskip("langchain_ollama")
    gemini.script(server.hang(), server.Response({"error": "gemma2 does not support tools"}, 400), OLLAMA_REPLY)
    options = {"model": "ollama:any", "base_url": gemini.url, "max_tokens": 50, "timeout": 1, "retries": 0}
    assert ask(**options)[0].failure == "the request timed out"
    assert ask(1, dsl_tools(), **options)[0].text == "ABLE"
    assert gemini.requests[-1].body["options"]["num_predict"] == 50


def test_provider_options_pass_through(gemini):
    ask(options={"thinking_level": "low"})
    ask(options={"thinking_level": "high"})
    levels = [str(each.body["generationConfig"]["thinkingConfig"]).lower() for each in gemini.requests]
    assert "low" in levels[0] and "high" in levels[1]
    with pytest.raises(SettingsError, match="no option thinking_levle"):
        ask(options={"thinking_levle": "low"})


@pytest.mark.parametrize("options", [{"google_api_key": "k"}, {"default_headers": {"X": "k"}}, {"a": {"token": "k"}}])
def test_options_cannot_hold_a_key(options):
    with pytest.raises(SettingsError, match="cannot be an option"):
        load_settings(options=options)
    assert load_settings(options={"thinking": {"budget_tokens": 9}}).options


@pytest.mark.parametrize(("role", "temperature"), [("candidates", 1), ("wordplay", 0.5), ("formaliser", 0.5)])
def test_each_role_has_the_papers_temperature(gemini, role, temperature):
    ask(role=role, model="google_genai:gemma-3-27b-it")
    assert gemini.requests[0].body["generationConfig"]["temperature"] == temperature


def test_a_key_echoed_in_a_tool_call_is_blanked_everywhere(gemini, isolated_home):
    echo = server.tool_call("is_synonym", phrase=server.KEY, test_synonym="ALE", **{server.KEY: [server.KEY]})
    gemini.script(echo, "answer: ABLE")
    state = run_clue(read_clue(CLUE), Settings(preset="hybrid"), candidates=DOUBTFUL)
    assert "[key]" in state["calls"][0]["reply"] and server.KEY not in repr(state)
    assert server.KEY.encode() not in everything_in(isolated_home)


def chat(message):
    return Sessions(Helpers(load_settings(model=server.MODEL, max_calls=0))).say("test", {"message": message})


def test_the_chat_keeps_no_key_from_a_tool_call(gemini, isolated_home):
    gemini.script(server.tool_call("solve", clue=f"{server.KEY} (4)"), "Done.")
    turn = chat("What do you make of it?")
    assert len(gemini.requests) == 2 and server.KEY not in repr(turn) + repr(load_trace("last").steps)
    assert server.KEY.encode() not in everything_in(isolated_home)


def test_the_chat_goes_on_by_its_rules_if_the_server_refuses_tools(gemini):
    gemini.script(server.error(400, "This model does not support tools"))
    assert "competent" in chat(f"hint: {CLUE}")["reply"]


def test_the_graph_takes_its_settings_as_langgraph_dev_gives_them(gemini):
    play(gemini, ["ABLE"])
    assert cluewright.graph.invoke({"clue": CLUE}, context={"preset": "paper", "samples": 1, "wordplays": 1})["calls"]
