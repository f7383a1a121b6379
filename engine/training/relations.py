"""Builds the table of relations between phrases and words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import permutations, product

import numpy as np

from cluewright.engine.devices.roles import seeds
from cluewright.engine.lexicon.relations import LISTED_TIES, Tie
from cluewright.engine.lexicon.vocabulary import MISSING, Vocabulary, hashes_of
from cluewright.engine.store import Array, Store
from cluewright.engine.training import seed_lists
from cluewright.engine.training.sources import Example, Sources
from cluewright.engine.words import Phrase, Words, key_of

LONGEST_PHRASE = 3  # in words: no longer stretch of a clue is kept in the model
LONGEST_KEY = 19  # in letters: longer phrases seldom recur
KEY = np.dtype(f"S{LONGEST_KEY + 1}")
MOST_SYNONYMS = 8  # a dictionary's longer lists run over several senses
LARGEST_COUNT = 2**16 - 1
Counts = Mapping[tuple[str, int], int]  # (phrase key, word) -> times seen

_key = cache(key_of)
_QUALIFIER = re.compile(r",? (e\.g\.|for one|for short|briefly|say|perhaps|maybe|informally)$|: \w+\.?$|\s*\(.*?\)")
_GLOSSED = re.compile(r"\b([A-Z][A-Z'’ ]*?)\s*(?:\(\s*(?:i\.e\.\s*)?|=\s*)[“‘\"']?([A-Za-z][a-z'’ -]*[a-z])")


def without_qualifier(plain_clue: str) -> str:
    return _QUALIFIER.sub("", plain_clue)


def wordnet_ties(sources: Sources) -> Iterator[tuple[str, str, Tie]]:
    """Phrase, word and tie, as written."""
    everything = sources.synsets
    for synset in everything.values():
        classes = [everything[other] for symbol, other in synset.pointers if symbol[0] == "@"]
        remote = [everything[other] for near in classes for symbol, other in near.pointers if symbol[0] == "@"]
        similar = [everything[other] for symbol, other in synset.pointers if symbol in "&^$"]
        for word in synset.lemmas:
            yield from ((phrase, word, Tie.SYNONYM) for phrase in synset.lemmas if phrase != word)
            yield from ((phrase, word, Tie.SIMILAR) for other in similar for phrase in other.lemmas)
            yield from ((phrase, word, Tie.REMOTE_EXAMPLE) for other in remote for phrase in other.lemmas[:2])
            for phrase in (phrase for other in classes for phrase in other.lemmas):
                yield phrase, word, Tie.EXAMPLE
                yield word, phrase, Tie.CLASS
    yield from ((description, name, Tie.EXAMPLE) for name, description in sources.named_things)


def _short_glosses(glosses: Iterable[str]) -> list[str]:
    phrases = (re.sub("^(an?|the|to) ", "", gloss.lower()) for gloss in glosses)
    return [phrase for phrase in phrases if len(phrase.split()) <= LONGEST_PHRASE]


def _dictionary_ties(sources: Sources, vocabulary: Vocabulary) -> Iterator[tuple[str, str, int]]:
    """One dictionary's word is taken only for phrases in the vocabulary: the rest are mostly technical."""
    support: Counter[tuple[str, str]] = Counter()
    for senses in sources.senses.values():
        pairs: set[tuple[str, str]] = set()
        for sense in senses:
            terms = [_key(term) for term in sense.terms[:MOST_SYNONYMS]]
            glosses = [_key(gloss) for gloss in _short_glosses(sense.glosses)]
            pairs.update(permutations(terms, 2), product(glosses, terms), product(terms, glosses))
        support.update(pair for pair in pairs if pair[1] in vocabulary.index and pair[0] != pair[1])
    once, twice = int(Tie.DICTIONARY), int(Tie.DICTIONARY | Tie.SECOND_DICTIONARY)
    for (phrase, word), count in sorted(support.items()):
        if count > 1 or phrase in vocabulary.index:
            yield phrase, word, twice if count > 1 else once


def _ties(sources: Sources, vocabulary: Vocabulary) -> Iterator[tuple[str, str, int]]:
    yield from wordnet_ties(sources)
    yield from _dictionary_ties(sources, vocabulary)
    for synset in sources.synsets.values():
        for gloss in _short_glosses(without_qualifier(synset.gloss).split("; ")):
            yield from ((gloss, word, Tie.GLOSS) for word in synset.lemmas)
    forward, back = int(Tie.THESAURUS), int(Tie.THESAURUS_BACK)
    for headword, *related in sources.thesaurus:
        for word in related:
            yield headword, word, forward
            yield word, headword, back
    for clue, letters, count in sources.plain_clues:
        phrase = without_qualifier(clue)
        if "_" not in phrase and len(phrase.split()) <= LONGEST_PHRASE:
            yield phrase, letters, Tie.PLAIN_CLUE | Tie.COMMON_PLAIN_CLUE if count > 2 else Tie.PLAIN_CLUE
            yield letters, phrase, Tie.CLUED_BACK
    for phrase, letters, is_abbreviation in seed_lists.pieces(sources):
        yield phrase, letters, Tie.ABBREVIATION if is_abbreviation else Tie.LISTED


def collect_ties(sources: Sources, vocabulary: Vocabulary, work: Store) -> None:
    """The part of the table that does not change as clues are parsed."""
    rows: dict[str, dict[int, int]] = defaultdict(dict)
    index = vocabulary.index
    for phrase, text, tie in _ties(sources, vocabulary):
        key, word = _key(phrase), index.get(_key(text))
        if word is not None and 0 < len(key) <= LONGEST_KEY:
            row = rows[key]
            row[word] = row.get(word, 0) | int(tie)
    arrays = {
        "keys": np.array(list(rows), KEY),
        "sizes": np.array([len(row) for row in rows.values()]),
        "words": np.array([word for row in rows.values() for word in row], np.int32),
        "ties": np.array([tie for row in rows.values() for tie in row.values()], np.uint16),
    }
    work.save("ties", arrays)


def explained_pieces(example: Example, vocabulary: Vocabulary) -> list[tuple[Phrase, str]]:
    """The pieces that a blogger spelled out, as in 'ALE (beer)'."""
    found: dict[tuple[Phrase, str], None] = {}
    for written, gloss in _GLOSSED.findall(example.explanation):
        letters, places = key_of(written), Words(example.clue.text).find(gloss)
        if letters not in vocabulary.index or not places or places[0].end - places[0].start > LONGEST_PHRASE:
            continue
        is_selection = len(letters) <= 2 and _may_select(Words(gloss).keys, letters)
        is_used = not Counter(letters[1:-1]) - Counter(example.letters)
        if is_used and not is_selection and letters not in (example.letters, key_of(gloss)):
            found[places[0], letters] = None
    return list(found)


def _may_select(keys: Sequence[str], letters: str) -> bool:
    """As "end of May" does Y, and "doctor back" RD; but not "old boy" OB, or "enlisted men" OR."""
    are_taken = set(letters) <= set("".join(keys)) and letters != "".join(key[:1] for key in keys)
    return len(keys) > 1 and (are_taken or keys[-1] == "OF" or any(key in seeds() for key in keys))


def save_relations(pieces: Counts, definitions: Counts, vocabulary: Vocabulary, work: Store, model: Store) -> None:
    """Merges the fixed ties with the counts from parsed clues."""
    fixed = work.group("ties")
    seen = [pair for pair in {**pieces, **definitions} if len(pair[0]) <= LONGEST_KEY]
    seen_keys = np.array([key for key, _ in seen], KEY)
    seen_words = np.array([word for _, word in seen], np.int64)
    back_words = vocabulary.numbers(seen_keys)
    lengths = vocabulary.lengths[seen_words]
    reversible = (back_words != MISSING) & (lengths > 2) & (lengths <= LONGEST_KEY)
    back_keys = vocabulary.keys[seen_words[reversible]].astype(KEY)

    hashes = np.concatenate(
        [np.repeat(hashes_of(fixed["keys"]), fixed["sizes"]), *map(hashes_of, (seen_keys, back_keys))]
    )
    hashes, rows = np.unique(hashes, return_inverse=True)
    words = np.concatenate([fixed["words"], seen_words, back_words[reversible]])
    cells, entries = np.unique(rows * len(vocabulary) + words, return_inverse=True)
    fixed_entries, seen_entries, back_entries = np.split(entries, np.cumsum([len(fixed["words"]), len(seen)]))

    ties, counts = np.zeros(len(cells), np.uint16), np.zeros((len(cells), 2), np.int64)
    ties[fixed_entries] = fixed["ties"]
    ties[back_entries] |= np.uint16(Tie.CLUED_BACK)
    counts[seen_entries] = np.reshape([(pieces.get(pair, 0), definitions.get(pair, 0)) for pair in seen], (-1, 2))
    _save_table(hashes[cells // len(vocabulary)], cells % len(vocabulary), ties, counts, model)
    owners = np.repeat(np.arange(len(fixed["keys"])), fixed["sizes"])
    model.save("relations", {"listed": np.unique(fixed["keys"][owners[fixed["ties"] & LISTED_TIES != 0]])})


def _save_table(hashes: Array, words: Array, ties: Array, counts: Array, model: Store) -> None:
    """Each argument has a row for each entry, in order of hash and then word."""
    table = np.zeros((len(words), 4), np.uint16)  # a row is one 64-bit number, which sorts quickly
    table[:, 0], table[:, 1:3] = ties, np.minimum(counts, LARGEST_COUNT)
    starts = np.flatnonzero(np.concatenate([[True], hashes[1:] != hashes[:-1], [True]])).astype(np.int32)
    model.save(
        "relations", {"hashes": hashes[starts[:-1]], "starts": starts, "steps": _steps(words, starts)} | _kinds(table)
    )


def _kinds(table: Array) -> dict[str, Array]:
    """The commonest kinds get the lowest numbers, which compress best."""
    _, firsts, kinds, sizes = np.unique_all(table.view(np.uint64).ravel())
    order = np.argsort(-sizes, kind="stable")
    kinds = np.argsort(order)[kinds].astype(np.promote_types(np.uint16, np.min_scalar_type(len(order))))
    return {"kinds": kinds, "ties": table[firsts[order], 0], "counts": table[firsts[order], 1:3]}


def _steps(words: Array, starts: Array) -> Array:
    steps = np.diff(words, prepend=0)
    steps[starts[:-1]] = words[starts[:-1]]
    return steps.astype("<u4").view(np.uint8).reshape(-1, 4).T[:3]
