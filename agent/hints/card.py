"""A clue as the page draws it. A card holds nothing that its level has not earned."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, TypedDict

from cluewright.agent.hints.ladder import Level, doubts, hint, is_lost, steps_of
from cluewright.engine import derivation as tree
from cluewright.engine.words import Phrase, Words
from cluewright.formats.clue import UNKNOWN_LETTER, Clue
from cluewright.graphs.solution import Solution
from cluewright.models.roles import Candidate
from cluewright.tools.provenance import provenance
from cluewright.tools.render.data import from_data


class Span(TypedDict):
    """A stretch of the clue's text. Together, a card's spans are the whole text."""

    text: str
    definition: bool
    role: Literal["indicator", "fodder"] | None
    piece: int | None  # ties fodder to the squares that it fills


class Square(TypedDict):
    letter: str  # empty while unknown
    piece: int | None
    after: str  # the space, hyphen or apostrophe that follows


class Answer(TypedDict):
    answer: str
    confidence: float
    proved: bool
    verdict: str
    assumptions: list[str]
    explanation: str
    proof: str | None
    runners_up: list[Candidate]


class Card(TypedDict):
    spans: list[Span]
    enumeration: str
    level: int
    squares: list[Square]
    hints: list[str]  # those asked for so far, from level 1
    doubts: str
    answer: Answer | None


@dataclass
class _Shown:
    definitions: tuple[Phrase, ...] = ()
    indicators: list[Phrase] = field(default_factory=list)
    pieces: list[Phrase] = field(default_factory=list)


def card(clue: Clue, solution: Solution | None, level: int, hints_taken: int = 0) -> Card:
    derivation = from_data(solution.derivation) if solution and solution.derivation else None
    shown = _shown(solution, level) if solution else _Shown()
    return Card(
        spans=_spans(Words(clue.text), shown),
        enumeration=clue.enumeration,
        level=level,
        squares=_squares(
            clue, None if solution and is_lost(solution) and level < Level.ANSWER else derivation, level, shown.pieces
        ),
        hints=[hint(solution, rung + 1, with_doubts=False) for rung in range(hints_taken)] if solution else [],
        doubts=doubts(solution) if solution and hints_taken else "",
        answer=_answer(solution) if solution and level == Level.ANSWER else None,
    )


def _shown(solution: Solution, level: int) -> _Shown:
    """What the hints have spoken of; with the answer, all that a proof bears out."""
    shown, steps = _Shown(), steps_of(solution)
    if steps is None:
        return shown
    if level == Level.ANSWER and solution.proved:
        reading = steps.reading
        pieces = sorted({piece.phrase for piece in reading.pieces()}, key=lambda at: at.start)
        return _Shown(reading.definitions, [each.phrase for each in reading.indicators()], pieces)
    if level >= Level.DEFINITION:
        shown.definitions = tuple(steps.definitions[: None if level >= Level.INDICATORS else 1])
    if level >= Level.INDICATORS:
        shown.indicators = [each.phrase for each in steps.indicators]
    if level >= Level.BUILDING_BLOCKS:
        shown.pieces = [piece.phrase for piece, _ in steps.blocks]
    return shown


def _spans(words: Words, shown: _Shown) -> list[Span]:
    def owners(phrases: Sequence[Phrase]) -> dict[int, int]:
        return {
            place: index
            for index, phrase in enumerate(phrases)
            if phrase.start < phrase.end
            for place in range(words.places[phrase.start][0], words.places[phrase.end - 1][1])
        }

    layers = owners(shown.definitions), owners(shown.indicators), owners(shown.pieces)
    runs = groupby(range(len(words.text)), key=lambda place: [layer.get(place) for layer in layers])
    return [
        Span(
            text="".join(words.text[place] for place in places),
            definition=definition is not None,
            role="indicator" if indicator is not None else None if piece is None else "fodder",
            piece=piece,
        )
        for (definition, indicator, piece), places in runs
    ]


def _squares(clue: Clue, derivation: tree.Derivation | None, level: int, pieces: list[Phrase]) -> list[Square]:
    letters = clue.letters or UNKNOWN_LETTER * (clue.length or 0)
    sources: dict[int, int] = {}
    if derivation and level == Level.ANSWER:
        letters = derivation.letters
        sources = {
            place: pieces.index(piece.phrase)
            for place, piece in enumerate(provenance(derivation))
            if piece and piece.phrase in pieces
        }
    elif derivation and level == Level.FIRST_LETTER and len(letters) > 1:
        letters = derivation.letters[0] + letters[1:]
    squares: list[Square] = []
    for sign in clue.spaced(letters):
        if sign in " -'":
            squares[-1]["after"] = sign
        else:
            squares.append(Square(letter=sign.strip(UNKNOWN_LETTER), piece=sources.get(len(squares)), after=""))
    return squares


def _answer(solution: Solution) -> Answer | None:
    if solution.answer is None:
        return None
    return Answer(
        answer=solution.answer,
        confidence=solution.confidence,
        proved=solution.proved,
        verdict=solution.verdict,
        assumptions=[each["text"] for each in solution.assumptions],
        explanation=solution.explanation,
        proof=solution.proof,
        runners_up=solution.candidates[1:],
    )
