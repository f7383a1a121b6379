"""The .ipuz format, which is JSON. The `ipuz` package refuses clues that list their cells, so it is not used."""

import html
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cluewright.formats.clue import UNKNOWN_LETTER, Direction
from cluewright.formats.errors import InputError
from cluewright.formats.puzzle import BLOCK, HIDDEN, Cell, Entry, Puzzle
from cluewright.formats.puzzles.draft import PrintedClue, PuzzleDraft, direction_of, printed_clues, unsolvable
from cluewright.formats.text import quoted

_PROGRESS = "cluewright:progress"  # an extension, for what the format has no field for
_UNSOLVABLE = ("diagramless", "arrowword", "coded", "acrostic")


def read_ipuz(data: Mapping[str, Any]) -> PuzzleDraft:
    kinds = " ".join(data["kind"] if isinstance(data["kind"], list) else [data["kind"]])
    if "crossword" not in kinds or any(kind in kinds for kind in _UNSOLVABLE):
        raise unsolvable(f"it is of the kind {quoted(re.sub(r'http://ipuz.org/|#[0-9]+', '', kinds))}")
    for name in ("dimensions", "puzzle"):
        if not data.get(name):
            raise InputError(f"it is damaged: {name!r} is missing")
    draft = PuzzleDraft(int(data["dimensions"]["width"]), int(data["dimensions"]["height"]))
    draft.title, draft.author, draft.copyright = (data.get(name) or "" for name in ("title", "author", "copyright"))
    draft.instructions = "\n".join(filter(None, (data.get("intro"), data.get("notes"))))
    block, empty = str(data.get("block", BLOCK)), str(data.get("empty", 0))
    for name, letters in (("solution", draft.solution), ("saved", draft.entered)):
        for cell, value in _cells(draft, data.get(name)):
            value = value.get("value") if isinstance(value, dict) else value
            if value == block and name == "solution":
                draft.closed[cell] = BLOCK
            elif isinstance(value, str | int) and str(value) not in (block, empty):
                letters[cell] = str(value)
    for cell, value in _cells(draft, data["puzzle"]):
        details = value if isinstance(value, dict) else {"cell": value}
        label, style = details.get("cell", empty), details.get("style") or {}
        if label is None or label == block:
            draft.closed[cell] = HIDDEN if label is None else BLOCK
        elif str(label) not in (empty, ""):
            draft.numbers[cell] = str(label)
        if details.get("value"):
            draft.entered[cell] = details["value"]
        style = data.get("styles", {}).get(style, {}) if isinstance(style, str) else style
        draft.add_bars(cell, style.get("barred", ""))
        if style.get("shapebg") == "circle":
            draft.circles.add(cell)
        if style.get("color") or style.get("highlight"):
            draft.shades[cell] = str(style.get("color"))
    for heading, clues in (data.get("clues") or {}).items():
        draft.clues += [_clue(clue, _direction(heading)) for clue in clues]
    _count_cells_from_zero(draft)
    _read_progress(draft, data.get(_PROGRESS) or {})
    return draft


def write_ipuz(puzzle: Puzzle) -> bytes:
    numbers, shades = puzzle.numbers, dict(puzzle.shades)

    def label(cell: Cell, mark: str) -> object:
        if mark in (BLOCK, HIDDEN):
            return BLOCK if mark == BLOCK else None
        number = numbers.get(cell, "0")
        written = int(number) if number.isdecimal() else number
        sides = "R" * ((cell, "across") in puzzle.bars) + "B" * ((cell, "down") in puzzle.bars)
        style = {"barred": sides, "shapebg": "circle" * (cell in puzzle.circles), "color": shades.get(cell)}
        style = {name: value for name, value in style.items() if value}
        return {"cell": written, "style": style} if style else written

    clues: dict[str, list[dict[str, Any]]] = {"Across": [], "Down": []}
    for light, text, entry in printed_clues(puzzle):
        clue = {"number": light.number, "clue": html.escape(text, quote=False)}
        clues[light.direction.title()].append(clue | (_details(entry) if entry else {}))
    texts = {
        "title": puzzle.title,
        "author": puzzle.author,
        "copyright": puzzle.copyright,
        "notes": puzzle.instructions,
    }
    data = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        **{name: html.escape(text, quote=False) for name, text in texts.items() if text},
        "dimensions": {"width": puzzle.width, "height": puzzle.height},
        "showenumerations": True,
        "puzzle": [[label((y, x), mark) for x, mark in enumerate(row)] for y, row in enumerate(puzzle.rows)],
        "saved": _values(puzzle.rows),
        **({"solution": _values(puzzle.solution)} if puzzle.solution else {}),
        "clues": clues,
    }
    if puzzle.id or puzzle.revealed:
        revealed = [[y, x, puzzle.rows[y][x], beneath] for (y, x), beneath in sorted(puzzle.revealed)]
        data |= {_PROGRESS: {"version": 1, "id": puzzle.id, "revealed": revealed}, "volatile": {_PROGRESS: ""}}
    return json.dumps(data, ensure_ascii=False).encode()


def _read_progress(draft: PuzzleDraft, progress: Mapping[str, Any]) -> None:
    """A revealed letter that has since been changed, in another program, is the user's."""
    if re.fullmatch("[0-9a-f]{12}", str(progress.get("id"))):
        draft.id = progress["id"]
    for row, column, letter, beneath in progress.get("revealed", ()):
        if draft.entered.get((row, column)) == letter:
            draft.revealed[row, column] = beneath


def _cells(draft: PuzzleDraft, rows: Sequence[Sequence[Any]] | None) -> Iterator[tuple[Cell, Any]]:
    if not rows:
        return
    if len(rows) != draft.height or any(len(row) != draft.width for row in rows):
        raise InputError(f"its grid does not have its stated size of {draft.width} × {draft.height}")
    yield from ((cell, rows[cell[0]][cell[1]]) for cell in draft.cells())


def _direction(heading: str) -> Direction:
    return direction_of(heading.partition(":")[0])  # what follows a colon is only how the heading is shown


def _clue(clue: Any, direction: Direction) -> PrintedClue:
    if isinstance(clue, str):
        raise unsolvable("its clues have no numbers")
    if isinstance(clue, list):
        return PrintedClue(str(clue[0]), direction, clue[1] or "")
    numbers = [clue["number"]] if "number" in clue else clue.get("numbers") or [clue.get("label", "")]
    return PrintedClue(
        ",".join(map(str, numbers)),
        direction,
        clue.get("clue") or "",
        str(clue.get("enumeration") or ""),
        [(y - 1, x - 1) for x, y in clue.get("cells", ())],
        [(str(part["number"]), _direction(part.get("direction", direction))) for part in clue.get("continued", ())],
    )


def _count_cells_from_zero(draft: PuzzleDraft) -> None:
    """Writers differ on whether a clue's cells count from 0 or 1. The numbers in the grid settle it."""

    def agreement(shift: int) -> int:
        starts = ((clue.number, clue.cells[0]) for clue in draft.clues if clue.cells)
        return sum(draft.numbers.get((row + shift, column + shift)) == number for number, (row, column) in starts)

    if agreement(1) > agreement(0):
        for clue in draft.clues:
            clue.cells = [(row + 1, column + 1) for row, column in clue.cells]


def _details(entry: Entry) -> dict[str, Any]:
    details: dict[str, Any] = {"enumeration": entry.clue.enumeration} if entry.clue.breaks_known else {}
    if later := entry.lights[1:]:
        details["continued"] = [{"direction": light.direction.title(), "number": light.number} for light in later]
    return details


def _values(rows: Sequence[str]) -> list[list[object]]:
    special: dict[str, object] = {HIDDEN: None, UNKNOWN_LETTER: 0}
    return [[special.get(mark, mark) for mark in row] for row in rows]
