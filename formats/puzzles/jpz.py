"""Crossword Compiler's XML, which a .jpz file holds, zipped or not."""

import html.entities
import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from cluewright.formats.enumeration import check_answer_length
from cluewright.formats.errors import InputError
from cluewright.formats.puzzle import BLOCK, HIDDEN, Cell
from cluewright.formats.puzzles.draft import PrintedClue, PuzzleDraft, direction_of, unsolvable

_SIDES = ("top", "right", "bottom", "left")


def read_jpz(data: bytes) -> PuzzleDraft:
    if b"<!ENTITY" in data:
        raise InputError("it declares XML entities, which no puzzle needs")
    root = ElementTree.fromstring(re.sub(rb"&(?!amp;|lt;|gt;)(\w+;)", _numeric_entity, data))
    crossword = root.find(".//{*}crossword")
    if crossword is None:
        kinds = [kind for kind in ("acrostic", "coded", "sudoku", "kakuro") if root.find(f".//{{*}}{kind}") is not None]
        raise unsolvable(f"it is of the kind {kinds[0]!r}" if kinds else "it holds no crossword")
    if (grid := crossword.find("{*}grid")) is None:
        raise InputError("it has no grid")
    draft = PuzzleDraft(int(grid.attrib["width"]), int(grid.attrib["height"]))
    draft.title, draft.author, draft.copyright = (
        _text(root.find(f".//{{*}}metadata/{{*}}{name}")) or _text(root.find(f"{{*}}applet-settings/{{*}}{name}"))
        for name in ("title", "creator", "copyright")
    )
    draft.instructions = "\n".join(_text(root.find(f".//{{*}}{name}")) for name in ("instructions", "description"))
    draft.closed = dict.fromkeys(draft.cells(), HIDDEN)
    for square in grid.iterfind("{*}cell"):
        _add_cell(draft, square)
    words = {word.get("id"): word for word in crossword.iterfind("{*}word")}
    for clues in crossword.iterfind("{*}clues"):
        for clue in clues.iterfind("{*}clue"):
            if clue.get("is-link") is None:  # a link's cells are already in the word that it points to
                direction = direction_of(_text(clues.find("{*}title")))
                cells = _cells(words[clue.attrib["word"]])
                draft.clues.append(
                    PrintedClue(clue.get("number", ""), direction, _text(clue), clue.get("format", ""), cells)
                )
    return draft


def _add_cell(draft: PuzzleDraft, square: Element) -> None:
    cell = (int(square.attrib["y"]) - 1, int(square.attrib["x"]) - 1)
    kind, letter = square.get("type"), square.get("solution", "")
    if kind == "block" or (kind == "clue" and not letter):
        draft.closed[cell] = BLOCK
    elif kind != "void":
        draft.closed.pop(cell, None)
        is_given = kind == "clue" or square.get("hint") == "true"
        draft.solution[cell] = letter
        draft.entered[cell] = letter if is_given else square.get("solve-state", "")
        draft.add_bars(cell, "".join(side[0].upper() for side in _SIDES if square.get(f"{side}-bar") == "true"))
        if square.get("background-shape") == "circle":
            draft.circles.add(cell)
        if colour := square.get("background-color"):
            draft.shades[cell] = colour
        if number := square.get("number"):
            draft.numbers[cell] = number


def _cells(word: Element) -> list[Cell]:
    cells: list[Cell] = []
    for part in (word, *word.iterfind("{*}cells")):
        if "x" in part.attrib:
            rows, columns = _range(part.attrib["y"]), _range(part.attrib["x"])
            check_answer_length(len(cells) + len(rows) * len(columns))
            cells += [(row, column) for row in rows for column in columns]
    return cells


def _range(written: str) -> range:
    """'3-5' gives 2, 3, 4."""
    first, _, last = written.partition("-")
    start, end = int(first) - 1, int(last or first) - 1
    return range(start, end + 1) if start <= end else range(start, end - 1, -1)


def _text(element: Element | None) -> str:
    if element is None:
        return ""
    for line_break in element.iterfind(".//{*}br"):
        line_break.text = " "
    for tag in ("sup", "sub"):  # as markup, which `plain_text` reads
        for script in element.iterfind(f".//{{*}}{tag}"):
            script.text, script.tail = f"<{tag}>{script.text or ''}", f"</{tag}>{script.tail or ''}"
    return "".join(element.itertext()).strip()


def _numeric_entity(entity: re.Match[bytes]) -> bytes:
    """Puzzles use HTML's entities, such as &nbsp;, which XML does not know."""
    characters = html.entities.html5.get(entity[1].decode(), "")
    return b"".join(b"&#%d;" % ord(character) for character in characters) or entity[0]
