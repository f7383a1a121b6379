"""The clue files and public lexical data that training starts from."""

import csv
import gzip
import json
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path

from cluewright.engine.lexicon.vocabulary import LONGEST_WORD
from cluewright.engine.store import file_digest
from cluewright.engine.training import dictionaries, wordnet
from cluewright.engine.words import Words
from cluewright.formats.clue import Clue, letters_of
from cluewright.formats.errors import InputError

DATA_FILES = (
    "cryptic-train.jsonl.gz",
    "plain-clues.tsv.gz",
    "glosses.tsv.gz",
    "lists/UKACD.txt",
    "lists/spreadthewordlist.txt.gz",
)
OWN_PIECES = Path(__file__).parent / "pieces.csv"  # model-labelled crosswordese that the published lists lack
# Held-out clues train only the ranker, which must see the other parts as they behave on new clues.
HELD_OUT_BY_ANSWER = 0.05
HELD_OUT_BY_CLUE = 0.05
MOST_WORDS = 30
SMALLEST_BRITISH_TOWN = 15_000
SMALLEST_FOREIGN_CITY = 250_000


@dataclass(frozen=True)
class Example:
    clue: Clue
    answer: str  # as written, with any spaces
    explanation: str
    definitions: tuple[str, ...]

    @cached_property
    def letters(self) -> str:
        return letters_of(self.answer)

    @cached_property
    def answer_held_out(self) -> bool:
        """Cut by answer, like Cryptonite's splits: no other stage sees any clue for this answer."""
        return _draw(self.letters) < HELD_OUT_BY_ANSWER

    @cached_property
    def held_out(self) -> bool:
        return self.answer_held_out or _draw(letters_of(self.clue.text)) < HELD_OUT_BY_CLUE


def _draw(text: str) -> float:
    return zlib.crc32(text.encode()) / 2**32


@dataclass(frozen=True)
class Sources:
    """A folder with `DATA_FILES` and `lists/`; and the files of `references.py`."""

    folder: Path
    references: Mapping[str, Path] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name in DATA_FILES:
            if not (self.folder / name).is_file():
                raise InputError(f"training needs {self.folder / name}")

    @cached_property
    def digests(self) -> dict[str, str]:
        """The SHA-256 of each file."""
        paths = [*(self.folder / name for name in DATA_FILES), *sorted(self.folder.glob("lists/*.*"))]
        named = {path.relative_to(self.folder).as_posix(): path for path in paths}
        return {
            name: file_digest(path) for name, path in {**named, OWN_PIECES.name: OWN_PIECES, **self.references}.items()
        }

    @cached_property
    def examples(self) -> list[Example]:
        with gzip.open(self.folder / "cryptic-train.jsonl.gz", "rt", encoding="utf-8") as lines:
            examples = [_example(json.loads(line)) for line in lines]
        return [example for example in examples if _is_usable(example)]

    @cached_property
    def plain_clues(self) -> list[tuple[str, str, int]]:
        """Clue, answer letters and count."""
        return [(clue, letters_of(answer), int(count)) for clue, answer, count, *_ in self._table("plain-clues.tsv.gz")]

    @cached_property
    def glosses(self) -> list[list[str]]:
        """Term, part of speech, gloss and source."""
        return list(self._table("glosses.tsv.gz"))

    @cached_property
    def scores(self) -> dict[str, int]:
        """How good a grid entry each is, from 0 to 50, by its letters."""
        with gzip.open(self.folder / "lists/spreadthewordlist.txt.gz", "rt", encoding="utf-8") as lines:
            return {letters_of(entry): int(score) for entry, score in csv.reader(lines, delimiter=";")}

    @cached_property
    def plain_counts(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for _, letters, count in self.plain_clues:
            counts[letters] += count
        return counts

    def running_text(self) -> list[str]:
        texts = [example.clue.text for example in self.examples if not example.held_out]
        texts += [clue for clue, _, _ in self.plain_clues]
        texts += [text for synset in self.synsets.values() for text in (synset.gloss, *synset.examples)]
        return texts + [gloss for senses in self.senses.values() for each in senses for gloss in each.glosses]

    @cached_property
    def screen(self) -> dict[str, list[str]]:
        """UKACD's spellings by their letters. It screens and weighs words from other sources, and supplies none."""
        spellings: dict[str, list[str]] = {}
        for line in (self.folder / "lists/UKACD.txt").read_text("latin-1").rpartition("-----\n")[2].splitlines():
            spellings.setdefault(letters_of(line), []).append(line)
        return spellings

    @cached_property
    def synsets(self) -> dict[str, wordnet.Synset]:
        return wordnet.synsets({part: self._text(f"wordnet {name}") for part, name in wordnet.FILES.items()})

    @property
    def sense_counts(self) -> Counter[tuple[str, str]]:
        return wordnet.sense_counts(self._text("wordnet counts"))

    @cached_property
    def senses(self) -> dict[str, list[dictionaries.Sense]]:
        """By the dictionary that they come from."""
        found = {name: read(self.references[name]) for name, (_, read) in dictionaries.FILES.items()}
        found["wiktionary"] = dictionaries.wiktionary_senses(self.glosses)
        found["encyclopaedias"] = dictionaries.encyclopaedia_senses(self.glosses)
        return {name: [each for each in senses if each.terms] for name, senses in found.items()}

    @cached_property
    def thesaurus(self) -> list[list[str]]:
        """Moby's entries: a headword, then its related words."""
        return [line.split(",") for line in self._text("thesaurus").splitlines()]

    def wordnet_glosses(self) -> list[tuple[str, str]]:
        """Pairs of a description and a word."""
        everything = self.synsets.values()
        return [
            (gloss, lemma) for synset in everything for gloss in synset.gloss.split("; ") for lemma in synset.lemmas
        ]

    def dictionary_glosses(self) -> list[tuple[str, str]]:
        senses = (sense for senses in self.senses.values() for sense in senses)
        return list(
            {(gloss.lower(), term): None for sense in senses for gloss in sense.glosses for term in sense.terms}
        )

    def book_bigrams(self) -> list[tuple[tuple[str, str], float]]:
        """The commonest pairs of words in Google Books, with counts scaled to the size of the running text."""
        rows = map(str.split, self._text("bigrams").upper().splitlines())
        return [((first, second), int(count) / 3e6) for first, second, count in rows]

    @cached_property
    def pronunciations(self) -> dict[str, list[str]]:
        """British pronunciations by spelling."""
        found: dict[str, list[str]] = {}
        for name in ("silver", "gold"):
            for word, sounds in json.loads(self._text(f"{name} pronunciations")).items():
                found[word] = [sounds] if isinstance(sounds, str) else [sound for sound in sounds.values() if sound]
        return found

    @cached_property
    def named_things(self) -> list[tuple[str, str]]:
        """Places and first names, each with a phrase that describes it."""
        countries, cities = json.loads(self._text("countries")), json.loads(self._text("cities"))
        named = []
        for country in countries.values():
            named += [(country["name"], "country"), (country["capital"], "capital")]
            named.append((country["capital"], f"capital of {country['name']}"))
        for city in cities.values():
            if city["population"] >= SMALLEST_FOREIGN_CITY:
                named += [(city["name"], "city"), (city["name"], f"city in {countries[city['countrycode']]['name']}")]
            elif city["countrycode"] in ("GB", "IE") and city["population"] >= SMALLEST_BRITISH_TOWN:
                named += [(city["name"], "town"), (city["name"], "British town")]
        for name, _, nickname in list(csv.reader(self._text("first names").splitlines()))[1:]:
            named += [(name.title(), "name"), (nickname.title(), name.title())]
        return [(name, description) for name, description in named if letters_of(name)]

    def _table(self, name: str) -> Iterator[list[str]]:
        with gzip.open(self.folder / name, "rt", encoding="utf-8") as lines:
            yield from islice(csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE), 1, None)

    def _text(self, reference: str) -> str:
        return self.references[reference].read_text("utf-8")


def _is_usable(example: Example) -> bool:
    fits = example.clue.length == len(example.letters) <= LONGEST_WORD
    return fits and 1 < len(Words(example.clue.text)) <= MOST_WORDS and not example.clue.text.startswith("See ")


def _example(row: dict) -> Example:
    clue = Clue(row["clue"], row["enumeration"], row.get("direction"), breaks_known=row.get("word_breaks_known", True))
    return Example(clue, row["answer"], row.get("wordplay", ""), tuple(row.get("definition", ())))
