"""A list of clues reads the same however it was copied."""

import re
import textwrap

import pytest

from cluewright.formats.errors import InputError
from cluewright.formats.numbering import with_lists_joined
from cluewright.formats.puzzles.clue_list import is_clue_list, read_clue_list
from cluewright.formats.puzzles.files import load_source

CLEAN = """\
Across
1 Vehicle and dog make floor covering (6)
4 See 2
5 Down in the dumps, like 10 green bottles in a row (3)
12 A well-known café from (1984) onwards (4-2)
Down
1 Price includes 12 across by the shore (5)
2,4 Bloody record bureaucracy (3,4)
3 5 and 12 cooked meat for side (7, two words)
"""
EXPECTED = read_clue_list(CLEAN).clues


def numbered(form):
    across, down = CLEAN.removeprefix("Across\n").split("Down\n")
    parts = ((across, "across"), (down, "down"))
    return "".join(
        re.sub(r"(?m)^(\d+)(,4)? ", lambda m, way=way: form(m[1], way, m[2] or ""), text) for text, way in parts
    )


def side_by_side():
    left, right = CLEAN.replace("Down\n", "|Down\n").split("|")
    return "\n".join(f"{a:70}{b}" for a, b in zip(left.splitlines(), [*right.splitlines(), ""], strict=True))


FORMS = {
    "capitals and colons": CLEAN.replace("Across", "ACROSS:").replace("Down\n", "DOWN:\n"),
    "markdown": re.sub(r"(?m)^([\d,]+) ", r"- **\1** ", CLEAN).replace("Across", "## Across"),
    "stops": re.sub(r"(?m)^([\d,]+) ", r"\1. ", CLEAN),
    "brackets": re.sub(r"(?m)^([\d,]+) ", r"\1) ", CLEAN),
    "tabs": re.sub(r"(?m)^([\d,]+) ", r"\1\t", CLEAN),
    "no space": re.sub(r"(?m)^([\d,]+) (?=[A-Z][a-z])", r"\1", CLEAN),
    "numbers on their own lines": re.sub(r"(?m)^([\d,]+) ", r"\1\n", CLEAN),
    "lengths on their own lines": re.sub(r"(?m) (\([^()]*\))$", r"\n\1", CLEAN),
    "blank lines": CLEAN.replace("\n", "\r\n\r\n"),
    "no headings": re.sub("(?m)^(Across|Down)\n", "", CLEAN),
    "letters": numbered(lambda number, way, later: f"{number}{way[0]}{later} "),
    "words": numbered(lambda number, way, later: f"{number} {way.title()}{later}: "),
    "letters first": numbered(lambda number, way, later: f"{way[0].upper()}{number}{later}. "),
    "slash": CLEAN.replace("2,4 ", "2/4 "),
    "one paragraph": CLEAN.replace("\n", " "),
    "side by side": side_by_side(),
    "answers after": CLEAN.replace("(6)", "(6) CARPET"),
    "masthead and footer": f"4 January 2027\nPrize No 12\nSet by Owl\n{CLEAN}\n100 prizes to win\nSolution tomorrow",
    "masthead, no headings": "1 January 2027\nPrize No 12\n" + re.sub("(?m)^(Across|Down)\n", "", CLEAN),
    "a page break": CLEAN.replace("12 A well", "2\n4 January 2027\n12 A well"),
    "html": "".join(f"<p>{line}</p>" for line in CLEAN.splitlines()),
    **{
        f"wrapped at {width}": "\n".join(textwrap.fill(line, width) for line in CLEAN.splitlines())
        for width in range(12, 45, 2)
    },
}


def test_the_parts_of_a_list():
    assert [(each.label, each.printed, each.later) for each in EXPECTED] == [
        ("1 across", "Vehicle and dog make floor covering (6)", ()),
        ("4 across", "See 2", ()),
        ("5 across", "Down in the dumps, like 10 green bottles in a row (3)", ()),
        ("12 across", "A well-known café from (1984) onwards (4-2)", ()),
        ("1 down", "Price includes 12 across by the shore (5)", ()),
        ("2 down", "Bloody record bureaucracy (3,4)", (("4", None),)),
        ("3 down", "5 and 12 cooked meat for side (7 cells)", ()),
    ]


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_each_form_gives_the_same_clues(text):
    assert load_source(text.encode()).clues == EXPECTED


@pytest.mark.parametrize(
    "masthead",
    [
        "Cryptic No 1,234\nSet by Owl\nMon 4 Jan 2027",
        "Home\nSign in\nCryptic No 1,234 by Owl",
        "4 January 2027\nCryptic No 1,234\nSetter: Owl",
    ],
)
def test_title_setter_and_instructions(masthead):
    listed = read_clue_list(f"{masthead}\nSpecial instructions: Two are\nundefined.\n{CLEAN}")
    assert (listed.title, listed.author, listed.instructions) == ("Cryptic No 1,234", "Owl", "Two are undefined.")


@pytest.mark.parametrize("text", ["", "12 Cooked meat for side (4)", "One (3)\nTwo (3)\nThree (5)", "1. a\n2. b\n3. c"])
def test_other_text_is_no_list(text):
    assert not is_clue_list(text)


def test_a_length_that_wraps_is_no_number():
    listed = read_clue_list(CLEAN.replace("Vehicle and dog make floor covering (6)", "See special instructions\n(6)"))
    assert (listed.clues[0].printed, listed.clues[1:]) == ("See special instructions (6)", EXPECTED[1:])


def test_a_piped_list_is_one_message():
    wrapped = FORMS["wrapped at 30"] + "\n"
    lines = f"hello\n{wrapped}where should I start?\n1 across\n".splitlines(keepends=True)
    assert list(with_lists_joined(lines)) == ["hello\n", wrapped, "where should I start?\n", "1 across\n"]


def test_limits():
    with pytest.raises(InputError, match="more than the 250 clues"):
        read_clue_list("1 Clue (4)\n" * 300)
    with pytest.raises(InputError, match="clue 1 across: .*limit"):
        read_clue_list(CLEAN.replace("Vehicle", "word " * 70))
