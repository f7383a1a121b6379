"""What the judge sees of a fact: the evidence for its whole phrase, and for each word of the phrase."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cluewright.engine.devices.roles import INDICATORS
from cluewright.engine.lexicon.indicators import Indicators
from cluewright.engine.lexicon.links import is_link
from cluewright.engine.lexicon.pair_table import PairTable
from cluewright.engine.lexicon.relations import Related, Tie
from cluewright.engine.lexicon.vocabulary import MISSING, SOLID, Vocabulary
from cluewright.engine.meaning import lifts
from cluewright.engine.meaning.lifts import Meaning, Senses
from cluewright.engine.meaning.vectors import ONLY, WHOLE, keyed_terms, terms_of
from cluewright.engine.meaning.word_classes import INFLECTIONS, PREPOSITIONS, SUBJECTS, Trait, WordClasses, head_of
from cluewright.engine.store import Array

NEGATIONS = frozenset(
    """NOT NO NEVER NON NOR NEITHER NONE HARDLY SCARCELY BARELY RARELY SELDOM WITHOUT LACKING ISNT ARENT WASNT DONT
    DOESNT DIDNT CANT CANNOT WONT""".split()  # noqa: SIM905
)
NAT = 0.2  # brings lifts to about the size of the other features
_INDICATORS = list(INDICATORS)
Keys = tuple[str, ...]


class Equation(NamedTuple):
    """A phrase and what it is said to mean, each as the keys of its words."""

    phrase: Keys
    meaning: Keys
    is_hidden: bool = False  # in training: as if the meaning were outside the vocabulary


class FactFeatures(NamedTuple):
    facts: Array  # [fact, feature]
    words: Array  # [word, feature], for the words of each phrase in turn
    ranks: Array  # [word] -> its rank among the commonest words, or 0
    widths: Array  # [fact] -> how many words it has
    are_abbreviations: Array
    are_same_word: Array
    sources: Array  # [fact] -> how many tables and past clues have it
    times_seen: Array  # [fact] -> in past clues, in just these forms
    rests_are_known: Array  # [word] -> whether the table ties the meaning to the phrase without it
    are_strange: Array  # [word] -> whether it is outside the vocabulary, as a number or a made-up word is


@dataclass(frozen=True)
class FactReader:
    meaning: Meaning
    classes: WordClasses
    indicators: Indicators
    mentions: PairTable
    collocations: PairTable

    @property
    def vocabulary(self) -> Vocabulary:
        return self.meaning.vocabulary

    def features(self, equations: Sequence[Equation]) -> FactFeatures:
        batch = _Batch(self, equations)
        words, ranks, rests_are_known = batch.word_features()
        related, senses = batch.whole, batch.senses
        is_same = (batch.targets != MISSING) & self.meaning.is_same_word(senses, related.phrases, related.words)
        are_abbreviations = self.meaning.are_abbreviations(senses, related)
        facts = batch.fact_features(are_abbreviations)
        sources = np.bitwise_count(related.ties & ~Tie.INFLECTED.value) + related.counts.sum(1)
        about_facts = batch.widths, are_abbreviations, is_same, sources, related.counts[:, :2].sum(1)
        return FactFeatures(facts, words, ranks, *about_facts, rests_are_known, batch.words == MISSING)


def adverb_twin(key: str) -> str:
    """QUIETLY for QUIET, and the other way."""
    if key.endswith("LY"):
        return key[:-3] + "Y" if key.endswith("ILY") else key[:-1] + "E" if key.endswith("BLY") else key[:-2]
    return key[:-1] + "ILY" if key.endswith("Y") else key[:-1] + "Y" if key.endswith("BLE") else key + "LY"


class _Batch:
    """All the look-ups for some facts, made together. A *target* is a meaning as a word of the vocabulary."""

    def __init__(self, reader: FactReader, equations: Sequence[Equation]) -> None:
        self.reader, self.equations, vocabulary = reader, equations, reader.vocabulary
        self.keys = [key for each in equations for key in each.phrase]
        self.letters = ["".join(each.meaning) for each in equations]
        self.widths = np.array([len(each.phrase) for each in equations])
        self.owners = np.repeat(np.arange(len(equations)), self.widths)
        self.firsts = np.cumsum(self.widths) - self.widths
        self.heads = self.firsts + [head_of(each.phrase) for each in equations]
        numbers = vocabulary.numbers([*self.letters, *map(adverb_twin, self.letters), *self.keys])
        targets, twins, self.words = np.split(numbers, [len(equations), 2 * len(equations)])
        self.targets = np.where([each.is_hidden for each in equations], MISSING, targets)
        lemmas = vocabulary.lemmas[self.targets]
        family = np.column_stack([lemmas, vocabulary.inflections[lemmas, 1:], twins])
        self.family = np.where((family == targets[:, None]) | (self.targets == MISSING)[:, None], MISSING, family)
        self.lemma_keys = self._lemma_keys(self.keys, self.words)
        self._read_phrases()
        self._weigh_pairs()
        self.traits, self.ranks = reader.classes.look_up(
            [*self.keys, *self.letters, *("".join(each.phrase) for each in equations)]
        )

    def _lemma_keys(self, keys: Sequence[str], words: Array) -> list[str]:
        lemmas = self.reader.vocabulary.letters(self.reader.vocabulary.lemmas[words])
        return [
            key if word == MISSING else lemma for key, word, lemma in zip(keys, words.tolist(), lemmas, strict=True)
        ]

    def _read_phrases(self) -> None:
        """Each phrase whole, uninflected, word by word and short of each word; and each meaning as a phrase."""
        vocabulary, meaning = self.reader.vocabulary, self.reader.meaning
        index: dict[tuple[Keys, bool], int] = {}

        def places(phrases: list[Keys], is_hidden: bool = False) -> list[int]:
            return [index.setdefault((phrase, is_hidden), len(index)) for phrase in phrases]

        wholes = [each.phrase for each in self.equations]
        self.wholes = np.array(places(wholes))
        spans = zip(self.firsts.tolist(), wholes, strict=True)
        self.plain = np.array(places([tuple(self.lemma_keys[at : at + len(whole)]) for at, whole in spans]))
        self.singles = np.array(places([(key,) for key in self.keys]))
        self.rests = np.array(
            places([whole[:at] + whole[at + 1 :] or whole for whole in wholes for at in range(len(whole))])
        )
        meanings = zip(self.equations, self.letters, (self.targets == MISSING).tolist(), strict=True)
        self.backs = np.array(
            [places([each.meaning if is_new else (letters,)], is_new)[0] for each, letters, is_new in meanings]
        )

        runs = list({key for phrase, _ in index for key, _ in keyed_terms(phrase)})
        self.numbers = dict(zip(runs, vocabulary.numbers(runs).tolist(), strict=True))
        terms = [
            [term for term in terms_of(phrase, self.numbers) if not (is_new and term[1] in (ONLY, WHOLE))]
            for phrase, is_new in index
        ]
        keys = ["" if is_new else "".join(phrase) for phrase, is_new in index]
        words = np.array([self.numbers.get(key, MISSING) for key in keys], np.int32)
        related = meaning.relations.of(keys, words)
        totals = np.bincount(related.phrases, related.counts[:, 0], len(keys)).astype(np.float32)
        widths = np.array([len(phrase) for phrase, _ in index])
        self.senses = Senses(keys, widths, words, *meaning.vectors.of_phrases(terms), related, totals)

    def _weigh_pairs(self) -> None:
        """The evidence for every pair of a phrase and a word that the features speak of."""
        meaning, senses, targets = self.reader.meaning, self.senses, self.targets
        pairs = {
            "whole": (self.wholes, targets),
            "plain": (self.plain, targets),
            "single": (self.singles, targets[self.owners]),
            "rest": (self.rests, targets[self.owners]),
            "back": (self.backs, senses.words[self.wholes]),
            "back to word": (self.backs[self.owners], self.words),
            "family": (np.repeat(self.wholes, self.family.shape[1]), self.family.ravel()),
        }
        phrases, words = (np.concatenate(column).astype(np.int32) for column in zip(*pairs.values(), strict=True))
        ends = np.cumsum([len(phrases) for phrases, _ in pairs.values()]).tolist()
        self.rows = dict(zip(pairs, map(slice, [0, *ends], ends, strict=False), strict=False))

        is_known = words != MISSING
        words *= is_known
        wanted = np.zeros(len(self.reader.vocabulary), bool)
        wanted[words] = True
        related, in_table = senses.related.where(wanted[senses.related.words]).entries(phrases, words)
        related = Related(phrases, words, related.ties * is_known, related.counts * is_known[:, None])
        pmi = meaning.vectors.score_pairs(words, phrases, senses.vectors, senses.offsets) * is_known
        if MISSING in targets:
            self._score_by_parts(pmi, phrases)
        self.evidence = lifts.evidence_of(pmi.astype(np.float32), related.ties, related.counts)
        slope, intercept = meaning.weights["definition_line"]
        in_table &= is_known
        lift = np.where(in_table, self.evidence @ meaning.weights["definition"], slope * pmi + intercept)
        counts = self.evidence[:, lifts.SEEN_AS_PIECE : lifts.SEEN_AT_ALL]
        ties = np.bitwise_count(related.ties) / 4
        self.summaries = np.column_stack([NAT * lift, NAT * pmi, in_table, is_known, ties, counts / 2])
        self.whole = Related(*(column[self.rows["whole"]] for column in related))

    def _score_by_parts(self, pmi: Array, phrases: Array) -> None:
        """A meaning outside the vocabulary takes what it can from its words."""
        facts = np.arange(len(self.equations))
        owners = np.concatenate([facts, facts, self.owners, self.owners])
        for fact in np.flatnonzero(self.targets == MISSING).tolist():
            parts = [word for key in self.equations[fact].meaning if (word := self.numbers[key]) != MISSING]
            if len(parts) > 1:
                rows = np.flatnonzero(owners == fact)
                vectors, offsets = self.senses.vectors[phrases[rows]], self.senses.offsets[phrases[rows]]
                scores = self.reader.meaning.vectors.score_all(np.array(parts), vectors, offsets)
                pmi[rows] = (scores.max(0) + scores.mean(0)) / 2

    def _summary(self, name: str) -> Array:
        return self.summaries[self.rows[name]]

    def _cosines(self, ones: Array, others: Array) -> Array:
        one, other = self.senses.vectors[ones], self.senses.vectors[others]
        return (one * other).sum(1) / np.sqrt((one * one).sum(1) * (other * other).sum(1) + 1e-9)

    def fact_features(self, are_abbreviations: Array) -> Array:
        senses, meaning, count = self.senses, self.reader.meaning, len(self.equations)
        target, whole = self.traits[len(self.keys) : -count], self.traits[-count:]
        first, last = self.traits[self.firsts], self.traits[self.firsts + self.widths - 1]
        head, plural = self.traits[self.heads], [Trait.PLURAL, Trait.DEFINED_AS_PLURAL]
        family = self._summary("family").reshape(count, self.family.shape[1], -1).max(1)
        lengths = np.array([len(letters) for letters in self.letters])
        initials = ["".join(key[:1] for key in each.phrase) for each in self.equations]
        spellings = [
            (letters == start, senses.keys[at].startswith(letters), letters in senses.keys[at])
            for letters, start, at in zip(self.letters, initials, self.wholes, strict=True)
        ]
        row_sizes = np.bincount(senses.related.phrases, minlength=len(senses.keys))
        columns = [
            self.evidence[self.rows["whole"], lifts.SEEN_AT_ALL :],
            *(self._summary(name) for name in ("whole", "plain", "back")),
            family,
            family[:, :2] - self._summary("whole")[:, :2],
            self._cosines(self.wholes, self.backs) * 2,
            NAT * senses.offsets[self.wholes],
            *(NAT * np.log1p(sizes[at]) for sizes in (senses.totals, row_sizes) for at in (self.wholes, self.backs)),
            np.where(self.targets == MISSING, 0, NAT * meaning.piece_priors[self.targets] + 2),
            are_abbreviations,
            lengths[:, None] == np.arange(1, 5),
            np.minimum(lengths, 15) / 10,
            self.widths[:, None] == np.arange(1, 4),
            np.log(self.widths),
            spellings,
            (self.targets == MISSING) | (self.reader.vocabulary.breaks[self.targets] & SOLID == 0),
            self._kinship(),
            target,
            whole,
            *(end[:, INFLECTIONS] for end in (first, last, head)),
            *((target * other)[:, INFLECTIONS] for other in (first, last, head)),
            *(
                (target * each)[:, part].sum(1)
                for each in (whole, first, last, head)
                for part in (INFLECTIONS, SUBJECTS)
            ),
            head[:, plural[1]],
            (head[:, plural, None] * target[:, None, plural]).reshape(count, -1),
        ]
        return np.column_stack(columns).astype(np.float32)

    def _kinship(self) -> list[tuple[bool, ...]]:
        """Whether each phrase and its meaning are siblings, and whether they are opposites."""
        keys = [*(self.senses.keys[at] for at in self.wholes), *self.letters]
        keys += [*(self.senses.keys[at] for at in self.plain), *self._lemma_keys(self.letters, self.targets)]
        count, columns = len(self.equations), []
        for kind in ("siblings", "opposites"):
            groups = self.reader.classes.groups(kind, keys)
            either = [one | other for one, other in zip(groups, groups[2 * count :], strict=False)]
            columns.append([bool(one & other) for one, other in zip(either, either[count:], strict=False)])
        return list(zip(*columns, strict=True))

    def word_features(self) -> tuple[Array, Array, Array]:
        reader, words, owners = self.reader, self.words, self.owners
        places = np.arange(len(words)) - self.firsts[owners]
        is_first, is_last = places == 0, places == self.widths[owners] - 1
        before, after = np.maximum(np.arange(len(words)) - 1, 0), np.minimum(np.arange(len(words)) + 1, len(words) - 1)
        previous, following = np.where(is_first, MISSING, words[before]), np.where(is_last, MISSING, words[after])
        pairs = np.array([[previous, words, previous], [words, following, following]])
        neighbours = reader.collocations.values(*pairs)
        targets = self.targets[owners]
        both_ways = np.array([[targets, words], [words, targets]])
        mentions = reader.mentions.values(*both_ways)
        compounds = list(map(str.__add__, self.keys, [*self.keys[1:], ""], strict=True))
        signals = np.zeros(len(words))
        if not is_last.all():  # two words, such as "we hear", may be an indicator where neither is
            signals = np.log1p(reader.indicators.uses(compounds)[:, _INDICATORS].sum(1)) / 3 * ~is_last
        joins = np.array([self.numbers.get(key, MISSING) != MISSING for key in compounds]) & ~is_last
        single, rest, traits = self._summary("single"), self._summary("rest"), self.traits[: len(words)]
        lemmas = reader.vocabulary.lemmas
        own = [single[:, :1], np.minimum(mentions[0], 1), [is_link(key) for key in self.keys], traits[:, INFLECTIONS]]
        shared, target = np.column_stack(own), self.traits[len(words) + owners]
        are_prepositions = np.array([key in PREPOSITIONS for key in self.keys])
        columns = [
            shared[:, :3],
            shared[before] * ~is_first[:, None],
            shared[after] * ~is_last[:, None],
            single,
            rest,
            self._summary("back to word"),
            2 * (rest - self._summary("whole")[owners])[:, :2],
            2 * self._cosines(self.singles, self.backs[owners]),
            2 * self._cosines(self.singles, self.rests),
            NAT * (self.senses.offsets[self.rests] - self.senses.offsets[self.wholes[owners]]),
            np.log1p(neighbours.T) / 2,
            neighbours.T > 0,
            mentions.T / 2,
            signals,
            signals[before] * ~is_first,
            joins,
            joins[before] & ~is_first,
            is_first,
            is_last,
            np.arange(len(words)) == self.heads[owners],
            (traits * target)[:, INFLECTIONS].sum(1),
            (traits * target)[:, SUBJECTS].sum(1),
            2 * (are_prepositions & is_first) * target[:, Trait.AFTER_PREPOSITION],
            2 * (are_prepositions & is_last) * target[:, Trait.TAKES_OBJECT],
            words == MISSING,
            (words != MISSING) & (lemmas[words] == lemmas[targets]),
            [key in NEGATIONS for key in self.keys],
            traits,
        ]
        return np.column_stack(columns).astype(np.float32), self.ranks[: len(words)], rest[:, 2] > 0
