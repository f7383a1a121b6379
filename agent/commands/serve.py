"""`cluewright serve`."""

import os
import socket
import threading
from typing import Annotated

import typer
lazy import uvicorn

import cluewright
from cluewright.agent import options
from cluewright.formats.errors import InputError
lazy from cluewright.agent.web.app import build_app
lazy from cluewright.graphs.run import prepare
lazy from cluewright.graphs.traces.store import index_traces

HOST = "127.0.0.1"


def serve(
    port: Annotated[int, typer.Option("--port", min=0, max=65535, help="0 takes any free port.")] = 8765,
    preset: options.Preset = None,
    model: options.Model = None,
    config: options.Config = None,
) -> None:
    """Serve the web page and its JSON API on 127.0.0.1."""
    settings = cluewright.load_settings(preset, model, config)
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise InputError(f"cannot serve on port {port}: {os.strerror(error.errno or 0)}; try another --port") from None
    # Connections inherit this. Without it, each reply on a kept connection waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    with listener:
        threading.Thread(target=index_traces, daemon=True).start()  # so that the first search need not
        prepare(settings)
        server = uvicorn.Server(
            uvicorn.Config(build_app(settings), log_level="warning", ws="none", timeout_graceful_shutdown=2)
        )
        typer.echo(f"Cluewright is at http://{HOST}:{listener.getsockname()[1]}/")
        server.run([listener])
