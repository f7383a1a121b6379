"""Proofs written a line each: `name | clue | ANSWER | step; step; ... | direction`.

A step is `phrase=LETTERS` for a synonym, `phrase:LETTERS` for an abbreviation, `phrase>ACTION` for an indicator,
or else a condition in Python.
"""

import re
from functools import cache, partial
from pathlib import Path

from made_up_lexicon import LEXICON

from cluewright.formats.clue import Clue
from cluewright.tools import verifier
from cluewright.tools.verifier.admit import admit

verify = partial(verifier.verify, lexicon=LEXICON)
CASES = Path(__file__).parent / "cases"
_SHORTHAND = {"=": 'is_synonym("{}", "{}")', ":": 'is_abbreviation("{}", "{}")', ">": 'action_type("{}", Action.{})'}


def proof(clue, answer, steps, direction=""):
    pattern = ",".join(str(len(word)) for word in answer.split())
    extra = f', direction="{direction}"' if direction else ""
    lines = [f'def proof(answer="{answer}", clue="{clue}", pattern="{pattern}"{extra}):']
    for step in steps.split("; "):
        short = re.fullmatch(r'([^"=:>]+)([=:>])([A-Z_ ]+)', step)
        lines.append(f"    assert {_SHORTHAND[short[2]].format(short[1], short[3]) if short else step}")
    return "\n".join(lines) + "\n"


def table(name):
    """Each row's name and source. After the name may stand `~` and text that the hints must hold."""
    lines = (CASES / name).read_text(encoding="utf-8").splitlines()
    rows = [line.split(" | ") for line in lines if line and not line.startswith("#")]
    return {name: proof(*fields) for name, *fields in rows}


@cache
def accepted_proofs():
    """The clue and derivation of each sound proof that the verifier accepts."""
    verdicts = ((admit(source).header, verify(source)) for source in table("sound-proofs.txt").values())
    return [
        (Clue(header["clue"], header["pattern"], header.get("direction")), verdict.derivation)
        for header, verdict in verdicts
        if verdict.proved
    ]
