"""Turns the claims that held into facts for the grammar, and tells whether a derivation bears each claim out."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from cluewright.engine.derivation import Abbreviation, Derivation, Indicator, Operation, Piece, Synonym
from cluewright.engine.devices.roles import DEVICE_OF, INDICATORS, Role
from cluewright.engine.devices.sounded import Sounded
from cluewright.engine.grammar.facts import Facts, Sounding
from cluewright.engine.lexicon.crosswordese import is_shortened
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.meaning.lifts import LONGEST_ABBREVIATION
from cluewright.engine.words import Phrase, Words, key_of
from cluewright.formats.clue import Clue
from cluewright.tools import dsl
from cluewright.tools.rules import link_phrases, short_phrases
from cluewright.tools.verifier.run import CLUE_TESTS, Outcome

MOST_PAIRED_PIECES = 12  # for a device of sound that is not asserted
LONGEST_ORDER_WORD = 4  # in words, as "at the back of"
_ORDERS = Role.AFTER, Role.BEFORE
_BOTH_ENDS = {dsl.Action.REMOVE_FIRST, dsl.Action.REMOVE_LAST}


def places_of(text: str, words: Words) -> list[Phrase]:
    """Where a phrase stands in the clue. It cannot take in a word that has no key, such as one in another alphabet."""
    return [place for place in words.find(text) if all(words.keys[place.start : place.end])]


def facts_of(held: list[Outcome], clue: Clue, words: Words, letters: str, lexicon: Lexicon) -> Facts:
    """What the granted claims establish, with the link words and order words that may be read from the clue."""
    facts = Facts(links=link_phrases(words))
    claims = {(outcome.claim.test, *outcome.values[:2]): outcome.check for outcome in held}
    for (test, first, second), check in claims.items():
        if test == "action_type":
            roles = list(check.roles)
            if second in _BOTH_ENDS and not all((test, first, end) in claims for end in _BOTH_ENDS):
                roles = [role for role in roles if role is not Role.REMOVE_ENDS]
            facts.indicators += (Indicator(place, role) for place in places_of(first, words) for role in roles)
        elif test in CLUE_TESTS and key_of(second) == letters:
            facts.definitions += places_of(first, words)
        elif test in CLUE_TESTS and key_of(first) != key_of(second):  # the clue's own letters need no claim
            is_granted = test == "is_abbreviation" and check.ruling and len(key_of(second)) <= LONGEST_ABBREVIATION
            is_short = lexicon.is_abbreviation(first, dsl.spaced(second)) and is_shortened(first, key_of(second))
            kind = Abbreviation if is_granted or is_short else Synonym
            facts.pieces += (kind(key_of(second), place) for place in places_of(first, words))
        elif device := dsl.SOUNDED.get(test):
            facts.soundings += soundings_for(device, first, second)
            facts.soundings += soundings_for(device, second, first) if device.sounds_alike else ()
    for device in dsl.SOUNDED.values():
        if not device.must_be_asserted and any(DEVICE_OF[each.role] is device for each in facts.indicators):
            facts.soundings += _unclaimed_soundings(device, facts, words, letters, lexicon)
    facts.indicators += (
        found for found in indicators_in(clue, words, lexicon, _ORDERS) if goes_without_saying(found, facts.links)
    )
    return Facts(**{name: list(dict.fromkeys(found)) for name, found in vars(facts).items()})


def goes_without_saying(indicator: Indicator, links: list[Phrase]) -> bool:
    """Order words need no assert. Of the link words, only "on" swaps two pieces so plainly."""
    if indicator.phrase in links:
        return indicator.role is Role.AFTER and key_of(indicator.phrase.text) == "ON"
    return indicator.role in _ORDERS


def indicators_in(clue: Clue, words: Words, lexicon: Lexicon, roles: Sequence[Role] = INDICATORS) -> list[Indicator]:
    """Everything that the clue's words are known to indicate, among these roles."""
    longest = LONGEST_ORDER_WORD if roles is _ORDERS else dsl.LONGEST_INDICATOR
    found = lexicon.indicating(words, list(short_phrases(words, longest)), roles)
    return [
        each for each in found if not (clue.direction == "across" and lexicon.is_down_only(each.phrase.text, each.role))
    ]


def soundings_for(device: type[Sounded], spoken: str, written: str) -> Iterator[Sounding]:
    """`spoken` may be one piece, or two in a row; where it has no space, they may meet anywhere."""
    whole, said = key_of(spoken), [key_of(word) for word in spoken.split()]
    cuts = [len("".join(said[:count])) for count in range(1, len(said))] or range(1, len(whole))
    for sources in [(whole,), *((whole[:cut], whole[cut:]) for cut in cuts)]:
        if all(sources) and (len(sources) == 2 or device.sounds_alike):
            yield Sounding(sources, key_of(written), Role[device.signals[0].role])


def _unclaimed_soundings(
    device: type[Sounded], facts: Facts, words: Words, letters: str, lexicon: Lexicon
) -> Iterator[Sounding]:
    sources = [*(piece.letters for piece in facts.pieces), *filter(None, words.letters)]
    for pair in permutations(list(dict.fromkeys(sources))[:MOST_PAIRED_PIECES], 2):
        if "".join(pair) != letters and device.holds(lexicon, " ".join(pair), letters):
            yield from soundings_for(device, " ".join(pair), letters)


def is_used(outcome: Outcome, derivation: Derivation, words: Words) -> bool:
    """Whether a claim about a phrase is a step of the derivation, give or take a word at its edge."""
    phrase, meaning = outcome.values[:2]
    nodes = derivation.nodes()
    if outcome.claim.test == "action_type":
        roles = outcome.check.roles
        indicators = (node.indicator for node in nodes if isinstance(node, Operation))
        steps = [indicator.phrase for indicator in indicators if indicator and indicator.role in roles]
    elif key_of(meaning) == derivation.letters:
        steps = list(derivation.definitions)
    else:
        pieces = [node for node in nodes if isinstance(node, Piece)]
        steps = [
            piece.phrase
            for piece in pieces
            if piece.letters == key_of(meaning) or key_of(phrase) == key_of(meaning) and key_of(phrase) in piece.letters
        ]
    return any(
        place.start < step.end and step.start < place.end for place in places_of(phrase, words) for step in steps
    )
