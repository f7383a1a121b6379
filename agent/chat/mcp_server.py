"""The chat's actions, served over the Model Context Protocol."""

from functools import partial
from threading import Lock
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

import cluewright
from cluewright.agent.chat.actions import ACTIONS, Action
from cluewright.agent.chat.desk import Desk
from cluewright.agent.chat.memory import Memory
from cluewright.agent.chat.toolkit import as_function, use
from cluewright.agent.desk.solver import Solver
from cluewright.formats.errors import InputError

INSTRUCTIONS = """\
Tools for cryptic crosswords. Pass a clue exactly as it is written, with its length in brackets. The server remembers \
each clue's hints, known letters and rejected answers, so leave `clue` empty to go on with the last one. Most solvers \
want a nudge: call `hint`, and call `solve` or `grid` only when the user asks for answers. Call an answer proved only \
if a result says so."""


def build_server(solver: Solver) -> MCPServer[Any]:
    """One client's session. Its tools have no guards: the assistant speaks for the user."""
    server: MCPServer[Any] = MCPServer(
        "cluewright", instructions=INSTRUCTIONS, version=cluewright.__version__, log_level="WARNING"
    )
    memory: Memory | None = None
    one_at_a_time = Lock()

    def call(action: Action, arguments: dict[str, Any]) -> str:
        nonlocal memory
        with one_at_a_time:
            try:
                desk = Desk(solver, memory, "", reads_files=True)
                reply = use(desk, action, arguments)
                memory = desk.memory()
            except (InputError, OSError) as error:
                raise ToolError(str(error)) from error
            return reply

    for action in ACTIONS.values():
        if action.tool:
            server.add_tool(as_function(action, partial(call, action)), structured_output=False)
    return server
