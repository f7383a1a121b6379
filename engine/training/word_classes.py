"""Builds the table of word classes, from dictionaries and from how clues use each word."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache

import lemminflect
import numpy as np

from cluewright.engine.lexicon.vocabulary import MISSING, Form, Vocabulary
from cluewright.engine.meaning.word_classes import (
    AS_DEFINED,
    COMMON_WORDS,
    INFLECTIONS,
    LEVELS,
    LOG_COUNT_SCALE,
    PREPOSITIONS,
    Trait,
    checksums,
    head_of,
)
from cluewright.engine.store import Array
from cluewright.engine.trained import Model
from cluewright.engine.training.dictionaries import FORM_OF
from cluewright.engine.training.pair_tables import word_keys
from cluewright.engine.training.relations import without_qualifier
from cluewright.engine.training.sources import Sources
from cluewright.engine.training.stages import Bench
from cluewright.engine.training.wordnet import Synset
from cluewright.engine.words import key_of

_BASES = {"n": Trait.NOUN, "v": Trait.VERB, "a": Trait.ADJECTIVE, "r": Trait.ADVERB}
# For each inflection: what it is made from, what it is, and its share of that lemma's uses.
_FORMS = {
    Form.PLURAL: (Trait.NOUN, Trait.PLURAL, 0.4),
    Form.THIRD_PERSON: (Trait.VERB, Trait.THIRD_PERSON, 0.2),
    Form.PAST: (Trait.VERB, Trait.PAST, 0.3),
    Form.PARTICIPLE: (Trait.VERB, Trait.PAST, 0.3),
    Form.GERUND: (Trait.VERB, Trait.GERUND, 0.4),
    Form.COMPARATIVE: (Trait.ADJECTIVE, Trait.COMPARATIVE, 0.2),
    Form.SUPERLATIVE: (Trait.ADJECTIVE, Trait.SUPERLATIVE, 0.2),
}
_UNCHANGED = {"NNS": Form.PLURAL, "VBD": Form.PAST, "VBN": Form.PARTICIPLE}  # as in SHEEP and PUT
# By the numbers of WordNet's lexicographer files.
_SUBJECTS = dict.fromkeys((5, 8, 13, 17, 19, 20, 27, 28), Trait.NATURAL)
_SUBJECTS |= {18: Trait.PERSON, 6: Trait.ARTEFACT, 15: Trait.PLACE}
_GLOSSED_AS = {"noun": Trait.NOUN, "proper noun": Trait.NOUN, "verb": Trait.VERB}
_GLOSSED_AS |= {"adjective": Trait.ADJECTIVE, "adverb": Trait.ADVERB}
LONGEST_DEFINITION = 5  # words
SHARE_STEP = 3 / LEVELS  # coarse, so that words share rows
_key = cache(key_of)


def classify_words(bench: Bench) -> None:
    model, sources = Model(bench.model.folder), bench.sources
    vocabulary = model.vocabulary
    keys = vocabulary.letters(np.arange(len(vocabulary)))
    traits = _from_dictionaries(sources, vocabulary)
    clues = _tally(vocabulary, (example.clue.text for example in sources.examples))
    definitions = [*(clue for clue, _, _ in sources.plain_clues), *(each.gloss for each in sources.synsets.values())]
    traits[:, Trait.IN_CLUES] = np.log1p(clues) / LOG_COUNT_SCALE
    traits[:, Trait.IN_DEFINITIONS] = np.log1p(_tally(vocabulary, definitions)) / LOG_COUNT_SCALE
    traits[:, Trait.AS_INDICATOR] = np.log1p(model.indicators.strengths(keys).sum(1)) / LOG_COUNT_SCALE
    traits[:, AS_DEFINED] = _as_defined(sources, vocabulary, traits)
    ranks = np.zeros(len(keys))
    commonest = np.argsort(-clues, kind="stable")[:COMMON_WORDS]
    ranks[commonest] = 1 + np.arange(len(commonest))

    table = np.column_stack([np.round(traits.clip(0, 1) * LEVELS), ranks]).astype(np.uint8)
    sums, kept = checksums(keys), np.flatnonzero(table.any(1))
    kept = kept[np.argsort(sums[kept], kind="stable")]
    rows, row_of = np.unique(table[kept], axis=0, return_inverse=True)
    arrays = {"words": sums[kept], "rows": rows, "row_of": row_of.astype(np.min_scalar_type(len(rows)))}
    for kind, groups in _kin(sources.synsets).items():
        arrays |= _group_table(kind, groups, vocabulary)
    bench.model.save("classes", arrays)


def _tally(vocabulary: Vocabulary, texts: Iterable[str]) -> Array:
    counts = Counter(re.findall("[A-Z]+", re.sub(r"['’](S\b)?", r" \1", " ".join(texts).upper())))
    words = vocabulary.numbers(list(counts))
    return np.bincount(words[words != MISSING], np.array(list(counts.values()))[words != MISSING], len(vocabulary))


def _as_defined(sources: Sources, vocabulary: Vocabulary, traits: Array) -> Array:
    index, are_plural = vocabulary.index, (traits[:, Trait.PLURAL] > traits[:, Trait.NOUN]).tolist()
    described = [(letters, without_qualifier(clue)) for clue, letters, _ in sources.plain_clues if "_" not in clue]
    described += [(_key(term), gloss.removeprefix("to ")) for gloss, term in sources.dictionary_glosses()]
    rows = [
        (index[letters], are_plural[index.get(keys[head_of(keys)], 0)], *(keys[at] in PREPOSITIONS for at in (0, -1)))
        for letters, text in described
        if letters in index and 0 < len(keys := word_keys(text)) <= LONGEST_DEFINITION
    ]
    words, *columns = np.array(rows).T
    counts = np.column_stack([np.bincount(words, column, len(vocabulary)) for column in columns])
    shares = counts / (1 + np.bincount(words, minlength=len(vocabulary))[:, None])
    shares[:, -1] = np.maximum(shares[:, -1], shares[vocabulary.lemmas, -1])
    return np.round(np.sqrt(shares) / SHARE_STEP) * SHARE_STEP


def _from_dictionaries(sources: Sources, vocabulary: Vocabulary) -> Array:
    index = vocabulary.index
    traits, uses = np.zeros((2, len(vocabulary), len(Trait)))
    for synset in sources.synsets.values():
        for lemma in synset.lemmas:
            if (word := index.get(_key(lemma))) is not None:
                uses[word, _BASES[synset.part_of_speech]] += 1
                traits[word, Trait.SENSES] += 1
                traits[word, Trait.PROPER] += not lemma.islower()
                if synset.subject in _SUBJECTS:
                    traits[word, _SUBJECTS[synset.subject]] += 1
    for (lemma, part_of_speech), count in sources.sense_counts.items():
        if (word := index.get(_key(lemma))) is not None:
            uses[word, _BASES[part_of_speech]] += count
    is_lacking = ~uses.any(1) & (vocabulary.forms == Form.BASE)
    for term, part_of_speech, gloss, _ in sources.glosses:
        word = index.get(_key(term))
        if word is not None and is_lacking[word] and part_of_speech in _GLOSSED_AS and not FORM_OF.match(gloss):
            uses[word, _GLOSSED_AS[part_of_speech]] += 1
            traits[word, Trait.SENSES] += 1
            traits[word, Trait.PROPER] += not term.islower()
    traits = np.where(traits.any(1, keepdims=True), traits, traits[vocabulary.lemmas])
    senses = traits[:, Trait.SENSES].copy()
    traits /= senses.clip(min=1)[:, None]
    traits[:, Trait.SENSES] = np.log1p(senses) / 4
    uses = _with_inflections(uses[:, INFLECTIONS], vocabulary)
    traits[:, INFLECTIONS] = np.sqrt(uses / uses.sum(1, keepdims=True).clip(min=1e-9))  # so that rare uses show
    return traits


def _with_inflections(bases: Array, vocabulary: Vocabulary) -> Array:
    uses, inflections = bases.copy(), vocabulary.inflections.copy()
    lemmas = np.flatnonzero(bases[:, [Trait.NOUN, Trait.VERB]].any(1))
    for word, letters in zip(lemmas.tolist(), vocabulary.letters(lemmas), strict=True):
        for tag, spellings in lemminflect.getAllInflections(letters.lower()).items():
            if tag in _UNCHANGED and spellings[0] == letters.lower():
                inflections[word, _UNCHANGED[tag]] = word
    for form, (base, inflected, share) in _FORMS.items():
        lemmas = np.flatnonzero(inflections[:, form] != MISSING)
        others = np.setdiff1d(np.flatnonzero(vocabulary.forms == form), inflections[lemmas, form])  # second spellings
        words, lemmas = np.append(inflections[lemmas, form], others), np.append(lemmas, vocabulary.lemmas[others])
        np.add.at(uses[:, inflected], words, share * (bases[lemmas, base] + ~bases[lemmas].any(1)))
    return uses


def _kin(synsets: Mapping[str, Synset]) -> dict[str, list[list[str]]]:
    """Groups of nouns of one class, and of words with their opposites."""
    children, opposites = defaultdict(list), []
    for name, synset in synsets.items():
        for symbol, other in synset.pointers:
            if symbol[0] == "@" and synset.part_of_speech == "n":
                children[other].append(synset.lemmas)
            elif symbol == "!" and name < other:
                opposites.append([synset.lemmas[0], synsets[other].lemmas[0]])
    siblings = [[lemma for lemmas in each for lemma in lemmas[:2]] for each in children.values() if len(each) > 1]
    return {"siblings": siblings, "opposites": opposites}


def _group_table(kind: str, groups: list[list[str]], vocabulary: Vocabulary) -> dict[str, Array]:
    known = (sorted({key for key in map(_key, group) if key in vocabulary.index}) for group in groups)
    kept = [group for group in known if len(group) > 1]
    sums = checksums(key for group in kept for key in group)
    numbers = np.repeat(np.arange(len(kept), dtype=np.min_scalar_type(len(kept))), [len(group) for group in kept])
    order = np.argsort(sums, kind="stable")
    return {f"{kind}_words": sums[order], f"{kind}_groups": numbers[order]}
