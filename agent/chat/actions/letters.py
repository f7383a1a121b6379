"""What the user knows of the answer, and single letters given to them."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from cluewright.agent.chat.actions.clue import check_guess, offer_answer
from cluewright.agent.chat.actions.words import match_pattern
from cluewright.agent.chat.desk import Desk
from cluewright.agent.chat.understanding.places import squares_at
from cluewright.agent.desk.working import NO_ANSWER, ClueProgress
from cluewright.agent.hints import ladder
from cluewright.agent.hints.ladder import SURE, Level
from cluewright.formats.clue import UNKNOWN_LETTER, Clue, letters_of
from cluewright.formats.enumeration import read_letters
from cluewright.formats.errors import InputError
from cluewright.formats.typed import read_answer


def note_letters(desk: Desk, pattern: str = "") -> str:
    """Remembers all the known letters of the clue in hand, as a pattern such as C?R???."""
    clue = desk.in_hand().clue
    cells = read_letters(_less_last_stop(pattern, clue), clue.length or 0)
    return check_guess(desk, cells) if cells and UNKNOWN_LETTER not in cells else _know(desk, cells)


def blanks(desk: Desk, pattern: str) -> str:
    """A bare pattern is the clue's letters if it is as long as the answer, and otherwise a search."""
    clue = desk.working and desk.working.clue
    fits = clue and len(read_letters(_less_last_stop(pattern, clue))) == clue.length
    return note_letters(desk, pattern) if fits else match_pattern(desk, pattern)


def place_letters(desk: Desk, facts: Sequence[tuple[str, str]]) -> str:
    """Each fact is a place and its letters, such as "third" and "R"."""
    clue, cells = desk.in_hand().clue, _known(desk)
    for place, written in facts:
        letters = letters_of(written)
        squares = squares_at(place, clue, len(letters))
        if len(squares) != len(letters):
            raise InputError(f"{letters} has {len(letters)} letters, and that word has {len(squares)}")
        if len(letters) == clue.length:
            return check_guess(desk, letters)
        cells[squares.start : squares.stop] = letters
    return _know(desk, "".join(cells))


def forget_letters(desk: Desk, places: Sequence[str] = (), letters: str = "") -> str:
    """Those at the places, or these letters wherever they are, or else all."""
    clue, cells = desk.in_hand().clue, _known(desk)
    gone = {at for place in places for at in squares_at(place, clue)}
    gone |= {at for at, cell in enumerate(cells) if not places and (cell in letters_of(letters) or not letters)}
    if desk.entry is not None:
        desk.crossword.pencil({desk.crossword.entry(desk.entry).cells[at]: "" for at in gone})
    return _know(desk, "".join(UNKNOWN_LETTER if at in gone else cell for at, cell in enumerate(cells)))


def vague_letters(desk: Desk) -> str:
    desk.in_hand()
    return 'I can use only a letter in its square, as in "last letter is E", so I have left the rest aside.'


def rule_out(desk: Desk, answer: str = "") -> str:
    """Remembers that the user has rejected an answer for the clue in hand."""
    working = desk.in_hand()
    if not (answer := answer or (working.answer if working.is_revealed else working.guess) or ""):
        raise InputError('say what it is not, as in "it\'s not WORD"')
    letters = read_answer(working.unlettered, answer)
    return _after(desk, f"I've ruled out {working.clue.spaced(letters)}.", lambda: working.reject(letters))


def give_letters(desk: Desk, place: str = "") -> str:
    """Out of turn, so that the other hints stay unseen. With no place, the first square that is still empty."""
    desk.hinting = True
    working, cells = desk.in_hand(), _known(desk)
    solution = working.solved(desk.solver)
    if not working.answer or ladder.is_lost(solution):
        return ladder.hint(solution, Level.FIRST_LETTER)  # which says why there is nothing to tell
    place = place or str("".join(cells).find(UNKNOWN_LETTER) + 1 or 1)
    squares = squares_at(place, replace(working.clue, letters=working.answer))
    if len(squares) == len(working.answer) and not working.is_revealed:
        return offer_answer(desk, "That would be all of it.")
    if squares == range(1):
        return ladder.hint(solution, Level.FIRST_LETTER)
    shown = "".join(letter if at in squares else UNKNOWN_LETTER for at, letter in enumerate(working.answer))
    said = f"Letter {squares.stop} is" if len(squares) == 1 else f"Letters {squares.start + 1} to {squares.stop} are"
    doubts = ladder.doubts(solution) * (solution.confidence < SURE)
    return f"{said} {letters_of(shown)}: {working.clue.spaced(shown)} {doubts}".strip()


def check_letters(desk: Desk, place: str, written: str) -> str:
    """Whether the answer has these letters at a place, or anywhere. Nothing is noted, as the user is only asking."""
    working, letters = desk.in_hand(), letters_of(written)
    if len(letters) == working.clue.length:
        return check_guess(desk, letters)
    desk.hinting |= not working.is_revealed
    solution = working.solved(desk.solver)
    if not working.answer or ladder.is_lost(solution):
        return ladder.hint(solution, Level.FIRST_LETTER)  # which says why there is nothing to tell
    if place:
        squares = squares_at(place, replace(working.clue, letters=working.answer), len(letters))
        holds = working.answer[squares.start : squares.stop] == letters
        where = (
            f"in square {squares.stop}" if len(squares) == 1 else f"in squares {squares.start + 1} to {squares.stop}"
        )
    else:
        holds, where = letters in working.answer, "in it"
    if working.setters_answer:
        return f"Yes, it has {letters} {where}." if holds else f"No, it doesn't have {letters} {where}."
    opinion = f"I think so: I have {letters} {where}." if holds else f"Probably not: I don't have {letters} {where}."
    return f"{opinion} {ladder.doubts(solution) * (solution.confidence < SURE)}".strip()


def _known(desk: Desk) -> list[str]:
    if desk.entry is not None:
        return list(desk.crossword.entry(desk.entry).read(desk.crossword.rows()))
    clue = desk.in_hand().clue
    return list(clue.letters or UNKNOWN_LETTER * (clue.length or 0))


def _know(desk: Desk, pattern: str) -> str:
    working = desk.in_hand()
    pattern = pattern if letters_of(pattern) or not working.clue.enumeration else ""
    if desk.entry is not None:
        cells = zip(desk.crossword.entry(desk.entry).cells, pattern, _known(desk), strict=False)
        desk.crossword.pencil({cell: new for cell, new, old in cells if new not in (UNKNOWN_LETTER, old)})
    noted = f"Noted: {working.clue.spaced(pattern)}" if pattern else "I've forgotten the known letters."
    return _after(desk, noted, lambda: working.know(pattern))


def _after(desk: Desk, noted: str, change: Callable[[], None]) -> str:
    """Makes a change to what is known, and says what follows from it without revealing any more."""
    working = desk.in_hand()
    before = working.answer
    change()
    if working.is_revealed and desk.hinting and before and not _stands(working, before):
        working.level = working.hints_taken  # the user has seen one answer, and has not asked for another
        return f"{noted}\n{offer_answer(desk, 'That changes my mind.')}"
    if working.is_revealed:
        return f"{noted}\n{working.reveal(desk.solver)}"
    if working.level and working.solved(desk.solver).answer is None:
        return f"{noted}\n{NO_ANSWER}"
    if working.level and working.answer != before:
        return f"{noted}\nThat changes my mind. {working.hint(desk.solver, working.level)}"
    return noted


def _stands(working: ClueProgress, answer: str) -> bool:
    return working.clue.fits(answer) and answer not in working.rejected


def _less_last_stop(pattern: str, clue: Clue) -> str:
    """Without the question mark or full stop that ends the sentence, where the pattern is too long with it."""
    is_long = clue.length and len(read_letters(pattern)) == clue.length + 1
    return pattern[:-1] if is_long and pattern[-1] in "?." else pattern
