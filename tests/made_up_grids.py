"""Random symmetric grids in the British style, with clues that say nothing."""

import random

from cluewright.formats.puzzles.assemble import assemble
from cluewright.formats.puzzles.draft import PrintedClue, PuzzleDraft


def lattice(side, seed):
    """Lights run along every other row and column, and blocks cut them up."""
    chance = random.Random(seed)
    down, across = chance.choice([(0, 0), (0, 0), (1, 1), (0, 1), (1, 0)])
    while True:
        black = {(y, x) for y in range(side) for x in range(side) if y % 2 != down and x % 2 != across}
        for _ in range(side * side):
            y, x = chance.randrange(side), chance.randrange(side)
            more = black | {(y, x), (side - 1 - y, side - 1 - x)}
            if _cuts_a_long_light(black, y, x, side, chance) and _is_fair(more, side):
                black = more
        if _is_fair(black, side):
            return _rows(black, side)


def puzzle_in(rows, links=0, seed=0):
    """`links` pairs of its lights are joined into one answer each."""
    draft = PuzzleDraft.of_rows(rows)
    lights = draft.usual_lights()
    clues = {light: PrintedClue(light.number, light.direction, f"Clue ({len(light.cells)})") for light in lights}
    chosen = random.Random(seed).sample(lights, 2 * links)
    for head, tail in zip(chosen[::2], chosen[1::2], strict=True):
        clues[head].text = f"Clue ({len(head.cells)},{len(tail.cells)})"
        clues[head].continued = [(tail.number, tail.direction)]
        clues[tail].text = f"See {head.label}"
    draft.clues = sorted(clues.values(), key=lambda clue: clue.direction)
    return assemble(draft)


def _rows(black, side):
    return ["".join("#" if (y, x) in black else "?" for x in range(side)) for y in range(side)]


def _cuts_a_long_light(black, y, x, side, chance):
    rows = _rows(black, side)
    lines = ((rows[y], x), ("".join(row[x] for row in rows), y))
    runs = [len(line[:at].split("#")[-1]) + len(line[at:].split("#")[0]) for line, at in lines]
    return (y, x) not in black and max(runs) > chance.choice([9, 10, 11])


def _is_fair(black, side):
    draft = PuzzleDraft.of_rows(_rows(black, side))
    lights = draft.usual_lights()
    ways = {cell: set() for cell in draft.cells() if cell not in black}
    for light in lights:
        for cell in light.cells:
            ways[cell].add(light)
    checks = ["".join(str(len(ways[cell])) for cell in light.cells) for light in lights]
    reached, edge = set(), {lights[0]}
    while edge:
        reached |= edge
        edge = {other for light in edge for cell in light.cells for other in ways[cell]} - reached
    is_checked = all(len(each) > 3 and "111" not in each and each.count("2") >= len(each) // 2 for each in checks)
    return is_checked and all(ways.values()) and len(reached) == len(lights)
