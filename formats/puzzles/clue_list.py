"""A puzzle as people copy it from a newspaper, a PDF or a web page: numbered clues, and no grid."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ftfy import fix_encoding

from cluewright.formats.clue import UNKNOWN_LETTER, Clue, Direction
from cluewright.formats.enumeration import Enumeration, enumerations_in
from cluewright.formats.errors import InputError
from cluewright.formats.limits import MOST_ANSWER_LETTERS, MOST_CLUE_CHARACTERS
from cluewright.formats.numbering import LIGHTS, Reference, pointed_at, read_heading, read_references
from cluewright.formats.puzzle import HIDDEN, Entry, Light, Puzzle
from cluewright.formats.puzzles.draft import printed_clues
from cluewright.formats.text import plain_text
from cluewright.formats.typed import check_clue_size, without_enumeration

LEAST_CLUES = 3
MOST_CLUES = 250
MOST_LIST_CHARACTERS = 200_000  # room for a whole web page round the clues
_LARGEST_STEP = 25  # from one clue's number to the next in its column

_HEAD = re.compile(
    rf"[-*•#>|(\[\"' ]*?(?P<lights>[AD]\d{{1,3}}(?:[,/] ?\d{{1,3}})*(?=[.:) ])|(?i:{LIGHTS}))(?!\d|(?:st|nd|rd|th)\b)"
    r"[*\"]*(?:[.:)\]](?!\.)|[,;](?=\S)| [-–—:|](?= ))?\** ?(?P<text>.*)"
)
_ONLY_LENGTH = re.compile(r"\(\d[\d ,-]{0,30}\)")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"\d\d?(?:st|nd|rd|th)? {_MONTH},? \d{{4}}|\d\d?[/.-]\d\d?[/.-]\d{{2,4}}|{_MONTH} \d\d?,? \d{{4}}", re.I
)
_SETTER = re.compile(
    r"(?:^|\W )(?:set by|setter|compiled by|by):? (?P<name>\S.{0,40})$| (?:set )?by (?P<last>\S+)$", re.I
)
# Where clues run on in one paragraph: before a number or a heading that follows a length, a "See 7" or a heading.
_RUN_ON = re.compile(
    r"((?:\d|words?)\)|\bSee \d+(?: ?(?:across|down|ac|dn))?"
    r"|^(?:Across|ACROSS|Down|DOWN):?(?= \d\b)|\b(?:ACROSS|DOWN):?)"
    r"[.;]? (?=\d{1,3}[^ ]{0,12} (?:\d+ )?[^a-z]|(?:Across|ACROSS|Down|DOWN):?(?: \d|$))"
)


@dataclass(frozen=True)
class ListedClue:
    number: int
    direction: Direction
    text: str
    enumeration: Enumeration  # empty if none is printed
    later: tuple[Reference, ...] = ()  # the other lights that its number names

    @property
    def label(self) -> str:
        return f"{self.number} {self.direction}"

    @property
    def points_at(self) -> list[Reference]:
        return pointed_at(self.text)

    @property
    def printed(self) -> str:
        spelling, breaks_known = self.enumeration
        return f"{self.text} ({spelling}{'' if breaks_known else ' cells'})" if spelling else self.text


@dataclass(frozen=True)
class ClueList:
    clues: tuple[ListedClue, ...]
    title: str = ""
    author: str = ""
    instructions: str = ""

    def one_by_one(self, conflicts: Sequence[str]) -> Puzzle:
        """The clues with no grid: each has a row of its own, which nothing crosses."""
        entries: list[Entry] = []
        for each in self.clues:
            if each.enumeration.total and not each.points_at:
                cells = tuple((len(entries), column) for column in range(each.enumeration.total))
                clue = Clue(each.text, each.enumeration.spelling, each.direction, "", each.enumeration.breaks_known)
                entries.append(Entry(clue, (Light(str(each.number), each.direction, cells),)))
        width = max(len(entry.cells) for entry in entries)
        return Puzzle(
            tuple((UNKNOWN_LETTER * len(entry.cells)).ljust(width, HIDDEN) for entry in entries),
            tuple(entries),
            title=self.title,
            author=self.author,
            instructions=self.instructions,
            warnings=("No grid fits these clues, so they are taken one by one.", *conflicts),
            has_grid=False,
        )


@dataclass
class _Item:
    """A numbered line, with the lines that it wraps on to."""

    lights: str
    text: str
    heading: Direction | None

    @property
    def number(self) -> int:
        return int(re.findall(r"\d+", self.lights)[0])

    @property
    def ends(self) -> list[int]:
        """Of its enumerations. A year in brackets is none."""
        return [end for each, end in enumerations_in(self.text) if _is_length(each, self.text[end - 1])]

    @property
    def is_whole(self) -> bool:
        return any(not re.search(r"\w", self.text[end:]) for end in self.ends[-1:])


def is_clue_list(text: str) -> bool:
    try:
        return read_clue_list(text) is not None
    except InputError:
        return True  # and opening it will say what is wrong


def read_clue_list(text: str) -> ClueList | None:
    """None if the text is no list of numbered clues."""
    if len(text) > MOST_LIST_CHARACTERS:
        return None
    preamble, items = _items(list(_lines(text)))
    if sum(bool(item.ends) and not pointed_at(item.text.rpartition("(")[0]) for item in items) < LEAST_CLUES:
        return None
    if len(items) > MOST_CLUES:
        raise InputError(f"it has more than the {MOST_CLUES} clues that one puzzle can: use `cluewright solve --file`")
    return ClueList(tuple(_clues(items)), *_masthead(preamble))


def write_clue_list(puzzle: Puzzle) -> str:
    """The clues as a newspaper prints them."""
    columns: dict[Direction, list[str]] = {"across": ["Across"], "down": ["Down"]}
    for light, text, entry in printed_clues(puzzle):
        numbers = ",".join(each.number for each in entry.lights) if entry else light.number
        printed = str(entry.clue) if entry else text.rpartition(" ")[0]
        columns[light.direction].append(f"{numbers} {printed}")
    return "\n".join([puzzle.title, *columns["across"], *columns["down"], ""])


def _lines(text: str) -> Iterator[str]:
    text = re.sub(r"(?i)<br ?/?>|</(?:p|li|div|tr|h\d)>", "\n", fix_encoding(text))
    for line in _in_one_column(text.splitlines()):
        line = plain_text(line.replace("**", "")).strip("| ")
        line = _RUN_ON.sub("\\1\n", line)
        for part in line.splitlines():
            yield from filter(None, re.split(r"(?<=^Down) (?=\d\b)", part))


def _in_one_column(lines: list[str]) -> list[str]:
    """Where Across and Down stand side by side, puts the second under the first."""
    for place, line in enumerate(lines):
        if heading := re.fullmatch(r"(?i)(\s*across(?:\t| {2})\s*)down\s*", line[:300]):
            halves = [_halves(each, heading.end(1)) for each in lines[place:]]
            return [*lines[:place], *(left for left, _ in halves), *(right for _, right in halves)]
    return lines


def _halves(line: str, column: int) -> tuple[str, str]:
    gaps = [gap.end() for gap in re.finditer(r"(?<![\d\t])\t+|(?<=See \d)\t+|(?<=See \d\d)\t+| {2,}", line)]
    split = next((end for end in gaps if line[end - 1] == "\t" or end >= column - 3), len(line))
    return line[:split], line[split:]


def _items(lines: Sequence[str]) -> tuple[list[str], list[_Item]]:
    """The lines above the first clue, and the clues."""
    # A heading is followed by a number; "down" alone may also be the end of a wrapped line.
    headings = {
        place: direction
        for place, line in enumerate(lines[:-1])
        if (direction := read_heading(line[:40])) and _HEAD.fullmatch(lines[place + 1])
    }
    start = min(headings) if "across" in headings.values() else 0
    preamble, items = list(lines[:start]), list[_Item]()
    heading: Direction | None = None
    last: _Item | None = None
    for place, line in enumerate(lines[start:], start):
        last = last if last and len(last.text) <= 2 * MOST_CLUE_CHARACTERS else None
        is_open = last is not None and not last.is_whole
        head = _HEAD.fullmatch(line)
        item = head and _Item(head["lights"], head["text"], heading)
        if place in headings:
            heading, last = headings[place], None
        elif _DATE.fullmatch(line[:40]) and items and not (last and is_open and last.text):
            continue
        elif last and (_ONLY_LENGTH.fullmatch(line) or is_open and not (item and _starts_anew(item, items))):
            wraps_at_hyphen = re.search(r"\w-$", last.text)
            last.text = f"{last.text}{'' if wraps_at_hyphen else ' '}{line}".strip()
        elif item and item.number and (item.ends or not _DATE.search(line[:100])):
            items.append(last := item)
        elif not items:
            preamble.append(line)
    return preamble, [item for place, item in enumerate(items) if _is_clue(item, items[place - 1 : place])]


def _starts_anew(item: _Item, items: Sequence[_Item]) -> bool:
    """Whether a line that opens with a number is the next clue, and not the rest of the last."""
    *before, unfinished = items[-2:]
    if unfinished.ends or re.match(r"(?i)see \d[\w ,]{0,20}\W*$", unfinished.text):
        return True
    if not unfinished.text:  # a number on a line of its own is the clue's, unless it is the page's
        return not item.text or (item.text[0].isupper() and _follows(item, before) and not _follows(unfinished, before))
    return bool(re.fullmatch(r"(?i)\W*(?:unclued|see (?:preamble|special instructions))\W*", unfinished.text))


def _is_clue(item: _Item, before: Sequence[_Item]) -> bool:
    """A line with no length may be a footer that opens with a number."""
    return bool(item.ends or re.match(r"(?i)see \d", item.text) or (item.text and _follows(item, before)))


def _follows(item: _Item, before: Sequence[_Item]) -> bool:
    return any(0 < item.number - each.number <= _LARGEST_STEP for each in before)


def _clues(items: Sequence[_Item]) -> Iterator[ListedClue]:
    stated = [_references(item.lights)[0][1] for item in items]
    # Where few numbers have a direction, "12 Down in the dumps" is a clue that starts with "Down".
    all_state = Counter(map(bool, stated))[True] > len(items) / 2
    direction: Direction = "across"
    before = 0
    for item in items:
        lights, text = _split_head(item, all_state)
        (_, own), *later = references = _references(lights)
        if all_state and (way := own or references[-1][1]):
            direction = way
        elif item.heading or item.number < before:
            direction = item.heading or "down"
        before = item.number
        try:
            text, enumeration = without_enumeration(_without_trailer(replace(item, text=text)))
            check_clue_size(text)
        except InputError as error:
            raise InputError(f"clue {item.number} {direction}: {error}") from error
        yield ListedClue(item.number, direction, text, enumeration, tuple(later))


def _split_head(item: _Item, all_state: bool) -> tuple[str, str]:
    """Gives back to the clue any of its opening words that were read as part of its number."""
    runs_on = item.text[:1].islower()
    word = re.search(r"(?i) (?:and|&) .*", item.lights) if runs_on else None
    if not (word or all_state) and (runs_on or item.lights.count(" ") == 1 and "," not in item.lights):
        word = re.search(r" ?(?:Across|Down|A)$| (?:across|down)$", item.lights)
    return (item.lights[: word.start()], f"{word[0].strip()} {item.text}") if word else (item.lights, item.text)


def _without_trailer(item: _Item) -> str:
    """Drops what follows the length or a 'See 7': a note, an answer or a footer."""
    if item.ends:
        return item.text[: item.ends[-1]]
    pointer = re.match(rf"(?i)see {LIGHTS}", item.text)
    return pointer[0] if pointer else item.text


def _references(lights: str) -> list[Reference]:
    return read_references(re.sub(r"^([AD])(\d+)", r"\2\1", lights))


def _is_length(enumeration: Enumeration, closing: str) -> bool:
    return 0 < enumeration.total <= MOST_ANSWER_LETTERS and closing in ")]}"


def _masthead(lines: Sequence[str]) -> tuple[str, str, str]:
    """The title, the setter and any special instructions, from the lines above the clues."""
    title = author = instructions = ""
    for line in (line.strip("#* ") for line in lines):
        if special := re.match(r"(?i)(?:special )?instructions?: ?(.*)", line):
            instructions = special[1]
        elif instructions and not instructions.endswith("."):
            instructions += f" {line}"
        elif len(line) <= 100:
            if setter := _SETTER.search(line):
                author, line = author or setter["name"] or setter["last"], line[: setter.start()].rstrip(" ,")
            is_better = not title or (_names_a_puzzle(line) and not _names_a_puzzle(title))
            title = line if is_better and not (_DATE.search(line) and len(line) < 30) else title
    return title, author, instructions


def _names_a_puzzle(line: str) -> bool:
    return bool(re.search(r"(?i)(?:crossword|cryptic|puzzle|prize|\bno\b).*\d", line))
