"""Puts the API and the page together."""

from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

import cluewright
from cluewright.agent.chat.graph import Helpers
from cluewright.agent.chat.sessions import Sessions
from cluewright.agent.desk.shelf import NotFound, PuzzleStore
from cluewright.agent.web import chats, clues, puzzles, runs, traces
from cluewright.agent.web.guard import LocalOnly
from cluewright.formats.errors import InputError
from cluewright.models.roles import Team
from cluewright.models.settings import Settings

MOST_BODY_BYTES = 128_000  # room for the longest proof with every character escaped


def build_app(settings: Settings | Team) -> FastAPI:
    app = FastAPI(
        title="Cluewright",
        version=cluewright.__version__,
        openapi_url="/api/openapi.json",
        docs_url=None,  # these two pages load their scripts from elsewhere
        redoc_url=None,
        max_body_size=MOST_BODY_BYTES,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers=dict.fromkeys((InputError, RequestValidationError, HTTPException), _refusal),
    )
    helpers = Helpers(settings)
    app.state.solver, app.state.sessions, app.state.shelf = helpers.solver, Sessions(helpers), PuzzleStore()
    app.state.solving = {}  # by puzzle, the progress of each solve that is running
    for routes in (clues, chats, puzzles, traces, runs):
        app.include_router(routes.router, prefix="/api")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    app.add_middleware(LocalOnly)
    return app


async def _refusal(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail.lower()}, error.status_code, error.headers)
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        place = ".".join(part for part in fault["loc"][1:] if isinstance(part, str)) or "the JSON body"
        return JSONResponse({"error": f"{place}: {fault['msg']}"}, 400)
    return JSONResponse({"error": str(error)}, 404 if isinstance(error, NotFound) else 400)
