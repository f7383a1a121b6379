import gzip
import io
import json
import zipfile
from itertools import count, islice

import pytest

from cluewright.formats.clue import Clue
from cluewright.formats.errors import InputError
from cluewright.formats.rows import BadRow, read_lines, read_rows

CLUES = [Clue("Bloody record, that’s bureaucracy", "3,4", "across"), Clue("50 and atmosphere make den", "4", "down")]
TABLE = (
    'clue,enumeration,direction\n"Bloody record, that’s bureaucracy","3,4",across\n50 and atmosphere make den,4,down\n'
)
LINES = "".join(
    json.dumps({"clue": clue.text, "enumeration": clue.enumeration, "direction": clue.direction}) + "\n"
    for clue in CLUES
)


@pytest.fixture
def read(tmp_path):
    def read(content, name="clues.txt", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_rows(tmp_path / name, **options))

    return read


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        TABLE,
        "\ufeff" + TABLE.replace("\n", "\r\n"),
        TABLE.replace("\n", "\r"),
        "Monday’s clues,,\n,,\n" + TABLE.replace("clue,enum", " Clue , ENUM") + ",,\n\n",
        "sep=;\nNo.;Clue text;Length;A/D\n1;Bloody record, that’s bureaucracy;3.4;A\n2;50 and atmosphere make den;-4;D",
        "clue\tletters\nAcross\t\nBloody record, that’s bureaucracy\t(3,4)\nDown\t\n50 and atmosphere make den\t4.0",
        "| Clue | Dir |\n|---|---|\n| Bloody record, that’s bureaucracy (3,4) | ac |\n"
        "| 50 and atmosphere make den (4) | dn |",
        "Clue\nAcross\nBloody record, that’s bureaucracy (3,4)\nDown\n50 and atmosphere make den (4)",
        LINES,
        "\ufeff\n" + LINES.replace("\n", "\r\n\r\n").replace('"clue"', '"Clue"'),
        gzip.compress(LINES.encode()),
        zipped({"clues.csv": TABLE, "__MACOSX/._clues.csv": "", "README.md": ""}),
        "1a Bloody record, that’s bureaucracy (3,4)\n\n# mine\n2d 50 and atmosphere make den (4)",
        "Puzzle 9 (2031)\nACROSS\n------\n1 Bloody record, that’s\nbureaucracy (3,4)\n5 See 1\n"
        "## Down:\n2\n50 and atmosphere make den\n(4)\n",
    ],
    ids=count(),
)
def test_every_way_of_saving_gives_the_same_clues(read, content):
    assert [row.clue for row in read(content)] == CLUES


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(TABLE.encode()))))
    assert [row.clue for row in read_rows("-")] == CLUES


def test_a_file_without_end_is_streamed():
    assert len(list(islice(read_lines(f"Den number {number} (4)" for number in count()), 3))) == 3


def test_cryptonite(read):
    def split(answer):
        row = {"clue": "a den (4)", "answer": answer, "enumeration": "(4)", "orientation": "down", "quick": True}
        return json.dumps(row | {"publisher": "Times"})

    archive = zipped({f"cryptonite-{name}.jsonl": split(name) for name in ("train", "val", "test")})
    (row,) = read(archive, "cryptonite.zip")
    assert (row.clue, row.answer) == (Clue("a den", "4", "down"), "TEST")
    assert row.fields == {"quick": True, "publisher": "Times"}
    assert read(archive, "cryptonite.zip", split="val")[0].answer == "VAL"


def test_the_wordplay_data_set(read):
    record = {"clue": "50 and atmosphere make {den}", "pattern": "4", "ad": "D", "answer": "LAIR", "wordplay": "L+AIR"}
    (row,) = read(json.dumps(record | {"is_quick": False}))
    assert (row.clue, row.answer) == (CLUES[1], "LAIR")
    assert row.fields == {"definition": ["den"], "wordplay": "L+AIR", "quick": False}


def test_a_total_length_is_marked(read):
    assert not read('{"clue": "Bureaucracy", "enumeration": 7, "word_breaks_known": false}')[0].clue.breaks_known


def test_an_answer_after_a_listed_clue_is_kept_from_the_solver(read):
    (row,) = read("Bureaucracy (3,4) - RED TAPE")
    assert (row.clue, row.answer) == (Clue("Bureaucracy", "3,4"), "RED TAPE")


@pytest.mark.parametrize(
    ("header", "bad", "good", "cause"),
    [
        ("", '{"clue": "Den', '{"clue": "Den (4)"}', "not valid JSON"),
        ("", '{"clue": 5}', '{"clue": "Den (4)"}', "no clue text"),
        ("", '{"clue": "' + "x" * 2_000_000 + '"}', '{"clue": "Den (4)"}', "not valid JSON"),
        ("clue,enumeration", "Bureaucracy,3,4", "Den,4", "3 cells under 2 columns"),
        ("clue,enumeration", "Bureaucracy,04-Mar", "Den,4", "not an enumeration"),
        ("clue,enumeration", '"Unclosed, quote,4', "Den,4", "3 cells"),
        ("clue,direction", "Den (4),sideways", "Den (4),", "neither across nor down"),
        ("", "Caf\udce9 (4)", "Den (4)", "UTF-8"),
        ("", "Bureaucracy,7,across", "Den (4)", "header"),
    ],
    ids=count(),
)
def test_a_bad_row_is_an_error_in_its_place(read, header, bad, good, cause):
    rows = read("\n".join([header, good, bad, good, good]).encode(errors="surrogateescape"))
    assert [row.line for row in rows] == [2, 3, 4, 5]
    assert rows[1].error.startswith("line 3: ") and cause in rows[1].error
    assert rows[0].clue == rows[2].clue == rows[3].clue == Clue("Den", "4")


def test_a_file_cut_short_ends_in_an_error(read):
    *rows, last = read(gzip.compress(LINES.encode() * 2000)[:-20])
    assert rows and isinstance(last, BadRow) and "damaged" in last.error


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("", "a.txt", "empty"),
        (TABLE.encode("utf-16"), "a.csv", "UTF-8"),
        ("Den,4\n", "a.csv", "header"),
        ("clue,Clue\n", "a.csv", "two of its columns"),
        (json.dumps([{"clue": "Den (4)"}], indent=1), "a.json", "one JSON document"),
        (zipped({"[Content_Types].xml": ""}), "a.xlsx", "save it as CSV"),
        (zipped({"a.csv": TABLE, "b.csv": TABLE}), "a.zip", "'a.csv', 'b.csv'"),
        ("{}", "a.ipuz", "cluewright grid"),
    ],
    ids=count(),
)
def test_a_bad_file_is_refused_with_its_cause(read, content, name, cause):
    with pytest.raises(InputError, match=cause):
        read(content, name)


def test_a_missing_file_is_refused_before_any_row_is_asked_for(tmp_path):
    with pytest.raises(InputError, match="No such file"):
        read_rows(tmp_path / "none.csv")
