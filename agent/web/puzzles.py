"""The API for puzzles. A file's solution stays on the server, unless the user saves the puzzle."""

import re
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Depends, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response, StreamingResponse
from pydantic import Field

from cluewright.agent.desk.checks import Checked
from cluewright.agent.desk.crossword import Crossword
from cluewright.agent.desk.opening import open_bytes
from cluewright.agent.desk.working import NO_ANSWER
from cluewright.agent.web.clues import Body
from cluewright.agent.web.streaming import Emit, streamed
from cluewright.formats.errors import InputError
from cluewright.formats.limits import MOST_GRID_SIDE, MOST_PUZZLE_BYTES
from cluewright.formats.puzzles import write_puzzle

router = APIRouter(prefix="/puzzles", tags=["puzzles"])
View = dict[str, Any]
_NO_NEWS = Checked("")


def _crossword(name: str, request: Request) -> Crossword:
    return Crossword(request.app.state.shelf, request.app.state.solver, name)


Open = Annotated[Crossword, Depends(_crossword)]


class Letter(Body):
    row: int
    column: int
    letter: str = Field(pattern="^[A-Za-z]?$", description="Empty to rub out.")


class LettersBody(Body):
    letters: list[Letter] = Field(max_length=MOST_GRID_SIDE**2)


class EntryHintBody(Body):
    level: int | None = Field(None, ge=1, le=6, description="By default, the next. Level 6 writes the answer in.")


@router.get("")
def list_puzzles(request: Request) -> list[dict[str, str]]:
    """Most recently uploaded first."""
    return list(request.app.state.shelf.titles())


@router.post("", max_body_size=MOST_PUZZLE_BYTES)
async def upload(request: Request, name: str = "the puzzle") -> View:
    """The body is a file's bytes, or a list of clues; `name` is for errors. The same again keeps its progress."""

    def shelve(data: bytes) -> View:
        return _view(open_bytes(request.app.state.shelf, request.app.state.solver, data, name[:200]))

    return await run_in_threadpool(shelve, await request.body())


@router.get("/{name}")
def read_puzzle(crossword: Open, request: Request) -> View:
    """`solving` is how far a solve of the whole grid has got, while one is running."""
    # Asked first: a solve that ends in between then shows as still running, and not as done without its letters.
    solving = request.app.state.solving.get(crossword.name)
    return _view(crossword) | {"solving": solving}


@router.delete("/{name}", status_code=204)
def delete_puzzle(crossword: Open) -> None:
    crossword.shelf.remove(crossword.name)


@router.get("/{name}/ipuz")
def download(crossword: Open) -> Response:
    """The puzzle as an ipuz file, with its solution and the letters so far. It opens as the same puzzle."""
    puzzle = crossword.saved()
    data = write_puzzle(puzzle, puzzle.rows, ".ipuz")
    name = quote(" ".join(re.sub(r'[\\/:*?"<>|]', " ", puzzle.title).split()).strip(".")[:100] or "Untitled")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}.ipuz"}
    return Response(data, media_type="application/json", headers=headers)


@router.put("/{name}/letters", status_code=204)
def pencil(body: LettersBody, crossword: Open) -> None:
    """Writes the user's letters."""
    crossword.pencil({(each.row, each.column): each.letter.upper() for each in body.letters})


@router.delete("/{name}/ink")
def take_back(crossword: Open) -> View:
    """Removes the letters that were revealed or solved, and leaves the user's."""
    crossword.take_back()
    return _view(crossword, Checked("Only your own letters are left."))


@router.post("/{name}/entries/{index}/hint")
def hint(index: int, body: EntryHintBody, crossword: Open) -> View:
    return _view(crossword, Checked(crossword.hint(index, body.level)))


@router.post("/{name}/entries/{index}/check")
def check_entry(index: int, crossword: Open) -> View:
    return _view(crossword, crossword.check(index))


@router.post("/{name}/check")
def check(crossword: Open) -> View:
    return _view(crossword, crossword.check_all())


@router.post("/{name}/solve")
def solve(crossword: Open, request: Request) -> StreamingResponse:
    """Fills the empty squares. JSON Lines: progress, and then the puzzle as `result`."""
    solving, start = request.app.state.solving, {"step": "Starting", "done": 0, "total": 0}
    if solving.setdefault(crossword.name, start) is not start:
        raise InputError("this puzzle is being solved already")

    def work(emit: Emit) -> View:
        def on_progress(progress: dict[str, Any]) -> None:
            solving[crossword.name] = {name: progress[name] for name in start}
            emit(progress)

        try:
            return _view(crossword, Checked(crossword.solve(on_progress)))
        finally:
            del solving[crossword.name]

    return streamed(work)


def _view(crossword: Crossword, news: Checked = _NO_NEWS) -> View:
    puzzle, sheet = crossword.puzzle, crossword.sheet()
    entries = []
    for index, (entry, working) in enumerate(zip(puzzle.entries, crossword.workings(sheet), strict=True)):
        card = working.card()
        if card["hints"] and not working.answer:
            card["hints"], card["doubts"] = [NO_ANSWER], ""
        entries.append(
            {
                "label": entry.label,
                "direction": entry.direction,
                "lights": [vars(light) for light in entry.lights],
                "clue": entry.clue.text,
                "enumeration": entry.clue.enumeration,
                "card": card,
                "guess": sheet.is_guess(index),
                "trace": working.is_revealed and working.trace or None,
            }
        )
    return {
        "id": crossword.name,
        "title": puzzle.title,
        "author": puzzle.author,
        "instructions": puzzle.instructions,
        "warnings": puzzle.warnings,
        "has_grid": puzzle.has_grid,
        "rows": sheet.rows,
        "inked": list(sheet.ink),
        "guessed": sorted(sheet.guessed),
        "bars": sorted(puzzle.bars),
        "circles": sorted(puzzle.circles),
        "shades": sorted(puzzle.shades),
        "entries": entries,
        **news._asdict(),
    }
