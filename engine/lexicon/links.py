"""Link words: the only words that may stand idle in a proved clue, each only in its own places."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from cluewright.engine.derivation import Derivation, Operation, Wordplay
from cluewright.engine.faults import Code, Fault
from cluewright.engine.words import Phrase, Words, key_of, quote

# None of these counts an 's.
MOST_LINKS_IN_A_ROW = 3
MOST_LINKS = 4  # in the whole clue


class LinkPlace(StrEnum):
    """Each completes "cannot stand …"."""

    OPENING = "idle at the start of the clue"
    CLOSING = "idle at the end of the clue"
    DEFINITION = "idle beside the definition"
    PIECES = "idle between two pieces"
    INDICATOR = "idle beside an indicator"
    FODDER = "idle inside fodder"


_LONGEST_RUNS = {
    LinkPlace.OPENING: 2,
    LinkPlace.CLOSING: 1,
    LinkPlace.FODDER: 1,
}  # in links, of which one may have several words

# No word here may tell the solver to do something to letters or to reorder them ("after", "about", "without").
_ARTICLES = "a, an, the, 's"
_HEDGES = "perhaps, maybe, possibly, say, eg, for example, for instance"
_AUXILIARIES = """is, are, was, were, be, being, been, has, have, had, having, can, could, may, might, must, should,
    will, would, to"""
_CONJUNCTIONS = """and, with, then, also, or, but, as, when, where, while, whilst, so, thus, if, though, although, yet,
    that, which, who"""
_POINTERS = """this, what, it, here, there, it'll, that'll, you'll, you'd, we have, we get, we see, we find, you get,
    you have, you see, you find"""
_PREPOSITIONS = "at, by, of, on"
_INSTRUCTIONS = "in, into, from, for, via, through"  # between two pieces these put in, take out or replace
_TAKING = """bring, brings, bringing, get, gets, getting, got, given, take, takes, taking, taken, need, needs, needing,
    needed, require, requires, requiring, required, find, finds, finding, found, see, sees, seeing, seen, use, uses,
    using, used, shown, wants, wanted, put, puts, putting"""
_JOINING = """plus, against, near, join, joins, joining, joined, meet, meets, meeting, met, beside, alongside, next to,
    together with, along with, add, adds, adding, added, attached to, applied to, accompanied by, accompanying,
    accompany, accompanies, gain, gains, gaining, too, put together, go with, goes with, going with, go to, goes to,
    going to, associated with, sitting next to, adjacent to, adjoining, abutting, linked to, linked with, connected to,
    coupled with, joined by, joined to, added to, encounters, encountering, as well as, in addition to"""
_MOVING = "go, goes, going, gone, comes, coming, placed"
_MAKING = "make, makes, making, give, gives, giving, show, shows, showing"
_GIVING = """made, produce, produces, producing, produced, create, creates, creating, created, form, forms, forming,
    formed, provide, provides, providing, provided, yield, yields, yielding, generate, generates, generating, become,
    becomes, becoming, cause, causes, causing, caused, due to, reveal, reveals, revealing, revealed, offer, offers,
    offering, supply, supplies, supplying, supplied, deliver, delivers, delivering, presents, presenting, constitutes,
    constituting, means, meaning, identify, identifies, identifying, indicate, indicates, indicating, demonstrated,
    suggests, suggesting, displays, displaying, prove, proves, proving, obtain, obtains, obtained, achieve, achieves,
    appears, appearing, giving rise to, gives rise to, give rise to, lead to, leads to, leading to, result in,
    results in, resulting in, comes from, coming from, comes to, coming to, fetches, fetching, to expose, to discover,
    to establish, to reach, to attain, to earn, earns, earning, to represent, represents, representing, to describe,
    describes, to denote, denotes, denoting, to signify, signifies, signifying, spells, equals, amounts to,
    amounting to, to evoke, evokes, evoking, to prompt, prompts, prompting, to induce, induces, inducing, triggers,
    triggering, discloses, disclosing, to disclose, to display, to suggest, to present, to generate, to constitute,
    furnishes, furnishing, affords, affording, emerges, emerging, bring about, brings about, bringing about,
    derived from, arising from, stemming from, resulting from, results from, courtesy of, thanks to, owing to,
    consisting of, consists of, composed of"""
_RESULTING = """this, it, here, there, thus, too, needed, required, wanted, seen, found, added, shown, provided,
    produced, created, revealed, obtained, appears"""
_ANYWHERE = _ARTICLES, _HEDGES, _AUXILIARIES, _CONJUNCTIONS, _PREPOSITIONS, _TAKING
_TABLES = {
    LinkPlace.OPENING: (*_ANYWHERE, _POINTERS, _MAKING, "in, for, from"),
    LinkPlace.CLOSING: (_HEDGES, _RESULTING, "'s"),
    LinkPlace.DEFINITION: (*_ANYWHERE, _POINTERS, _INSTRUCTIONS, _JOINING, _MAKING, _GIVING),
    LinkPlace.PIECES: (*_ANYWHERE, _JOINING),
    LinkPlace.INDICATOR: (*_ANYWHERE, _INSTRUCTIONS, _MOVING, _MAKING, "made, brought, appearing, all, it, what"),
    LinkPlace.FODDER: ("and, with, plus",),
}
_LINKS = {
    place: frozenset(tuple(Words(link).keys) for table in tables for link in table.split(","))
    for place, tables in _TABLES.items()
}
_LINKS[LinkPlace.OPENING] -= {(key,) for key in ("MAY", "MIGHT", "MUST", "CAN", "COULD", "SHOULD", "WILL", "WOULD")}
_PHRASES = frozenset.union(*_LINKS.values())
_KEYS = frozenset(map("".join, _PHRASES))
LONGEST_LINK = max(map(len, _PHRASES))  # in words


def is_link(key: str) -> bool:
    """Whether the word or phrase with this key may stand idle somewhere."""
    return key in _KEYS


def are_link(words: Words, start: int, end: int, place: LinkPlace | None = None) -> bool:
    """As `is_link`, but word for word: "he re" is not "here", and a lone S is not 's."""
    keys = tuple(words.keys[start:end])
    return keys in (_LINKS[place] if place else _PHRASES) and (keys != ("S",) or words.is_clitic(start))


def fewest_links(words: Words, start: int, end: int, place: LinkPlace) -> float:
    """How many links of that place the words make, not counting an 's. Infinite if they are not all links there."""
    fewest = {start: 0.0}
    for last in range(start + 1, end + 1):
        firsts = [at for at in range(max(start, last - LONGEST_LINK), last) if are_link(words, at, last, place)]
        fewest[last] = min((fewest[at] + (not words.is_clitic(at)) for at in firsts), default=float("inf"))
    return fewest[end]


def link_faults(reading: Derivation, words: Words) -> Iterator[Fault]:
    """For a reading whose idle words are all link words somewhere."""
    runs = words.stretches({index for link in reading.links for index in link.indexes})
    sizes = [sum(not words.is_clitic(index) for index in run.indexes) for run in runs]
    for run, size in zip(runs, sizes, strict=True):
        place = place_of(run, reading, len(words))
        if size > MOST_LINKS_IN_A_ROW:
            message = f"At most {MOST_LINKS_IN_A_ROW} link words may stand in a row, not {quote(run)}."
            yield Fault(Code.TOO_MANY_LINKS, message, (run,))
        elif fewest_links(words, run.start, run.end, place) > _LONGEST_RUNS.get(place, MOST_LINKS_IN_A_ROW):
            yield _misplaced(run, place, words)
    if sum(sizes) > MOST_LINKS and max(sizes) <= MOST_LINKS_IN_A_ROW:
        message = f"At most {MOST_LINKS} words of a clue may be link words, not {quote(*runs)}."
        yield Fault(Code.TOO_MANY_LINKS, message, tuple(runs))


def _misplaced(run: Phrase, place: LinkPlace, words: Words) -> Fault:
    culprits = [at for at in run.indexes if not are_link(words, at, at + 1, place)] or [run.start]
    message = f"{quote(run)} cannot stand {place}"
    if place is LinkPlace.PIECES and any(words.keys[at] in map(key_of, _INSTRUCTIONS.split(",")) for at in culprits):
        message += ": there it is an instruction to put in, take out or replace"
    return Fault(Code.MISPLACED_LINK, f"{message}.", (run,), (words.keys[culprits[-1]], "LINK"))


def place_of(run: Phrase, reading: Derivation, word_count: int) -> LinkPlace:
    if run.start == 0 or run.end == word_count:
        return LinkPlace.OPENING if run.start == 0 else LinkPlace.CLOSING
    if reading.wordplay is None or any(_touch(run, definition) for definition in reading.separate_definitions()):
        return LinkPlace.DEFINITION
    above = list(_spanning(reading.wordplay, run))
    if above and len(above[-1].parts) > 2:  # as in "cold for male in make"
        return LinkPlace.INDICATOR
    for operation in above:
        # An anagram's indicator may stand within its fodder. A word such as "first" leaves two pieces side by side.
        is_own = operation is above[-1] or operation.fodder == "ANAGRAM_FODDER"
        if operation.indicator and is_own and operation.name != "charade" and _touch(run, operation.indicator.phrase):
            return LinkPlace.INDICATOR
    return LinkPlace.FODDER if any(each.fodder and "FODDER" in each.fodder for each in above) else LinkPlace.PIECES


def _touch(one: Phrase, other: Phrase) -> bool:
    return one.start == other.end or one.end == other.start


def _spanning(node: Wordplay, run: Phrase) -> Iterator[Operation]:
    """The operations that have words on both sides of the run, outermost first."""
    if isinstance(node, Operation) and run.start in node.extent():
        yield node
        for part in node.parts:
            yield from _spanning(part, run)


def is_pointed(keys: Sequence[str]) -> bool:
    """Whether a phrase opens with a word that only points at the answer, as in "this insect"."""
    return len(keys) > 1 and keys[0] in ("THIS", "THESE")
