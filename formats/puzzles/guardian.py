"""The JSON behind the Guardian's crossword pages."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from cluewright.formats.enumeration import check_answer_length, split_enumeration
from cluewright.formats.numbering import read_references
from cluewright.formats.puzzle import BLOCK, Bar, Cell, step
from cluewright.formats.puzzles.draft import DIRECTIONS, PrintedClue, PuzzleDraft, direction_of
from cluewright.formats.typed import plain_clue


def read_guardian(data: Mapping[str, Any]) -> PuzzleDraft:
    draft = PuzzleDraft(int(data["dimensions"]["cols"]), int(data["dimensions"]["rows"]))
    draft.title = data.get("name") or ""
    draft.author = (data.get("creator") or {}).get("name") or ""
    draft.instructions = data.get("instructions") or ""
    lights = {light["id"]: light for light in data["entries"]}
    used: set[Cell] = set()
    joined: set[Bar] = set()
    for name, light in lights.items():
        direction = direction_of(light["direction"])
        check_answer_length(light["length"])
        start = (light["position"]["y"], light["position"]["x"])
        cells = [step(start, direction, distance) for distance in range(light["length"])]
        used.update(cells)
        joined.update((cell, direction) for cell in cells[:-1])
        draft.numbers[start] = str(light["number"])
        draft.answers += zip(cells, light.get("solution") or "", strict=False)
        group = light.get("group") or [name]
        text = light.get("clue") or ""
        clue = PrintedClue(str(light["number"]), direction, text, cells=cells)
        if group[0] == name:
            check_answer_length(len(group))
            clue.continued = read_references(",".join(group[1:]))
            if not split_enumeration(plain_clue(text))[1].spelling:
                clue.enumeration = _enumeration([lights[member] for member in group])
        draft.clues.append(clue)
    draft.closed = {cell: BLOCK for cell in draft.cells() if cell not in used}
    draft.bars = {(cell, way) for cell in used for way in DIRECTIONS} - joined
    return draft


def _enumeration(group: Sequence[Mapping[str, Any]]) -> str:
    """The enumeration that the separators drawn in the grid give, if there are any."""
    separators, total = {}, 0
    for light in group:
        for mark, places in (light.get("separatorLocations") or {}).items():
            separators.update({total + place: mark for place in places})
        total += light["length"]
    ends = [0, *sorted(place for place in separators if 0 < place < total), total]
    spelling = "".join(f"{separators.get(start, '')}{end - start}" for start, end in pairwise(ends))
    return spelling if separators else ""
