"""The network that reads a message: for each token, what is being asked there, and which slot the token fills."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cluewright.agent.chat.understanding.tokens import SHAPES, Token, fragments, tokenise

SHIPPED_TAGGER = Path(__file__).with_name("tagger.npz")
SLOTS = ("none", "text", "place", "number", "entry")
LAYERS = 2
COST_OF_A_CHANGE = 2.5  # in nats: what it takes for a stray token to become a clause of its own

Matrix = NDArray[np.float32]


class TaggedSpan(NamedTuple):
    slot: str
    text: str


class Clause(NamedTuple):
    """A stretch of a message that asks for one thing. Labels are those of the training wordings."""

    label: str
    confidence: float
    places: range  # of its tokens in the message
    text: str
    spans: list[TaggedSpan]

    def slot(self, name: str) -> list[str]:
        return [span.text for span in self.spans if span.slot == name]


class Reading:
    """What the tagger makes of one message."""

    def __init__(self, text: str, tagger: MessageTagger) -> None:
        self.text, self.tokens, self.tagger = text, tokenise(text), tagger
        self._labels, slots = tagger.chances(self.tokens)
        self._slots, self._as_text = slots.argmax(1).tolist(), slots[:, SLOTS.index("text")]
        self._path = _steady_path(np.log(self._labels + 1e-9))

    def chance_of(self, label: str) -> Matrix:
        """For each token."""
        return self._labels[:, self.tagger.labels.index(label)]

    def slot_at(self, place: int) -> str:
        return str(SLOTS[self._slots[place]])

    def likeliest_text(self, clause: Clause) -> TaggedSpan:
        """For a clause that needs a word, and has none marked."""
        return TaggedSpan("text", self.tokens[max(clause.places, key=self._as_text.__getitem__)].text)

    def clauses(self, start: int = 0, end: int | None = None) -> list[Clause]:
        """Those among some of the tokens, less any that is only punctuation."""
        found = []
        for label, run in groupby(range(len(self.tokens))[start:end], self._path.__getitem__):
            places = list(run)
            words = [at for at in places if self.tokens[at].shape != "mark"]
            spans = [TaggedSpan(slot, self._filling(list(same), slot)) for slot, same in groupby(places, self.slot_at)]
            if words:
                confidence = float(self._labels[words, label].mean())
                stretch = range(places[0], places[-1] + 1)
                filled = [span for span in spans if span.slot != "none"]
                found.append(Clause(self.tagger.labels[label], confidence, stretch, self._text_of(words), filled))
        return found

    def _filling(self, places: Sequence[int], slot: str) -> str:
        """Where an answer is in capitals, the small words that the tagger took with it are no part of it."""
        shapes = [self.tokens[at].shape for at in places]
        is_mixed = slot == "text" and {"upper", "lower"} <= set(shapes)
        return self._text_of([at for at in places if not is_mixed or self.tokens[at].shape == "upper"])

    def _text_of(self, places: Sequence[int]) -> str:
        return self.text[self.tokens[places[0]].start : self.tokens[places[-1]].end]


class MessageTagger:
    """A two-way LSTM over word, spelling and shape vectors."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self.labels: list[str] = stored["labels"].tolist()
            self._rows = {word: row for row, word in enumerate(stored["vocabulary"].tolist())}
            self.plain_runs = frozenset(stored["plain_runs"].tolist())  # see reveals.py
            weights = set(stored.files) - {"labels", "vocabulary", "plain_runs"}
            self._arrays = {name: stored[name].astype(np.float32) for name in weights}

    def knows(self, key: str) -> bool:
        return key in self._rows

    def chances(self, tokens: Sequence[Token]) -> tuple[Matrix, Matrix]:
        """For each token, the probability of each label, and of each slot."""
        arrays = self._arrays
        rows = [self._rows.get(token.key, 0) for token in tokens]
        states = (
            arrays["words"][rows] * arrays["word_scale"] + arrays["shapes"][[SHAPES.index(t.shape) for t in tokens]]
        )
        states += np.array([arrays["fragments"][fragments(token.key)].mean(0) for token in tokens])
        for layer in range(LAYERS):
            states = self._layer(states, layer)
        scores = states @ arrays["output"] + arrays["output_bias"]
        return _softmax(scores[:, : -len(SLOTS)]), _softmax(scores[:, -len(SLOTS) :])

    def _layer(self, inputs: Matrix, layer: int) -> Matrix:
        """Both directions at once: the first axis is the direction. Gates are in PyTorch's order."""
        into, around, bias = (self._arrays[f"{name}{layer}"] for name in ("into", "around", "bias"))
        gates = np.stack([inputs, inputs[::-1]]) @ into + bias[:, None]
        size = around.shape[1]
        states = np.zeros((2, len(inputs) + 1, size), np.float32)
        cell = np.zeros((2, size), np.float32)
        for at in range(len(inputs)):
            raw = (gates[:, at] + (states[:, at, None] @ around)[:, 0]).reshape(2, 4, size)
            opened = 0.5 + 0.5 * np.tanh(0.5 * raw)
            cell = opened[:, 1] * cell + opened[:, 0] * np.tanh(raw[:, 2])
            states[:, at + 1] = opened[:, 3] * np.tanh(cell)
        return np.concatenate([states[0, 1:], states[1, :0:-1]], axis=1)


@cache
def shipped_tagger() -> MessageTagger:
    return MessageTagger(SHIPPED_TAGGER)


def _softmax(scores: Matrix) -> Matrix:
    raised = np.exp(scores - scores.max(1, keepdims=True))
    return np.asarray(raised / raised.sum(1, keepdims=True))


def _steady_path(scores: Matrix) -> list[int]:
    """Each token's label along the best path, where every change of label has a cost."""
    totals = [scores[0]]
    for row in scores[1:]:
        totals.append(row + np.maximum(totals[-1], totals[-1].max() - COST_OF_A_CHANGE))
    path = [int(totals[-1].argmax())]
    for total in totals[-2::-1]:
        path.append(path[-1] if total[path[-1]] >= total.max() - COST_OF_A_CHANGE else int(total.argmax()))
    return path[::-1]
