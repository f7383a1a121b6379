"""Compares our parse of a clue with a blogger's."""

from cluewright.engine.derivation import Derivation
from cluewright.engine.parses.agreement import Marks
from cluewright.engine.words import Words
from cluewright.formats.clue import letters_of
from cluewright.formats.rows import Row


def marks_of(row: Row) -> Marks | None:
    """Of a row that has a blogger's `wordplay`, and perhaps a `definition`."""
    wordplay, definitions = row.fields.get("wordplay"), row.fields.get("definition") or []
    if not (isinstance(wordplay, str) and wordplay and row.answer):
        return None
    definitions = definitions if isinstance(definitions, list) else [definitions]
    return Marks(Words(row.clue.text), letters_of(row.answer), wordplay, list(map(str, definitions)))


def is_bloggers(reading: Derivation | None, row: Row) -> bool | None:
    """None where the row gives no parse."""
    marks = marks_of(row)
    return None if marks is None else reading is not None and not marks.differences(reading)
