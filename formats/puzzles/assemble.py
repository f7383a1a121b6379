"""Makes a `Puzzle` of a draft: finds each clue's lights, and joins the lights of linked clues."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, permutations, takewhile

from ftfy import fix_encoding

from cluewright.formats.clue import UNKNOWN_LETTER, Clue, Direction, letters_of
from cluewright.formats.enumeration import (
    Enumeration,
    check_answer_length,
    enumerations_in,
    read_enumeration,
    split_enumeration,
)
from cluewright.formats.errors import InputError
from cluewright.formats.limits import MOST_ANSWER_LETTERS
from cluewright.formats.numbering import LIGHTS, Reference, pointed_at, read_heading, read_references
from cluewright.formats.puzzle import Cell, Entry, Light, Puzzle, step
from cluewright.formats.puzzles.draft import DIRECTIONS, GREY, REBUS, PrintedClue, PuzzleDraft, unsolvable
from cluewright.formats.puzzles.flaws import clashes, warnings_of
from cluewright.formats.text import plain_text, quoted
from cluewright.formats.typed import MOST_RAW_CHARACTERS, check_clue_size, plain_clue, without_enumeration

# How a format without links names the later lights: "6-down Clue", ", 6, 9 Clue", "(with 6 down) Clue".
_LINK_PREFIX = re.compile(rf"[(\[]?(?:[,/&+]|and|with)? ?(?P<lights>{LIGHTS})[)\].:,]* ", re.IGNORECASE)
_MOST_LIGHTS_TO_ORDER = 5
_MOST_NOTE_CHARACTERS = 5_000


@dataclass
class _Placed:
    """A clue on its way to being an entry."""

    text: str
    enumeration: Enumeration
    lights: list[Light]
    cells_listed: bool

    @property
    def length(self) -> int:
        return _length(self.lights)


def assemble(draft: PuzzleDraft) -> Puzzle:
    if any(letters_of(letters[:10])[1:] for letters in draft.solution.values()):
        raise unsolvable(REBUS)
    if not draft.clues:
        raise InputError("it has no clues")
    if len(draft.clues) > 2 * draft.width * draft.height:
        raise InputError("it has more clues than its grid has room for")
    lights = _Lights(draft)
    placed = [_place(clue, lights) for clue in draft.clues]
    entries = tuple(map(_entry, _linked(placed, lights)))
    rows = _rows(draft, draft.entered)
    solution = _rows(draft, dict(draft.answers) | draft.solution | dict.fromkeys(clashes(draft), ""))
    return Puzzle(
        rows,
        entries,
        solution if len(set(letters_of("".join(solution)))) > 1 else None,  # a withheld solution is all one letter
        frozenset((cell, way) for cell, way in draft.bars if draft.is_open(cell) and draft.is_open(step(cell, way))),
        title=_note(draft.title),
        author=_note(draft.author),
        copyright=_note(draft.copyright),
        instructions=_instructions(draft.instructions),
        circles=frozenset(filter(draft.is_open, draft.circles)),
        shades=frozenset(
            (cell, shade) for cell in draft.shades if draft.is_open(cell) and (shade := _shade(draft, cell))
        ),
        revealed=frozenset(
            (cell, letters_of(beneath)[:1])
            for cell, beneath in draft.revealed.items()
            if draft.is_open(cell) and rows[cell[0]][cell[1]] != UNKNOWN_LETTER
        ),
        warnings=tuple(warnings_of(draft, entries)),
        id=draft.id,
    )


class _Lights:
    """Finds lights by their numbers or by their cells."""

    def __init__(self, draft: PuzzleDraft) -> None:
        self.draft = draft
        self.numbers = draft.numbers or {light.cells[0]: light.number for light in draft.usual_lights()}
        self.starts = {number: cell for cell, number in self.numbers.items()}
        self.clued = {(clue.number, clue.direction): clue.text for clue in draft.clues}
        self.pointed_at = {number for text in self.clued.values() for number, _ in _pointed_at(text)}

    def named(self, number: str, direction: Direction | None) -> list[Light]:
        """The one or two lights that a reference can mean."""
        start = self.starts.get(number)
        if start is None:
            return []
        ways = [
            way
            for way in ([direction] if direction else DIRECTIONS)
            if self.draft.joins(start, way)
            and (not self.draft.joins(step(start, way, -1), way) or (number, way) in self.clued)
        ]
        return [Light(number, way, self.draft.run_from(start, way)) for way in ways]

    def later(self, references: Iterable[Reference], first: Light) -> list[Light] | None:
        """The lights that follow `first`. A bare number means the light that has no clue, or else the same way."""
        found = []
        for index, (number, direction) in enumerate(references):
            options = self.named(number, direction)
            if index == 0 and first in options:
                continue
            if not options:
                return None
            found.append(min(options, key=lambda light: (self._has_clue(light), light.direction != first.direction)))
        return found

    def along(self, cells: Sequence[Cell]) -> list[Light]:
        """Splits a list of cells into its straight runs."""
        check_answer_length(len(cells))
        if not all(map(self.draft.is_open, cells)):
            raise InputError("its cells are not all in the grid")
        found = []
        while cells:
            run, way = max((_shared_start(self.draft.run_from(cells[0], way), cells), way) for way in DIRECTIONS)
            if len(run) < 2 or run[0] not in self.numbers:
                raise unsolvable("an answer does not run across or down from a numbered cell")
            found.append(Light(self.numbers[run[0]], way, run))
            cells = cells[len(run) :]
        return found

    def _has_clue(self, light: Light) -> bool:
        text = self.clued.get((light.number, light.direction), "")
        return bool(plain_text(text[:100])) and not _pointed_at(text)


def _pointed_at(printed: str) -> list[Reference]:
    return pointed_at(split_enumeration(plain_text(printed[:100]))[0])


def _place(clue: PrintedClue, lights: _Lights) -> _Placed:
    try:
        references = read_references(clue.number[:100])
        own = lights.along(clue.cells) or lights.named(clue.number, clue.direction)
        own = own or (lights.named(references[0][0], clue.direction) if references else [])
        check_answer_length(len(clue.continued))
        later = lights.later(clue.continued or references[1:], own[0]) if len(own) == 1 else []
        if not own or later is None:
            raise InputError("the grid has no such light")
        given = read_enumeration(clue.enumeration)
        text = plain_clue(fix_encoding(clue.text[: MOST_RAW_CHARACTERS + 1]))
        may_be_longer = own[0].number in lights.pointed_at or bool(_LINK_PREFIX.match(text))
        text = _without_note(text, given.total or _length(own + later), may_be_longer)
        text, written = without_enumeration(text, given.total)
        check_clue_size(text)
    except InputError as error:
        raise InputError(f"clue {quoted(clue.number)} {clue.direction}: {error}") from error
    return _Placed(text, written if written.spelling else given, own + later, bool(clue.cells))


def _without_note(text: str, length: int, may_be_longer: bool) -> str:
    """Setters write notes after the length, often with the answer in them."""
    found = enumerations_in(text)
    fitting = [end for each, end in found if each.total == length]
    if may_be_longer:
        fitting = [end for each, end in found if length < each.total <= MOST_ANSWER_LETTERS] or fitting
    ends_well = fitting and not re.search(r"[\w\]]", text[fitting[-1] :])
    return text[: fitting[0]] if fitting and not ends_well else text


def _linked(placed: list[_Placed], lights: _Lights) -> list[_Placed]:
    """Joins each 'See 7' to the clue that it points to. One that points to no clue stays, to be filled by crossers."""
    clues = [clue for clue in placed if re.search(r"\w", clue.text) and not pointed_at(clue.text)]
    by_number: dict[str, list[_Placed]] = defaultdict(list)
    for clue in clues:
        _link_by_prefix(clue, lights)
        by_number[clue.lights[0].number].append(clue)
    followers = {light for clue in clues for light in clue.lights[1:]}
    pointers: dict[int, list[_Placed]] = defaultdict(list)
    for pointer in placed:
        for number, direction in pointed_at(pointer.text) if pointer.lights[0] not in followers else ():
            heads = [clue for clue in by_number[number] if direction in (None, clue.lights[0].direction)]
            # Of 7 across and 7 down, "See 7" means the one whose enumeration is too long for it.
            heads.sort(key=lambda head: (head.enumeration.total <= head.length, _turns(head, pointer)))
            for head in heads[:1]:
                pointers[id(head)].append(pointer)
    for clue in clues:
        _link_pointers(clue, pointers[id(clue)])
    followers = {light for clue in clues for light in clue.lights[1:]}
    real = set(map(id, clues))
    return [clue for clue in placed if id(clue) in real or clue.lights[0] not in followers]


def _turns(head: _Placed, pointer: _Placed) -> bool:
    return head.lights[0].direction != pointer.lights[0].direction


def _link_by_prefix(clue: _Placed, lights: _Lights) -> None:
    """Leading numbers name further lights only if the enumeration needs just those; otherwise they are wordplay."""
    prefix = _LINK_PREFIX.match(clue.text)
    later = lights.later(read_references(prefix["lights"]), clue.lights[0]) if prefix else None
    if prefix and later and clue.enumeration.total == _length([clue.lights[0], *later]):
        clue.lights[1:] = later
        clue.text = clue.text[prefix.end() :]


def _link_pointers(clue: _Placed, pointers: list[_Placed]) -> None:
    """Adds the lights that say 'See' this clue, in the order that best agrees with its word breaks."""
    if not clue.enumeration.spelling:
        # With no length to go by, "See 3 and 9" may be a real clue, and a list of cells is the whole answer.
        pointers = [] if clue.cells_listed else [pointer for pointer in pointers if not pointed_at(pointer.text)[1:]]
    later = [pointer.lights[0] for pointer in pointers]
    if clue.enumeration.total == clue.length:
        # Either each light has its own share of the enumeration, or the clue is whole without them.
        if not all(pointer.enumeration.total == pointer.length for pointer in pointers):
            return
        shares = [part.enumeration.spelling for part in (clue, *pointers)]
        clue.enumeration = clue.enumeration._replace(spelling=",".join(shares))
    elif len(later) <= _MOST_LIGHTS_TO_ORDER:
        breaks = set(accumulate(map(int, re.findall(r"\d+", clue.enumeration.spelling))))

        def agreement(order: Sequence[Light]) -> int:
            return len(breaks.intersection(accumulate((len(light.cells) for light in order), initial=clue.length)))

        later = list(max(permutations(later), key=agreement))
    clue.lights += later


def _entry(clue: _Placed) -> Entry:
    check_answer_length(clue.length)
    spelling, breaks_known = clue.enumeration
    miscount = ""
    if clue.enumeration.total != clue.length:
        miscount, spelling, breaks_known = spelling, str(clue.length), False
    printed = Clue(clue.text, spelling, clue.lights[0].direction, breaks_known=breaks_known)
    return Entry(printed, tuple(clue.lights), miscount)


def _length(lights: Iterable[Light]) -> int:
    return sum(len(light.cells) for light in lights)


def _shared_start(run: Sequence[Cell], cells: Sequence[Cell]) -> tuple[Cell, ...]:
    differences = (index for index, pair in enumerate(zip(run, cells, strict=False)) if pair[0] != pair[1])
    return tuple(run[: next(differences, len(cells))])


def _rows(draft: PuzzleDraft, letters: Mapping[Cell, str]) -> tuple[str, ...]:
    def mark(cell: Cell) -> str:
        letter = letters_of(letters.get(cell, "")[:10])
        return draft.closed.get(cell) or (letter if len(letter) == 1 else UNKNOWN_LETTER)

    return tuple("".join(mark((row, column)) for column in range(draft.width)) for row in range(draft.height))


def _shade(draft: PuzzleDraft, cell: Cell) -> str:
    colour = draft.shades[cell].removeprefix("#").upper()
    return "" if colour == "FFFFFF" else colour if re.fullmatch("[0-9A-F]{6}", colour) else GREY


def _instructions(notes: str) -> str:
    """Some setters put their answers in the notes, under an Across heading. Those are no instructions."""
    lines = fix_encoding(notes[:_MOST_NOTE_CHARACTERS]).splitlines()
    return _note(" ".join(takewhile(lambda line: not read_heading(line), lines)))


def _note(text: str) -> str:
    return plain_text(fix_encoding(text[:_MOST_NOTE_CHARACTERS]))
