"""Fits the judge of facts on held-out clues, and sets its bars by their error rates on a quarter of those."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch

from cluewright.engine.meaning.fact_features import FactFeatures
from cluewright.engine.meaning.judge import HEADS, LIKELY, flaw_logits, weigh
from cluewright.engine.meaning.word_classes import COMMON_WORDS
from cluewright.engine.store import Array
from cluewright.engine.trained import Model
from cluewright.engine.training.false_facts import FLAWS, TRUE, Case, Falsifier, indicators_of, truths
from cluewright.engine.training.optimiser import Optimiser
from cluewright.engine.training.parsing import Parsed
from cluewright.engine.training.progress import console, track
from cluewright.engine.training.workers import map_in_chunks

HIDDEN = 128
BATCH = 1024
EPOCHS = 9
RATES = 4e-3, 6e-3
PADDINGS = 2  # kinds of padding for each true fact; where it is checked, all
CHECKED = 0.25  # the share of the clues, from the first, that the network does not learn from
AT_ONCE = 64  # facts whose features are found together
TRUE_WEIGHT = 4.0  # there are about this many false facts to each true one
LEAST_ATTESTED = 3  # a fact that was made to be false, but that so many clues have, is true: "fish" for EELS
KINDS = [TRUE, *FLAWS]
# The share of each kind of false fact that may be vouched for, where the fact that it was made from is. Some of those
# are true after all: about one sibling in thirty is also a synonym, and a neighbouring word often belongs.
MOST_VOUCHED = {"random": 0.02, "inflection": 0.01, "sibling": 0.035}
MOST_VOUCHED |= dict.fromkeys(("negation", "adjective", "adverb", "noun", "indicator"), 0.015)
MOST_SURE, MOST_NEAR = 0.004, 0.06  # of random pairs
SURE_MARGIN = 0.5  # in log odds, for the other flaws
MOST_CONDEMNED = 0.006  # of true facts, for each flaw; many of those are slips of the parse


class Cases(NamedTuple):
    features: FactFeatures
    kinds: Array  # [fact] -> its place in KINDS
    are_spare: Array  # [word]
    are_bloggers: Array
    origins: Array  # [fact] -> the true fact that it was made from, or itself


def gather_cases(parsed: Parsed, extra: Sequence[Case], model: Model) -> tuple[Cases, Cases]:
    """Those to learn from, which include `extra`, and those to check on."""
    found = list(truths(parsed, model.vocabulary))
    falsifier = Falsifier(model, [truth for each in found for truth in each], indicators_of(parsed), Random(0))
    learned: list[list[Case]] = [[case] for case in extra]
    checked: list[list[Case]] = []
    for at, each in enumerate(found):
        is_checked = at < CHECKED * len(found)
        families = (list(falsifier.cases(truth, len(FLAWS) if is_checked else PADDINGS)) for truth in each)
        (checked if is_checked else learned).extend(families)
    return _table(learned, model), _table(checked, model)


def _table(families: list[list[Case]], model: Model) -> Cases:
    cases, sizes = [case for family in families for case in family], np.array([len(family) for family in families])
    equations = [case.equation for case in cases]
    firsts = range(0, len(cases), AT_ONCE)
    batches = map_in_chunks(
        lambda at: model.fact_reader.features(equations[at : at + AT_ONCE]), firsts, "Reading facts"
    )
    features = FactFeatures(*map(np.concatenate, zip(*batches, strict=True)))
    return Cases(
        features,
        np.array([KINDS.index(case.kind) for case in cases]) * (features.times_seen < LEAST_ATTESTED),
        np.array([at in case.spare for case in cases for at in range(len(case.equation.phrase))]),
        np.array([case.is_bloggers for case in cases]),
        np.repeat(np.cumsum(sizes) - sizes, sizes),
    )


def _initial_weights(features: FactFeatures) -> dict[str, torch.Tensor]:
    def random(rows: int, columns: int) -> torch.Tensor:
        return torch.randn(rows, columns) * 0.7 / rows**0.5

    facts, words, half = features.facts.shape[1], features.words.shape[1], HIDDEN // 2
    shapes = {"context": (facts, HIDDEN), "words": (words, HIDDEN), "facts": (facts, HIDDEN), "hidden": (HIDDEN, half)}
    shapes |= {"pooled": (HIDDEN, HIDDEN), "spare": (HIDDEN, half), "informed": (half, half), "flaws": (half, 3)}
    biases = {"context_bias": HIDDEN, "bias": HIDDEN, "hidden_bias": half, "spare_bias": half, "flaw_bias": 3}
    return {
        **{name: random(*shape) for name, shape in shapes.items()},
        **{name: torch.zeros(size) for name, size in biases.items()},
        "common": torch.zeros(COMMON_WORDS + 1, HIDDEN),
        "spare_output": torch.randn(half) * 0.1,
        "spare_offset": torch.zeros(1),
    }


def _loss(weights: dict[str, torch.Tensor], cases: Cases, firsts: Array, batch: Array) -> torch.Tensor:
    """Truth, each flaw of the whole and each word's being spare compete in one softmax."""
    features, kinds = cases.features, cases.kinds[batch]
    widths = features.widths[batch]
    owners = np.repeat(np.arange(len(batch)), widths)
    words = np.arange(len(owners)) + (firsts[batch] - np.cumsum(widths) + widths)[owners]
    index, sizes = torch.from_numpy(owners), torch.from_numpy(widths)

    def sums(each: torch.Tensor) -> torch.Tensor:
        return torch.zeros(len(batch), *each.shape[1:]).index_add(0, index, each)

    facts, each_word = torch.from_numpy(features.facts[batch]), torch.from_numpy(features.words[words])
    ranks = torch.from_numpy(features.ranks[words]).long()
    flaws, spare = flaw_logits(weights, facts, each_word, ranks, index, lambda each: sums(each) / sizes[:, None])
    flaws, spare = flaws.clamp(-25, 25).exp(), spare.clamp(-25, 25).exp() * (sizes > 1)[index]
    slipped_in = sums(spare * torch.from_numpy(cases.are_spare[words]))
    outcomes = np.array([0, *(1 + HEADS.index(flaw) for flaw in FLAWS.values())])[kinds]
    right = torch.column_stack([torch.ones(len(batch)), flaws, slipped_in])[np.arange(len(batch)), outcomes]
    losses = (1 + flaws.sum(1) + sums(spare)).log() - right.log()
    return (losses * torch.from_numpy(np.where(kinds == 0, TRUE_WEIGHT, 1).astype(np.float32))).mean()


def fit_network(cases: Cases) -> dict[str, Array]:
    torch.manual_seed(0)
    weights, widths = _initial_weights(cases.features), cases.features.widths
    batches = [batch.numpy() for _ in range(EPOCHS) for batch in torch.randperm(len(widths)).split(BATCH)]
    inner = ["context", "words", "facts", "hidden", "pooled", "spare", "informed"]
    optimiser, firsts, losses = Optimiser(weights, inner, RATES, len(batches)), np.cumsum(widths) - widths, []
    for batch in track(batches, "Training the judge"):
        loss = _loss(weights, cases, firsts, batch)
        optimiser.step(loss)
        losses.append(loss.item())
    console.log(f"Judge: loss {np.mean(losses[-len(batches) // EPOCHS :]):.3f}")
    return {name: array.detach().numpy() for name, array in weights.items()}


def set_bars(weights: dict[str, Array], cases: Cases) -> dict[str, Array]:
    """Each bar is as lenient as its error rate allows, given the others."""
    odds, _ = weigh(weights, cases.features)
    is_judged = ~cases.features.are_abbreviations & ~cases.features.are_same_word
    vouched = np.zeros(len(HEADS))

    def bar(kind: str, share: float) -> float:
        head = HEADS.index(FLAWS[kind])
        passes = odds <= vouched
        made = (cases.kinds == KINDS.index(kind)) & is_judged & passes[cases.origins].all(1)
        scores = np.where(np.delete(passes, head, 1).all(1), odds[:, head], LIKELY)[made]
        return min(float(np.quantile(scores, share)), 0.0) if made.any() else 0.0

    for _ in range(4):
        for head, flaw in enumerate(HEADS):
            vouched[head] = min(bar(kind, share) for kind, share in MOST_VOUCHED.items() if FLAWS[kind] is flaw)
    sure = vouched - SURE_MARGIN
    sure[0] = min(sure[0], bar("random", MOST_SURE))
    near = vouched.copy()
    near[0] = bar("random", MOST_NEAR)
    are_true = (cases.kinds == 0) & is_judged
    blamed = np.where(odds == odds.max(1, keepdims=True), odds, 0)
    false = np.quantile(blamed[are_true], 1 - MOST_CONDEMNED, axis=0)
    # Only a phrase of several words can be padded, so the rate is among those.
    false[-1] = np.quantile(np.append(blamed[are_true & (cases.features.widths > 1), -1], 0), 1 - MOST_CONDEMNED)
    return {"sure": sure, "vouched": vouched, "near": near, "false": false.clip(min=LIKELY)}
