"""Says why the facts do not add up to the answer, and what would make them."""

from collections.abc import Iterator
from dataclasses import replace

from cluewright.engine.checker import spare_words
from cluewright.engine.derivation import Abbreviation, Derivation, Kind, Operation
from cluewright.engine.faults import Code, Fault
from cluewright.engine.grammar.connect import connect
from cluewright.engine.grammar.facts import Facts
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.words import Words, key_of, quote
from cluewright.formats.clue import Clue
from cluewright.tools.render.proof import action_claim
from cluewright.tools.rules import faults, left_over
from cluewright.tools.verifier.evidence import indicators_in, places_of
from cluewright.tools.verifier.run import CLUE_TESTS, Outcome

_RULES = (
    "Each clue word is used once; each operation needs an indicator beside what it works on, and does what that says; "
    "pieces keep the clue's order unless a word such as 'after' swaps them."
)


def gaps(
    held: list[Outcome], facts: Facts, nearest: Derivation | None, clue: Clue, letters: str, lexicon: Lexicon
) -> list[Fault]:
    """Never empty. `nearest` is the best partial reading, if there is one."""
    words = Words(clue.text)
    if not facts.definitions:
        message = f'There is no definition. Assert is_synonym("...", "{letters}") for one end of the clue.'
        return [Fault(Code.NO_DEFINITION, message)]
    if missing := list(_missing_indicators(facts, clue, words, letters, lexicon)):
        return missing
    is_whole_clue = all(phrase.end - phrase.start == len(words) for phrase in facts.definitions)
    if is_whole_clue and all(key_of(outcome.values[1]) == letters for outcome in held):
        [fault] = faults(Derivation(letters, Kind.CRYPTIC_DEFINITION, (), None, (), 0.0), clue, lexicon)
        return [replace(fault, message=f"{fault.message} Unless the clue has wordplay, no rewrite can help.")]

    found = list(_false_fodder(held, facts, words, letters))
    if not any(phrase.start == 0 or phrase.end == len(words) for phrase in facts.definitions):
        message = f"The definition {quote(facts.definitions[0])} must stand at one end of the clue."
        found.append(Fault(Code.DEFINITION_PLACE, message, (facts.definitions[0],)))
    if nearest:
        found += faults(nearest, clue, lexicon)
    elif spare := words.stretches(left_over(_unmentioned(held, words), words)):
        found.append(spare_words(spare))
    return [*found, Fault(Code.WRONG_LETTERS, f"The facts do not make {letters}. {_RULES}")]


def _missing_indicators(facts: Facts, clue: Clue, words: Words, letters: str, lexicon: Lexicon) -> Iterator[Fault]:
    """Indicators in the clue that would complete the proof, if only they were asserted."""
    generous = replace(facts, indicators=[*facts.indicators, *indicators_in(clue, words, lexicon)])
    reading = next(
        (found for found in connect(words, letters, generous, lexicon) if not faults(found, clue, lexicon)), None
    )
    for node in reading.nodes() if reading else []:
        if isinstance(node, Operation) and node.indicator and node.indicator not in facts.indicators:
            message = f"Making {node.letters} needs an indicator. Assert {action_claim(node.indicator)}."
            yield Fault(Code.MISSING_CLAIM, message, (node.indicator.phrase,))


def _false_fodder(held: list[Outcome], facts: Facts, words: Words, letters: str) -> Iterator[Fault]:
    fair = {"", letters, *(piece.letters for piece in facts.pieces if isinstance(piece, Abbreviation))}
    for outcome in held:
        if outcome.claim.test == "is_anagram" and not any(places_of(value, words) for value in outcome.values):
            constants = sorted(map(key_of, outcome.claim.arguments[0].constants))
            if unfair := [text for text in constants if text not in fair and not places_of(text, words)]:
                yield Fault(
                    Code.INDIRECT_ANAGRAM,
                    f"{outcome.claim}: anagram fodder must be whole words of the clue, or an asserted abbreviation "
                    f"added to them. {', '.join(unfair)} is neither.",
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
