"""Loopy belief propagation. Each entry tells each of its cells what its clue and its other crossers suggest there."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import accumulate, pairwise

import numpy as np

from cluewright.engine.crossers.answers import ALPHABET, EntryAnswers, Weighted, evidence_of, total
from cluewright.engine.store import Array
from cluewright.formats.clue import UNKNOWN_LETTER

MOST_SWEEPS = 25
DAMPING = 0.3  # the share of an old message that stays: loops would otherwise swing
SETTLED = 0.02  # the change in a log message that is not worth passing on
_FLOOR = 1e-7  # no letter is ruled out, except by the user


class Crossers:
    """A slot is one entry's place in one cell. `patterns` holds the letters that are certain, such as C?R???."""

    def __init__(
        self, cells: Sequence[Sequence[Hashable]], patterns: Sequence[str], answers: Sequence[EntryAnswers]
    ) -> None:
        self.answers = list(answers)
        self._spans = [slice(*ends) for ends in pairwise(accumulate(map(len, cells), initial=0))]
        self._entry_of = np.repeat(np.arange(len(cells)), list(map(len, cells)))
        slots = [cell for entry in cells for cell in entry]
        sharing = defaultdict(list)
        for slot, cell in enumerate(slots):
            sharing[cell].append(slot)
        # [slot] -> the other slots of its cell, padded with one past the end, whose message says nothing.
        self._partners = np.full((len(slots), max(map(len, sharing.values()))), len(slots))
        for slot, cell in enumerate(slots):
            self._partners[slot, : len(sharing[cell]) - 1] = [other for other in sharing[cell] if other != slot]
        self._allowed = evidence_of("".join(patterns))
        self._messages = np.ones((len(slots) + 1, ALPHABET))

    def neighbours(self, entry: int) -> list[int]:
        partners = self._partners[self._spans[entry]]
        return sorted(set(self._entry_of[partners[partners < len(self._entry_of)]].tolist()) - {entry})

    def evidence(self, entry: int) -> Array:
        """What the other entries say of this one's letters. Its own clue has no direct part in that."""
        span = self._spans[entry]
        evidence = self._allowed[span] * self._messages[self._partners[span]].prod(axis=1)
        return np.asarray(evidence / evidence.max(axis=1, keepdims=True))

    def likeliest(self, entry: int, count: int) -> Weighted:
        """The best answers, each with its probability given the whole grid."""
        answers, evidence = self.answers[entry], self.evidence(entry)
        whole = total(answers, evidence)
        return [(letters, min(weight / whole, 1.0)) for letters, weight in answers.likeliest(evidence, count)]

    def probability(self, entry: int, letters: str) -> float:
        answers, evidence = self.answers[entry], self.evidence(entry)
        return min(total(answers, evidence * evidence_of(letters)) / total(answers, evidence), 1.0)

    def pattern(self, entry: int, sure: float) -> str:
        """The letters that the other entries alone make at least this likely."""
        evidence = self.evidence(entry)
        known = evidence.max(axis=1) >= sure * evidence.sum(axis=1)
        letters = np.where(known, evidence.argmax(axis=1) + ord("A"), ord(UNKNOWN_LETTER))
        return letters.astype(np.uint8).tobytes().decode()

    def settle(self, changed: Sequence[int] | None = None) -> None:
        """Passes messages until they stop changing, starting from the entries that have `changed`, or from all."""
        waiting = set(range(len(self.answers)) if changed is None else changed)
        for _ in range(MOST_SWEEPS):
            for entry in sorted(waiting):
                waiting.remove(entry)
                if self._send(entry) > SETTLED:
                    waiting.update([entry, *self.neighbours(entry)])

    def fill(self) -> list[str]:
        """Answers that agree in every cell. The surest are written in first, and the rest settle round them."""
        before = self._allowed.copy(), self._messages.copy()
        remaining = set(range(len(self.answers)))
        while remaining:
            best = {entry: self.likeliest(entry, 1)[0] for entry in remaining}
            rank = {entry: (probability, entry) for entry, (_, probability) in best.items()}
            surest = [
                entry
                for entry in sorted(remaining)
                if all(rank[entry] > rank[other] for other in self.neighbours(entry) if other in remaining)
            ]
            for entry in surest:
                self._write(entry, best[entry][0])
            remaining.difference_update(surest)
            self.settle(sorted(remaining))
        letters = (self._allowed.argmax(axis=1) + ord("A")).astype(np.uint8).tobytes().decode()
        self._allowed, self._messages = before
        return [letters[span] for span in self._spans]

    def _send(self, entry: int) -> float:
        """Renews an entry's messages, and says how much they changed."""
        span, evidence = self._spans[entry], self.evidence(entry)
        # Dividing out what a cell said keeps an entry from hearing its own opinion back.
        message = np.divide(self.answers[entry].weigh(evidence), evidence, np.zeros_like(evidence), where=evidence > 0)
        message = message / message.max(axis=1, keepdims=True) + _FLOOR
        change = (1 - DAMPING) * np.log(message / self._messages[span]) * (evidence > 0)
        self._messages[span] *= np.exp(change)
        is_open = (self._partners[span, 0] < len(self._entry_of)) & (self._allowed[span].sum(axis=1) > 1)
        return float(np.abs(change[is_open]).max(initial=0))

    def _write(self, entry: int, letters: str) -> None:
        span = self._spans[entry]
        for slot, only in zip(range(span.start, span.stop), evidence_of(letters), strict=True):
            partners = self._partners[slot]
            if self._allowed[slot].sum() > 1:  # a linked entry can cross itself
                self._allowed[[slot, *partners[partners < len(self._entry_of)]]] = only
