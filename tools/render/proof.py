"""A derivation as a Python proof."""

import json
from collections.abc import Iterator

from cluewright.engine.derivation import (
    Abbreviation,
    Anagram,
    Charade,
    Deletion,
    Derivation,
    Hidden,
    Homophone,
    Literal,
    Operation,
    Piece,
    Reversal,
    Selection,
    Spoonerism,
    Substitution,
    Wordplay,
)
from cluewright.engine.devices.roles import Role
from cluewright.formats.clue import Clue
from cluewright.tools.dsl import action_of
from cluewright.tools.provenance import alignments, runs, word_ranges
from cluewright.tools.render.notation import mark_definitions, spaced_letters, to_notation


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


def string_code(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _claims(node: Wordplay) -> Iterator[str]:
    if isinstance(node, Piece):
        if not isinstance(node, Literal):
            function = "is_abbreviation" if isinstance(node, Abbreviation) else "is_synonym"
            yield f"{function}({string_code(node.phrase.text)}, {string_code(node.letters)})"
        return
    for part in flat_parts(node):
        yield from _claims(part)
    if node.indicator:
        yield f"action_type({string_code(node.indicator.phrase.text)}, Action.{action_of(node.indicator.role)})"
    yield _working(node)


def flat_parts(operation: Operation) -> list[Wordplay]:
    """An operation's parts, with a chain of charades, or a charade taken as fodder, opened out."""
    if not isinstance(operation, Charade | Anagram | Homophone | Selection | Spoonerism):
        return list(operation.parts)
    return [
        inner
        for part in operation.parts
        for inner in (flat_parts(part) if isinstance(part, Charade) and not part.indicator else [part])
    ]


def _working(operation: Operation) -> str:
    """The claim that shows how an operation makes its letters."""
    parts = [string_code(part.letters) for part in flat_parts(operation)]
    result, source = string_code(operation.letters), operation.parts[0]
    spoken = string_code(" ".join(spaced_letters(part) for part in flat_parts(operation)))
    match operation:
        case Charade():
            return f"{' + '.join(parts)} == {result}"
        case Anagram():
            return f"is_anagram({' + '.join(parts)}, {result})"
        case Homophone():
            return f"is_homophone({spoken}, {result})"
        case Spoonerism():
            return f"is_spoonerism({spoken}, {result})"
        case Hidden():
            return f"{result} in {parts[0]}"
        case Reversal():
            return f"{parts[0]}[::-1] == {result}"
        case Deletion() | Substitution():
            old, new, *_ = [*(part.letters for part in operation.parts[1:]), ""]
            if source.letters.replace(old, new) == operation.letters:
                return f"{parts[0]}.replace({string_code(old)}, {string_code(new)}) == {result}"
        case Selection(indicator=indicator) if indicator and indicator.role is Role.ALTERNATE:
            for start in (0, 1):
                if source.letters[start::2] == operation.letters:
                    return f"{string_code(source.letters)}[{start or ''}::2] == {result}"
    return f"{' + '.join(_slices(operation))} == {result}"


def _slices(operation: Operation) -> Iterator[str]:
    for index, run in runs(alignments(operation)[0]):
        part = operation.parts[index]
        for word in word_ranges(part) if isinstance(operation, Selection) else [range(len(part.letters))]:
            start, stop = max(run.start, word.start) - word.start, min(run.stop, word.stop) - word.start
            if start < stop:
                yield string_code(part.letters[word.start : word.stop]) + _subscript(start, stop, len(word))


def _subscript(start: int, stop: int, length: int) -> str:
    if stop - start == length:
        return ""
    if stop - start == 1:
        return f"[{-1 if stop == length else start}]"
    return f"[{start or ''}:{'' if stop == length else -1 if stop == length - 1 else stop}]"
