"""Whether a clue's enumeration is its answer's."""

import re
from dataclasses import replace

from cluewright.engine.faults import Code, Fault
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.meaning.ruling import Standing
from cluewright.formats.clue import Clue, letters_of
from cluewright.formats.typed import read_answer
from cluewright.tools import dsl


def with_true_enumeration(clue: Clue, answer: str, lexicon: Lexicon) -> tuple[Clue, list[Fault]]:
    """The clue as it should be, so that the rest of it can be checked."""
    letters = read_answer(Clue(clue.text), answer)
    is_broken = len(dsl.spaced(answer).split()) > 1
    written = re.sub("[–—]", "-", answer.strip()) if is_broken else lexicon.spaced(letters)
    parts = [part for part in re.split(r"(-)|\s+", written) if part and (part == "-" or letters_of(part))]
    lengths = (
        ",".join(part if part == "-" else str(len(letters_of(part))) for part in parts).replace(",-,", "-").strip(",-")
    )
    right = replace(clue, enumeration=lengths, letters="", breaks_known=True)
    if not clue.enumeration:
        return right, []
    if sum(clue.word_lengths) != len(letters):
        cause = f"has {len(letters)} letters, not {sum(clue.word_lengths)}"
    elif (
        clue.breaks_known
        and clue.word_lengths != right.word_lengths
        and (is_broken or _is_misbroken(clue, letters, lexicon))
    ):
        cause = f"is not written {clue.spaced(letters)}"
    else:
        return clue, []
    message = f"{right.spaced(letters)} {cause}: the enumeration should be ({lengths}), not ({clue.enumeration})."
    return right, [Fault(Code.ENUMERATION, message)]


def _is_misbroken(clue: Clue, letters: str, lexicon: Lexicon) -> bool:
    return lexicon.spacing(clue.in_words(letters).split()) is Standing.FALSE
