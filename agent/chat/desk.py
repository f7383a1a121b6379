"""Everything that the chat can do. Rules and a language model reach the solver only through here."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from typing_extensions import TypedDict

from cluewright.agent.chat import lookups
from cluewright.agent.chat.intents import Intent, is_entry_label, with_letters
from cluewright.agent.commands.verify import read_proof
from cluewright.agent.desk.crossword import Crossword
from cluewright.agent.desk.shelf import PuzzleStore
from cluewright.agent.desk.solver import Solver
from cluewright.agent.desk.working import NO_ANSWER, ClueProgress
from cluewright.agent.hints import ladder
from cluewright.agent.hints.ladder import Level
from cluewright.agent.hints.spoilers import conceal, mentions
from cluewright.agent.output import percent
from cluewright.formats.clue import UNKNOWN_LETTER, Clue, letters_of
from cluewright.formats.errors import InputError
from cluewright.formats.typed import check_clue_text, read_answer, read_clue
from cluewright.tools import verifier

HELP = """\
Paste a clue with its length, or say:
  just a hint please: CLUE (6)    another hint    I give up
  is it WORD?    why not WORD?    what else?    explain
  third letter is R    I have ??R???    it's not WORD
  anagrams of listen    what fits B?S??P    synonyms of vehicle (3)
  load FILE    12 across    hint for 12 across    12 across is WORD
Commands: /solve /hint [1-6] /check /explain /proof /verify /letters /reject /else /anagrams /pattern \
/synonyms /abbreviations /load /grid /clues /entry /enter /fill /status /new /help"""
NOT_YET = 'That would give the answer away. Say "another hint", or "I give up".'


class Memory(TypedDict):
    """What a session remembers between turns, as plain data."""

    hinting: bool  # in hint mode, a pasted clue gets a hint and not its answer
    working: dict[str, Any] | None  # a loose clue's progress; an entry's is kept with its puzzle
    puzzle: str | None
    entry: int | None


class Desk:
    """One turn's view of a session. A public method that takes one string is an action, and returns the reply."""

    def __init__(self, solver: Solver, memory: Memory | None, message: str, reads_files: bool) -> None:
        memory = memory or Memory(hinting=False, working=None, puzzle=None, entry=None)
        self.solver, self.message, self.reads_files = solver, message, reads_files
        self.hinting, self.puzzle, self.entry = memory["hinting"], memory["puzzle"], memory["entry"]
        self.working = ClueProgress.from_data(memory["working"]) if memory["working"] else None
        self.shows_clue = False  # whether this turn is about the clue, so that the page draws it
        self.proved: set[str] = set()  # answers that the verifier has accepted in this turn
        self._secrets: dict[str, str] = {}  # answers kept back in this turn, and their clues
        if self.entry is not None:
            self.entry, self.working = (
                (self.entry, self.crossword.working(self.entry)) if self._has_puzzle() else (None, None)
            )

    def memory(self) -> Memory:
        """Also saves an entry's progress to its puzzle."""
        self._save_entry()
        loose = self.working.to_data() if self.working and self.entry is None else None
        return Memory(hinting=self.hinting, working=loose, puzzle=self.puzzle, entry=self.entry)

    def do(self, intent: Intent) -> str:
        if intent.subject:
            self.turn_to(intent.subject)
        reply: str = getattr(self, intent.action)(intent.argument)
        return reply

    def turn_to(self, subject: str) -> None:
        """Makes a clue, or an entry of the puzzle, the one in hand. The same clue again keeps its progress."""
        self.secrets()
        self._save_entry()
        if is_entry_label(subject):
            self.entry = self.crossword.find(subject)
            self.working, self.hinting = self.crossword.working(self.entry), True
            return
        clue = read_clue(subject)
        if self.working is None or not _same(clue, self.working.clue):
            self.working, self.entry = ClueProgress(clue), None
        elif clue.letters:
            self.working.know(clue.letters)

    def open_puzzle(self, name: str) -> None:
        if name != self.puzzle:
            if self.entry is not None:
                self.entry = self.working = None
            self.puzzle = name
            self.__dict__.pop("crossword", None)

    @cached_property
    def crossword(self) -> Crossword:
        if self.puzzle is None:
            raise InputError(f"no puzzle is open: {'say “load FILE”' if self.reads_files else 'open one under Puzzle'}")
        return Crossword(PuzzleStore(), self.solver, self.puzzle)

    @property
    def is_hiding(self) -> bool:
        return self.hinting and self.working is not None and not self.working.is_revealed

    @property
    def has_hidden(self) -> bool:
        """Whether this turn has touched a clue whose answer is still kept back."""
        return bool(self.secrets()) or self.is_hiding

    def secrets(self) -> dict[str, str]:
        """The answers that must not be shown. One that the user has just typed is no secret."""
        if self.working and self.working.answer and self.is_hiding:
            self._secrets[self.working.answer] = self.working.clue.text
        elif self.working and self.working.answer:
            self._secrets.pop(self.working.answer, None)
        return {
            secret: clue
            for secret, clue in self._secrets.items()
            if not mentions(self.message.replace(clue, ""), secret) or mentions(clue, secret)
        }

    def discreet(self, text: str) -> str:
        self._learn_secret()
        for secret, clue in self.secrets().items():
            text = conceal(text, secret, clue)
        return text

    def situation(self) -> str:
        """What a model needs to know of the session."""
        lines = [
            f"Hint mode is {'on' if self.hinting else 'off'}.",
            f"A puzzle is {'' if self.puzzle else 'not '}open.",
        ]
        if working := self.working:
            lines += [
                f"Clue in hand: {working.clue}",
                f"Known letters: {working.clue.letters or 'none'}",
                f"Ruled out: {', '.join(working.rejected) or 'nothing'}",
                "The user has seen the answer." if working.is_revealed else f"Hints given: {working.level} of 5",
            ]
        return self.discreet("\n".join(lines))

    # The clue in hand

    def paste(self, letters: str) -> str:
        return self.start_hints(letters) if self.hinting else self.solve(letters)

    def start_hints(self, letters: str) -> str:
        working = self.in_hand(letters)
        if working.is_revealed:
            working.level = working.hints_taken = 0
        return self.hint("") if working.level < Level.FIRST_LETTER else self.hint(str(working.level))

    def solve(self, letters: str) -> str:
        self.hinting = self.entry is not None
        return self.in_hand(letters).reveal(self.solver)

    def hint(self, level: str) -> str:
        if level and level not in list("123456"):
            raise InputError("hint levels run from 1 to 6")
        self.hinting = True
        working = self.in_hand()
        rung = int(level or min(working.level + 1, Level.ANSWER))
        text = working.hint(self.solver, rung)
        if text == NO_ANSWER or rung == Level.ANSWER:
            return text
        return f"{rung}/5: {text}" + "\nOne more and you'll see it all." * (rung == Level.FIRST_LETTER)

    def definition(self, _: str) -> str:
        return self.hint(str(Level.DEFINITION))

    def device(self, _: str) -> str:
        return self.hint(str(Level.DEVICE))

    def first_letter(self, _: str) -> str:
        """Out of turn, so that the hints below it stay unseen."""
        self.hinting = True
        return ladder.hint(self.in_hand().solved(self.solver), Level.FIRST_LETTER)

    def check(self, guess: str) -> str:
        if not guess and self.puzzle:
            return self.crossword.check_all()[0] if self.entry is None else self.crossword.check(self.entry)[0]
        working = self.in_hand()
        if not guess:
            raise InputError('name your guess, as in "is it WORD?"')
        self.hinting |= not working.is_revealed
        return working.check(self.solver, guess)

    def explain(self, answer: str) -> str:
        working = self.in_hand()
        if self.is_hiding:
            return self.check(answer) if answer else NOT_YET
        if not answer:
            return working.reveal(self.solver)
        theirs, _ = self.solver.solve(working.clue, read_answer(working.clue, answer))
        working.reveal(self.solver)
        if theirs.proved:
            self.proved.add(letters_of(answer))
        return f"{theirs.answer} is {'proved' if theirs.proved else 'not proved'}. {theirs.explanation}"

    def proof(self, _: str) -> str:
        working = self.in_hand()
        if not working.is_revealed:
            return NOT_YET
        solution = working.solved(self.solver)
        return solution.proof if solution.proved and solution.proof else "I have no proof of this one."

    def other(self, _: str) -> str:
        """'What else?' asks for runners-up once the answer is out, and for more help before that."""
        working = self.in_hand()
        if not working.is_revealed:
            return self.hint("") if working.level < Level.FIRST_LETTER else NOT_YET
        others = [
            f"{each['answer']} ({percent(each['confidence'])})" for each in working.solved(self.solver).candidates
        ]
        if len(others) < 2:
            return "I have nothing else that fits."
        return f'After {others[0]} come {", ".join(others[1:])}. Say "not that" to rule it out.'

    def reject(self, answer: str) -> str:
        working = self.in_hand()
        if not answer and not (working.is_revealed and working.answer):
            raise InputError('say what it is not, as in "it\'s not WORD"')
        letters = read_answer(replace(working.clue, letters=""), answer or working.answer or "")
        return self._after(f"I've ruled out {working.clue.spaced(letters)}.", lambda: working.reject(letters))

    def letters(self, facts: str) -> str:
        working = self.in_hand()
        pattern = with_letters(working.clue, facts)
        if self.entry is not None:
            cells = zip(self.crossword.entry(self.entry).cells, pattern, strict=False)
            self.crossword.pencil({cell: letter for cell, letter in cells if letter != UNKNOWN_LETTER})
        noted = f"Noted: {working.clue.spaced(pattern)}" if pattern else "I've forgotten the known letters."
        return self._after(noted, lambda: working.know(pattern))

    def blanks(self, pattern: str) -> str:
        """A bare pattern is the clue's letters if it is as long as the answer, and otherwise a search."""
        fits = self.working and len(pattern.replace(" ", "")) == self.working.clue.length
        return self.letters(pattern) if fits else self.pattern(pattern)

    def status(self, _: str) -> str:
        if self.working is None:
            return "There is no clue in hand."
        working, self.shows_clue = self.working, True
        label = "" if self.entry is None else f"{self.crossword.entry(self.entry).label}: "
        letters = (
            working.clue.letters if self.entry is None else self.crossword.entry(self.entry).read(self.crossword.rows())
        )
        lines = [f"{label}{working.clue}"]
        lines += [f"Letters: {working.clue.spaced(letters)}"] * bool(letters_of(letters))
        lines += [f"Ruled out: {', '.join(working.rejected)}"] * bool(working.rejected)
        if working.is_revealed:
            return "\n".join([*lines, ladder.verdict(working.solved(self.solver))])
        return "\n".join([*lines, *(working.hint(self.solver, rung + 1) for rung in range(working.hints_taken))])

    def forget(self, _: str) -> str:
        self._save_entry()
        self.working, self.entry, self.hinting = None, None, False
        return "Ready for a new clue."

    # Words and proofs

    def anagrams(self, text: str) -> str:
        return self._listed(lookups.anagrams(text), len(letters_of(text)))

    def pattern(self, pattern: str) -> str:
        return self._listed(lookups.matches(pattern), len(pattern.replace(" ", "")))

    def synonyms(self, phrase: str) -> str:
        return self._listed(lookups.synonyms(phrase))

    def abbreviations(self, phrase: str) -> str:
        return self._listed(lookups.abbreviations(phrase))

    def test(self, call: str) -> str:
        check = lookups.test(call)
        return "True." if check.holds else f"False. {self.discreet(check.hint)}"

    def verify(self, source: str) -> str:
        if self.reads_files and source.endswith(".py") and "\n" not in source:
            source = read_proof(Path(source).expanduser())
        verdict = verifier.verify(source)
        if not verdict.proved or verdict.derivation is None:
            return self.discreet("\n".join(["Not proved.", *verdict.hints]))
        self.proved.add(verdict.derivation.letters)
        return self.discreet(f"Proved. {verdict.explanation}")

    # The puzzle

    def load(self, path: str) -> str:
        from cluewright.formats.puzzles import read_puzzle

        if not self.reads_files:
            raise InputError("drop the file on the Puzzle tab, and then name an entry here")
        if not path:
            raise InputError('name the file, as in "load today.ipuz"')
        puzzle = read_puzzle(Path(path.strip("'\"")).expanduser())
        self.open_puzzle(PuzzleStore().add(puzzle))
        self.hinting = True
        size = f"{puzzle.width} × {puzzle.height}, {len(puzzle.entries)} clues"
        return f'Loaded {puzzle.title or "the puzzle"} ({size}). Say "clues", "grid" or "{puzzle.entries[0].label}".'

    def grid(self, _: str) -> str:
        self._save_entry()
        return "\n".join(" ".join(row).replace(UNKNOWN_LETTER, "·").replace("#", "■") for row in self.crossword.rows())

    def clues(self, _: str) -> str:
        rows = self.crossword.rows()
        return "\n".join(f"{each.label}: {each.clue}  {each.read(rows)}" for each in self.crossword.puzzle.entries)

    def enter(self, answer: str) -> str:
        if self.entry is None:
            raise InputError('name the entry, as in "12 across is WORD"')
        entry = self.crossword.entry(self.entry)
        letters = read_answer(entry.clue, answer)
        self.crossword.pencil(dict(zip(entry.cells, letters, strict=True)))
        return f'Pencilled {entry.clue.spaced(letters)} into {entry.label}. Say "check" to check it.'

    def fill(self, _: str) -> str:
        return f"{self.crossword.solve()}\n{self.grid('')}"

    def help(self, _: str) -> str:
        return HELP

    def thanks(self, _: str) -> str:
        return "Paste another clue whenever you like."

    def in_hand(self, letters: str = "") -> ClueProgress:
        if self.working is None:
            raise InputError("give me a clue first, with its length in brackets")
        check_clue_text(self.working.clue.text)
        if letters:
            self.working.know(with_letters(self.working.clue, letters))
        self.shows_clue = True
        return self.working

    def _after(self, noted: str, change: Callable[[], None]) -> str:
        """Makes a change to what is known, and says what follows from it without revealing any more."""
        working = self.in_hand()
        before = working.answer
        change()
        if working.is_revealed:
            return f"{noted}\n{working.reveal(self.solver)}"
        self.hinting = True
        if working.level and working.solved(self.solver).answer is None:
            return f"{noted}\n{NO_ANSWER}"
        if working.level and working.answer != before:
            return f"{noted}\nThat changes my mind. {working.hint(self.solver, working.level)}"
        return noted

    def _listed(self, words: list[str], length: int | None = None) -> str:
        self._learn_secret()
        # Said whether or not anything was left out, or its being said would be a hint.
        may_omit = self.is_hiding and self.working and length in (None, self.working.clue.length)
        return lookups.listed(words, self.secrets()) + " (Lists skip your clue's solution.)" * bool(may_omit)

    def _learn_secret(self) -> None:
        if self.is_hiding and self.working and not self.working.answer and letters_of(self.working.clue.text):
            self.working.solved(self.solver)

    def _save_entry(self) -> None:
        if self.entry is not None and self.working and self.shows_clue:
            self.crossword.keep(self.entry, self.working)
            self.crossword.write_in(self.entry, self.working)

    def _has_puzzle(self) -> bool:
        return any(each["id"] == self.puzzle for each in PuzzleStore().titles())


def _same(one: Clue, other: Clue) -> bool:
    return (letters_of(one.text), one.enumeration or other.enumeration) == (letters_of(other.text), other.enumeration)
