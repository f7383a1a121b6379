"""Reads WordNet's database files."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}


@dataclass(frozen=True)
class Synset:
    part_of_speech: str
    subject: int  # the number of its lexicographer file, such as 5 for animals
    lemmas: list[str]
    gloss: str
    examples: list[str]
    pointers: list[tuple[str, str]]  # WordNet's symbol for the relation, and the other synset


def synsets(texts: Mapping[str, str]) -> dict[str, Synset]:
    """From the data file of each part of speech."""
    lines = ((part, line) for part, text in texts.items() for line in text.splitlines() if line[:8].isdigit())
    return {part + line[:8]: _read_synset(part, line) for part, line in lines}


def _read_synset(part_of_speech: str, line: str) -> Synset:
    head, _, text = line.partition("|")
    fields = head.split()
    pointers_at = 4 + 2 * int(fields[3], 16)
    lemmas = [re.sub(r"\(\w+\)$", "", lemma).replace("_", " ") for lemma in fields[4:pointers_at:2]]
    pointers = [
        (fields[at], fields[at + 2].replace("s", "a") + fields[at + 1])
        for at in range(pointers_at + 1, pointers_at + 1 + 4 * int(fields[pointers_at]), 4)
    ]
    gloss, examples = text.split('"')[0].strip(" ;:"), re.findall('"([^"]+)"', text)
    return Synset(part_of_speech, int(fields[1]), lemmas, gloss, examples, pointers)


def sense_counts(text: str) -> Counter[tuple[str, str]]:
    """How often each lemma has each part of speech in WordNet's tagged texts, from `cntlist.rev`."""
    counts: Counter[tuple[str, str]] = Counter()
    for lemma, part, count in re.findall(r"(?m)^(\S+)%([1-5])\S* \d+ (\d+)$", text):
        counts[lemma, "nvara"[int(part) - 1]] += int(count)
    return counts
