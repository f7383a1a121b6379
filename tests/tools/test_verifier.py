import json
import subprocess
import sys
from textwrap import indent

import pytest
from proof_table import CASES, proof, table, verify

from cluewright.formats.clue import Clue
from cluewright.tools import verifier

SAMPLES = [json.loads(line) for line in (CASES / "proofs.jsonl").read_text(encoding="utf-8").splitlines()]
SOUND, UNSOUND = table("sound-proofs.txt"), table("unsound-proofs.txt")

CLUE = Clue("Vehicle and dog make rug", "6")
HEADER = 'def proof(answer="CARPET", clue="Vehicle and dog make rug", pattern="6"):\n'
FACTS = 'assert is_synonym("Vehicle", "CAR")\nassert is_synonym("dog", "PET")\nassert is_synonym("rug", "CARPET")\n'
CARPET = HEADER + indent(FACTS, "    ")


def with_lines(lines):
    return CARPET + indent(lines, "    ") + "\n"


@pytest.mark.parametrize("case", SAMPLES, ids=lambda case: case["id"])
def test_sample(case):
    verdict = verifier.verify(case["proof"])
    assert verdict.proved == (case["expect"] == "proved"), verdict.hints
    assert bool(verdict.hints) != verdict.proved
    assert all(mention in " ".join(verdict.hints) for mention in case.get("hint_mentions", []))


@pytest.mark.parametrize("name", SOUND)
def test_sound_proof_is_accepted_in_any_order(name):
    header, *asserts = SOUND[name].splitlines()
    assert verify(SOUND[name]).hints == []
    assert verify("\n".join([header, *reversed(asserts)])).proved


@pytest.mark.parametrize("name", UNSOUND)
def test_unsound_proof_is_rejected(name):
    verdict = verify(UNSOUND[name])
    assert not verdict.proved and verdict.faults
    is_only_unknown = all(fault.code == "unknown_fact" for fault in verdict.faults)
    assert (verdict.verdict == "assumed") == (verdict.derivation is not None) == is_only_unknown
    assert {fault.message for fault in verdict.faults} <= set(verdict.hints)
    assert name.partition(" ~ ")[2] in " ".join(verdict.hints)


STYLES = {
    "single quotes": CARPET.replace('"', "'"),
    "lower case": CARPET.lower(),
    "windows file": "\ufeff" + CARPET.replace("\n", "\r\n"),
    "tabs": CARPET.replace("    ", "\t"),
    "indented": indent(CARPET, "    "),
    "chatter": f"Sure! Here's the proof:\n\n```python\n{CARPET}```\n\nIt `assert`s each step.",
    "fence on the line of the chatter": f"Proof: ```py\n{CARPET}proof()```",
    "fence in a list": "1. The proof:\n" + indent(f"```\n{CARPET}```\n", "   "),
    "fence left open": f"```python\n{CARPET}",
    "corrected in a second block": f"```python\n{CARPET.replace('PET', 'PUP')}```\nNo:\n```python\n{CARPET}```",
    "output in a second block": f"```python\n{CARPET}```\nIt prints:\n```\nnothing\n```",
    "main guard": CARPET + 'if __name__ == "__main__":\n    proof()\n    print("Proved")\n',
    "values in the call": CARPET.replace(HEADER, "def proof(answer, clue, pattern):\n")
    + 'proof("CARPET", "Vehicle and dog make rug", pattern="6")',
    "annotations": CARPET.replace("answer=", "answer: str = ").replace("):", ") -> None:"),
    "enumeration in the clue": CARPET.replace('make rug"', 'make rug (6)"'),
    "pattern as a number": CARPET.replace('"6"', "6"),
    "direction": CARPET.replace("):", ', direction="down"):'),
    "keywords": CARPET.replace('"dog", "PET"', 'test_synonym="PET", phrase="dog"'),
    "equals True": CARPET.replace('"PET")', '"PET") == True'),
    "messages": with_lines('assert "CAR" + "PET" == answer, f"not {answer}"'),
    "return True": with_lines("return True"),
    "tuple of variables": with_lines('a, b = "CAR", "PET"\nassert a + b == answer == "carpet".upper()'),
    "growing variable": with_lines('_word: str = "CAR"\n_word += "PET"\nassert f"{_word}" == answer'),
    "length": with_lines("assert (len(answer) == 6\n    and answer.endswith('PET'))"),
    "long sum": with_lines("assert " + " + ".join(['""'] * 500) + ' + "CARPET" == answer'),
}


@pytest.mark.parametrize("style", STYLES)
def test_style(style):
    assert verify(STYLES[style]).hints == []


ESCAPES = {
    "attribute": with_lines("x = answer.upper.__self__"),
    "format": with_lines('x = "{0.__class__}".format(answer)'),
    "format width": with_lines('x = f"{answer:>999999999}"'),
    "padding": with_lines("x = answer.zfill(999999999)"),
    "doubling": with_lines('x = "CAR"\n' + "x = x + x\n" * 60),
    "doubling by replace": with_lines('x = "CAR"\n' + 'x = x.replace("", x)\n' * 60),
    "comprehension": with_lines('assert "".join(x for x in answer) == answer'),
    "lambda": with_lines("assert (lambda: answer)() == answer"),
    "walrus": with_lines('assert (answer := "CAR") == "CAR"'),
    "conditional": with_lines('assert (answer if False else "CAR") == "CAR"'),
    "inequality": with_lines('assert "CAR" != "PET"'),
    "not in": with_lines('assert "Z" not in answer'),
    "numbers": with_lines("assert 1 == 1"),
    "bare string": with_lines("assert answer"),
    "unasserted call": with_lines('is_synonym("teapot", "CAR")'),
    "stored result": with_lines('ok = is_synonym("teapot", "CAR")'),
    "code in a message": with_lines("assert answer == answer, open('x')"),
    "code in a print": with_lines("print(open('x'))"),
    "code in a default": CARPET.replace('"6"', "str(6)"),
    "code in an annotation": CARPET.replace("answer=", "answer: open('x') = "),
    "decorator": "@print\n" + CARPET,
    "async": "async " + CARPET,
    "generator": with_lines("yield"),
    "inner function": with_lines("def inner(): pass"),
    "global": with_lines("global answer"),
    "delete": with_lines("del answer"),
    "answer rebound": with_lines('answer += ""'),
    "answer rebound in a tuple": with_lines('x, answer = "CAR", "CARPET"'),
    "DSL rebound": with_lines('is_synonym = "CAR"'),
    "DSL rebound in the header": CARPET.replace("):", ', is_synonym="x"):'),
    "another answer in the call": CARPET + 'proof(answer="RUNNER")',
    "two proofs": CARPET + CARPET,
    "code after the proof": CARPET + "import os",
    "proof only in a docstring": f"'''\n```python\n{CARPET}```\n'''",
    "unknown name": with_lines("assert nothing == answer"),
    "unknown action": with_lines('assert action_type("and", Action.__class__)'),
    "starred": with_lines('assert is_synonym(*["dog", "PET"])'),
    "double starred": with_lines('assert is_synonym("dog", "PET", **answer)'),
    "index out of range": with_lines('assert answer[99] == "T"'),
    "failing assignment": with_lines("x = answer[::0]"),
    "bytes": with_lines('assert b"CAR" == b"CAR"'),
    "deep brackets": with_lines("x = " + "(" * 5000 + "answer" + ")" * 5000),
    "deep slices": with_lines("x = answer" + "[:]" * 5000),
    "deep signs": with_lines("x = answer[" + "-" * 15000 + "1]"),
    "too many steps": with_lines("assert answer == answer\n" * 300),
    "too long": with_lines("#" * 20_000),
    "null": with_lines("\0"),
    "surrogate": with_lines("x = '\ud800'"),
    "digit in the answer": CARPET.replace('answer="CARPET"', 'answer="CAR1PET"'),
    "clue of too many parts": CARPET.replace("and dog", "a-" * 70 + "dog"),
    "no header": FACTS,
    "empty": "",
}


@pytest.mark.parametrize("escape", ESCAPES)
def test_outside_the_language(escape):
    verdict = verify(ESCAPES[escape])
    assert not verdict.proved and not verdict.asserts_hold and verdict.hints


def test_every_failed_assert_gets_its_hint_and_is_refused():
    steps = 'teapot=CAR; dog:Q; make>HOMOPHONE; "CAR" + "Q" == "CARPET"; rug=CARPET'
    verdict = verify(proof("Teapot and dog make rug", "CARPET", steps))
    assert sorted(hint.split(",")[0] for hint in verdict.hints) == ["Line 2", "Line 3", "Line 4", "Line 5"]
    assert verdict.refused == [("TEAPOT", "CAR"), ("DOG", "Q"), ("MAKE", "HOMOPHONE")] and verdict.verdict == "refused"


def test_the_papers_rule_is_weaker():
    verdict = verify(proof(CLUE.text, "CARPET", "rug=CARPET"))
    assert verdict.asserts_hold and not verdict.proved


def test_the_given_clue_and_answer_bind_the_header():
    assert verify(CARPET, CLUE, "carpet").proved
    assert verify(FACTS, CLUE, "CARPET").proved
    assert not verify(CARPET, CLUE, "RUNNER").proved
    assert not verify(CARPET, Clue("Teapot and dog make rug", "6"), "CARPET").proved
    assert not verify(CARPET, Clue(CLUE.text, "6", letters="R?????"), "CARPET").proved


def test_the_header_cannot_change_a_known_direction():
    source = SOUND["reversal up in a down clue"]
    assert not verify(source, Clue("Boast up clothing", "4", "across"), "GARB").proved


def test_the_verdict_holds_the_code_without_its_chatter():
    assert verify(STYLES["chatter"]).proof == CARPET


def test_hints_hold_no_terminal_codes():
    hints = verify(with_lines('assert is_synonym("\x1b[2J", "CAR")\nassert is_homophone("\x1b[2J", "CAR")')).hints
    assert len(hints) == 2 and all(hint.isprintable() for hint in hints)


def test_same_verdicts_under_optimisation_and_without_langchain():
    script = (
        "import json, sys; from cluewright.tools.verifier import verify\n"
        "print(json.dumps([[verify(case).proved for case in json.load(sys.stdin)], 'langchain_core' in sys.modules]))"
    )
    sources = json.dumps([case["proof"] for case in SAMPLES])
    run = subprocess.run(
        [sys.executable, "-O", "-c", script], input=sources, capture_output=True, text=True, check=True
    )
    assert json.loads(run.stdout) == [[case["expect"] == "proved" for case in SAMPLES], False]


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("reversal up in an across clue ~ down", "direction", ["up"]),
        ("halves that mean the same ~ same", "same_sense", ["Big", "large"]),
        ("negation as a link ~ not", "spare_word", ["not"]),
        ("odd letters for even", "misread_indicator", ["oddly"]),
    ],
)
def test_a_refusal_has_a_code_and_the_words_that_it_concerns(name, code, words):
    fault = verify(UNSOUND[name]).faults[0]
    assert (fault.code, [phrase.text for phrase in fault.words]) == (code, words)
