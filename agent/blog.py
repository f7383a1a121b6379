"""A solved puzzle as a blog post in Markdown."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from cluewright.agent.output import percent, printable
from cluewright.engine.words import Words
from cluewright.formats.puzzle import Puzzle
from cluewright.graphs.grid.accounts import is_guess
from cluewright.tools.render.data import from_data
from cluewright.tools.render.standing import LIKELY

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&!]")


def to_blog(puzzle: Puzzle, solved: Mapping[str, Any]) -> str:
    """`solved` has the fields of `grid --json`."""
    blocks = [f"# {_text(puzzle.title or 'Crossword')}", "Definitions are in italics."]
    for direction in ("across", "down"):
        entries = [entry for entry in solved["entries"] if entry["direction"] == direction]
        blocks += [f"## {direction.title()}", *("\\\n".join(_lines(entry)) for entry in entries)] if entries else []
    return "\n\n".join(blocks)


def _lines(entry: Mapping[str, Any]) -> Iterator[str]:
    yield f"**{_text(str(entry['number']))}** {_marked_clue(entry)} ({_text(entry['enumeration'])})"
    doubt = f" (a guess, {percent(entry['confidence'])})" if is_guess(entry["proved"], entry["confidence"]) else ""
    yield f"**{entry['answer']}**{_text(doubt)}" + (f": {_text(entry['notation'])}" if entry["notation"] else "")
    yield _text(entry["explanation"])


def _marked_clue(entry: Mapping[str, Any]) -> str:
    """A clue that was read with a cross-reference filled in has other words than its reading, and is left plain."""
    text, reading = entry["clue"], entry["derivation"] and from_data(entry["derivation"])
    if (
        not reading
        or entry["read_as"]
        or not entry["proved"]
        and entry["confidence"] * reading.beliefs.definitions < LIKELY
    ):
        return _text(text)
    places, marked, done = Words(text).places, "", 0
    for phrase in sorted(reading.definitions, key=lambda each: each.start):
        first, last = places[phrase.start][0], places[phrase.end - 1][1]
        marked, done = f"{marked}{_text(text[done:first])}*{_text(text[first:last])}*", last
    return marked + _text(text[done:])


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text.replace("\n", " ")))
