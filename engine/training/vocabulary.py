"""Gathers the vocabulary, with its word breaks, its inflections and the evidence for each word."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache

import lemminflect
import numpy as np
import wordfreq
from breame.spelling import get_british_spelling

from cluewright.engine.lexicon.vocabulary import LONGEST_WORD, MISSING, SOLID, Form, breaks_of, encode
from cluewright.engine.store import Array, Store
from cluewright.engine.training import seed_lists
from cluewright.engine.training.priors import expected_counts
from cluewright.engine.training.sources import Sources
from cluewright.formats.clue import letters_of

ALWAYS_KEPT = 45_000  # the most frequent words need no other support
LEAST_EXPECTED = 0.027  # training clues for a word of its kind; rarer words would take room and seldom be answers
LONGEST_QUOTED_PHRASE = 6
LONGEST_LIGHT = 15
GOOD_SCORE = 40  # in the scored list
_TAGS = {
    "n": {Form.PLURAL: "NNS"},
    "v": {Form.THIRD_PERSON: "VBZ", Form.PAST: "VBD", Form.PARTICIPLE: "VBN", Form.GERUND: "VBG"},
    "a": {Form.COMPARATIVE: "JJR", Form.SUPERLATIVE: "JJS"},
}
PARTICLES = ("up", "down", "in", "out", "on", "off", "over", "away", "back", "about", "round", "for", "to", "at")
_SOURCES = ("wordnet", "moby", "name", "frequent", "pronounced", "quoted", "used", "plain", "inflected", "piece")


@dataclass
class Headword:
    text: str
    breaks: int = 0
    sources: Counter[str] = field(default_factory=Counter)
    parts_of_speech: dict[str, str] = field(default_factory=dict)  # with the spelling of each: "pickup", "pick up"
    inflections: dict[Form, str] = field(default_factory=dict)
    lemma: str = ""
    form: Form = Form.BASE

    def note_spelling(self, text: str) -> None:
        breaks = breaks_of([len(letters_of(part)) for part in parts_of(text)])
        if breaks == SOLID or self.breaks <= SOLID:
            self.breaks |= breaks


class Entries(dict[str, Headword]):
    def add(self, text: str, source: str) -> Headword | None:
        letters = letters_of(text)
        if not 0 < len(letters) <= LONGEST_WORD or re.search(r"\d", text):
            return None
        entry = self.setdefault(letters, Headword(text))
        if source not in entry.sources or text != entry.text:
            entry.note_spelling(text)
        entry.sources[source] += 1
        return entry


def parts_of(text: str) -> list[str]:
    return [part for part in re.split(r"[\s-]+", text) if letters_of(part)]


@cache
def _frequencies() -> dict[str, float]:
    return wordfreq.get_frequency_dict("en")


def zipf(word: str) -> float:
    return math.log10(_frequencies().get(word.lower(), 1e-9)) + 9


def build_vocabulary(sources: Sources, model: Store, work: Store) -> None:
    entries = Entries()
    _add_word_lists(entries, sources)
    _add_dictionary_terms(entries, sources)
    _add_crossword_answers(entries, sources)
    _add_quoted_phrases(entries, sources)
    _add_inflections(entries, sources)
    for letters, entry in entries.items():
        for spelling in sources.screen.get(letters, ()):
            entry.note_spelling(spelling)

    keys = np.array(sorted(entries))
    traits = np.stack([_traits(letters, entries, sources) for letters in keys.tolist()])
    answered = Counter(example.letters for example in sources.examples if not example.held_out)
    listed = np.array([bool(entries[letters].sources.keys() - {"cryptic"}) for letters in keys.tolist()])
    expected = expected_counts(traits, np.array([answered[letters] for letters in keys.tolist()]), listed)
    listed &= (expected >= LEAST_EXPECTED) | [_is_useful_in_clues(letters, entries) for letters in keys.tolist()]
    kept = listed | [entries[letters].sources["cryptic"] > 0 for letters in keys.tolist()]
    work.save("words", {"traits": traits[kept], "listed": listed[kept], "expected": expected[kept]})
    _save({letters: entries[letters] for letters in keys[kept].tolist()}, model, work)


def _is_useful_in_clues(letters: str, entries: Entries) -> bool:
    sources = entries[letters].sources
    return len(letters) <= 3 or sources["piece"] > 0 or sources["quoted"] > 2 or zipf(letters) > 3


def _save(entries: dict[str, Headword], model: Store, work: Store) -> None:
    numbers = {letters: word for word, letters in enumerate(entries)}
    inflections = np.full((len(entries), len(Form)), MISSING, np.int32)
    for word, entry in enumerate(entries.values()):
        for form, inflected in entry.inflections.items():
            inflections[word, form] = numbers.get(inflected, MISSING)
    forms = np.array([entry.form if entry.lemma in numbers else Form.BASE for entry in entries.values()], np.uint8)
    arrays = {
        "letters": encode("".join(entries)),
        "lengths": np.array([len(letters) for letters in entries], np.uint8),
        "breaks": np.array([entry.breaks for entry in entries.values()], np.uint32),
        "lemmas": np.array([numbers.get(entry.lemma, word) for word, entry in enumerate(entries.values())], np.int32),
    }
    filled = np.stack([np.flatnonzero(inflections != MISSING), inflections[inflections != MISSING]], dtype=np.int32)
    model.save("vocabulary", arrays | {"forms": forms, "inflections": filled})
    headwords = (forms == Form.BASE) | ["wordnet" in entry.sources for entry in entries.values()]
    work.save("words", {"texts": np.array([entry.text.encode() for entry in entries.values()]), "headwords": headwords})


def _add_word_lists(entries: Entries, sources: Sources) -> None:
    def is_supported(text: str) -> bool:
        letters = letters_of(text)
        return letters in sources.screen or letters in sources.plain_counts

    for synset in sources.synsets.values():
        for lemma in synset.lemmas:
            parts = parts_of(lemma)
            # Most of WordNet's rare phrases are Latin names of species.
            if not is_supported(lemma) and min(map(zipf, parts), default=0) < (1.2 if len(parts) == 1 else 3.2):
                continue
            for spelling in dict.fromkeys([lemma, get_british_spelling(lemma) if lemma.islower() else lemma]):
                if entry := entries.add(spelling, "wordnet"):
                    entry.parts_of_speech.setdefault(synset.part_of_speech, spelling)
    for text, count in Counter(text for related in sources.thesaurus for text in related).items():
        if (count >= 3 or is_supported(text)) and (entry := entries.add(text, "moby")):
            entry.sources["moby"] += count - 1
    for name, _ in sources.named_things:
        if zipf(parts_of(name)[0]) >= 2:
            entries.add(name, "name")
    for rank, word in enumerate(_frequencies()):
        if rank >= ALWAYS_KEPT and word.upper() in entries:
            entries[word.upper()].sources["frequent"] = 1  # "redtape" is no evidence of how RED TAPE is written
        elif word.isascii() and word.isalpha() and (rank < ALWAYS_KEPT or is_supported(word)):
            entries.add(word, "frequent")
    for word in sources.pronunciations:
        if letters_of(word) in sources.screen:
            entries.add(word, "pronounced")
    for _, letters, _ in seed_lists.pieces(sources):
        if letters not in entries:
            entries.add(letters, "piece")


def _add_dictionary_terms(entries: Entries, sources: Sources) -> None:
    """Most are technical, so a term needs a second source, or to be a phrase of common words that fits a grid."""
    counts = {
        package: Counter(term for sense in senses for term in sense.terms) for package, senses in sources.senses.items()
    }
    letters = {term: letters_of(term) for each in counts.values() for term in each}
    support = Counter(key for each in counts.values() for key in {letters[term] for term in each})
    for package, each in counts.items():
        for term, count in each.items():
            key, parts = letters[term], parts_of(term)
            is_known = support[key] > 1 or any(
                key in known for known in (entries, sources.screen, sources.plain_counts)
            )
            is_known |= sources.scores.get(key, 0) >= GOOD_SCORE
            is_plain_phrase = len(parts) > 1 and len(key) <= LONGEST_LIGHT and min(map(zipf, parts)) > 3
            if (is_known or is_plain_phrase) and (entry := entries.get(key) or entries.add(term, package)):
                entry.sources[package] += count


def _add_crossword_answers(entries: Entries, sources: Sources) -> None:
    for example in sources.examples:
        if example.clue.breaks_known:
            entries.add(example.answer.lower(), "cryptic")
        elif example.letters not in entries:
            entries.add(guess_spelling(example.letters, sources), "cryptic")
    for letters, count in sources.plain_counts.items():
        if letters in entries:
            entries[letters].sources["plain"] += 1
        elif letters in sources.screen or count >= (1 if len(letters) >= 8 else 3):
            entries.add(guess_spelling(letters, sources), "plain")


def guess_spelling(letters: str, sources: Sources) -> str:
    """Puts back the word breaks that a grid entry has lost, by the likeliest run of words."""
    if letters in sources.screen:
        return " ".join(letters_of(part) for part in parts_of(sources.screen[letters][0])).lower()
    best: list[tuple[float, str]] = [(0.0, "")]
    for end in range(1, len(letters) + 1):
        endings = ((start, letters[start:end].lower()) for start in range(end))
        best.append(min((best[at][0] + _word_cost(word), f"{best[at][1]} {word}") for at, word in endings))
    return best[-1][1].strip()


@lru_cache(100_000)
def _word_cost(word: str) -> float:
    stray_letters = len(word) <= 2 and zipf(word) < 6 or len(word) == 1 and word not in "ai"
    return 10 - zipf(word) + 3 * stray_letters if zipf(word) else 9 + 1.5 * len(word)


def _add_quoted_phrases(entries: Entries, sources: Sources) -> None:
    """Words and idioms that turn up in running text."""
    counts: Counter[str] = Counter()
    for text in sources.running_text():
        words = re.findall("[A-Z]+", text.upper().replace("'", "").replace("’", ""))
        for start in range(len(words)):
            letters = ""
            for end in range(start, min(start + LONGEST_QUOTED_PHRASE, len(words))):
                letters += words[end]
                if letters in sources.screen:
                    counts[" ".join(words[start : end + 1])] += 1
                if end > start and (entry := entries.get(letters)) and entry.sources.keys() - {"cryptic"}:
                    entry.sources["used"] += len(parts_of(entry.text)) == end + 1 - start
    for phrase, count in counts.items():
        spellings = sources.screen[phrase.replace(" ", "")]
        is_real = any([letters_of(part) for part in parts_of(spelling)] == phrase.split() for spelling in spellings)
        if is_real and (entry := entries.add(phrase.lower(), "quoted")):
            entry.sources["quoted"] += count - 1


def _add_inflections(entries: Entries, sources: Sources) -> None:
    # Frequent lemmas go first, so that a shared form, such as LEAVES, belongs to the commoner.
    for letters, entry in sorted(entries.items(), key=lambda item: (not item[1].parts_of_speech, -zipf(item[1].text))):
        if entry.lemma and not entry.parts_of_speech or len(letters) < 2:
            continue
        for form, text, is_certain in _inflect(entry):
            inflected = letters_of(text)
            if inflected == letters or not (is_certain or inflected in entries or inflected in sources.screen):
                continue
            if child := entries.add(text, "inflected"):
                entry.inflections.setdefault(form, inflected)
                if not child.lemma and entry.lemma != inflected:
                    child.lemma, child.form = letters, form


def _inflect(entry: Headword) -> Iterator[tuple[Form, str, bool]]:
    """Possible inflections, and whether each is safe to take without other evidence."""
    guesses = dict.fromkeys("nv" if len(entry.text) > 4 else "", entry.text)
    for part_of_speech, text in sorted((entry.parts_of_speech or guesses).items()):
        parts = parts_of(text.lower())
        head = 0 if part_of_speech == "v" else len(parts) - 1
        if part_of_speech == "v":
            is_safe = bool(entry.parts_of_speech) or len(parts) == 2 and parts[1] in PARTICLES
        else:
            is_safe = bool(entry.parts_of_speech) and len(parts) > 1 and text.islower() and entry.sources["moby"] > 0
        for form, tag in _TAGS.get(part_of_speech, {}).items():
            is_listed = bool(lemminflect.getInflection(parts[head], tag, inflect_oov=False)) if is_safe else False
            for word in inflect_word(parts[head], tag, guess=len(parts) == 1):
                yield form, " ".join([*parts[:head], word, *parts[head + 1 :]]), is_listed


@cache
def inflect_word(word: str, tag: str, guess: bool) -> tuple[str, ...]:
    known = lemminflect.getInflection(word, tag, inflect_oov=False)
    if known or not (guess or tag == "NNS"):
        return tuple(known)
    suffix = {"NNS": "s", "VBZ": "s", "VBD": "ed", "VBN": "ed", "VBG": "ing", "JJR": "er", "JJS": "est"}[tag]
    if suffix != "ing" and re.search("[^aeiou]y$", word):
        return (word[:-1] + ("ies" if suffix == "s" else "i" + suffix),)
    if suffix == "s":
        return (word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s"),)
    return () if tag[0] == "J" else (word.removesuffix("e") + suffix, word + word[-1] + suffix)


def _traits(letters: str, entries: Entries, sources: Sources) -> Array:
    """What is known of a word apart from cryptic crosswords: the priors are predicted from this."""
    entry = entries[letters]
    lemma = entries.get(entry.lemma, entry)
    # A phrase's own text may come from a cryptic answer, which must not show here.
    text = entry.text if entry.sources.keys() - {"cryptic"} else letters.lower()
    parts = parts_of(text)
    spellings = sources.screen.get(letters, [])
    traits = [
        len(letters) / 5,
        len(letters) <= 2,
        sum(letter in "AEIOU" for letter in letters) / len(letters),
        sum(letter in "JQXZKWVF" for letter in letters) / len(letters),
        zipf(letters) / 2,
        zipf(entry.lemma or letters) / 2,
        bool(spellings),
        any(spelling.islower() for spelling in spellings),
        math.log1p(sources.plain_counts[letters]),
        math.log1p(sources.plain_counts[entry.lemma or letters]),
        math.log1p(lemma.sources["wordnet"]),
        math.log1p(lemma.sources["moby"]) / 2,
        min(map(zipf, parts)) / 2,
        entry.breaks & SOLID,
        len(letters) > LONGEST_LIGHT,
        len(parts) / 2,
        zipf(parts[0]) / 2,
        zipf(parts[-1]) / 2,
        text.islower(),
        any(
            get_british_spelling(part) != part for part in parts_of(lemma.text.lower() if entry.lemma else text.lower())
        ),
        *(math.log1p(entry.sources[source]) / 2 for source in _SOURCES),
        *(math.log1p(lemma.sources[package]) / 2 for package in sources.senses),
        *(sources.scores.get(key, 0) / 25 for key in (letters, entry.lemma or letters)),
        *(entry.form == form for form in Form),
    ]
    return np.array(traits, np.float32)
