"""True facts from held-out clues, and false ones made from them in each way that a proof goes wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

import numpy as np

from cluewright.engine.derivation import Kind, Literal, Piece
from cluewright.engine.devices.roles import INDICATORS, Role
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.lexicon.links import is_link
from cluewright.engine.lexicon.vocabulary import MISSING, Vocabulary
from cluewright.engine.meaning.fact_features import NEGATIONS, Equation, Keys, adverb_twin
from cluewright.engine.meaning.judge import LONGEST_PHRASE
from cluewright.engine.meaning.ruling import Flaw
from cluewright.engine.meaning.word_classes import INFLECTIONS, LOG_COUNT_SCALE, Trait, head_of
from cluewright.engine.search.analysis import Analysis
from cluewright.engine.search.derive import likeliest
from cluewright.engine.trained import Model
from cluewright.engine.training.parsing import KINDS, TRUSTED, Parsed
from cluewright.engine.training.relations import explained_pieces
from cluewright.engine.training.sources import Example
from cluewright.engine.words import Words
from cluewright.formats.clue import words_in

TRUSTED_FACTS = TRUSTED + 1.5  # a reading with a gap costs more
MOST_COPIES = 3  # of one true fact, or the abbreviations would crowd out the rest
FREQUENCY_POWER = 0.6  # words are drawn less often than they are used, so that rare ones have their turn
TRUE = ""
# How each kind of false fact is flawed.
FLAWS = {
    "random": Flaw.UNRELATED,
    "other words": Flaw.UNRELATED,
    "rival's piece": Flaw.UNRELATED,
    "inflection": Flaw.INFLECTION,
    "sibling": Flaw.SIBLING,
    **dict.fromkeys(("negation", "adjective", "adverb", "noun", "indicator", "neighbour"), Flaw.PADDING),
}
_PARTS_OF_SPEECH = {"adjective": [Trait.ADJECTIVE], "adverb": [Trait.ADVERB], "noun": [Trait.NOUN, Trait.PLURAL]}
_PHRASAL_NEGATIONS = ("FAR FROM", "ANYTHING BUT", "BY NO MEANS", "NO LONGER", "NOT AT ALL", "NOT A", "NEVER A")
_NEGATIONS: list[Keys] = [
    tuple(text.split()) for text in (*["NOT"] * 12, *["NEVER", "NO"] * 4, *sorted(NEGATIONS), *_PHRASAL_NEGATIONS)
]
_HARMLESS = ("A", "AN", "THE", "TO", "S", "PERHAPS", "MAYBE", "POSSIBLY", "SAY")  # a phrase may fairly take these in


class Case(NamedTuple):
    equation: Equation
    kind: str = TRUE  # or a key of FLAWS
    spare: range = range(0)  # the words that were slipped in
    is_bloggers: bool = False  # and so true whether or not the engine knows it


class Truth(NamedTuple):
    case: Case
    words: Words
    start: int
    end: int


def truths(parsed: Parsed, vocabulary: Vocabulary) -> Iterator[list[Truth]]:
    """For each clue: what its blogger said, and the facts of its reading if that is to be trusted."""
    copies: Counter[Equation] = Counter()

    def spelt(word: int) -> Keys:
        return (vocabulary.keys[word].decode(),)

    for (example, cost, segments), kind in zip(parsed, parsed.kinds.tolist(), strict=True):
        words, answer = Words(example.clue.text), words_in(example.answer)
        found: dict[tuple[int, int, Keys], bool] = {}
        is_trusted = cost < TRUSTED_FACTS and KINDS[kind] != Kind.CRYPTIC_DEFINITION
        for start, end, role, word in segments if is_trusted else ():
            if role == Role.DEFINITION and not example.definitions:
                found[start, end, answer] = False
            elif word != MISSING:
                found[start, end, spelt(word)] = False
        said = [(text, answer) for text in example.definitions]
        said += [(phrase.text, (letters,)) for phrase, letters in explained_pieces(example, vocabulary)]
        found |= {(place.start, place.end, meaning): True for text, meaning in said for place in words.find(text)[:1]}
        kept = []
        for (start, end, meaning), is_bloggers in found.items():
            equation = Equation(tuple(words.keys[start:end]), meaning)
            copies[equation] += 1
            if copies[equation] <= MOST_COPIES and end - start < LONGEST_PHRASE - 3:
                kept.append(Truth(Case(equation, is_bloggers=is_bloggers), words, start, end))
        yield kept


def rivals_pieces(example: Example, rivals: Sequence[str], lexicon: Lexicon) -> Iterator[Case]:
    """The pieces that wrong answers would need, where no table has them."""
    analysis, model = Analysis(example.clue, lexicon), lexicon.model
    for node in (node for rival in rivals for node in likeliest(analysis, rival).nodes()):
        if isinstance(node, Piece) and not isinstance(node, Literal) and node.letters not in example.letters:
            keys = tuple(analysis.words.keys[node.phrase.start : node.phrase.end])
            if model.vocabulary.number(node.letters) not in model.meaning.senses([keys]).related.words:
                yield Case(Equation(keys, (node.letters,)), "rival's piece")


class Falsifier:
    def __init__(self, model: Model, everything: Sequence[Truth], indicators: Sequence[Keys], random: Random) -> None:
        self.vocabulary, self.random = model.vocabulary, random
        self.keys = keys = self.vocabulary.letters(np.arange(len(self.vocabulary)))
        self.traits, _ = model.classes.look_up(keys)
        self.weights = np.expm1(self.traits[:, Trait.IN_CLUES] * LOG_COUNT_SCALE) ** FREQUENCY_POWER
        self.parts = np.where(self.traits[:, INFLECTIONS].any(1), self.traits[:, INFLECTIONS].argmax(1), MISSING)
        is_full = (self.weights > 1) & (self.vocabulary.lengths > 2) & ~np.array([is_link(key) for key in keys])
        self.pools: dict[str, tuple[Sequence[Keys], list[float] | None]] = {}
        self.pools["negation"], self.pools["indicator"] = (_NEGATIONS, None), (indicators, None)
        for kind, parts in _PARTS_OF_SPEECH.items():
            words = np.flatnonzero(is_full & np.isin(self.parts, parts))
            self.pools[kind] = [(keys[word],) for word in words], list(accumulate(self.weights[words].tolist()))
        self.meanings = defaultdict(list)
        for truth in everything:
            self.meanings[_shape(truth.case.equation.meaning)].append(truth.case.equation.meaning)
        self.groups, self.members = {}, defaultdict(list)
        for kind in ("siblings", "opposites"):
            self.groups[kind] = model.classes.groups(kind, keys)
            for word in np.flatnonzero(is_full).tolist():
                for group in self.groups[kind][word]:
                    self.members[kind, group].append(word)

    def cases(self, truth: Truth, copies: int) -> Iterator[Case]:
        """The truth, then so many kinds of padding, and one false fact of each other kind that it allows."""
        phrase, meaning, _ = truth.case.equation
        is_hidden = len(meaning) > 1 and self.random.random() < 0.3
        made = [truth.case, *self._unrelated(truth), *self._inflected(phrase, meaning), *self._kin(phrase, meaning)]
        kinds = ["neighbour", *(kind for kind, (choices, _) in self.pools.items() if choices)]
        for kind in self.random.sample(kinds, min(copies, len(kinds))):
            made += self._neighboured(truth) if kind == "neighbour" else [self._padded(phrase, meaning, kind)]
        return (case._replace(equation=case.equation._replace(is_hidden=is_hidden)) for case in made)

    def _unrelated(self, truth: Truth) -> Iterator[Case]:
        (phrase, meaning, _), words = truth.case.equation, truth.words
        if (other := self.random.choice(self.meanings[_shape(meaning)])) != meaning:
            yield Case(Equation(phrase, other), "random")
        start = self.random.randrange(len(words))
        end = min(start + len(phrase), len(words))
        if (end <= truth.start or truth.end <= start) and len(meaning[0]) < 6 and self.random.random() < 0.5:
            yield Case(Equation(tuple(words.keys[start:end]), meaning), "other words")
        pair = tuple(words.keys[start : start + 2])
        if len(pair) == 2 and all(map(str.isalpha, pair)) and self.random.random() < 0.1:  # as in "in pot" for POT
            yield Case(Equation(pair, (self.random.choice(pair),)), "other words")

    def _padded(self, phrase: Keys, meaning: Keys, kind: str) -> Case:
        choices, weights = self.pools[kind]
        [spare] = self.random.choices(choices, cum_weights=weights)
        ends = [0, 0, 0] if kind in ("negation", "adjective") else [0, 0, len(phrase), len(phrase)]
        at = self.random.choice([*ends, self.random.randint(0, len(phrase))])
        return Case(Equation(phrase[:at] + spare + phrase[at:], meaning), kind, range(at, at + len(spare)))

    def _neighboured(self, truth: Truth) -> Iterator[Case]:
        """The phrase takes in the next word of its clue, which reads well there but has another job."""
        (phrase, meaning, _), keys = truth.case.equation, truth.words.keys
        places = [at for at in (truth.start - 1, truth.end) if 0 <= at < len(keys) and keys[at] not in _HARMLESS]
        for at in self.random.sample(places, min(len(places), 1)):
            longer, spare = ((keys[at], *phrase), 0) if at < truth.start else ((*phrase, keys[at]), len(phrase))
            yield Case(Equation(longer, meaning), "neighbour", range(spare, spare + 1))

    def _inflected(self, phrase: Keys, meaning: Keys) -> Iterator[Case]:
        """One side changes its number, tense or part of speech, to one that the other side cannot have."""
        index, whole = self.vocabulary.index, "".join(meaning)
        target, head = index.get(whole), self._head(phrase, index.get(whole))
        if target is None or (word := index.get(phrase[head])) is None or is_link(phrase[head]):
            return
        for other in self._other_forms(word, target):
            yield Case(Equation((*phrase[:head], other, *phrase[head + 1 :]), meaning), "inflection")
        if len(whole) > 2 and self.random.random() < 0.4:
            yield from (Case(Equation(phrase, (other,)), "inflection") for other in self._other_forms(target, word))

    def _head(self, phrase: Keys, target: int | None) -> int:
        """The first word of what defines a verb; or else its head as a noun."""
        if target is not None and self.parts[target] in (Trait.VERB, Trait.THIRD_PERSON, Trait.PAST, Trait.GERUND):
            return int(phrase[0] == "TO" and len(phrase) > 1)
        return head_of(phrase)

    def _other_forms(self, word: int, partner: int) -> list[str]:
        lemma, twin = self.vocabulary.lemmas[word], self.vocabulary.index.get(adverb_twin(self.keys[word]), MISSING)
        family = sorted({lemma, twin, *self.vocabulary.inflections[lemma].tolist()} - {word, MISSING})
        agreements = self.traits[family, INFLECTIONS] @ self.traits[partner, INFLECTIONS]
        others = [
            other
            for other, agreement in zip(family, agreements, strict=True)
            if self.parts[other] not in (MISSING, self.parts[word]) and agreement < 0.5
        ]
        return [self.keys[self._draw(others, 0.3)]] if others else []

    def _kin(self, phrase: Keys, meaning: Keys) -> Iterator[Case]:
        """The phrase gives way to another of the meaning's own kind, or to its opposite."""
        target = self.vocabulary.index.get("".join(meaning))
        if target is None or len(phrase) > 1 and self.random.random() < 0.5:
            return
        for kind, groups in self.groups.items():
            kin = [word for group in sorted(groups[target]) for word in self.members[kind, group] if word != target]
            kin = [word for word in kin if (self.keys[word],) != phrase]
            is_thing = self.traits[target, [Trait.NATURAL, Trait.PLACE, Trait.ARTEFACT]].sum() > 0.4
            if kin and (is_thing or kind == "opposites"):  # abstract nouns of one class are often synonyms
                yield Case(Equation((self.keys[self._draw(kin, 0)],), meaning), "sibling")

    def _draw(self, words: list[int], least: float) -> int:
        return self.random.choices(words, (self.weights[words] + least).tolist())[0]


def _shape(meaning: Keys) -> tuple[int, bool]:
    return len("".join(meaning)), len(meaning) > 1


def indicators_of(parsed: Parsed) -> list[Keys]:
    """As often as trusted readings use them, within a bound."""
    counts: Counter[Keys] = Counter()
    for example, cost, segments in parsed:
        keys = Words(example.clue.text).keys
        counts.update(
            tuple(keys[start:end])
            for start, end, role, _ in segments
            if cost < TRUSTED and role in INDICATORS and end - start <= 2
        )
    usable = {keys: count for keys, count in counts.items() if keys[0] not in _HARMLESS or len(keys) > 1}
    return [keys for keys, count in usable.items() for _ in range(round(count**FREQUENCY_POWER / len(keys)))]
