"""Turns rows of a data set into the prompts and replies that an adapter learns."""

import ast
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from cluewright.formats.clue import Clue, letters_of
from cluewright.formats.rows import Row
from cluewright.prompts import build, replies
from cluewright.tools.render.notation import mark_definitions, to_notation
from cluewright.tools.render.proof import to_header
from cluewright.tools.verifier import verify

Role = Literal["candidates", "wordplay", "formaliser"]

LONGEST_REPLY = 1500  # characters; one blogger's essay would pad out its whole batch


@dataclass(frozen=True)
class Lesson:
    prompt: str
    reply: str


@dataclass(frozen=True)
class Problem:
    """A proof for the formaliser to write."""

    clue: Clue
    answer: str
    header: str


def problem_of(row: Row) -> Problem | None:
    """From a row's own definition and wordplay, or else from those of its proof."""
    if not row.answer or not row.clue.fits(row.answer):
        return None
    if parse := _parse_of(row):
        return Problem(row.clue, row.answer, to_header(row.clue, letters_of(row.answer), *parse))
    lesson = example_of("formaliser", row)
    return Problem(row.clue, row.answer, lesson.prompt) if lesson else None


def example_of(role: Role, row: Row) -> Lesson | None:
    """None if the row lacks what the role learns from."""
    if not row.answer or not row.clue.fits(row.answer):
        return None
    example = _READERS[role](row, row.clue.spaced(letters_of(row.answer)))
    return example if example and len(example.reply) <= LONGEST_REPLY else None


def _candidates(row: Row, answer: str) -> Lesson:
    return Lesson(build.candidates_prompt(row.clue, tuned=True).last_turn, replies.answer_reply(answer))


def _wordplay(row: Row, answer: str) -> Lesson | None:
    parse, prompt = _parse_of(row), build.wordplay_prompt(row.clue, answer, tuned=True)
    return Lesson(prompt.last_turn, replies.wordplay_reply(*parse)) if parse else None


def _parse_of(row: Row) -> tuple[str, str] | None:
    definition, wordplay = replies.mark(row.clue, row.fields.get("definition") or []), row.fields.get("wordplay")
    is_usable = isinstance(wordplay, str) and wordplay.strip() and len(wordplay) <= LONGEST_REPLY
    return (definition, str(wordplay)) if definition and is_usable else None


def _formaliser(row: Row, answer: str) -> Lesson | None:
    """The proof is verified again, since the file may have come from anywhere."""
    proof = row.fields.get("proof") if row.fields.get("outcome", "right") == "right" else None  # as `eval` marks rows
    verdict = verify(proof, row.clue, answer) if isinstance(proof, str) else None
    if not verdict or not verdict.proved or not verdict.derivation:
        return None
    function = next(each for each in ast.parse(verdict.proof).body if isinstance(each, ast.FunctionDef))
    docstring = ast.get_docstring(function)
    definition, wordplay = replies.read_wordplay(docstring or "", row.clue) or (
        mark_definitions(verdict.derivation, row.clue),
        to_notation(verdict.derivation),
    )
    header = to_header(row.clue, letters_of(answer), definition, wordplay)
    steps = [f"    {ast.get_source_segment(verdict.proof, step)}\n" for step in function.body[docstring is not None :]]
    return Lesson(build.formaliser_prompt(header, (), tuned=True).last_turn, "".join(steps))


_READERS: dict[Role, Callable[[Row, str], Lesson | None]] = {
    "candidates": _candidates,
    "wordplay": _wordplay,
    "formaliser": _formaliser,
}
