"""The plain-text .xd format, through xdformat."""

import re

import xdformat

from cluewright.formats.errors import InputError
from cluewright.formats.puzzles.draft import REBUS, Draft, PrintedClue, unsolvable

_MARKUP = re.compile(r"\{([*/_-])([^{}]*)\1\}")  # {/italic/}, {*bold*}
_MOST_LINES = 3_000  # xdformat takes quadratic time over notes


def read_xd(text: str) -> Draft:
    if len(text.splitlines()) > _MOST_LINES:
        raise InputError("it has more lines than a grid within the limit can need")
    source = xdformat.xdfile(text)
    headers = {name.lower(): value for name, value in source.headers.items() if isinstance(value, str)}
    if headers.get("rebus") or any(line.lower().startswith("rebus:") for line in source.notes.splitlines()):
        raise unsolvable(REBUS)
    draft = Draft.of_rows(source.grid, block=xdformat.BLOCK_CHAR, hidden=xdformat.OPEN_CHAR)
    draft.title, draft.author, draft.copyright = (headers.get(name, "") for name in ("title", "author", "copyright"))
    draft.instructions = "\n".join((headers.get("description", ""), headers.get("notes", ""), source.notes))
    draft.solution = dict(zip(draft.cells(), "".join(source.grid), strict=True))
    for (group, number), clue, _ in source.clues:
        label = f"{group}{number}"
        if not re.match(r"[AD]\d", label):
            raise unsolvable("it has clues that are neither across nor down")
        words = _MARKUP.sub(r"\2", clue).replace("\\", " ")  # a backslash is a line break
        draft.clues.append(PrintedClue(label[1:], "across" if label[0] == "A" else "down", words))
    # Nothing marks the end of an .xd file, so this is how one that was cut short shows.
    unclued = len(draft.usual_lights()) - sum(len(re.findall(r"\d+", clue.number)) for clue in draft.clues)
    if draft.clues and unclued > 0:
        raise InputError(f"it is damaged or cut short: {unclued} of its lights have no clue")
    return draft
