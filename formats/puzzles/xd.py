"""The plain-text .xd format, through xdformat."""

import re

import xdformat

from cluewright.formats.clue import letters_of
from cluewright.formats.errors import InputError
from cluewright.formats.puzzles.draft import GREY, REBUS, PrintedClue, PuzzleDraft, unsolvable

# One on lines of its own goes with them, or it would leave the blank line that helps to end a section.
_COMMENT = re.compile(r"^[ \t]*<!--(?:(?!<!--|-->).)*+-->[ \t]*\n|<!--(?:(?!<!--|-->).)*+-->", re.DOTALL | re.MULTILINE)
_MARKUP = re.compile(r"\{([*/_=^~-])([^{}\n]*)\1\}|\{@([^{}|\n]*)\|[^{}\n]*@\}")  # {/italic/}, {^raised^}, {@link|url@}
_TAGS = {"^": "sup", "~": "sub"}
_MOST_NESTING = 4
_GRID = re.compile(r"^[ \t]*(?:## +(?i:grid)\s*$|(?:\S{2,}+[ \t]*\n[ \t]*){2}\n)", re.MULTILINE)
_CLUE = re.compile(r"^[ \t]*[AD]\d+\.", re.MULTILINE)
_GAP_IN_CLUES = re.compile(r"^([ \t]*[AD]\d+\..*)\n\s*+(?=[AD]\d+\.)", re.MULTILINE)  # which would end the section
_BLOCKS, _HIDDEN = "#■", "_＿"
_MOST_LINES = 3_000  # xdformat takes quadratic time over notes


def is_xd(text: str) -> bool:
    """A list of clues may be numbered in the same way, but has no grid above them."""
    if clue := _CLUE.search(text):
        return bool(re.search(r"(?im)^## +grid", text) or _GRID.search(_COMMENT.sub("", text[: clue.start()])))
    return bool(re.match(r"(?i)title:|## +metadata", text)) and not re.search(r"\(\d", text)  # cut short


def read_xd(text: str) -> PuzzleDraft:
    if len(text.splitlines()) > _MOST_LINES:
        raise InputError("it has more lines than a grid within the limit can need")
    text = _without_markup(_COMMENT.sub("", text))
    try:
        source = xdformat.xdfile(_GAP_IN_CLUES.sub("\\1\n", text))
    except AssertionError as error:
        raise InputError(f"it is damaged or cut short: {' '.join(str(error)[:100].split())}") from error
    headers = {name.lower(): value for name, value in source.headers.items() if isinstance(value, str)}
    if headers.get("rebus") or any(line.lower().startswith("rebus:") for line in source.notes.splitlines()):
        raise unsolvable(REBUS)
    clues, answers = [], {}
    for (group, number), words, answer in source.clues:
        label = f"{group}{number}"
        if not re.match(r"[AD]\d", label):
            raise unsolvable("it has clues that are neither across nor down")
        # A backslash is a line break.
        clues.append(PrintedClue(label[1:], "across" if label[0] == "A" else "down", words.replace("\\", " ")))
        answers[label[1:], clues[-1].direction] = letters_of(answer)

    # A dot is meant to be an unknown letter, but many write it for a block. The clues show which.
    draft = min(
        (PuzzleDraft.of_rows(source.grid, blocks, _HIDDEN) for blocks in (_BLOCKS, f"{_BLOCKS}.")),
        key=lambda each: len({(light.number, light.direction) for light in each.usual_lights()} ^ answers.keys()),
    )
    draft.clues = clues
    draft.title, draft.author, draft.copyright = (headers.get(name, "") for name in ("title", "author", "copyright"))
    draft.instructions = "\n".join((headers.get("description", ""), headers.get("notes", ""), source.notes))
    marks = dict(zip(draft.cells(), "".join(source.grid), strict=True))
    draft.solution = {cell: mark for cell, mark in marks.items() if draft.is_open(cell) and mark != "."}
    special = [cell for cell, mark in marks.items() if mark.islower()]
    if headers.get("special", "").lower() == "shaded":
        draft.shades = dict.fromkeys(special, GREY)
    elif headers.get("special"):
        draft.circles = set(special)

    lights = sorted(draft.usual_lights(), key=lambda light: light.direction)
    for light in lights:
        if len(answer := answers.get((light.number, light.direction), "")) == len(light.cells):
            draft.answers += zip(light.cells, answer, strict=True)
    # Nothing marks the end of an .xd file, so this is how one that was cut short shows.
    unclued = len(lights) - sum(len(re.findall(r"\d+", clue.number)) for clue in clues)
    if clues and unclued > 0 and (lights[-1].number, lights[-1].direction) not in answers:
        raise InputError(f"it is damaged or cut short: {unclued} of its lights have no clue")
    return draft


def _without_markup(text: str) -> str:
    def plain(markup: re.Match[str]) -> str:
        tag = _TAGS.get(markup[1])
        return f"<{tag}>{markup[2]}</{tag}>" if tag else markup[2] or markup[3] or ""

    for _ in range(_MOST_NESTING):
        text = _MARKUP.sub(plain, text)
    return text
