"""The lists of indicators and pieces from which training starts: published ones, and one of our own."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterator

from cluewright.engine.devices.roles import Role, seeds
from cluewright.engine.training.sources import OWN_PIECES, Sources
from cluewright.engine.words import key_of
from cluewright.formats.clue import letters_of

CURATED = 8  # an entry in an edited list counts as this many sightings
LONGEST_LISTED_PHRASE = 3

_ROLES_BY_LABEL = {
    "anagram": Role.ANAGRAM,
    "insertion": Role.GOES_INSIDE,
    "contain": Role.GOES_OUTSIDE,
    "reversal": Role.REVERSE,
    "hidden": Role.SUBSTRING,
    "homophone": Role.HOMOPHONE,
    "alternation": Role.ALTERNATE,
    "acrostic": Role.INITIALS,
    "expulsion": Role.DELETE,
    "departure": Role.LEAVE,
    "reduction - last": Role.REMOVE_LAST,
    "reduction - first": Role.REMOVE_FIRST,
    "reduction - both": Role.REMOVE_ENDS,
    "reduction - middle": Role.REMOVE_MIDDLE,
    "deletionstartend": Role.REMOVE_ENDS,
    "deletionstart": Role.REMOVE_FIRST,
    "deletionend": Role.REMOVE_LAST,
    "deletionmiddle": Role.REMOVE_MIDDLE,
    "deletion": Role.DELETE,
    "first and last": Role.OUTER,
    "first or second half": Role.HALF,
    "first letter": Role.INITIALS,
    "last letter": Role.FINALS,
    "middle letter": Role.MIDDLE,
    "after": Role.AFTER,
    "before": Role.BEFORE,
}


def _table(sources: Sources, name: str) -> list[list[str]]:
    with (sources.folder / "lists" / f"{name}.tsv").open(encoding="utf-8") as lines:
        return [row + [""] * 3 for row in csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)][1:]


def _alternatives(*cells: str) -> Iterator[str]:
    """'end for/of' stands for 'end for' and 'end of'; 'turns/turned' for each word."""
    for cell in cells:
        first, *others = cell.replace("(s)", "s").split("/")
        yield first
        for other in others:
            is_preposition = other in ("of", "for", "from", "in", "to", "off", "on")
            yield f"{first.rpartition(' ')[0]} {other}" if is_preposition else other


def _labelled_indicators(sources: Sources) -> Iterator[tuple[str, str, int, bool]]:
    """Phrase, label, weight, and whether it works only in a down clue."""
    for name in ("anagram", "hidden", "homophone", "reversal", "container", "deletion", "charade"):
        for text, other, label, direction, *_ in _table(sources, f"cryptlight_{name}"):
            is_down = label.startswith("Down") or direction == "Down"
            for phrase in _alternatives(text, other if name != "anagram" else ""):
                yield phrase, label if name in ("container", "deletion", "charade") else name, CURATED, is_down
    for text, label, *_ in _table(sources, "cryptlight_selection"):
        for phrase in _alternatives(text):
            yield phrase, label, CURATED, False
    for label, phrase, *_ in _table(sources, "jholdstock_indicators"):
        yield phrase, label, CURATED, label == "ReversalDown"
    for label, phrase, count, *_ in _table(sources, "georgeho_indicators"):
        # Its "insertion" and "deletion" labels don't say which way round, or which letters.
        if label == "insertion":
            is_inside = re.search(r"\b(by|in|into|inside|within|among|between|through)$", phrase)
            label = "insertion" if is_inside else "either"
        if label != "deletion":
            yield phrase, label, int(count), False


def indicators(sources: Sources) -> tuple[Counter[tuple[str, Role]], set[tuple[str, Role]]]:
    """The weight of each (phrase key, role), and those that are down-only."""
    weights: Counter[tuple[str, Role]] = Counter()
    down_only = set()
    for phrase, label, weight, is_down in _labelled_indicators(sources):
        role = next((role for start, role in _ROLES_BY_LABEL.items() if label.lower().startswith(start)), None)
        if role and key_of(phrase) and len(phrase.split()) <= LONGEST_LISTED_PHRASE:
            weights[key_of(phrase), role] += weight
            if is_down:
                down_only.add((key_of(phrase), role))
    weights.update({(key, role): CURATED for key, roles in seeds().items() for role in roles})
    return weights, down_only


def pieces(sources: Sources) -> Iterator[tuple[str, str, bool]]:
    """Phrase, letters, and whether the list calls it an abbreviation."""
    listed = [(row[0], cell, True) for row in _table(sources, "cryptlight_abbreviation") for cell in row[1:4]]
    for text, other, letter, *_ in _table(sources, "cryptlight_abbreviation2"):
        listed += [(phrase, letter, True) for phrase in _alternatives(text, other)]
    for phrase, options in json.loads((sources.folder / "lists/deits_abbreviations.json").read_text("utf-8")).items():
        listed += [(phrase.replace("_", " "), letters, True) for letters in options]
    listed += [(phrase, letters, False) for phrase, letters, *_ in _table(sources, "jholdstock_charades")]
    for line in (sources.folder / "lists/cryptlight_abbreviations.txt").read_text("utf-8").splitlines():
        phrase = re.split(r" [A-Z]+ \d", line)[0]
        listed += [(phrase, letters, False) for letters in re.findall(r" ([A-Z]+) \d", line)]
    for letters, is_short, phrases in list(csv.reader(OWN_PIECES.read_text("utf-8").splitlines()))[1:]:
        listed += [(phrase, letters, is_short == "yes") for phrase in phrases.split(";")]
    for phrase, letters, is_abbreviation in listed:
        if key_of(phrase) and letters_of(letters) and len(phrase.split()) <= LONGEST_LISTED_PHRASE:
            yield phrase, letters_of(letters), is_abbreviation
