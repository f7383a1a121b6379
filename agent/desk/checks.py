"""Checks what is in the grid. Only the setter's solution can call a letter wrong; without it there are doubts."""

from collections.abc import Sequence
from typing import NamedTuple

from cluewright.agent.desk.sheet import Sheet
from cluewright.agent.desk.solver import Solver
from cluewright.formats.clue import UNKNOWN_LETTER, letters_of
from cluewright.formats.puzzle import Cell
from cluewright.formats.text import in_words

NOTHING_YET = "There is nothing to check yet."


class Checked(NamedTuple):
    message: str
    wrong: Sequence[Cell] = ()
    doubted: Sequence[Cell] = ()


def check_letters(sheet: Sheet, index: int, solver: Solver) -> Checked:
    """The message is empty for a full entry that is better judged as a guess at its clue."""
    entry, written = sheet.puzzle.entries[index], sheet.written(index)
    has_clue = bool(letters_of(entry.clue.text))
    if not letters_of(written):
        return Checked(NOTHING_YET)
    if sheet.puzzle.answer(entry):
        wrong = _wrong_cells(sheet, index)
        return Checked("" if has_clue and sheet.is_full(index) else _tally(len(wrong)), wrong)
    if not sheet.is_full(index):
        return Checked("I have no solution to go by, so I can judge only a whole answer.")
    mark, named = solver.marker.marks(sheet.puzzle.filled(sheet.rows), [index])[index], entry.clue.spaced(written)
    if mark.doubted:
        return Checked(f"I doubt {named}: something else suits the clue and its crossers better.", (), mark.doubted)
    return Checked("" if has_clue and mark.is_agreed else f"I can't confirm {named}, though I see no slip.")


def check_grid(sheet: Sheet, solver: Solver) -> Checked:
    entries = sheet.puzzle.entries
    if not letters_of("".join(sheet.rows)):
        return Checked(NOTHING_YET)
    given = [index for index, entry in enumerate(entries) if sheet.puzzle.answer(entry)]
    wrong = sorted({cell for index in given for cell in _wrong_cells(sheet, index)})
    tally = _tally(len(wrong))
    if ours := sum(cell in sheet.ink for cell in wrong):
        tally += (
            f" I wrote {'it' if len(wrong) == 1 else 'them' if ours == len(wrong) else f'{ours} of them'}, not you."
        )
    if len(given) < len(entries):
        opinion = _opinion(sheet, [index for index in range(len(entries)) if index not in given], solver)
        opening = f"By the solution: {tally} Where it has no answer," if given else "With no solution to go by,"
        return Checked(f"{opening} {opinion.message}", wrong, opinion.doubted)
    if wrong or not all(map(sheet.is_full, given)):
        return Checked(tally, wrong)
    return Checked("All correct." + " Well solved!" * (not all(map(sheet.is_ours, given))))


def _opinion(sheet: Sheet, indices: Sequence[int], solver: Solver) -> Checked:
    def named(chosen: Sequence[int]) -> str:
        return in_words([sheet.puzzle.entries[index].label.partition(",")[0] for index in chosen], most=12)

    ours = [index for index in indices if sheet.is_ours(index)]
    # Ours are marked too where they were fitted round a letter of the user's, which may be the slip.
    judged = [
        index
        for index in indices
        if sheet.is_full(index) and any(cell not in sheet.ink for cell in sheet.puzzle.entries[index].cells)
    ]
    marks = solver.marker.marks(sheet.puzzle.filled(sheet.rows), judged)
    doubted = [index for index in judged if any(cell not in sheet.ink for cell in marks[index].doubted)]
    yours = [index for index in judged if index not in ours and index not in doubted]
    unsure = [index for index in yours if not marks[index].is_agreed]
    guesses = list(filter(sheet.is_guess, ours))

    verdicts = [f"I doubt {named(doubted)}."] * bool(doubted)
    verdicts += [f"I agree with {len(yours) - len(unsure)} of your answers."] * (len(yours) > len(unsure))
    verdicts += [f"I can't confirm {named(unsure)}, though I see no slip."] * bool(unsure)
    verdicts = verdicts or ["I can judge only whole answers of yours, and there are none."]
    if ours:
        verdicts.append(f"I wrote {len(ours)} myself{f', and only guessed {named(guesses)}' * bool(guesses)}.")
    return Checked(" ".join(verdicts), doubted=sorted({cell for index in doubted for cell in marks[index].doubted}))


def _wrong_cells(sheet: Sheet, index: int) -> list[Cell]:
    entry = sheet.puzzle.entries[index]
    compared = zip(entry.cells, sheet.written(index), sheet.puzzle.answer(entry) or "", strict=True)
    return [cell for cell, written, right in compared if written not in (UNKNOWN_LETTER, right)]


def _tally(wrong: int) -> str:
    return {0: "Right so far.", 1: "1 letter is wrong."}.get(wrong, f"{wrong} letters are wrong.")
