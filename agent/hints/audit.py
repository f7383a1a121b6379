"""Checks the hints for a clue whose answer, and perhaps whose parse, is known."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from cluewright.agent.hints.ladder import Level, hint, is_lost, steps_of
from cluewright.agent.hints.steps import Steps
from cluewright.engine.derivation import Kind, Wordplay, walk
from cluewright.engine.parses.agreement import RIGHT, WRONG, Marks, core, overlap
from cluewright.engine.parses.outlines import slots_of
from cluewright.evals.parses import marks_of
from cluewright.formats.clue import letters_of
from cluewright.formats.rows import Row
from cluewright.graphs.run import solve


@dataclass
class Audit:
    counts: Counter[str] = field(default_factory=Counter)
    findings: list[str] = field(default_factory=list)


def audit(row: Row) -> Audit:
    """A spoiler has an answer's letters in a row anywhere, even across words, when the clue itself does not."""
    solution = solve(row.clue)
    hints = {level: hint(solution, level) for level in range(1, Level.ANSWER)}
    answers = {letters_of(answer) for answer in (row.answer, solution.answer) if answer}
    secrets = [answer for answer in answers if answer not in letters_of(row.clue.text)]
    spoilers = [f"{secret} in: {text}" for text in hints.values() for secret in secrets if secret in letters_of(text)]
    counts, false = Counter(clues=1, hints=len(hints), spoilers=len(spoilers)), []
    if marks := marks_of(row):
        steps = None if is_lost(solution) else steps_of(solution)
        truths = dict(_truths(steps, marks, len(answers) == 1)) if steps else {}
        false = [f"against the blogger: {hints[level]}" for level, is_true in truths.items() if not is_true]
        counts.update(explained=1, hinted=bool(truths), claims=len(truths), contradictions=len(false))
    return Audit(counts, [f"line {row.line}: {finding}" for finding in (*spoilers, *false)])


def _truths(steps: Steps, marks: Marks, is_right: bool) -> Iterator[tuple[Level, bool]]:
    """For each of the first four hints that says something, whether the blogger bears it out.

    An operation is borne out by its pieces; one that is built on a wrong answer never is.
    """
    errors = {phrase: marks.error(slot, phrase.start, phrase.end) for phrase, slot in slots_of(steps.reading)}

    is_fodder_wrong = marks.fodder_error(steps.reading) == WRONG
    shuffled = [each for node in steps.reading.operations() if node.fodder == "ANAGRAM_FODDER" for each in walk(node)]

    def holds(node: Wordplay) -> bool:
        is_sound = all(errors[phrase] < WRONG for phrase in node.phrases())
        return is_right and marks.has_wordplay and is_sound and not (is_fodder_wrong and node in shuffled)

    for phrase in steps.definitions[:1]:
        ours = core(phrase.start, phrase.end, steps.words)
        theirs = [place for places in marks.definitions for place in places]
        holding = (
            ours == place
            or not steps.is_definition_exact
            and overlap(ours, place)
            and set(ours) <= {*place, place.start - 1, place.stop}
            for place in theirs
        )
        yield Level.DEFINITION, any(holding) or not theirs
    is_named = steps.kind not in (None, Kind.WORDPLAY)
    is_shape_right = marks.shape_error(steps.reading) == RIGHT and bool(steps.reading.wordplay) == marks.has_wordplay
    if steps.operations or is_named:
        yield Level.DEVICE, all(map(holds, steps.operations)) and (is_shape_right or not is_named)
    if steps.indicators:
        yield Level.INDICATORS, all(holds(node) for node in steps.operations if node.indicator)
    elif any(steps.signals()):
        yield Level.INDICATORS, is_shape_right and all(map(holds, steps.operations))
    if any(steps.building_blocks()):
        yield Level.BUILDING_BLOCKS, is_right and all(holds(piece) for piece, _ in steps.blocks)
