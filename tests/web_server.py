"""The web app on a loopback port, in a thread."""

import socket
import threading
from contextlib import contextmanager

import uvicorn

from cluewright.agent.web.app import build_app
from cluewright.models.settings import Settings


@contextmanager
def serving(port=0):
    """Yields the page's address."""
    server = uvicorn.Server(uvicorn.Config(build_app(Settings()), log_level="warning", ws="none"))
    with socket.create_server(("127.0.0.1", port)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()
