"""Hints, answers and guesses for the clue in hand."""

from dataclasses import replace

from cluewright.agent.chat.actions.glossary import terms_in
from cluewright.agent.chat.desk import Desk
from cluewright.agent.chat.memory import Intent
from cluewright.agent.desk.working import NO_ANSWER
from cluewright.agent.hints import ladder
from cluewright.agent.hints.ladder import Level
from cluewright.agent.hints.spoilers import discreetly
from cluewright.agent.output import percent
from cluewright.engine import derivation as tree
from cluewright.engine.devices.roles import SIGNALS
from cluewright.engine.words import Phrase, Words, quote
from cluewright.formats.clue import letters_of
from cluewright.formats.errors import InputError
from cluewright.formats.text import counted, quoted
from cluewright.formats.typed import read_answer

LAST_HINT = int(Level.FIRST_LETTER)


def paste(desk: Desk) -> str:
    """A clue with no request: a hint in hint mode, and otherwise its answer."""
    if not desk.hinting:
        return solve(desk)
    return status(desk) if desk.in_hand().level else hint(desk)


def start_hints(desk: Desk) -> str:
    """A clue with a request for a hint. One that has been solved starts again, and one in progress goes on."""
    working = desk.in_hand()
    if working.is_revealed and desk.entry is None:
        working.level = working.hints_taken = 0
    return hint(desk)


def solve(desk: Desk) -> str:
    """Solves a clue: its answer, how confident that is, whether it is proved, and its wordplay."""
    working = desk.in_hand()
    desk.hinting = desk.entry is not None
    if desk.entry is None:
        return working.reveal(desk.solver)
    with desk.changing_puzzle() as crossword:
        return crossword.reveal(desk.entry)


def hint(desk: Desk, level: int = 0) -> str:
    """The next hint, which is never the answer; or the one at `level`: 1 definition, 2 device, 3 indicators,
    4 building blocks, 5 first letter, 6 answer."""
    if not 0 <= level <= Level.ANSWER:
        raise InputError("hint levels run from 1 to 6")
    desk.hinting = True
    working = desk.in_hand()
    if level == Level.ANSWER or working.is_revealed and not level:
        reply, desk.hinting = solve(desk), True
        return reply
    if not level and working.level == LAST_HINT:
        return offer_answer(desk, "That was the last hint.")
    rung = level or working.level + 1
    text = working.hint(desk.solver, rung)
    if text == NO_ANSWER:
        return text
    return f"{rung}/5: {text}" + "\nOne more and you'll see it all." * (rung == LAST_HINT and desk.is_hiding)


def climb(desk: Desk) -> str:
    """The next rung, of which the answer is the last."""
    return hint(desk, min(desk.in_hand().level + 1, Level.ANSWER))


def offer_answer(desk: Desk, reason: str = "") -> str:
    desk.in_hand()
    desk.offered = [Intent("solve")]
    return f"{reason} Do you want the answer?".strip()


def repeat(desk: Desk) -> str:
    working = desk.in_hand()
    if not working.hints_taken:
        return status(desk)
    return f"{working.hints_taken}/5: {working.hint(desk.solver, working.hints_taken)}"


def reword(desk: Desk) -> str:
    """The last hint again, with what its terms mean."""
    working = desk.in_hand()
    if working.is_revealed:
        return explain(desk)
    said = repeat(desk)
    meanings = [(meaning, "") for meaning in terms_in(said)]
    if working.hints_taken == LAST_HINT:
        meanings = [("So write that in square one, and look again at hints 1 to 4: /status lists them.", "")]
    return f"{said}\n{discreetly(meanings, list(desk.secrets()))}".strip()


def hints_left(desk: Desk) -> str:
    """For talk about the answer that does not ask for it."""
    working = desk.in_hand()
    if working.is_revealed:
        return status(desk)
    sure = percent(working.solved(desk.solver).confidence)
    left = LAST_HINT - working.level
    return f'I have something in mind ({sure} confident), and only "I give up" shows it. Hints left: {left}.'


def role(desk: Desk, phrase: str) -> str:
    """What some words of the clue are doing. It is out of turn, so the other hints stay unseen."""
    desk.hinting = True
    working = desk.in_hand()
    places = Words(working.clue.text).find(phrase)
    if not places:
        raise InputError(f"{quoted(phrase)} is not in the clue: which of its words do you mean?")
    solution = working.solved(desk.solver)
    if (steps := ladder.steps_of(solution)) is None:
        return NO_ANSWER
    defines = "is the definition." if steps.is_definition_exact else "is in the definition."
    parts: list[tuple[Phrase, tuple[str, ...]]] = [
        *((words, (defines, "= ?")) for words in steps.definitions),
        *((words, ("is only a link word.", "just connects.")) for words in steps.reading.links if steps.is_whole),
        *((piece.phrase, _piece_wordings(piece, working.is_revealed)) for piece, _ in steps.blocks),
    ]
    for indicator in steps.indicators:
        plain, other = SIGNALS[indicator.role].hint
        parts.append((indicator.phrase, (f"is an indicator: it signals {plain}.", f"= {other}.")))
    sentences = [
        tuple(f"{quote(words)} {wording}" for wording in wordings)
        for words, wordings in sorted(parts, key=lambda part: part[0].start)
        if any(words.start < place.end and place.start < words.end for place in places)
    ]
    said = discreetly(sentences, list(desk.secrets())) or f"I can't tell what {quote(places[0])} is doing."
    return f"{said} {ladder.doubts(solution)}".strip()


def _piece_wordings(piece: tree.Piece, is_revealed: bool) -> tuple[str, ...]:
    gives = piece.letters if is_revealed else counted(len(piece.letters), "letter")
    if isinstance(piece, tree.Literal):
        plain = "is fodder: the wordplay works on its own letters."
    elif isinstance(piece, tree.Unexplained):
        plain = f"must give {gives}, though I can't see how."
    else:
        plain = f"{'is abbreviated to' if isinstance(piece, tree.Abbreviation) else 'stands for'} {gives}."
    return plain, f"→ {len(piece.letters)}."


def check_guess(desk: Desk, guess: str = "") -> str:
    """Judges the user's guess. If it is wrong, the answer is not given away."""
    working = desk.in_hand()
    if not (guess := guess or working.guess):
        raise InputError('name your guess, as in "is it WORD?"')
    return _judged(desk, guess, with_parse=False)


def explain(desk: Desk, answer: str = "") -> str:
    """Why an answer works for a clue, or which part of it does not."""
    working = desk.in_hand()
    if desk.is_hiding:
        if answer := answer or working.guess:
            return _judged(desk, answer, with_parse=True)
        return offer_answer(desk, "That would give the answer away.")
    if not answer:
        return working.reveal(desk.solver)
    theirs, _ = desk.solver.solve(working.unlettered, read_answer(working.unlettered, answer))
    working.reveal(desk.solver)
    if theirs.proved:
        desk.proved.add(letters_of(answer))
    return f"{theirs.answer} is {'proved' if theirs.proved else 'not proved'}. {theirs.explanation}"


def _judged(desk: Desk, guess: str, with_parse: bool) -> str:
    working = desk.in_hand()
    desk.hinting |= not working.is_revealed
    verdict = working.check(desk.solver, guess, with_parse)
    if desk.entry is not None and working.answer == letters_of(guess):
        desk.crossword.write_in(desk.entry, working)
    return desk.discreet(verdict) if with_parse and desk.is_hiding else verdict


def proof(desk: Desk) -> str:
    working = desk.in_hand()
    if not working.is_revealed:
        return offer_answer(desk, "That would give the answer away.")
    solution = working.solved(desk.solver)
    return solution.proof if solution.proved and solution.proof else "I have no proof of this one."


def runners_up(desk: Desk) -> str:
    """The other candidates for a clue that has been solved."""
    working = desk.in_hand()
    if not working.is_revealed:
        return hint(desk)
    others = [f"{each['answer']} ({percent(each['confidence'])})" for each in working.solved(desk.solver).candidates]
    if len(others) < 2:
        return "I have nothing else that fits."
    return f'After {others[0]} come {", ".join(others[1:])}. Say "not that" to rule it out.'


def status(desk: Desk) -> str:
    """The clue in hand, with its known letters, what is ruled out, and the hints given so far."""
    if desk.working is None:
        return "There is no clue in hand."
    working, desk.shows_clue = desk.working, True
    clue, label = working.clue, ""
    if desk.entry is not None:
        entry = desk.crossword.entry(desk.entry)
        clue, label = replace(clue, letters=entry.read(desk.crossword.rows())), f"{entry.label}: "
    lines = [f"{label}{clue}"]
    lines += [f"Letters: {clue.spaced(clue.letters)}"] * bool(letters_of(clue.letters))
    lines += [f"Ruled out: {', '.join(working.rejected)}"] * bool(working.rejected)
    if working.is_revealed:
        return "\n".join([*lines, ladder.verdict(working.solved(desk.solver))])
    hints = [working.hint(desk.solver, rung + 1) for rung in range(working.hints_taken)]
    return "\n".join([*lines, *dict.fromkeys(hints)])
