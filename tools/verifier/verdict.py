"""Takes a proof through its steps, and gives the verdict."""

from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING, Any

from cluewright.engine.derivation import Derivation
from cluewright.engine.faults import Code, Fact, Fault
from cluewright.engine.lexicon.lexicon import Lexicon, load_lexicon
from cluewright.engine.meaning.ruling import Standing
from cluewright.engine.words import Words, key_of
from cluewright.formats.blas import one_blas_thread
from cluewright.formats.clue import Clue
from cluewright.formats.errors import InputError
from cluewright.formats.text import quoted
from cluewright.formats.typed import make_clue, read_answer
from cluewright.tools import dsl
from cluewright.tools.assumptions import Assumption, Grade, stated
from cluewright.tools.render.data import to_data
from cluewright.tools.render.english import to_english
from cluewright.tools.verifier import doubts
from cluewright.tools.verifier.admit import Refusal, admit
from cluewright.tools.verifier.credit import assumed_credit
from cluewright.tools.verifier.run import run

if TYPE_CHECKING:
    from cluewright.tools.verifier.connection import Connection

_NO_REWRITE = "The structure is sound, so no rewrite can help: only a model as judge, or your own word files, can."
_UNLIKELY = "The structure is sound if that is granted, but it is unlikely: look for another way to read the clue."
_HEADER_FORM = 'def proof(answer="ABLE", clue="Beer holding bishop is competent", pattern="4"):'


@dataclass(frozen=True)
class Verdict:
    proved: bool
    hints: list[str]  # why not, and what would work
    explanation: str  # how the clue works; without a sound structure, the first hint
    derivation: Derivation | None = None  # only when proved or assumed
    proof: str = ""  # the code alone, without a fence or chatter
    asserts_hold: bool = False  # the paper's weaker test: it was admitted, and every assert is true
    refused: list[Fact] = field(default_factory=list)  # for the engine to do without in its next reading
    model_judged: bool = False  # the injected judge vouched for a fact
    credit: float = 0.0  # its reward
    faults: list[Fault] = field(default_factory=list)  # what stands in the way, each with its code and clue words
    verdict: Grade = Grade.REFUSED
    assumptions: list[Assumption] = field(default_factory=list)  # its unknown facts, whatever the verdict
    is_final: bool = False  # proved, or assumed so plausibly that no rewrite can do better

    def to_dict(self) -> dict[str, Any]:
        """The fields of `verify --json`."""
        return {
            "proved": self.proved,
            "verdict": self.verdict.value,
            "assumptions": self.assumptions,
            "hints": self.hints,
            "explanation": self.explanation,
            "derivation": self.derivation and to_data(self.derivation),
        }


@one_blas_thread
def verify(
    source: str,
    clue: Clue | None = None,
    answer: str | None = None,
    judge: dsl.Judge | None = None,
    lexicon: Lexicon | None = None,
    *,
    judge_every_miss: bool = False,
) -> Verdict:
    """Checks a proof, which may be anything at all. A `clue` and `answer` given here bind its header.

    The `judge` is asked only about the assumptions of a sound proof. With `judge_every_miss`, as in the paper, it is
    also asked about each meaning that the lexicon does not vouch for, and `asserts_hold` takes its word.
    """
    try:
        program = admit(source)
        clue, answer, letters = _subject(program.header, clue, answer)
        header = {"answer": answer, "clue": clue.text, "pattern": clue.enumeration, "direction": clue.direction or ""}
        words, lexicon = Words(clue.text), lexicon or load_lexicon()
        answer = _with_breaks(answer, clue, program.header.get("pattern", ""))
        outcomes = run(program, header | program.header, words, answer, lexicon)

        from cluewright.tools.verifier.connection import connection  # loads the compiled chart

        found = connection(outcomes, clue, words, letters, lexicon)
    except (Refusal, InputError) as error:
        hints = [hint[0].upper() + hint[1:].removesuffix(".") + "." for hint in error.args]
        faults = [Fault(Code.NOT_A_PROOF, hint) for hint in hints]
        return Verdict(False, hints, f"Not proved. {hints[0]}", faults=faults)

    if (spacing := lexicon.spacing(answer.split())) is Standing.FALSE:
        message = f"The answer is written {lexicon.spaced(letters)}, not {answer}, so no rewrite can help."
        found = found.spoilt_by(Fault(Code.ENUMERATION, message))
    reading, judge = None if found.faults else found.derivation, judge and cache(judge)
    unknown = doubts.open_claims(outcomes, words)
    doubted = doubts.unsupported(unknown, reading, answer, lexicon) if reading else unknown
    judged = doubts.settled(doubted, judge) if reading and judge else []
    doubted = [each for each in doubted if each.assumption not in judged]
    granted = [each.assumption for each in unknown if each not in doubted]
    if spacing is Standing.UNKNOWN:
        doubted.append(doubts.odd_spacing(answer, lexicon))
    return replace(
        _graded(found, doubted, clue, answer, lexicon),
        proof=program.source,
        asserts_hold=doubts.asserts_hold(outcomes, granted, judge if judge_every_miss else None),
        model_judged=bool(judged),
    )


def _graded(found: Connection, doubted: list[doubts.Doubt], clue: Clue, answer: str, lexicon: Lexicon) -> Verdict:
    faults = [*found.faults, *(each.fault for each in doubted)]
    hints = list(dict.fromkeys(fault.message for fault in faults))
    assumptions = list({each.assumption["text"]: each.assumption for each in doubted}.values())
    refused = list(dict.fromkeys(fault.fact for fault in faults if fault.fact))
    verdict = Verdict(not faults, hints, "", refused=refused, faults=faults, assumptions=assumptions)
    if found.faults or not (reading := found.derivation):
        grade = Grade.PARTIAL if found.is_partial else Grade.REFUSED
        return replace(verdict, explanation=f"Not proved. {hints[0]}", verdict=grade, credit=found.credit)
    verdict = replace(verdict, explanation=to_english(reading, clue, proved=True, lexicon=lexicon), derivation=reading)
    if not assumptions:
        return replace(verdict, verdict=Grade.PROVED, credit=1.0, is_final=True)
    support = lexicon.support(reading, answer)
    is_final = doubts.are_plausible(assumptions, support)
    return replace(
        verdict,
        verdict=Grade.ASSUMED,
        hints=[*hints, _NO_REWRITE if is_final else _UNLIKELY],
        explanation=f"{verdict.explanation} {stated(assumptions)}",
        credit=assumed_credit(found.credit, reading, assumptions, support),
        is_final=is_final,
    )


def _with_breaks(answer: str, clue: Clue, pattern: str) -> str:
    """As the first enumeration that has breaks spells it; or else as it is written."""
    broken = (each for each in (clue, Clue("", pattern)) if len(each.word_lengths) > 1)
    return dsl.spaced(next((each.spaced(key_of(answer)) for each in broken), answer))


def _subject(header: dict[str, str], clue: Clue | None, answer: str | None) -> tuple[Clue, str, str]:
    """What is to be proved: the clue, the answer as written, and its letters."""
    if clue is None:
        if "clue" not in header:
            raise Refusal(f"The proof does not name its clue. Begin with a header such as `{_HEADER_FORM}`")
        clue = make_clue(header["clue"], header.get("pattern"), header.get("direction"))
    elif header:
        stated = make_clue(header.get("clue", clue.text), header.get("pattern"), header.get("direction"))
        if key_of(clue.text) not in (key_of(header.get("clue", "")), key_of(stated.text)):
            raise Refusal(f"The header names another clue. This one is {clue.text!r}")
        clue = replace(clue, direction=clue.direction or stated.direction)

    answer = header.get("answer") if answer is None else answer
    if answer is None:
        raise Refusal(f"The proof does not name its answer. Begin with a header such as `{_HEADER_FORM}`")
    if not dsl.is_spelling(answer):
        raise Refusal(f"The answer {quoted(answer)} is not made of letters")
    letters = read_answer(clue, answer)
    if key_of(header.get("answer", answer)) != letters:
        raise Refusal(f"The header names another answer. The one to prove is {clue.spaced(letters)}")
    for pattern in (clue.enumeration, header.get("pattern", "")):
        if not dsl.fits(answer, pattern):
            raise Refusal(f"The answer {quoted(answer)} does not fit the pattern {quoted(pattern)}")
    return clue, answer, letters
