"""Takes a proof through the three steps, and gives the verdict."""

from dataclasses import dataclass, field, replace

from cluewright.engine.derivation import Derivation
from cluewright.engine.faults import Code, Fact, Fault
from cluewright.engine.lexicon.lexicon import Lexicon, load_lexicon
from cluewright.engine.words import Words, key_of
from cluewright.formats.clue import Clue
from cluewright.formats.errors import InputError
from cluewright.formats.text import quoted
from cluewright.formats.typed import make_clue, read_answer
from cluewright.tools import dsl
from cluewright.tools.render.english import to_english
from cluewright.tools.verifier.admit import Refusal, admit
from cluewright.tools.verifier.run import run

_HEADER_FORM = 'def proof(answer="ABLE", clue="Beer holding bishop is competent", pattern="4"):'


@dataclass(frozen=True)
class Verdict:
    proved: bool
    hints: list[str]  # why not, and what would work
    explanation: str  # how the clue works; without a proof, the first hint
    derivation: Derivation | None = None  # only when proved
    proof: str = ""  # the code alone, without a fence or chatter
    asserts_hold: bool = False  # the paper's weaker test: it was admitted, and every assert is true
    refused: list[Fact] = field(default_factory=list)  # for the engine to do without in its next reading
    model_judged: bool = False  # the injected judge vouched for a synonym
    progress: float = 0.0  # how much of a proof its true facts make, from 0 to 1
    faults: list[Fault] = field(default_factory=list)  # the hints, each with its code and clue words


def verify(
    source: str,
    clue: Clue | None = None,
    answer: str | None = None,
    judge: dsl.Judge | None = None,
    lexicon: Lexicon | None = None,
) -> Verdict:
    """Checks a proof, which may be anything at all. A `clue` and `answer` given here bind its header."""
    try:
        program = admit(source)
        clue, answer, letters = _subject(program.header, clue, answer)
        header = {"answer": answer, "clue": clue.text, "pattern": clue.enumeration, "direction": clue.direction or ""}
        words, lexicon = Words(clue.text), lexicon or load_lexicon()
        outcomes = run(program, header | program.header, words, lexicon, judge)

        from cluewright.tools.verifier.connection import connection  # loads the compiled chart

        found = connection(outcomes, clue, words, letters, lexicon)
    except (Refusal, InputError) as error:
        hints = [hint[0].upper() + hint[1:].removesuffix(".") + "." for hint in error.args]
        return Verdict(
            False, hints, f"Not proved. {hints[0]}", faults=[Fault(Code.NOT_A_PROOF, hint) for hint in hints]
        )

    hints = list(dict.fromkeys(fault.message for fault in found.faults))
    reading = None if hints else found.derivation
    return Verdict(
        proved=reading is not None,
        hints=hints,
        explanation=to_english(reading, clue, proved=True, lexicon=lexicon) if reading else f"Not proved. {hints[0]}",
        derivation=reading,
        proof=program.source,
        asserts_hold=all(outcome.check.holds for outcome in outcomes),
        refused=list(dict.fromkeys(fault.fact for fault in found.faults if fault.fact)),
        model_judged=any(outcome.check.model_judged for outcome in outcomes),
        progress=found.progress,
        faults=found.faults,
    )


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
