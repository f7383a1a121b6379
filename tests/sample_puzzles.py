"""One small puzzle, written in each format without the product's help. 2 down runs on into 4 across."""

import json

import puz

from cluewright.formats.puzzles import load_puzzle

SOLUTION = ("CARPET", "O#E##E", "A#D##A", "S####M", "TAPE##")
EMPTY = tuple("".join("#" if cell == "#" else "?" for cell in row) for row in SOLUTION)
# Number, direction, row, column, answer and clue, in the order of a .puz file.
LIGHTS = [
    (1, "across", 0, 0, "CARPET", "Vehicle and dog make floor covering (6)"),
    (1, "down", 0, 0, "COAST", "Price includes a shore (5)"),
    (2, "down", 0, 2, "RED", "Bloody record bureaucracy (3,4)"),
    (3, "down", 0, 5, "TEAM", "Cooked meat for side (4)"),
    (4, "across", 4, 0, "TAPE", "See 2"),
]
NUMBERS = {(row, column): number for number, _, row, column, *_ in LIGHTS}
LISTED = sorted(LIGHTS, key=lambda light: light[1])


def as_puz(clues=None, solution=SOLUTION, **fields):
    puzzle = puz.Puzzle()
    puzzle.width, puzzle.height = len(solution[0]), len(solution)
    puzzle.solution = "".join(solution).replace("#", ".")
    puzzle.fill = "".join("." if cell == "." else "-" for cell in puzzle.solution)
    puzzle.clues = clues or [light[-1] for light in LIGHTS]
    vars(puzzle).update(fields)
    return puzzle.tobytes()


def with_clues(solution=SOLUTION, **clues):
    """The sample as a .puz file, with the clues that are named (`d2`, `a4`) replaced."""
    return load_puzzle(as_puz([clues.get(f"{way[0]}{number}", clue) for number, way, *_, clue in LIGHTS], solution))


def ipuz_data():
    return {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword/crypticcrossword#1"],
        "dimensions": {"width": 6, "height": 5},
        "puzzle": [
            ["#" if cell == "#" else NUMBERS.get((y, x), 0) for x, cell in enumerate(row)]
            for y, row in enumerate(SOLUTION)
        ],
        "solution": [list(row) for row in SOLUTION],
        "clues": {
            heading: [[number, clue] for number, direction, *_, clue in LIGHTS if direction == heading.lower()]
            for heading in ("Across", "Down")
        },
    }


def guardian_data():
    entries = [
        {
            "id": f"{number}-{direction}",
            "number": number,
            "clue": clue,
            "direction": direction,
            "length": len(answer),
            "group": ["2-down", "4-across"] if number in (2, 4) else [f"{number}-{direction}"],
            "position": {"x": column, "y": row},
            "separatorLocations": {",": [3]} if number == 2 else {},
            "solution": answer,
        }
        for number, direction, row, column, answer, clue in LISTED
    ]
    return {"dimensions": {"cols": 6, "rows": 5}, "entries": entries}


def as_json(data):
    return json.dumps(data).encode()


def as_jpz():
    cells = "".join(
        f'<cell x="{x + 1}" y="{y + 1}" '
        + ('type="block"/>' if cell == "#" else f'solution="{cell}" number="{NUMBERS.get((y, x), "")}"/>')
        for y, row in enumerate(SOLUTION)
        for x, cell in enumerate(row)
    )
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<crossword-compiler xmlns="http://crossword.info/xml/crossword-compiler"><rectangular-puzzle><crossword>
<grid width="6" height="5">{cells}</grid>
<word id="1" x="1-6" y="1"/><word id="2" x="1" y="1-5"/><word id="4" x="6" y="1-4"/>
<word id="3" x="3" y="1-3"><cells x="1-4" y="5"/></word>
<clues><title><b>Across</b></title>
<clue word="1" number="1" format="6"><i>Vehicle</i> and&nbsp;dog make floor covering</clue>
<clue word="3" number="4" is-link="true">See 2</clue></clues>
<clues><title>Down</title><clue word="2" number="1">Price includes a shore (5)</clue>
<clue word="3" number="2,4" format="3,4">Bloody record bureaucracy</clue>
<clue word="4" number="3" format="4">Cooked meat for side</clue></clues>
</crossword></rectangular-puzzle></crossword-compiler>""".encode()


def as_xd():
    clues = [f"{direction[0].upper()}{number}. {clue} ~ {answer}" for number, direction, *_, answer, clue in LISTED]
    return "\n".join(["Date: 2031-01-01\n\n", *SOLUTION, "\n", *clues]).replace("Price", "{/Price/}").encode()
