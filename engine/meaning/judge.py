"""The judge of facts: whether a phrase can fairly stand for some letters, and if not, why not.

A small network gives the odds of each flaw against the fact's being true. The bars that those odds must pass are set
by their error rates on held-out clues, so "vouched for" and "false" mean the same after any retrain.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from cluewright.engine.devices.roles import INDICATORS
from cluewright.engine.lexicon.links import is_link
from cluewright.engine.lexicon.vocabulary import MISSING
from cluewright.engine.meaning.fact_features import NEGATIONS, Equation, FactFeatures, FactReader, Keys
from cluewright.engine.meaning.ruling import UNJUDGED, Flaw, Ruling, Standing
from cluewright.engine.meaning.word_classes import Trait
from cluewright.engine.store import Array, Store

LONGEST_PHRASE = 24  # in words
LONGEST_CONDEMNED = 3  # a longer phrase may be a riddle, whose words cannot be judged one by one
LIKELY = 1.0  # log odds: no flaw that is less likely than this makes a fact false
LEAST_SURE_SOURCES = 3  # the vectors alone are never sure: some word is always near a phrase
LEAST_USES = 4  # before a word is called an indicator
LISTED = 0.9  # the least probability of an abbreviation that a list has
FAMILIAR = 0.25  # the least IN_CLUES of a word that the judge knows well enough to condemn
# The network's outputs. The last is the odds that the likeliest word is spare, for whichever of three reasons.
HEADS = (Flaw.UNRELATED, Flaw.INFLECTION, Flaw.SIBLING, Flaw.PADDING)


def flaw_logits(
    weights: Mapping[str, Any], facts: Any, words: Any, ranks: Any, owners: Any, means: Callable[[Any], Any]
) -> tuple[Any, Any]:
    """[fact, flaw of the whole] and [word]. Runs on NumPy and on PyTorch. `means` averages over each fact's words."""
    context = facts @ weights["context"] + weights["context_bias"]
    each = (words @ weights["words"] + weights["common"][ranks] + context[owners]).clip(min=0)
    whole = (facts @ weights["facts"] + means(each) @ weights["pooled"] + weights["bias"]).clip(min=0)
    whole = (whole @ weights["hidden"] + weights["hidden_bias"]).clip(min=0)
    each = (each @ weights["spare"] + (whole @ weights["informed"])[owners] + weights["spare_bias"]).clip(min=0)
    return whole @ weights["flaws"] + weights["flaw_bias"], each @ weights["spare_output"] + weights["spare_offset"]


def weigh(weights: Mapping[str, Array], features: FactFeatures) -> tuple[Array, Array]:
    """[fact, head] -> the log odds of that flaw against truth; and each word's own log odds of being spare."""
    widths = features.widths
    firsts, owners = np.cumsum(widths) - widths, np.repeat(np.arange(len(widths)), widths)

    def means(each: Array) -> Array:
        return np.add.reduceat(each, firsts) / widths[:, None].astype(np.float32)

    flaws, spare = flaw_logits(weights, *features[:3], owners, means)
    return np.column_stack([flaws, np.where(widths > 1, np.logaddexp.reduceat(spare, firsts), -30)]), spare


def _is_stray_link(equation: Equation, features: FactFeatures, at: int) -> bool:
    """A link word is in so many clues that some parses always misuse it, so only a table can say what it means."""
    is_tabled = features.sources[at] > features.times_seen[at]
    return len(equation.phrase) == 1 and is_link(equation.phrase[0]) and not is_tabled and features.times_seen[at] > 0


class FactJudge:
    """`bars` has each head's odds up to which a fact is `sure`, `vouched` for or `near`, and past which `false`."""

    def __init__(self, store: Store, reader: FactReader) -> None:
        self.reader = reader
        self.weights = {name: array.astype(np.float32) for name, array in store.group("judge").items()}
        self.bars = store.group("bars")

    def rule(self, equations: Sequence[Equation]) -> list[Ruling]:
        """Many at once cost little more than one."""
        fit = [each for each in equations if 0 < len(each.phrase) <= LONGEST_PHRASE and self._knows(each.meaning)]
        rulings = dict(zip(fit, self._rule(fit), strict=True)) if fit else {}
        return [rulings.get(each, UNJUDGED) for each in equations]

    def _knows(self, meaning: Keys) -> bool:
        """As a whole, or by two of its words."""
        known = self.reader.vocabulary.numbers(["".join(meaning), *meaning[:LONGEST_PHRASE]]) != MISSING
        return bool(known[0] or len(meaning) <= LONGEST_PHRASE and known.sum() > 1)

    def _rule(self, equations: Sequence[Equation]) -> list[Ruling]:
        features = self.reader.features(equations)
        odds, spare = weigh(self.weights, features)
        chances = (1 / (1 + np.exp(np.minimum(odds, 30)).sum(1))).tolist()
        passes: dict[str, Any] = {name: (odds <= bars).all(1) for name, bars in self.bars.items()}
        rulings, first = [], 0
        for at, (equation, sources) in enumerate(zip(equations, features.sources.tolist(), strict=True)):
            words = slice(first, first := first + len(equation.phrase))
            ruling = Ruling(Standing.UNKNOWN, chances[at], sources=sources, aptness=-float(odds[at, 0]))
            is_sure = bool(passes["sure"][at]) and sources >= LEAST_SURE_SOURCES
            if features.are_abbreviations[at]:
                ruling = replace(ruling, standing=Standing.VOUCHED, is_abbreviation=True, is_sure=is_sure)
                ruling = replace(ruling, probability=max(chances[at], LISTED))
            elif features.are_same_word[at]:
                ruling = replace(ruling, standing=Standing.FALSE, probability=0.0, flaw=Flaw.SAME_WORD)
            elif features.are_strange[words].any() and not sources or _is_stray_link(equation, features, at):
                ruling = replace(UNJUDGED, probability=min(chances[at], UNJUDGED.probability))
            elif passes["vouched"][at]:
                ruling = replace(ruling, standing=Standing.VOUCHED, is_sure=is_sure)
            elif passes["near"][at]:
                ruling = replace(ruling, is_near=True)
            elif odds[at].max() > 0:
                ruling = self._doubt(ruling, equation, odds[at], spare[words], features.rests_are_known[words])
            rulings.append(ruling)
        return rulings

    def _doubt(self, ruling: Ruling, equation: Equation, odds: Array, spare: Array, rests_are_known: Array) -> Ruling:
        """The likeliest flaw makes a fact false only where the judge knows enough of the words to be believed."""
        head, width, word = int(odds.argmax()), len(equation.phrase), int(spare.argmax())
        flaw, is_false = HEADS[head], odds[head] > self.bars["false"][head]
        traits, of_meaning = self.reader.classes.look_up([equation.phrase[word], "".join(equation.meaning)])[0]
        is_familiar = traits[Trait.IN_CLUES] >= FAMILIAR
        if flaw is Flaw.UNRELATED and not (is_false and width == 1 and is_familiar):
            return ruling
        if flaw is Flaw.INFLECTION:
            is_false |= width == 1 and odds[head] > LIKELY  # there is no doubt which word is the head
            is_false &= of_meaning[Trait.PROPER] < 0.5  # a name may be of one or of many, as a team's is
        elif flaw is Flaw.PADDING:
            flaw, ruling = self._spare_flaw(equation.phrase[word]), replace(ruling, word=word)
            is_false |= flaw is Flaw.NEGATION and odds[head] > 2 * LIKELY  # which seldom belongs
            is_false &= rests_are_known[word] or width <= LONGEST_CONDEMNED and flaw is Flaw.NEGATION
            is_false &= is_familiar and traits[Trait.PROPER] < 0.5
            # The vectors know nothing of one or two letters, so any true word would seem to do nothing for them.
            is_false &= flaw is not Flaw.PADDING or len("".join(equation.meaning)) > 2
        return replace(ruling, standing=Standing.FALSE if is_false else Standing.UNKNOWN, flaw=flaw)

    def _spare_flaw(self, key: str) -> Flaw:
        if key in NEGATIONS:
            return Flaw.NEGATION
        uses = self.reader.indicators.uses([key])[0]
        return Flaw.INDICATOR if 2 * uses[list(INDICATORS)].sum() > uses.sum() + LEAST_USES else Flaw.PADDING
