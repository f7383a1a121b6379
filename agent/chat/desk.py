"""One turn's view of a chat: the clue in hand, the clues before it, the open puzzle, and what must stay hidden."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any

from cluewright.agent.chat.memory import VERSION, Intent, Memory, Place, Visit, clue_key, read_memory
from cluewright.agent.chat.understanding.places import is_entry_label
from cluewright.agent.chat.undo import MOST_CHANGES, Before, restore_puzzle
from cluewright.agent.desk.crossword import Crossword
from cluewright.agent.desk.shelf import PuzzleStore
from cluewright.agent.desk.solver import Solver
from cluewright.agent.desk.working import ClueProgress
from cluewright.agent.hints.spoilers import conceal, mentions
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.formats.clue import UNKNOWN_LETTER, letters_of
from cluewright.formats.errors import InputError
from cluewright.formats.typed import check_clue_text, read_clue

GUARDED_CLUES = 20  # how far back an unfinished clue's answer is still kept out of word lists and a model's words


class Desk:
    def __init__(self, solver: Solver, stored: Any, message: str, reads_files: bool, puzzle: str | None = None) -> None:
        """`stored` is the last turn's memory, if any. `puzzle` is one that the user has open elsewhere."""
        memory = read_memory(stored)
        self.solver, self.message, self.reads_files = solver, message, reads_files
        self.clues, self.trail, self._changes = dict(memory["clues"]), list(memory["trail"]), list(memory["changes"])
        self.was_offered = [Intent(action, tuple(given), subject) for action, given, subject in memory["offered"]]
        self.offered: list[Intent] = []
        self.shows_clue = False  # whether this turn is about the clue, so that the page draws it
        self.opened: str | None = None  # a puzzle that this turn has opened
        self.proved: set[str] = set()  # answers that the verifier has accepted in this turn
        self.hinted: set[Visit | None] = set()  # what a model has had a hint for in this turn
        self.visit: Visit | None = None
        self.working: ClueProgress | None = None
        self._crossword: Crossword | None = None
        self._stand_at(memory["place"])
        if puzzle and puzzle != self.puzzle:
            self._change_puzzle(puzzle)
            self._before = Before(self._place(), self.clues)

    def memory(self) -> Memory:
        """Also saves an entry's progress to its puzzle."""
        self._note_change()
        return Memory(
            version=VERSION,
            place=self._place(),
            clues=self.clues,
            trail=self.trail,
            offered=[list(intent) for intent in self.offered],  # type: ignore[misc]
            changes=self._changes[-MOST_CHANGES:],
        )

    def undo(self) -> bool:
        """Takes back the latest turn that changed anything, if there is one."""
        self._note_change()
        if not self._changes:
            return False
        change = self._changes.pop()
        if change["puzzle"] and self._has(change["puzzle"]):
            restore_puzzle(change, Crossword(self.store, self.solver, change["puzzle"]))
        self.clues = {key: progress for key, progress in (self.clues | change["clues"]).items() if progress}
        self.trail = [visit for visit in self.trail if isinstance(visit, int) or visit in self.clues]
        self._stand_at(change["place"])
        return True

    # The clue in hand

    @property
    def entry(self) -> int | None:
        return self.visit if isinstance(self.visit, int) else None

    def turn_to(self, subject: str) -> None:
        """Takes a clue, or an entry of the puzzle, in hand. A clue that has been here before is as it was left."""
        if is_entry_label(subject):
            self.take(self.crossword.find(subject))
            return
        clue = read_clue(subject)
        # A whole answer after a clue is someone's guess. As known letters, it would vouch for itself.
        guess = "" if UNKNOWN_LETTER in clue.letters or not clue.enumeration else clue.letters
        clue = replace(clue, letters="") if guess else clue
        key = clue_key(clue)
        if not clue.enumeration:
            key = next((known for known in reversed(self.clues) if known.startswith(key)), key)
        self.clues.setdefault(key, ClueProgress(clue).to_data())
        self.take(key)
        assert self.working
        self.working.guess = guess or self.working.guess
        if clue.letters:
            self.working.know(clue.letters)

    def take(self, visit: Visit | None) -> None:
        if visit is not None and visit == self.visit:
            return
        self.save()
        self.visit, self.working = visit, self._progress(visit)
        if visit is not None and self.working:
            self.trail = [*(each for each in self.trail if each != visit), visit]
            self.hinting |= isinstance(visit, int) or self.working.level > 0 and not self.working.is_revealed

    def in_hand(self) -> ClueProgress:
        if self.working is None:
            raise InputError("give me a clue first, with its length in brackets")
        check_clue_text(self.working.clue.text)
        self.shows_clue = True
        return self.working

    def save(self) -> None:
        if self.working and isinstance(self.visit, str):
            self.clues[self.visit] = self.working.to_data()
        elif self.working and self.entry is not None and self.shows_clue:
            self.crossword.keep(self.entry, self.working)

    @contextmanager
    def changing_puzzle(self) -> Iterator[Crossword]:
        """The entry in hand is put down first, and taken up again as the change leaves it."""
        self.save()
        yield self.crossword
        self.working = self._progress(self.visit) if self.entry is not None else self.working

    # The puzzle

    @cached_property
    def store(self) -> PuzzleStore:
        return PuzzleStore()

    @property
    def crossword(self) -> Crossword:
        if self.puzzle is None:
            how = "say “load FILE”" if self.reads_files else "open one under Puzzle"
            raise InputError(f"no puzzle is open: {how}, or paste a list of its clues")
        if self._crossword is None:
            self._crossword = Crossword(self.store, self.solver, self.puzzle)
            self._before.watch(self.store, self.puzzle)
        return self._crossword

    def open_puzzle(self, name: str) -> None:
        self.save()
        self.hinting, self.opened = True, name
        if name != self.puzzle:
            self._change_puzzle(name)

    # Secrets

    @property
    def lexicon(self) -> Lexicon:
        return self.solver.team.engine.lexicon

    @property
    def is_hiding(self) -> bool:
        return self.hinting and self.working is not None and not self.working.is_revealed

    @property
    def has_hidden(self) -> bool:
        """Whether an answer is still being kept back."""
        return self.is_hiding or bool(self.secrets())

    def secrets(self) -> dict[str, str]:
        """The answers that must not be shown, with their clues. One that the user has just typed is no secret."""
        if self.is_hiding and self.working and not self.working.answer and letters_of(self.working.clue.text):
            self.working.solved(self.solver)
        recent = self.trail[-GUARDED_CLUES:]
        entries = self.store.workings(self.puzzle) if self.puzzle and int in map(type, recent) else {}
        stored = [self.clues[at] if isinstance(at, str) else entries.get(at) for at in recent if at != self.visit]
        others = [ClueProgress.from_data(data) for data in stored if data]
        kept = {each.answer: each.clue.text for each in others if each.answer and not each.is_revealed}
        if self.working and self.working.answer and self.is_hiding:
            kept[self.working.answer] = self.working.clue.text
        elif self.working and self.working.answer:
            kept.pop(self.working.answer, None)
        return {
            secret: clue
            for secret, clue in kept.items()
            if not mentions(self.message.replace(clue, ""), secret) or mentions(clue, secret)
        }

    def discreet(self, text: str) -> str:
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

    def _place(self) -> Place:
        return Place(hinting=self.hinting, puzzle=self.puzzle, in_hand=self.visit)

    def _stand_at(self, place: Place) -> None:
        self.hinting, self.puzzle, self.visit = place["hinting"], place["puzzle"], place["in_hand"]
        self._crossword, self.working = None, None
        self._before = Before(place, self.clues)
        if self.puzzle and not self._has(self.puzzle):
            self._change_puzzle(None)
        self.working = self._progress(self.visit)

    def _change_puzzle(self, name: str | None) -> None:
        if self.entry is not None:
            self.visit = self.working = None
        self.puzzle, self._crossword = name, None
        self.trail = [visit for visit in self.trail if isinstance(visit, str)]

    def _progress(self, visit: Visit | None) -> ClueProgress | None:
        if isinstance(visit, int):
            return self.crossword.working(visit)
        return None if visit is None else ClueProgress.from_data(self.clues[visit])

    def _note_change(self) -> None:
        self.save()
        if change := self._before.change(self._place(), self.clues, self.store):
            self._changes.append(change)

    def _has(self, puzzle: str) -> bool:
        return any(each["id"] == puzzle for each in self.store.titles())
