"""Trains the choice of parse on bloggers' explanations, aligned to the readings that the chart finds.

Of all the ways to fill a clue's outlines, those that differ least from the blogger's account are made likelier.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.parses import chooser
from cluewright.engine.parses.agreement import Marks
from cluewright.engine.parses.outlines import Job
from cluewright.engine.parses.segments import ChooserInput, choices_for
from cluewright.engine.search.analysis import Analysis
from cluewright.engine.store import Array
from cluewright.engine.trained import Model
from cluewright.engine.training.optimiser import Optimiser
from cluewright.engine.training.progress import console, track
from cluewright.engine.training.sources import Example

WORD_WIDTH, HIDDEN, OUTLINE_HIDDEN = 32, 96, 16
BATCH = 48
RATES = 4e-3, 6e-3
DROPOUT = 0.1
STRICTNESS = 7.0  # nats by which a wrong step makes a reading a worse target
UNSEEN_COPIES = 2  # clues that the rest of the model has not seen are the most like those that it will meet


class ParseLesson(NamedTuple):
    sight: ChooserInput
    segment_errors: Array
    outline_errors: Array
    style: tuple[float, float]


def is_for_tuning(example: Example) -> bool:
    """The held-out rows with a marked definition are kept back even from this, to set thresholds on."""
    return example.held_out and bool(example.definitions)


def lesson_of(lexicon: Lexicon, example: Example) -> ParseLesson | None:
    """None where the blogger says too little to go by."""
    analysis = Analysis(example.clue, lexicon)
    marks = Marks(analysis.words, example.letters, example.explanation, example.definitions)
    if marks.has_wordplay and not (marks.taken or marks.account.fodders or marks.definitions and marks.mentions):
        return None
    _, outlines, segments, sight = choices_for(analysis, example.letters)
    lesson = ParseLesson(
        sight._replace(traits=sight.traits.astype(np.float16)),
        np.array([marks.error(*segment) for segment in segments], np.float32),
        np.array([marks.shape_error(each.reading) + marks.fodder_error(each.reading) for each in outlines], np.float32),
        (float(bool(marks.definitions)), float(not example.held_out)),
    )
    return lesson if example.definitions or is_aligned(lesson) else None


def is_aligned(lesson: ParseLesson) -> bool:
    """Prose is harder to read than a marked-up row, so it is trusted only where some reading agrees with all of it."""
    errors = (-STRICTNESS * each for each in (lesson.segment_errors, lesson.outline_errors))
    best = chooser.best_fillings(lesson.sight, *errors)[0]
    idle = set(range(len(lesson.sight.words))).difference(
        *(range(*lesson.sight.places[at, 1:]) for at in best.segments)
    )
    wrong = lesson.outline_errors[best.outline] + lesson.segment_errors[[*best.segments, *idle]].sum()
    return bool(wrong == 0)


class _Batch:
    """Several lessons end to end. Each has `size` + 1 edges between its words."""

    def __init__(self, model: Model, lessons: Sequence[ParseLesson]) -> None:
        def joined(arrays: list[Array]) -> torch.Tensor:
            return torch.from_numpy(np.concatenate(arrays))

        sights = [lesson.sight for lesson in lessons]
        self.size = size = len(sights[0].words)
        firsts = np.cumsum([0, *(len(sight.places) for sight in sights)])
        outlines = np.cumsum([0, *(len(sight.outline_traits) for sight in sights)])
        self.words = np.concatenate([sight.words for sight in sights])
        self.word_traits = joined([sight.word_traits for sight in sights])
        edges = [chooser.edges_of(sight.places, size) for sight in sights]
        self.edges = joined([np.where(each < size, each + at * size, len(self.words)) for at, each in enumerate(edges)])
        self.places = joined([sight.places.astype(np.int64) for sight in sights])
        self.traits = joined([chooser.told(each.sight.traits, each.style) for each in lessons])
        self.outline_traits = joined([chooser.told(each.sight.outline_traits, each.style) for each in lessons])
        self.errors = (
            joined([each.segment_errors for each in lessons]),
            joined([each.outline_errors for each in lessons]),
        )
        self.links = torch.from_numpy(firsts[:-1, None] + np.arange(size))
        self.segment_clues = torch.from_numpy(np.repeat(np.arange(len(sights)), np.diff(firsts)))
        self.outline_clues = torch.from_numpy(np.repeat(np.arange(len(sights)), np.diff(outlines)))
        options = joined([sight.options + [outlines[at], 0, firsts[at]] for at, sight in enumerate(sights)])
        self.slots = [options[options[:, 1] == slot] for slot in range(-1, int(options[:, 1].max()) + 1)]

    def totals(self, segments: torch.Tensor, outlines: torch.Tensor) -> torch.Tensor:
        """[clue] -> the log of the sum, over all fillings, of e to the score."""
        segments, (_, starts, ends) = segments.double(), self.places.T
        idle = torch.nn.functional.pad(segments[self.links].cumsum(1), (1, 0))
        gains = (segments - idle[self.segment_clues, ends] + idle[self.segment_clues, starts]).exp()
        outlines = outlines.double().index_add(0, self.slots[0][:, 0], segments[self.slots[0][:, 2]])
        reached = torch.ones(len(outlines), self.size + 1, dtype=torch.float64)  # [outline, edge]
        for outline, _, segment in (options.T for options in self.slots[1:]):
            ways = reached[outline, starts[segment]] * gains[segment]
            longer = torch.zeros(reached.numel(), dtype=torch.float64).index_add(
                0, outline * (self.size + 1) + ends[segment], ways
            )
            has_slot = torch.zeros(len(outlines), 1, dtype=torch.bool).index_fill(0, outline, True)
            reached = torch.where(has_slot, longer.view_as(reached).cumsum(1), reached)
        sums = torch.zeros(len(idle), dtype=torch.float64).index_add(
            0, self.outline_clues, reached[:, -1] * outlines.exp()
        )
        return sums.log() + idle[:, -1]


def _initial_weights(model: Model, batch: _Batch) -> dict[str, torch.Tensor]:
    def random(*shape: int) -> torch.Tensor:
        return torch.randn(*shape) * 0.5 / shape[-2] ** 0.5

    traits, outline_traits = batch.traits.shape[1], batch.outline_traits.shape[1]
    return {
        "vectors": torch.randn(chooser.word_inputs(model, batch.words[:1])[0].shape[1], WORD_WIDTH) * 0.05,
        "embeddings": torch.zeros(chooser.EMBEDDED_WORDS + 1, WORD_WIDTH),
        "word_traits": random(batch.word_traits.shape[1], WORD_WIDTH),
        "no_word": torch.zeros(1, WORD_WIDTH),
        "edges": random(4, WORD_WIDTH, HIDDEN) / 2,
        "traits": random(traits, HIDDEN),
        "jobs": torch.randn(len(Job), HIDDEN) * 0.3,
        "hidden": random(HIDDEN, HIDDEN // 2),
        "hidden_jobs": torch.zeros(len(Job), HIDDEN // 2),
        "output": torch.randn(1, HIDDEN // 2).repeat(len(Job), 1) * 0.1,
        "direct": torch.zeros(len(Job), traits),
        "outlines": random(outline_traits, OUTLINE_HIDDEN),
        "outline_bias": torch.zeros(OUTLINE_HIDDEN),
        "outline_output": torch.randn(OUTLINE_HIDDEN) * 0.1,
        "outline_direct": torch.zeros(outline_traits),
    }


def _loss(model: Model, weights: dict[str, torch.Tensor], batch: _Batch) -> torch.Tensor:
    def drop(values: torch.Tensor) -> torch.Tensor:
        return values * ((torch.rand(values.shape[1]) > DROPOUT) / (1 - DROPOUT))

    vectors, own = map(torch.from_numpy, chooser.word_inputs(model, batch.words))
    words = torch.nn.functional.dropout(chooser.word_states(weights, vectors, own, batch.word_traits), 3 * DROPOUT)
    inputs = batch.edges, batch.places[:, 0], batch.traits.float(), batch.outline_traits
    scores = chooser.scores(weights, torch.cat([words, weights["no_word"]]), *inputs, drop)
    targets = [score - STRICTNESS * errors for score, errors in zip(scores, batch.errors, strict=True)]
    return (batch.totals(*scores) - batch.totals(*targets)).sum() / BATCH


def train_chooser(model: Model, lessons: Sequence[ParseLesson], members: int, epochs: int) -> None:
    generator = np.random.default_rng(0)
    lessons = [each for each in lessons for _ in range(1 if each.style[1] else UNSEEN_COPIES)]
    by_size: dict[int, list[ParseLesson]] = {}
    for at in generator.permutation(len(lessons)):
        by_size.setdefault(len(lessons[at].sight.words), []).append(lessons[at])
    batches = [_Batch(model, rows[at : at + BATCH]) for rows in by_size.values() for at in range(0, len(rows), BATCH)]
    trained = []
    for seed in range(members):
        torch.manual_seed(seed)
        weights = _initial_weights(model, batches[0])
        order = np.concatenate([generator.permutation(len(batches)) for _ in range(epochs)]).tolist()
        optimiser, losses = Optimiser(weights, ["traits", "hidden"], RATES, len(order)), []
        for at in track(order, "Training the choice of parse"):
            loss = _loss(model, weights, batches[at])
            optimiser.step(loss)
            losses.append(loss.item())
        console.log(f"Choice of parse: loss {np.mean(losses[-len(batches) :]):.3f}")
        trained.append({name: array.detach().numpy().astype(np.float16) for name, array in weights.items()})
    model.store.save("chooser", {name: np.stack([each[name] for each in trained]) for name in trained[0]})
