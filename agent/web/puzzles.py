"""The API for puzzles. A file's solution stays on the server."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response, StreamingResponse
from pydantic import Field

from cluewright.agent.desk.crossword import Crossword
from cluewright.agent.web.clues import Body
from cluewright.agent.web.streaming import streamed
from cluewright.formats.limits import MOST_GRID_SIDE, MOST_PUZZLE_BYTES
from cluewright.formats.puzzle import Cell
from cluewright.formats.puzzles import load_puzzle, write_puzzle

router = APIRouter(prefix="/puzzles", tags=["puzzles"])
View = dict[str, Any]


def _crossword(name: str, request: Request) -> Crossword:
    return Crossword(request.app.state.shelf, request.app.state.solver, name)


Open = Annotated[Crossword, Depends(_crossword)]


class Letter(Body):
    row: int
    column: int
    letter: str = Field(pattern="^[A-Za-z]?$", description="Empty to rub out.")


class LettersBody(Body):
    letters: list[Letter] = Field(max_length=MOST_GRID_SIDE**2)


class HintBody(Body):
    level: int | None = Field(None, ge=1, le=6, description="By default, the next. Level 6 writes the answer in.")


@router.get("")
def list_puzzles(request: Request) -> list[dict[str, str]]:
    """Most recently uploaded first."""
    return list(request.app.state.shelf.titles())


@router.post("", max_body_size=MOST_PUZZLE_BYTES)
async def upload(request: Request) -> View:
    """The body is the file's bytes. The same file again keeps its progress."""

    def shelve(data: bytes) -> View:
        return _view(_crossword(request.app.state.shelf.add(load_puzzle(data)), request))

    return await run_in_threadpool(shelve, await request.body())


@router.get("/{name}")
def read_puzzle(crossword: Open) -> View:
    return _view(crossword)


@router.delete("/{name}", status_code=204)
def delete_puzzle(crossword: Open) -> None:
    crossword.shelf.remove(crossword.name)


@router.get("/{name}/ipuz")
def download(crossword: Open) -> Response:
    """The puzzle as an ipuz file, with the letters so far."""
    data = write_puzzle(crossword.puzzle.without_solution(), crossword.rows(), ".ipuz")
    headers = {"Content-Disposition": f'attachment; filename="{crossword.name}.ipuz"'}
    return Response(data, media_type="application/json", headers=headers)


@router.put("/{name}/letters", status_code=204)
def pencil(body: LettersBody, crossword: Open) -> None:
    """Writes the user's letters."""
    crossword.pencil({(each.row, each.column): each.letter.upper() for each in body.letters})


@router.delete("/{name}/ink")
def take_back(crossword: Open) -> View:
    """Removes the letters that were revealed or solved, and leaves the user's."""
    crossword.take_back()
    return _view(crossword, "Only your own letters are left.")


@router.post("/{name}/entries/{index}/hint")
def hint(index: int, body: HintBody, crossword: Open) -> View:
    return _view(crossword, crossword.hint(index, body.level))


@router.post("/{name}/entries/{index}/check")
def check_entry(index: int, crossword: Open) -> View:
    return _view(crossword, *crossword.check(index))


@router.post("/{name}/check")
def check(crossword: Open) -> View:
    return _view(crossword, *crossword.check_all())


@router.post("/{name}/solve")
def solve(crossword: Open) -> StreamingResponse:
    """Fills the empty squares. JSON Lines: progress, and then the puzzle as `result`."""
    return streamed(lambda emit: _view(crossword, crossword.solve(emit)))


def _view(crossword: Crossword, message: str = "", wrong: list[Cell] | None = None) -> View:
    puzzle = crossword.puzzle
    entries = [
        {
            "label": entry.label,
            "direction": entry.direction,
            "lights": [vars(light) for light in entry.lights],
            "clue": entry.clue.text,
            "enumeration": entry.clue.enumeration,
            "card": working.card(),
            "trace": working.is_revealed and working.trace or None,
        }
        for entry, working in zip(puzzle.entries, crossword.workings(), strict=True)
    ]
    return {
        "id": crossword.name,
        "title": puzzle.title,
        "author": puzzle.author,
        "instructions": puzzle.instructions,
        "rows": crossword.rows(),
        "inked": list(crossword.shelf.letters(crossword.name)[1]),
        "bars": sorted(puzzle.bars),
        "entries": entries,
        "message": message,
        "wrong": wrong or [],
    }
