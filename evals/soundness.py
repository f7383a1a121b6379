"""Measures the verifier on real clues: what it proves, what it wrongly proves, and how fast."""

import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from random import Random
from statistics import median, quantiles

from cluewright.engine.derivation import Kind, Unexplained
from cluewright.engine.lexicon.lexicon import Lexicon, load_lexicon
from cluewright.engine.meaning.ruling import Standing
from cluewright.engine.words import key_of
from cluewright.evals.meaning_mutants import meaning_mutants
from cluewright.evals.mutants import Original, garbled, mutants
from cluewright.formats.clue import UNKNOWN_LETTER, Clue, letters_of
from cluewright.formats.rows import Row
from cluewright.graphs.run import explain, solve
from cluewright.graphs.solution import Solution
from cluewright.tools.assumptions import Grade
from cluewright.tools.render.data import from_data
from cluewright.tools.render.proof import to_proof
from cluewright.tools.reward import reward
from cluewright.tools.verifier import verify

COMMON_WORDS = 3_000
STRANGERS = 20  # drawn from that many common words, for each marked definition
FUZZ_RUNS = 20  # for each accepted proof


@dataclass
class Findings:
    """For each question, how often it was `asked` and how often the answer was `yes`."""

    asked: Counter[str] = field(default_factory=Counter)
    yes: Counter[str] = field(default_factory=Counter)
    accepted_mutants: list[str] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)  # of each accepted proof's verification
    slowest_fuzz: float = 0.0

    def note(self, question: str, answer: bool) -> None:
        self.asked[question] += 1
        self.yes[question] += answer

    def timings(self) -> dict[str, float]:
        """In milliseconds of CPU time."""
        if len(self.seconds) < 2:
            return {}
        times = {"median": median(self.seconds), "95th percentile": quantiles(self.seconds, n=20)[-1]}
        return {name: 1000 * value for name, value in {**times, "slowest fuzzed": self.slowest_fuzz}.items()}


def examine(row: Row, seed: int = 0) -> Findings:
    """Every measurement on one clue whose answer is known."""
    findings, letters = Findings(), letters_of(row.answer or "")
    solved = solve(row.clue)
    findings.note("solve: proved", solved.proved)
    if solved.proved:
        findings.note("solve: right when proved", letters_of(solved.answer or "") == letters)
    explained = explain(row.clue, letters)
    for verdict in Grade:
        findings.note(f"explain: right answer {verdict}", explained.verdict == verdict)
    if rival := next((each["answer"] for each in solved.candidates if letters_of(each["answer"]) != letters), None):
        wrong = explain(row.clue, rival)
        findings.note("explain: strongest wrong candidate proved", wrong.proved)
        findings.note("explain: strongest wrong candidate assumed", wrong.verdict == Grade.ASSUMED)
        _compare_rewards(row.clue, explained, wrong, findings)
    if given := row.fields.get("definition"):
        findings.note("explain: definition matches", key_of(explained.definition or "") in map(key_of, given))
        _judge_synonyms(given[0], letters, Random(f"{seed} {row.line}"), findings)
    if explained.proved and explained.proof and explained.derivation:
        proof = Original(row.clue, from_data(explained.derivation), load_lexicon())
        _attack(proof, explained.proof, Random(f"{seed} {row.line}"), findings)
    return findings


def _compare_rewards(clue: Clue, right: Solution, wrong: Solution, findings: Findings) -> None:
    """Where the right answer has a whole parse: one with a source, known or not, for every letter."""
    reading, rival = (from_data(each.derivation or {}) for each in (right, wrong))
    if reading.kind is Kind.CRYPTIC_DEFINITION or any(isinstance(node, Unexplained) for node in reading.nodes()):
        return
    alone = replace(reading, definitions=reading.definitions[:1], wordplay=None)
    whole, lazy, best = reward((clue, each.letters, to_proof(each, clue)) for each in (reading, alone, rival))
    findings.note("reward: a whole parse beats its definition alone", whole > lazy)
    findings.note("reward: a whole parse beats the strongest rival's", whole > best)


def _judge_synonyms(definition: str, letters: str, random: Random, findings: Findings) -> None:
    """The errors that the judge's bars trade off."""
    lexicon = load_lexicon()
    common = [word for word in lexicon.matching(UNKNOWN_LETTER * len(letters), limit=COMMON_WORDS) if word != letters]
    strangers = random.sample(common, min(len(common), STRANGERS))
    true, *others = lexicon.rulings((definition, word) for word in [letters, *strangers])
    findings.note("judge: vouches for the marked definition", true.is_vouched)
    findings.note("judge: calls the marked definition false", true.standing is Standing.FALSE)
    for ruling in others:
        findings.note("judge: vouches for a random word in its place", ruling.is_vouched)


def _attack(proof: Original, source: str, random: Random, findings: Findings) -> None:
    accepted, seconds = _timed(source)
    findings.note("verify: accepts the proof on its own", accepted)
    findings.seconds.append(seconds)
    for kind, mutant in mutants(proof, random):
        accepted = verify(mutant).proved
        findings.note("mutants accepted", accepted)
        findings.note(f"mutants accepted: {kind}", accepted)
        findings.accepted_mutants += [mutant] * accepted
    for kind, mutant in meaning_mutants(proof, random):
        findings.note(f"still proved with {kind}", verify(mutant).proved)
    for _ in range(FUZZ_RUNS):
        try:
            findings.slowest_fuzz = max(findings.slowest_fuzz, _timed(garbled(source, random))[1])
        except Exception:  # counting these is the point of a fuzz run
            findings.note("verify: crashes on garbled source", True)
        else:
            findings.note("verify: crashes on garbled source", False)


def _timed(source: str) -> tuple[bool, float]:
    """With a lexicon that has not just judged these facts for the solver."""
    lexicon, start = _second_lexicon(load_lexicon().model), time.thread_time()
    proved = verify(source, lexicon=lexicon).proved
    return proved, time.thread_time() - start


_second_lexicon = lru_cache(1)(Lexicon)


def total(each_clue: Iterable[Findings]) -> Findings:
    summed = Findings()
    for findings in each_clue:
        summed.asked.update(findings.asked)
        summed.yes.update(findings.yes)
        summed.accepted_mutants += findings.accepted_mutants
        summed.seconds += findings.seconds
        summed.slowest_fuzz = max(summed.slowest_fuzz, findings.slowest_fuzz)
    return summed
