"""Reads directions, and tells a clue's number from a number that is part of the clue."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cluewright.formats.clue import Direction
from cluewright.formats.errors import InputError
from cluewright.formats.text import plain_text, quoted

_DIRECTION = r"(?:across|down|acr|ac|dwn|dn)\b"
# A lone A or D must touch its number or carry a stop: in "12 A vehicle" it is the clue's first word.
_LIGHT = rf"\d{{1,3}}(?:[ -]?{_DIRECTION}|[ad]\b| [ad](?=[.:),/])|-(?=[, ]))?"
LIGHTS = rf"{_LIGHT}(?: ?(?:,|/|&|(?:, )?and) ?{_LIGHT})*"  # "7", "12A", "2, 6 down"
_NUMBERING = re.compile(
    rf"(?:[-*•#>]+ )?[*(\[#]*(?P<lights>{LIGHTS}|[ad]\d{{1,3}}(?=[.:]))"
    r"\**(?P<stop>[.:)\]]+(?![\d.])| [-–—:] |(?= ))\** ?(?P<clue>.*)",
    re.IGNORECASE,
)
_POINTER = re.compile(rf"\W*see (?:clue )?(?P<lights>{LIGHTS})\W*", re.IGNORECASE)
_HEADING = re.compile(r"\W*(?:clues\W+)?(across|down)(?: clues)?\W*", re.IGNORECASE)
_FIRST_ROMAN_NUMBER = 50  # a bare 50, 51 or 100 is far likelier to be L, LI or C than a clue's number

Reference = tuple[str, Direction | None]  # a light's number, and its direction if that is stated


class Numbered(NamedTuple):
    number: str
    direction: Direction | None
    clue: str


def read_direction(written: str | None) -> Direction | None:
    word = plain_text((written or "")[:100]).strip(".").lower()
    if word in ("a", "ac", "acr", "across", "h", "horizontal"):
        return "across"
    if word in ("d", "dn", "dwn", "down", "v", "vertical"):
        return "down"
    if word in ("", "unknown", "none", "null", "n/a", "?", "-"):
        return None
    raise InputError(f"the direction {quoted(written)} is neither across nor down")


def read_heading(line: str) -> Direction | None:
    """The direction that a line such as 'ACROSS' or '## Down:' announces."""
    match = _HEADING.fullmatch(line)
    return read_direction(match[1]) if match else None


def with_lists_joined(lines: Iterable[str]) -> Iterator[str]:
    """The lines as they come, but for a list of clues, which runs from an Across heading to its last Down clue."""
    listed: list[str] = []
    heading, is_whole = None, False
    for line in lines:
        text = plain_text(line[:5000])
        if heading == "down" and is_whole and text and not re.match(r"\W*\d", text):
            yield "".join(listed)
            listed, heading = [], None
        announced = read_heading(text[:40])
        if listed or announced == "across":
            listed.append(line)
            heading = announced or heading
            is_whole = bool(re.search(r"(?i)\(\d[^()]*\)\W*$|^\W*\d+\W+see \d", text)) if text else is_whole
        else:
            yield line
    if listed:
        yield "".join(listed)


def read_references(lights: str) -> list[Reference]:
    """'2, 6 down' gives [('2', None), ('6', 'down')]."""
    found = re.findall(rf"(\d+)[ -]?({_DIRECTION}|[ad]\b)?", lights, re.IGNORECASE)
    return [(number, read_direction(direction)) for number, direction in found]


def pointed_at(text: str) -> list[Reference]:
    """The lights that a text such as 'See 7 down' points to; none if it is a real clue."""
    match = _POINTER.fullmatch(text)
    return read_references(match["lights"]) if match else []


def split_numbering(text: str, expected: bool = False) -> Numbered:
    """Takes numbering off typed text. Unless it is `expected`, as in a list, there must be some sign of it."""
    match = _NUMBERING.fullmatch(text)
    if not match or not (expected or _is_numbering(match)):
        return Numbered("", None, text)
    lights = re.sub(r"(?i)^([ad])(\d+)", r"\2\1", match["lights"])
    references = read_references(lights)
    # The direction in "2, 6 down" is only the second light's.
    return Numbered(",".join(number for number, _ in references), references[0][1], match["clue"])


def _is_numbering(match: re.Match[str]) -> bool:
    lights, clue = match["lights"], match["clue"]
    if match["stop"] or re.search(r"(?i)\d(?:a|d|ac|dn)$", lights):
        return True
    if lights.isdigit() and int(lights) >= _FIRST_ROMAN_NUMBER:
        return False
    # A clue that opens with a number runs on in lower case: "22 down taking bait", "10 green bottles".
    opening = re.search(r"[^\W_]", clue)
    has_direction = not lights[-1].isdigit()
    return bool(opening and not opening[0].islower() and (has_direction or not clue.isupper()))
