"""`cluewright mcp`, through the SDK's own client."""

import asyncio
import os
import sys

import sample_puzzles
from mcp import Client, StdioServerParameters

from cluewright.agent.chat.actions import ACTIONS, Action, guards
from cluewright.agent.chat.desk import Desk
from cluewright.agent.chat.graph import Helpers
from cluewright.agent.chat.mcp_server import build_server
from cluewright.agent.chat.toolkit import tools_for

CLUE = "Vehicle and dog make floor covering (6)"


def converse(server, *calls):
    """The tools by name, and each call's text; an error's starts with "!"."""

    async def run():
        async with Client(server) as client:
            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            results = [await client.call_tool(name, arguments) for name, arguments in calls]
        return tools, ["!" * result.is_error + result.content[0].text for result in results]

    return asyncio.run(run())


def test_the_command_solves_a_clue_and_gives_hints():
    command = StdioServerParameters(command=sys.executable, args=["-m", "cluewright", "mcp"], env=dict(os.environ))
    calls = ("hint", {"clue": CLUE}), ("hint", {}), ("solve", {"clue": "Beer holding bishop is competent (4)"})
    tools, (first, second, solved) = converse(command, *calls)
    assert first.startswith("1/5") and "floor covering" in first and second.startswith("2/5")
    assert "CARPET" not in first + second and "ABLE" in solved
    assert {"solve", "hint", "explain", "check_guess", "verify", "grid", "find_anagrams", "define"} <= set(tools)
    assert all(tool.description for tool in tools.values())
    assert tools["hint"].input_schema["properties"]["level"]["type"] == "integer"


def test_hints_stop_short_of_the_answer_and_errors_name_their_cause():
    calls = [("hint", {"clue": CLUE, "level": 5}), ("hint", {}), ("match_pattern", {"pattern": "C?RP?T"})]
    calls += [("solve", {"clue": "Nothing (0)"}), ("hint", {"level": 9}), ("explain", {"answer": "carpet"})]
    _, (*hidden, no_letters, no_level, explained) = converse(build_server(Helpers().solver), *calls)
    assert "CARPET" not in "".join(hidden) and "CAR + PET" in explained
    assert no_letters.startswith("!") and "no letters" in no_letters and "1 to 6" in no_level


def test_a_puzzle_file_is_solved(tmp_path):
    (path := tmp_path / "small.puz").write_bytes(sample_puzzles.as_puz())
    _, [solved] = converse(build_server(Helpers().solver), ("grid", {"puzzle": str(path)}))
    assert "CARPET" in solved and "COAST" in solved


def test_one_entry_makes_a_tool_for_the_chats_model_and_for_mcp(monkeypatch):
    def shout(desk: Desk, times: int = 1) -> str:
        """The clue in capitals."""
        return desk.in_hand().clue.text.upper() * times

    monkeypatch.setitem(ACTIONS, "shout", Action(shout, "shout", on_clue=True, tool=guards.harmless))
    solver, arguments = Helpers().solver, {"clue": "Odd (3)", "times": 2}
    assert converse(build_server(solver), ("shout", arguments))[1] == ["ODDODD"]
    tools = {tool.name: tool for tool in tools_for(Desk(solver, None, "", reads_files=False))}
    assert tools["shout"].invoke(arguments) == "ODDODD"


def test_a_setter_has_a_clue_checked():
    climbing = {"clue": "Rodents climbing for celebrity (4)", "answer": "STAR", "direction": "across"}
    parsed = {"clue": "Beer holding bishop is competent (4)", "answer": "ABLE", "parse": "B (bishop) in ALE (beer)"}
    _, (faulty, sound) = converse(build_server(Helpers().solver), ("check", climbing), ("check", parsed))
    assert "direction: " in faulty and "no fault found, and proved" in sound
