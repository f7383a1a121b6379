"""Published lists of indicators and abbreviations, from which training starts."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterator

from cluewright.engine.devices.roles import Role
from cluewright.engine.training.sources import Sources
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

# Devices that the published lists cover thinly or not at all.
_OWN_INDICATORS = {
    Role.SUBSTITUTE: "for, replacing, replaces, instead of, in place of, rather than, not, ousting, displacing, "
    "substituting, supplanting, in lieu of, taking over from, in for, as opposed to, deposing",
    Role.BECOME: "becoming, becomes, replaced by, changed to, changing to, turning to, turned into, turning into, "
    "swapped for, exchanged for, giving way to, gives way to, making way for, for, changed into, switched to",
    Role.MOVE: "cycling, cycles, cycled, rotating, moving, moved, shifted, shifting, head to tail, first to last, "
    "last to first, back to front, front to back, top to bottom, bottom to top, start to finish, swapping ends, "
    "changing ends, ends swapped, swapping halves, halves swapped, tail first, last first, switching sides",
    Role.SPOONERISM: "Spooner, Spooner's, for Spooner, by Spooner, to Spooner, from Spooner, according to Spooner, "
    "Spooner said, Spooner says, Spoonerised, Spoonerism, Dr Spooner's, Reverend Spooner's, said Spooner",
    Role.HALF: "half, half of, halved, semi, half-cut, half off, losing half, half gone, only half",
    Role.ALTERNATE: "oddly, evenly, odd, even, regularly, alternately, odds, evens, at intervals, now and then, "
    "periodically, on and off, off and on, every other, every second, occasionally, intermittently, regular",
    Role.INITIALS: "initially, first, firstly, first of, primarily, originally, leader, leaders, leaders of, head, "
    "heads, heads of, start, starts, starts to, to start, to begin with, beginning, beginnings of, opening, "
    "openers, starters, for starters, leading, principally, front, top, tops, a little, at the start, capital",
    Role.FINALS: "last, lastly, last of, end, ends, ends of, in the end, at the end, tail, tails, back, rear, "
    "bottom, close, finish, conclusion, ultimately, ending, endings, terminal, finals, behind, eventually",
    Role.MIDDLE: "heart, heart of, centre, centrally, middle, middle of, mid, core, central, in the middle, essence",
    Role.OUTER: "extremely, extremes, outside, outwardly, edges, sides, borders, case, limits, heartless, gutted, "
    "hollow, ends of, both ends of, outskirts of, on vacation, skin of, externally, gutless, outsiders in",
    Role.REMOVE_FIRST: "headless, beheaded, losing head, not starting, after the start, losing its head, "
    "missing the start, not beginning, without leader, first off, no introduction, decapitated, heading off",
    Role.REMOVE_LAST: "short, shortly, briefly, brief, tailless, detailed, reduced, cut short, without end, mostly",
    Role.REMOVE_ENDS: "stripped, bare, nude, undressed, exposed, topped and tailed, without borders, skinned",
    Role.REMOVE_MIDDLE: "heartless, losing heart, gutless, half-hearted, half-heartedly, coreless",
    Role.SUBSTRING: "in, from, some, some of, part of, partly, found in, hidden in, held by, within, inside",
    Role.HOMOPHONE: "we hear, I hear, say, reportedly, heard, on the radio, sounds like, broadcast, spoken",
    Role.REVERSE: "reversed, back, backwards, returned, returning, up, over, round, about",
    Role.AFTER: "on, at the end of, chasing, pursuing, preceded by, at the back of, trailing, last, second",
    Role.BEFORE: "first, at first, in front, ahead, on top, to start, initially, at the front",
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
    for role, phrases in _OWN_INDICATORS.items():
        weights.update({(key_of(phrase), role): CURATED for phrase in phrases.split(",")})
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
    for phrase, letters, is_abbreviation in listed:
        if key_of(phrase) and letters_of(letters) and len(phrase.split()) <= LONGEST_LISTED_PHRASE:
            yield phrase, letters_of(letters), is_abbreviation
