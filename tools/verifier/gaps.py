"""Says why true facts do not add up to the answer, and what would make them."""

from collections.abc import Iterator
from dataclasses import replace

from cluewright.engine.derivation import Abbreviation, Derivation, Kind, Operation
from cluewright.engine.grammar.connect import connect
from cluewright.engine.grammar.facts import Facts
from cluewright.engine.words import Words, key_of
from cluewright.formats.clue import Clue
from cluewright.tools.dsl import action_of
from cluewright.tools.render.proof import string_code
from cluewright.tools.rules import Fault, faults, left_over, quote, stretches
from cluewright.tools.verifier.evidence import indicators_in, places_of
from cluewright.tools.verifier.run import CLUE_TESTS, Outcome

_RULES = (
    "Each clue word is used once; each operation needs an indicator beside what it works on, and does what that says; "
    "pieces keep the clue's order unless a word such as 'after' swaps them."
)


def gaps(held: list[Outcome], facts: Facts, nearest: Derivation | None, clue: Clue, letters: str) -> list[Fault]:
    """Never empty. `nearest` is the best partial reading, if there is one."""
    words = Words(clue.text)
    if not facts.definitions:
        return [Fault(f'There is no definition. Assert is_synonym("...", "{letters}") for one end of the clue.')]
    if missing := list(_missing_indicators(facts, clue, words, letters)):
        return missing
    is_whole_clue = all(phrase.end - phrase.start == len(words) for phrase in facts.definitions)
    if is_whole_clue and all(key_of(outcome.values[1]) == letters for outcome in held):
        return faults(Derivation(letters, Kind.CRYPTIC_DEFINITION, (), None, (), 0.0), clue)

    found = list(_false_fodder(held, facts, words, letters))
    if not any(phrase.start == 0 or phrase.end == len(words) for phrase in facts.definitions):
        found.append(Fault(f"The definition {quote(facts.definitions[0])} must stand at one end of the clue."))
    if nearest:
        found += faults(nearest, clue)
    elif spare := stretches(left_over(_unmentioned(held, words), words), words):
        found.append(Fault(f"Words left over: {quote(*spare)}."))
    return [*found, Fault(f"The facts do not make {letters}. {_RULES}")]


def _missing_indicators(facts: Facts, clue: Clue, words: Words, letters: str) -> Iterator[Fault]:
    """Indicators in the clue that would complete the proof, if only they were asserted."""
    generous = replace(facts, indicators=[*facts.indicators, *indicators_in(clue, words)])
    reading = next((found for found in connect(words, letters, generous) if not faults(found, clue)), None)
    for node in reading.nodes() if reading else []:
        if isinstance(node, Operation) and node.indicator and node.indicator not in facts.indicators:
            call = f"action_type({string_code(node.indicator.phrase.text)}, Action.{action_of(node.indicator.role)})"
            yield Fault(f"Making {node.letters} needs an indicator. Assert {call}.")


def _false_fodder(held: list[Outcome], facts: Facts, words: Words, letters: str) -> Iterator[Fault]:
    fair = {"", letters, *(piece.letters for piece in facts.pieces if isinstance(piece, Abbreviation))}
    for outcome in held:
        if outcome.claim.test == "is_anagram" and not any(places_of(value, words) for value in outcome.values):
            constants = sorted(map(key_of, outcome.claim.arguments[0].constants))
            if unfair := [text for text in constants if text not in fair and not places_of(text, words)]:
                yield Fault(
                    f"{outcome.claim}: anagram fodder must be whole words of the clue, or an asserted abbreviation "
                    f"added to them. {', '.join(unfair)} is neither."
                )


def _unmentioned(held: list[Outcome], words: Words) -> set[int]:
    """The words that no claim speaks of, as a phrase or as letters."""
    mentioned = set()
    for outcome in held:
        if outcome.claim.test in CLUE_TESTS:
            places = places_of(outcome.values[0], words)
            mentioned |= {index for place in places for index in range(place.start, place.end)}
        else:
            written = " ".join(key_of(text) for argument in outcome.claim.arguments for text in argument.constants)
            mentioned |= {index for index, key in enumerate(words.keys) if key and key in written}
    return set(range(len(words))) - mentioned
