"""Measures the verifier on real clues: what it proves, what it wrongly proves, and how fast."""

import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random
from statistics import median, quantiles

from cluewright.engine.lexicon.lexicon import load_lexicon
from cluewright.engine.words import key_of
from cluewright.evals.mutants import Original, garbled, mutants, padded
from cluewright.formats.clue import UNKNOWN_LETTER, letters_of
from cluewright.formats.rows import Row
from cluewright.graphs.run import explain, run_clue, solve
from cluewright.models.roles import Candidate
from cluewright.tools.render.data import from_data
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
    if rival := next((each["answer"] for each in solved.candidates if letters_of(each["answer"]) != letters), None):
        findings.note("explain: strongest wrong candidate proved", explain(row.clue, rival).proved)
        believed = run_clue(row.clue, given=rival, candidates=[Candidate(answer=rival, confidence=1.0)])
        findings.note("verify: some proof of the strongest wrong candidate passes", believed["proved"])

    explained = explain(row.clue, letters)
    findings.note("explain: right answer proved", explained.proved)
    if given := row.fields.get("definition"):
        findings.note("explain: definition matches", key_of(explained.definition or "") in map(key_of, given))
        _judge_synonyms(given[0], letters, Random(f"{seed} {row.line}"), findings)
    if explained.proof and explained.derivation:
        proof = Original(row.clue, from_data(explained.derivation), load_lexicon())
        _attack(proof, explained.proof, Random(f"{seed} {row.line}"), findings)
    return findings


def _judge_synonyms(definition: str, letters: str, random: Random, findings: Findings) -> None:
    """The two errors that the threshold of `is_synonym` trades off."""
    lexicon = load_lexicon()
    findings.note("is_synonym: refuses the marked definition", not lexicon.is_synonym(definition, letters))
    common = [word for word in lexicon.matching(UNKNOWN_LETTER * len(letters), limit=COMMON_WORDS) if word != letters]
    for word in random.sample(common, min(len(common), STRANGERS)):
        findings.note("is_synonym: accepts a random word for it", lexicon.is_synonym(definition, word))


def _attack(proof: Original, source: str, random: Random, findings: Findings) -> None:
    accepted, seconds = _timed(source)
    findings.note("verify: accepts the proof on its own", accepted)
    findings.seconds.append(seconds)
    for kind, mutant in mutants(proof, random):
        accepted = verify(mutant).proved
        findings.note("mutants accepted", accepted)
        findings.note(f"mutants accepted: {kind}", accepted)
        findings.accepted_mutants += [mutant] * accepted
    for longer in padded(proof, random):
        findings.note("verify: a synonym's phrase swallows a spare word", verify(longer).proved)
    for _ in range(FUZZ_RUNS):
        try:
            findings.slowest_fuzz = max(findings.slowest_fuzz, _timed(garbled(source, random))[1])
        except Exception:  # counting these is the point of a fuzz run
            findings.note("verify: crashes on garbled source", True)
        else:
            findings.note("verify: crashes on garbled source", False)


def _timed(source: str) -> tuple[bool, float]:
    start = time.thread_time()
    proved = verify(source).proved
    return proved, time.thread_time() - start


def total(each_clue: Iterable[Findings]) -> Findings:
    summed = Findings()
    for findings in each_clue:
        summed.asked.update(findings.asked)
        summed.yes.update(findings.yes)
        summed.accepted_mutants += findings.accepted_mutants
        summed.seconds += findings.seconds
        summed.slowest_fuzz = max(summed.slowest_fuzz, findings.slowest_fuzz)
    return summed
