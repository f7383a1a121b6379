"""`cluewright mcp`."""

import cluewright
from cluewright.agent import options
lazy from cluewright.agent.chat.mcp_server import build_server
lazy from cluewright.agent.desk.solver import Solver


def mcp(preset: options.Preset = None, model: options.Model = None, config: options.Config = None) -> None:
    """Serve the chat's tools to an assistant, by the Model Context Protocol on standard input and output."""
    settings = cluewright.load_settings(preset, model, config)

    build_server(Solver(settings)).run()
