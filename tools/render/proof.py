"""A derivation as a Python proof."""

from collections.abc import Iterator

from cluewright.engine.derivation import Abbreviation, Derivation, Indicator, Literal, Piece, Wordplay
from cluewright.engine.devices.writing import string_code
from cluewright.formats.clue import Clue
from cluewright.tools.dsl import action_of
from cluewright.tools.render.notation import mark_definitions, to_notation


def to_proof(derivation: Derivation, clue: Clue) -> str:
    """Source that asserts each step of a derivation. Only the verifier can say whether it is a proof."""
    header = to_header(clue, derivation.letters, mark_definitions(derivation, clue), to_notation(derivation))
    return header + "".join(f"    assert {claim}\n" for claim in claims_of(derivation, clue))


def to_header(clue: Clue, letters: str, definition: str, wordplay: str) -> str:
    """The `def` line and the docstring."""
    values = {"answer": clue.spaced(letters), "clue": clue.text, "pattern": clue.enumeration or str(len(letters))}
    if clue.direction:
        values["direction"] = clue.direction
    signature = ", ".join(f"{name}={string_code(value)}" for name, value in values.items())
    notes = [f"definition: {definition}", f"wordplay: {wordplay}"]
    escaped = (note.replace("\\", "\\\\").replace('"""', r"\"\"\"") for note in notes)
    return "\n    ".join([f"def proof({signature}):", '"""', *escaped, '"""']) + "\n"


def claims_of(derivation: Derivation, clue: Clue) -> list[str]:
    """The conditions to assert: the wordplay from its pieces upwards, then the definitions."""
    letters = derivation.letters
    defined = f"{string_code(clue.spaced(letters))}, pattern={string_code(clue.enumeration or str(len(letters)))}"
    wordplay = _claims(derivation.wordplay) if derivation.wordplay else []
    return [*wordplay, *(f"is_synonym({string_code(phrase.text)}, {defined})" for phrase in derivation.definitions)]


def action_claim(indicator: Indicator) -> str:
    return f"action_type({string_code(indicator.phrase.text)}, Action.{action_of(indicator.role)})"


def _claims(node: Wordplay) -> Iterator[str]:
    if isinstance(node, Piece):
        if not isinstance(node, Literal):
            function = "is_abbreviation" if isinstance(node, Abbreviation) else "is_synonym"
            yield f"{function}({string_code(node.phrase.text)}, {string_code(node.letters)})"
        return
    for part in node.inputs():
        yield from _claims(part)
    if node.indicator:
        yield action_claim(node.indicator)
    yield node.working()
