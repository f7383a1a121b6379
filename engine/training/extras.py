"""Gathers the answers beyond the vocabulary, from the glosses, the scored list and the vocabulary's own words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from cluewright.engine.lexicon.extras import LONGEST_EXTRA, PRIOR_STEP
from cluewright.engine.lexicon.vocabulary import MISSING, SOLID, UNSUPPORTED, Form, Vocabulary, breaks_of
from cluewright.engine.store import Array, Store
from cluewright.engine.trained import Model
from cluewright.engine.training.dictionaries import FORM_OF
from cluewright.engine.training.pair_tables import word_keys
from cluewright.engine.training.priors import expected_counts
from cluewright.engine.training.sources import Sources
from cluewright.engine.training.vocabulary import PARTICLES, guess_spelling, inflect_word, parts_of, zipf
from cluewright.formats.clue import letters_of

SHORTEST = 4
LEAST_SCORE = 30  # in the scored list
LEAST_EXPECTED = 0.004  # training clues, for an extra that is not a known word's own form
RARE = 3.3  # on Zipf's scale: a word this rare may be no part of a phrase, but a piece of a name
LONGEST_GLOSS = 14
GLOSSES_A_BATCH = 100
_INFLECTIONS = {"noun": ["NNS"], "verb": ["VBZ", "VBD", "VBG"]}
_ORIGINS = "wiktionary wiktionary-short wiktionary-idioms wikipedia wikipedia-vital wikitrivia namenet".split()  # noqa: SIM905
_ORIGINS += ["surname", "scored", "inflected", "inflected phrase", "respelled"]


@dataclass
class Extra:
    text: str
    breaks: int = 0
    origins: Counter[str] = field(default_factory=Counter)
    base: str = ""  # the letters of the word that it is a form of
    gloss: str = ""


def save_extras(sources: Sources, model: Model, listed: Array) -> None:
    """The priors are learned from the answers that only training clues supplied: each would have been an extra."""
    vocabulary, counts = model.vocabulary, model.priors["answer_counts"]
    is_supported = model.priors["answers"] > UNSUPPORTED
    found: dict[str, Extra] = {}
    for text, origin, base, gloss in _candidates(sources, vocabulary, listed):
        letters = letters_of(text)
        word = vocabulary.index.get(letters)
        if SHORTEST <= len(letters) <= LONGEST_EXTRA and not (
            word is not None and listed[word] or re.search(r"\d", text)
        ):
            is_new = letters not in found
            extra = found.setdefault(
                letters, Extra(guess_spelling(letters, sources) if origin == "scored" and is_new else text)
            )
            extra.origins[origin] += 1
            extra.base, extra.gloss = extra.base or base, extra.gloss or gloss
            if is_new or origin != "scored":
                parts = parts_of(extra.text if is_new else text)
                extra.breaks |= breaks_of([len(letters_of(part)) for part in parts])
                extra.breaks |= SOLID * (origin == "scored" and min(map(zipf, parts)) < RARE)

    keys = sorted(found, key=lambda letters: (len(letters), letters))
    words, bases = vocabulary.numbers(keys), vocabulary.numbers([found[letters].base for letters in keys])
    base_priors = np.where(bases == MISSING, 0, model.priors["expected"][bases] + 5)
    traits = np.column_stack([[_traits(each, found[each], sources) for each in keys], base_priors]).astype(np.float32)
    expected = expected_counts(traits, counts[words] * (words != MISSING), np.ones(len(keys), bool))
    is_form = (bases != MISSING) & listed[bases] & [bool(found[letters].breaks & SOLID) for letters in keys]
    kept = np.flatnonzero((is_form | (expected >= LEAST_EXPECTED)) & ~(is_supported[words] & (words != MISSING)))
    keys = [keys[row] for row in kept]
    lengths = np.array([len(letters) for letters in keys], int)
    totals = np.bincount(
        vocabulary.lengths, np.exp(model.priors["expected"], dtype=float) + 0.6 * counts, LONGEST_EXTRA + 1
    )
    glosses = [(found.get(found[letters].base) or found[letters]).gloss for letters in keys]
    arrays = {
        "letters": np.frombuffer("".join(keys).encode(), np.uint8),
        "starts": lengths.searchsorted(np.arange(LONGEST_EXTRA + 2)).astype(np.int32),
        "breaks": np.array([found[letters].breaks for letters in keys], np.uint16),
        "priors": (np.log(expected[kept] / (totals[lengths] + 1)) / PRIOR_STEP).round().clip(0, 255).astype(np.uint8),
        "stand_ins": np.where(bases[kept] != MISSING, bases[kept], _aptest_words(model, glosses)).astype(np.int32),
    }
    model.store.save("extras", arrays)
    _save_word_order([found[letters].text for letters in keys], vocabulary, listed, model.store)


def _candidates(sources: Sources, vocabulary: Vocabulary, listed: Array) -> Iterator[tuple[str, str, str, str]]:
    """A text, its origin, the letters of its base and its gloss. The scored list, which has no breaks, comes last."""
    parts_of_speech, has_forms = defaultdict(set), set()
    for term, part_of_speech, gloss, origin in sources.glosses:
        form = FORM_OF.match(gloss)
        yield term, origin, letters_of(form[2]) if form else "", "" if form else gloss
        if form:
            has_forms.add((form[2], part_of_speech))
        elif term.islower() and term.isalpha():
            parts_of_speech[term].add(part_of_speech)
        elif origin.startswith(("wikip", "wikitrivia")) and re.fullmatch(r"[A-Z]\w+ [A-Z]\w+", term):
            yield term.split()[1], "surname", "", gloss
    for word in np.flatnonzero(listed).tolist():
        letters = vocabulary.keys[word].decode()
        parts = vocabulary.spaced(letters).lower().split()
        if len(parts) > 1 and not vocabulary.forms[word]:
            yield from ((text, "inflected phrase", letters, "") for text in _inflected_phrases(parts, vocabulary))
        if (british := re.sub(r"(?<=\w\w\w[iy])z(?=e|ing|ation|abl)", "s", " ".join(parts))) != " ".join(parts):
            yield british, "respelled", letters, ""
        for part_of_speech in parts_of_speech.get(parts[0], ()) if len(parts) == 1 else ():
            is_lacking = (parts[0], part_of_speech) not in has_forms and not vocabulary.forms[word]
            for tag in _INFLECTIONS.get(part_of_speech, ()) if is_lacking else ():
                yield from ((text, "inflected", letters, "") for text in inflect_word(parts[0], tag, True)[:1])
    yield from ((letters, "scored", "", "") for letters, score in sources.scores.items() if score >= LEAST_SCORE)


def _inflected_phrases(parts: list[str], vocabulary: Vocabulary) -> Iterator[str]:
    """A verb changes before its particle, and anything else at its end."""
    head = 0 if parts[1] in PARTICLES else len(parts) - 1
    if (word := vocabulary.index.get(parts[head].upper())) is not None:
        forms = vocabulary.inflections[word, [Form.PLURAL] if head else range(Form.THIRD_PERSON, Form.GERUND + 1)]
        for letters in vocabulary.letters(forms[forms != MISSING]):
            yield " ".join([*parts[:head], letters.lower(), *parts[head + 1 :]])


def _traits(letters: str, extra: Extra, sources: Sources) -> list[float]:
    commonness = [zipf(part) / 2 for part in parts_of(extra.text)]
    return [
        *(extra.origins[origin] ** 0.5 for origin in _ORIGINS),
        len(letters) / 5,
        len(commonness) / 2,
        min(commonness),
        max(commonness),
        extra.breaks & SOLID,
        extra.text.islower(),
        letters in sources.screen,
        sources.scores.get(letters, 0) / 25,
        sum(letter in "JQXZKWVF" for letter in letters) / len(letters),
    ]


def _aptest_words(model: Model, glosses: list[str]) -> Array:
    """For each gloss, the one of its words that it would best define."""
    vocabulary, meaning = model.vocabulary, model.meaning
    aptest = np.full(len(glosses), MISSING, np.int32)
    texts = [word_keys(re.sub(r"\(.*?\)", "", gloss))[:LONGEST_GLOSS] for gloss in glosses]
    rows = np.flatnonzero([bool(text) for text in texts])
    for batch in np.array_split(rows, 1 + len(rows) // GLOSSES_A_BATCH) if len(rows) else ():
        phrases = [texts[row] for row in batch]
        owners = np.repeat(np.arange(len(batch), dtype=np.int32), [len(phrase) for phrase in phrases])
        words = vocabulary.numbers([key for phrase in phrases for key in phrase])
        scores = meaning.vectors.score_pairs(words, owners, *meaning.phrase_vectors(phrases, vocabulary.index))
        usable = np.flatnonzero((words != MISSING) & (vocabulary.lengths[words] > 2))
        order = usable[np.argsort((scores + 0.5 * model.priors["expected"][words])[usable], kind="stable")]
        aptest[batch[owners[order]]] = words[order]  # the last, which is the best, stays
    return aptest


def _save_word_order(texts: list[str], vocabulary: Vocabulary, listed: Array, model: Store) -> None:
    """For each word, how much likelier than another it is to open a phrase, to be inside one and to close one."""
    phrases = vocabulary.letters(np.flatnonzero(listed & (vocabulary.breaks & SOLID == 0)))
    counts = np.zeros((len(vocabulary), 3))
    for keys in map(word_keys, [*map(vocabulary.spaced, phrases), *texts]):
        for at, key in enumerate(keys if len(keys) > 1 else ()):
            if key in vocabulary.index:
                counts[vocabulary.index[key], (at > 0) + (at == len(keys) - 1)] += 1
    shares = (counts.sum(0) + 1) / (counts.sum() + 3)
    words = np.flatnonzero(counts.sum(1) > 1)
    lifts = np.log((counts[words] + 3 * shares) / (counts[words].sum(1, keepdims=True) + 3) / shares)
    model.save("order", {"words": words.astype(np.int32), "lifts": lifts.astype(np.float16)})
