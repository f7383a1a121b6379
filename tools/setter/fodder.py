"""Fodder that nearly works: its letters are a little off, or it is a synonym."""

from collections import Counter
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import combinations

from cluewright.engine.derivation import Indicator, Literal, Operation, Synonym, givers
from cluewright.engine.devices.anagram import Anagram
from cluewright.engine.devices.roles import DEVICE_OF, Role
from cluewright.engine.faults import Code, Fault
from cluewright.engine.grammar.facts import Sounding
from cluewright.engine.grammar.selections import LONGEST_LITERAL
from cluewright.engine.words import Phrase, key_of, quote
from cluewright.formats.text import in_words
from cluewright.tools.priced import PricedFacts

SHORTEST = 4  # letters: anything is a letter away from a shorter word
SHORTEST_PART = 5
LONG = 6  # from here, two letters may be off
A_LETTER_OFF = 2.0  # nats
A_PART = 1.5  # for making less than the whole answer
MOST_BETWEEN = 2  # words between fodder and its indicator
_SPELLING = Role.SUBSTRING, Role.REVERSE, Role.INITIALS, Role.FINALS, Role.ALTERNATE

# The chart takes "this device turns these letters into those" on trust, as it does for a homophone.
Granted = dict[Sounding, float]
Grant = Callable[[PricedFacts], Granted]


def near_misses(facts: PricedFacts) -> Granted:
    granted: Granted = {}
    stretches = [
        (each, Counter(each)) for each in _stretches(facts.letters, SHORTEST if facts.is_stated else SHORTEST_PART)
    ]
    for indicator in facts.indicators:
        for fodder, sources in _fodders(facts, indicator) if indicator.role in (Role.ANAGRAM, *_SPELLING) else ():
            if indicator.role is Role.ANAGRAM:
                bag, size = Counter(fodder.letters), len(fodder.letters)
                near = ((made, other) for made, other in stretches if abs(len(made) - size) <= 2)
                slips = [(made, max((bag - other).total(), (other - bag).total())) for made, other in near]
            else:
                slips = [(facts.letters, _slips(_nearest(fodder, indicator, facts.letters), facts.letters))]
            for made, count in slips:
                is_long = made == facts.letters and len(made) >= LONG and indicator.role is Role.ANAGRAM
                if len(made) >= SHORTEST and 0 < count <= 1 + (is_long or facts.is_stated):
                    cost = A_LETTER_OFF * count + A_PART * (made != facts.letters)
                    granted[Sounding(sources, made, indicator.role)] = cost
    return granted


def indirect_anagrams(facts: PricedFacts) -> Granted:
    if not any(each.role is Role.ANAGRAM for each in facts.indicators):
        return {}
    bags: dict[str, list[str]] = {}
    for made in _stretches(facts.letters, SHORTEST if facts.is_stated else SHORTEST_PART):
        bags.setdefault("".join(sorted(made)), []).append(made)
    synonyms = [piece.letters for piece in facts.pieces if isinstance(piece, Synonym) and len(piece.letters) > 2]
    others = [*(piece.letters for piece in facts.pieces if len(piece.letters) <= 2), *filter(None, facts.words.letters)]
    sources = [
        *((each,) for each in synonyms),
        *(pair for one in synonyms for two in others for pair in ((one, two), (two, one))),
    ]
    return {
        Sounding(source, made, Role.ANAGRAM): len(source) + A_PART * (made != facts.letters)
        for source in dict.fromkeys(sources)
        for made in bags.get("".join(sorted("".join(source))), ())
        if made != "".join(source) and (len(source) == 1 or made == facts.letters)
    }


def _stretches(letters: str, shortest: int) -> list[str]:
    spans = combinations(range(len(letters) + 1), 2)
    return list(dict.fromkeys([letters, *(letters[start:end] for start, end in spans if end - start >= shortest)]))


def _fodders(facts: PricedFacts, indicator: Indicator) -> Iterator[tuple[Literal, tuple[str, ...]]]:
    """Each run of words beside the indicator, and its letters as one or two runs that the chart has filed."""
    words, mark = facts.words, indicator.phrase
    for start, end in combinations(range(len(words) + 1), 2):
        if 0 <= max(start - mark.end, mark.start - end) <= MOST_BETWEEN and end - start <= 2 * LONGEST_LITERAL:
            parts = words.letters[start:end]
            halves = "".join(parts[:LONGEST_LITERAL]), "".join(parts[LONGEST_LITERAL:])
            if all(parts):
                yield Literal("".join(parts), words.phrase(start, end)), tuple(filter(None, halves))


def _nearest(fodder: Literal, indicator: Indicator, wanted: str) -> str:
    """What the device can really make of the fodder that is most like the wanted letters."""
    sizes = range(len(wanted) - 1, len(wanted) + 2) if indicator.role is Role.SUBSTRING else [len(wanted)]
    tries = (DEVICE_OF[indicator.role]("?" * size, (fodder,), indicator) for size in sizes)
    made = ["".join(fodder.letters[place] for _, place in way) for each in tries for way in each.ways()]
    return min(made, key=lambda each: (_slips(each, wanted), len(each) != len(wanted)), default="")


def _slips(made: str, wanted: str) -> int:
    if len(made) == len(wanted):
        return sum(one != other for one, other in zip(made, wanted, strict=True))
    if abs(len(made) - len(wanted)) > 1 or len(set(made) ^ set(wanted)) > 1:
        return len(wanted)
    return max(len(made), len(wanted)) - sum(
        block.size for block in SequenceMatcher(None, made, wanted).get_matching_blocks()
    )


def letters_fault(operation: Operation, facts: PricedFacts) -> Fault | None:
    """For an operation that does not make its letters. None unless it works on the clue's own."""
    assert operation.indicator
    if not all(isinstance(term, Literal) for term in operation.parts[0].terms()):
        return None
    extent, wanted = operation.parts[0].extent(), operation.letters
    source = facts.words.phrase(extent.start, extent.stop)
    if isinstance(operation, Anagram):
        message = f"{quote(source)} is not an anagram of {wanted}: {difference(operation.parts[0].letters, wanted)}."
    else:
        made = _nearest(Literal(operation.parts[0].letters, source), operation.indicator, wanted)
        message = f"With {quote(operation.indicator.phrase)}, {quote(source)} gives {made}, not {wanted}"
        message += f": {difference(made, wanted)}." if sorted(made) != sorted(wanted) else "."
    return Fault(Code.FODDER_LETTERS, f"{message} Change the fodder.", (source,))


def difference(have: str, want: str) -> str:
    over, lacking = (
        in_words(sorted((Counter(one) - Counter(two)).elements())) for one, two in ((have, want), (want, have))
    )
    if over and lacking:
        return f"it has {over} where {lacking} {'is' if len(lacking) == 1 else 'are'} needed"
    return f"it has {over} too many" if over else f"it lacks {lacking}"


def indirect_fault(anagram: Operation) -> Fault | None:
    hidden = [node for node in givers(anagram.parts[0]) if isinstance(node, Synonym) and len(node.letters) > 2]
    hidden = [node for node in hidden if node.letters not in key_of(node.phrase.text)]  # as RAIN is in "rainstorm"
    if not hidden:
        return None
    phrases: tuple[Phrase, ...] = tuple(node.phrase for node in hidden)
    letters = in_words([node.letters for node in hidden])
    message = (
        f"An indirect anagram: the solver must first get {letters} from {quote(*phrases)}, and only then rearrange it."
    )
    return Fault(Code.INDIRECT_ANAGRAM, f'{message} Put "{letters.lower()}" itself in the clue.', phrases)
