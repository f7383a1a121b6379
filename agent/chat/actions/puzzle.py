"""Working through a whole puzzle."""

from dataclasses import replace
from pathlib import Path

from cluewright.agent.chat.actions.clue import check_guess, status
from cluewright.agent.chat.actions.letters import forget_letters
from cluewright.agent.chat.desk import Desk
from cluewright.agent.desk.crossword import Crossword
from cluewright.agent.desk.opening import open_file, open_text
from cluewright.agent.desk.working import ClueProgress
from cluewright.formats.clue import UNKNOWN_LETTER
from cluewright.formats.errors import InputError
from cluewright.formats.puzzle import BLOCK
from cluewright.formats.typed import read_answer

MOST_NAMED = 12  # entries, in a count of what is left


def load_puzzle(desk: Desk, path: str = "") -> str:
    """Opens a puzzle file, or a text file that lists its clues."""
    if not desk.reads_files:
        raise InputError("drop the file on the Puzzle tab, and then name an entry here")
    if not path:
        raise InputError('name the file, as in "load today.ipuz"')
    return _opened(desk, open_file(desk.store, desk.solver, Path(path.strip("'\"")).expanduser()))


def open_list(desk: Desk, clues: str) -> str:
    return _opened(desk, open_text(desk.store, desk.solver, clues))


def _opened(desk: Desk, crossword: Crossword) -> str:
    desk.open_puzzle(crossword.name)
    first = crossword.puzzle.entries[0].label
    return f'{crossword.introduction()} Say "clues", "{first}" or "where should I start?".'


def grid(desk: Desk, puzzle: str = "") -> str:
    """Solves a whole puzzle: the open one, a file at this path, or this text of numbered clues, one a line."""
    if puzzle:
        (open_list if "\n" in puzzle.strip() else load_puzzle)(desk, puzzle)
    with desk.changing_puzzle() as crossword:
        outcome = crossword.solve()
    return f"{outcome}\n{list_entries(desk) if puzzle else show_grid(desk)}"


def show_grid(desk: Desk) -> str:
    if not desk.crossword.puzzle.has_grid:
        return list_entries(desk)
    return "\n".join(" ".join(row).replace(UNKNOWN_LETTER, "·").replace(BLOCK, "■") for row in desk.crossword.rows())


def list_entries(desk: Desk) -> str:
    """The open puzzle's clues, with the letters written in so far; or, with no puzzle, the clues of this chat."""
    if desk.puzzle is None and desk.clues:
        desk.save()
        return "\n".join(
            f"{each.clue}  {each.answer if each.is_revealed else each.clue.letters}".strip()
            for each in map(ClueProgress.from_data, desk.clues.values())
        )
    rows = desk.crossword.rows()
    return "\n".join(f"{each.label}: {each.clue}  {each.read(rows)}" for each in desk.crossword.puzzle.entries)


def write_entry(desk: Desk, answer: str = "") -> str:
    """Pencils the user's answer into an entry of the open puzzle."""
    if desk.entry is None and answer and desk.working:
        return check_guess(desk, answer)
    crossword, working = desk.crossword, desk.working
    if desk.entry is None or working is None:
        raise InputError('name the entry, as in "12 across is WORD"')
    entry = crossword.entry(desk.entry)
    if not (answer := answer or (working.answer if working.is_revealed else working.guess) or ""):
        raise InputError(f'say what goes in, as in "{entry.label} is WORD"')
    letters, before = read_answer(entry.clue, answer), entry.read(desk.crossword.rows())
    with desk.changing_puzzle() as crossword:
        crossword.pencil(dict(zip(entry.cells, letters, strict=True)))
    over = "" if replace(entry.clue, letters=before).fits(letters) else f", over {entry.clue.spaced(before)}"
    return f'Pencilled {entry.clue.spaced(letters)} into {entry.label}{over}. Say "check" to check it.'


def rub_out(desk: Desk) -> str:
    if desk.entry is None:
        return forget_letters(desk)
    with desk.changing_puzzle() as crossword:
        crossword.rub_out(desk.entry)
    entry = desk.crossword.entry(desk.entry)
    return f"Rubbed out {entry.label}, which leaves {entry.clue.spaced(entry.read(desk.crossword.rows()))}"


def suggest(desk: Desk) -> str:
    """Takes in hand the entry of the open puzzle that is best tried next."""
    desk.save()
    seen = [visit for visit in desk.trail if isinstance(visit, int)]
    index = desk.crossword.suggest(seen)
    if index is None and (index := desk.crossword.suggest()) is None:
        return 'Every entry is filled. Say "am I right so far?" to check them.'
    desk.take(index)
    return f"Try {status(desk)}"


def count_left(desk: Desk) -> str:
    """How many entries of the open puzzle are unfinished."""
    rows, entries = desk.crossword.rows(), desk.crossword.puzzle.entries
    left = [entry.label for entry in entries if UNKNOWN_LETTER in entry.read(rows)]
    return f"{len(left)} of {len(entries)} left{': ' + ', '.join(left) if 0 < len(left) <= MOST_NAMED else ''}."


def check_entry(desk: Desk) -> str:
    """The entry in hand, or else the whole grid; with a loose clue, the last guess."""
    if desk.entry is None:
        return check_guess(desk) if desk.working or not desk.puzzle else check_grid(desk)
    with desk.changing_puzzle() as crossword:
        return crossword.check(desk.entry)[0]


def check_grid(desk: Desk) -> str:
    """Whether what the user has written in the open puzzle is right so far."""
    if desk.puzzle is None and desk.working:
        return check_guess(desk)
    with desk.changing_puzzle() as crossword:
        return crossword.check_all()[0]
