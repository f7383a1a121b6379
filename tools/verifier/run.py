"""Step 2: runs an admitted proof in RestrictedPython, and records how each claim fared."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace

from RestrictedPython import compile_restricted_exec

from cluewright.engine.faults import Code, Fault
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.words import Words, key_of
from cluewright.tools import dsl
from cluewright.tools.dsl import Check
from cluewright.tools.verifier.admit import LONGEST_STRING, Claim, Program, Refusal

MEANING_TESTS = ("is_synonym", "is_abbreviation")
CLUE_TESTS = (*MEANING_TESTS, "action_type")  # these speak of a phrase of the clue
_STRING_ERRORS = (IndexError, TypeError, ValueError)
_PLACES: dict[str, tuple[Callable[[str, str], bool], str]] = {
    "in": (operator.contains, "contain"),
    "startswith": (str.startswith, "start with"),
    "endswith": (str.endswith, "end with"),
}


@dataclass(frozen=True)
class Outcome:
    """A claim, the values of its arguments, and whether it held."""

    claim: Claim
    values: tuple[str, ...]
    check: Check

    def fault(self, code: Code, why: str, words: Words) -> Fault:
        ruling, roles = self.check.ruling, self.check.roles
        fault = Fault(code, f"{self.claim}: {why}", flaw=ruling.flaw if ruling else None)
        if self.claim.test not in CLUE_TESTS or not self.values:
            return fault
        fact = key_of(self.values[0]), roles[0].name if roles else key_of(self.values[1])
        return replace(fault, words=tuple(words.find(self.values[0])), fact=fact)


def run(program: Program, header: dict[str, str], words: Words, answer: str, lexicon: Lexicon) -> list[Outcome]:
    """Every claim's outcome. No `assert` statement runs, so one failure hides no other and `-O` changes nothing."""
    results, keys = _evaluate(program, header), []
    for claim, values in zip(program.claims, results, strict=True):
        if isinstance(values, Exception):
            continue
        if claim.test in CLUE_TESTS and (places := words.find(values[0])):
            values[0] = places[0].text  # judged as the clue has it, so "now here" cannot pass for "nowhere"
        if claim.test in MEANING_TESTS and values[1].isalpha() and key_of(values[1]) == key_of(answer):
            values[1] = answer if dsl.fits(answer, "".join(values[2:])) else values[1]  # with its word breaks
        keys.append((claim.test, *values))
    lexicon.rulings((key[1], dsl.spaced(key[2])) for key in keys if key[0] in MEANING_TESTS)  # quicker all at once
    checks = {key: _test(key[0], key[1:], lexicon) for key in dict.fromkeys(keys)}
    return [
        Outcome(claim, (), Check(False, f"{values}."))
        if isinstance(values, Exception)
        else Outcome(claim, tuple(values), checks[claim.test, *values])
        for claim, values in zip(program.claims, results, strict=True)
    ]


def _evaluate(program: Program, header: dict[str, str]) -> list[list[str] | Exception]:
    """For each claim, the values of its arguments or the error in working them out."""
    results: list[list[str] | Exception] = []

    def claim(arguments: Callable[[], list[str]]) -> None:
        try:
            results.append(arguments())
        except _STRING_ERRORS as error:
            results.append(error)

    compiled = compile_restricted_exec("\n".join(program.steps))
    if compiled.code is None:
        raise Refusal(f"The proof cannot be compiled: {compiled.errors[0]}")
    hooks = {"_getitem_": operator.getitem, "add": _add, "join": _join, "method": _method, "claim": claim}
    try:
        exec(compiled.code, {"__builtins__": {}, **hooks, **header})
    except _STRING_ERRORS as error:
        raise Refusal(f"An assignment fails: {error}.") from None
    worked_out = iter(results)
    return [each.written or next(worked_out) for each in program.claims]


def _bounded(text: str) -> str:
    if len(text) > LONGEST_STRING:
        raise ValueError(f"a string may be at most {LONGEST_STRING} characters long")
    return text


def _join(glue: str, *parts: str) -> str:
    return _bounded(glue.join(parts))


def _add(*parts: str) -> str:
    return _join("", *parts)


def _method(name: str, text: str, *arguments: str | int) -> str:
    return _bounded(getattr(str, name)(text, *arguments))


def _test(test: str, values: tuple[str, ...], lexicon: Lexicon) -> Check:
    first, second = values[:2]
    match test:
        case "is_synonym":
            return dsl.check_synonym(lexicon, first, second, "".join(values[2:]))
        case "is_abbreviation":
            return dsl.check_abbreviation(lexicon, first, second, or_synonym=True)
        case "action_type":
            return dsl.check_action(lexicon, first, dsl.Action(second))
        case "is_anagram":
            return dsl.check_anagram(first, second)
    if test in dsl.SOUNDED:
        return dsl.check_sound(lexicon, test, first, second)
    keys = [key_of(value) for value in values]  # case, spaces and punctuation do not go in a grid
    if test == "len":
        return _check(int(second) in (len(first), len(keys[0])), f"{first!r} has {len(keys[0])} letters.")
    if test == "==":
        return _check(len(set(keys)) == 1, f"the sides are {' and '.join(map(repr, list(dict.fromkeys(keys))[:2]))}.")
    holds, verb = _PLACES[test]
    return _check(holds(keys[1], keys[0]), f"{keys[1]!r} does not {verb} {keys[0]!r}.")


def _check(holds: bool, hint: str) -> Check:
    return Check(holds, "" if holds else hint)
