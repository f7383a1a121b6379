"""Streams the events of slow work as JSON Lines."""

import json
import threading
from collections.abc import Callable, Iterator
from queue import SimpleQueue
from typing import Any

from fastapi.responses import StreamingResponse

from cluewright.formats.errors import InputError

Emit = Callable[[Any], None]


def streamed(work: Callable[[Emit], Any]) -> StreamingResponse:
    """The last line is {"result": …} or {"error": …}. The work is finished and saved even if the client leaves."""
    events: SimpleQueue[Any] = SimpleQueue()

    def run() -> None:
        last: dict[str, Any] = {"error": "the server failed; its terminal has the details"}
        try:
            last = {"result": work(events.put)}
        except InputError as error:
            last = {"error": str(error)}
        finally:
            events.put(last)
            events.put(None)

    def lines() -> Iterator[str]:
        while (event := events.get()) is not None:
            yield json.dumps(event) + "\n"

    threading.Thread(target=run, daemon=True).start()
    return StreamingResponse(lines(), media_type="application/x-ndjson")
