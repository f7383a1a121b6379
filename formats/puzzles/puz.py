"""Across Lite's .puz format, through puzpy."""

import puz

from cluewright.formats.clue import UNKNOWN_LETTER
from cluewright.formats.errors import InputError
from cluewright.formats.puzzle import BLOCK, HIDDEN, Entry, Puzzle
from cluewright.formats.puzzles.draft import REBUS, PrintedClue, PuzzleDraft, printed_clues, unsolvable

_CLOSED = (puz.BLACKSQUARE, puz.BLACKSQUARE2)
_TO_PUZ = str.maketrans({BLOCK: puz.BLACKSQUARE, HIDDEN: puz.BLACKSQUARE, UNKNOWN_LETTER: "-"})


def read_puz(data: bytes) -> PuzzleDraft:
    try:
        source = puz.load(data)
    except puz.PuzzleFormatError as error:
        raise InputError(f"it is damaged or cut short: {error.message}") from error
    if source.puzzletype == puz.PuzzleType.Diagramless:
        raise unsolvable("it is diagramless")
    if source.has_rebus():
        raise unsolvable(REBUS)

    # A cell that either grid closes is closed. A locked solution keeps its blocks.
    shape = "".join(
        solved if solved in _CLOSED else filled for solved, filled in zip(source.solution, source.fill, strict=True)
    )
    rows = [shape[row * source.width : (row + 1) * source.width] for row in range(source.height)]
    draft = PuzzleDraft.of_rows(rows, blocks=puz.BLACKSQUARE, hidden=puz.BLACKSQUARE2)
    draft.title, draft.author, draft.copyright = source.title, source.author, source.copyright
    draft.instructions = source.notes
    draft.entered = dict(zip(draft.cells(), source.fill, strict=True))
    if source.solution_state == puz.SolutionState.Unlocked:
        draft.solution = dict(zip(draft.cells(), source.solution, strict=True))
    marks = list(zip(draft.cells(), source.markup().markup, strict=False))
    draft.circles = {cell for cell, mark in marks if mark & puz.GridMarkup.Circled}
    draft.revealed = {cell: "" for cell, mark in marks if mark & puz.GridMarkup.Revealed}
    lights = draft.usual_lights()
    if len(lights) != len(source.clues):
        raise InputError(f"it has {len(source.clues)} clues for {len(lights)} lights")
    clues = zip(lights, source.clues, strict=True)
    draft.clues = [PrintedClue(light.number, light.direction, clue) for light, clue in clues]
    draft.clues.sort(key=lambda clue: clue.direction)
    return draft


def write_puz(puzzle: Puzzle) -> bytes:
    lights = PuzzleDraft.of_rows(puzzle.rows).usual_lights()
    printed = {light: _printed(entry) if entry else text for light, text, entry in printed_clues(puzzle)}
    if puzzle.bars or not set(printed) <= set(lights):
        raise InputError("a .puz file cannot hold bars or unusual numbering: write .ipuz")
    clues = [printed.get(light, "") for light in lights]
    texts = [puzzle.title, puzzle.author, puzzle.copyright, puzzle.instructions]
    # More programs read version 1.3, but only version 2 holds every character.
    target = puz.Puzzle("1.3" if max("".join(texts + clues), default="") <= "\xff" else "2.0")
    target.title, target.author, target.copyright, target.notes = texts
    target.width, target.height, target.clues = puzzle.width, puzzle.height, clues
    target.fill = "".join(puzzle.rows).translate(_TO_PUZ)
    target.solution = "".join(puzzle.solution or puzzle.rows).translate(_TO_PUZ)
    if not puzzle.solution:
        target.solution_state = puz.SolutionState.NotProvided
    circled = puzzle.circles | dict(puzzle.shades).keys()  # the format has no shading
    for mark, cells in ((puz.GridMarkup.Circled, circled), (puz.GridMarkup.Revealed, dict(puzzle.revealed))):
        target.markup().set_markup_squares([row * puzzle.width + column for row, column in cells], mark)
    return bytes(target.tobytes())


def _printed(entry: Entry) -> str:
    """The format has no links, so the later lights are named before the clue, as in a newspaper."""
    later = ", ".join(light.label for light in entry.lights[1:])
    text = f"(with {later}) {entry.clue.text}" if later else entry.clue.text
    if entry.clue.breaks_known:
        return f"{text} ({entry.clue.enumeration})"
    return f"{text} ({entry.clue.enumeration} cells)" if later else text
