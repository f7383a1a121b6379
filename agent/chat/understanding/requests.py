"""Turns a message into the things that it asks for. Where that is in doubt, it gives a question instead."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from cluewright.agent.chat.desk import Desk
from cluewright.agent.chat.memory import Intent
from cluewright.agent.chat.understanding.commands import by_form
from cluewright.agent.chat.understanding.meanings import MEANINGS, SMALL_TALK
from cluewright.agent.chat.understanding.pasted import Pasted, find_clue
from cluewright.agent.chat.understanding.reveals import REVEALS, is_plain
from cluewright.agent.chat.understanding.tagger import Clause, Reading, shipped_tagger
from cluewright.agent.desk.solver import Solver
from cluewright.formats.clue import letters_of
from cluewright.formats.errors import InputError
from cluewright.formats.text import quoted
from cluewright.formats.typed import plain_clue, read_clue
from cluewright.graphs.solution import Solution

SURE_ENOUGH = 0.55
WORTH_ASKING = 0.3
WORTH_CARE = 0.2
MOST_REQUESTS = 8
LOST = Intent("ask", ("I didn't follow that. Do you want a hint?", [Intent("hint")]))
LOST_WITH_NO_CLUE = Intent("ask", ("I didn't follow that. Can you paste a clue, with its length in brackets?",))
# Each of these is a request only when the message makes no other.
_IMPLIED = ("stuck", "go_on", "weary", "about_answer", "no_answer", "entry")
_ON_A_CLUE = (
    *("hint", "reveal", "definition", "device", "indicator", "fodder", "letter", "role", "probe", "explain", "guess"),
    *("letters", "pattern", "blanks", "rule_out", "vague_letters"),
)
_RUNGS = {"definition", "device", "indicator", "fodder"}
_NOTES = ("place_letters", "note_letters", "blanks", "rule_out", "vague_letters")
_WANT_NO_SPOILER = ("hint", "stuck", "no_answer", "wait", "help", "suggest", "reword", "about_answer", "weary")


def understand(message: str, desk: Desk) -> list[Intent]:
    if intent := by_form(message.strip()):
        return [intent]
    text = plain_clue(message)
    if not any(map(str.isalnum, text)) and not set("_?") & set(text[1:]):
        return [Intent("say", (SMALL_TALK["chatter"],))]
    reading = Reading(text, shipped_tagger())
    clauses = reading.clauses()
    is_guess = _is_shaped_like_answer(text, desk)
    if is_guess and (text.isupper() or all(_is_unread(clause) for clause in clauses)):
        return [Intent("check_guess", (text.strip("?!. "),))]
    if pasted := find_clue(reading, partial(_solve, desk)):
        return _with_clue(pasted, reading)
    if desk.was_offered and _agrees(clauses):
        return desk.was_offered
    if [clause.label for clause in clauses] == ["no"] and not desk.was_offered and _has_just_answered(desk):
        return [Intent("rule_out")]
    return _requests(clauses, reading, desk)[:MOST_REQUESTS] or _small_talk(clauses, desk)


def _requests(clauses: Sequence[Clause], reading: Reading, desk: Desk | None) -> list[Intent]:
    asking = [clause for clause in clauses if clause.label in MEANINGS and clause.confidence >= WORTH_ASKING]
    asking = [_completed(clause, reading, desk) for clause in _rejoined(asking)]
    labels = {clause.label for clause in clauses}
    if desk and desk.working and not desk.puzzle:  # so "where do I start?" is about the clue
        asking = [clause._replace(label="hint") if clause.label == "suggest" else clause for clause in asking]
    explicit = [clause for clause in asking if clause.label not in _IMPLIED]
    if "wait" in labels or any(MEANINGS[clause.label].read(clause) for clause in explicit) or explicit == asking:
        asking = [clause for clause in asking if clause.label not in _IMPLIED or clause.slot("entry")]
    else:
        asking = [min((each for each in asking if each not in explicit), key=lambda each: _IMPLIED.index(each.label))]
        asking += [clause for clause in explicit if asking[0].label != "stuck"]
    intents: list[Intent] = []
    questions: list[Intent] = []
    for clause in asking:
        meaning = MEANINGS[clause.label]
        wanted = meaning.read(clause)
        is_sure = is_plain(clause, clauses, reading) if clause.label in REVEALS else clause.confidence >= SURE_ENOUGH
        if desk and clause.label == "guess" and _is_stray_word(clause, reading, desk):
            continue
        if wanted and (is_sure or not meaning.question):
            intents += wanted
        elif wanted:
            asked = meaning.question.format(", ".join(clause.slot("text"))).replace('""', "that")
            questions.append(Intent("ask", (f"Do you want {asked}?", wanted)))
        else:
            questions.append(_not_followed(clause))
    if intents and (unread := next((each for each in clauses if each.label in ("unclear", "clue")), None)):
        questions.append(_not_followed(unread))
    return _merged(intents) + questions[:1]


def _not_followed(clause: Clause) -> Intent:
    return Intent("ask", (f"I didn't follow {quoted(clause.text)}. Can you put it another way?",))


def _rejoined(clauses: Sequence[Clause]) -> list[Clause]:
    """Two that touch are one if they mean nothing apart, or if each names a rung of the ladder."""
    joined: list[Clause] = []
    for clause in clauses:
        touches = joined and joined[-1].places.stop == clause.places.start
        if touches and {joined[-1].label, clause.label} <= _RUNGS:
            continue
        if touches and not any(MEANINGS[each.label].read(each) for each in (joined[-1], clause)):
            first = joined.pop()
            places, text = range(first.places.start, clause.places.stop), f"{first.text} {clause.text}"
            clause = first._replace(places=places, text=text, spans=first.spans + clause.spans)
        joined.append(clause)
    return joined


def _completed(clause: Clause, reading: Reading, desk: Desk | None) -> Clause:
    """A likely guess is surely one if it has a word as long as the answer."""
    if clause.label != "guess" or not (desk and desk.working):
        return clause
    spans = [span for span in clause.spans if span.slot == "text"] or [reading.likeliest_text(clause)]
    if all(len(letters_of(span.text)) == desk.working.clue.length for span in spans):
        return clause._replace(confidence=1.0, spans=list(dict.fromkeys([*clause.spans, *spans])))
    return clause


def _merged(intents: list[Intent]) -> list[Intent]:
    """Without repeats. A guess with "why?" is one request, and so is a hint with the kind of hint."""
    guess = next((each for each in intents if each.action in ("check_guess", "explain") and each.arguments[0]), None)
    why = next((each for each in intents if each.action == "explain" and each is not guess), None)
    if guess and why and why.arguments in (("",), guess.arguments):
        intents = [guess._replace(action="explain") if each is guess else each for each in intents if each is not why]
    if any(
        each.action in ("role", "give_letters") or each.action == "hint" and any(each.arguments) for each in intents
    ):
        intents = [each for each in intents if each != Intent("hint", (0,))]
    return [each for at, each in enumerate(intents) if each not in intents[:at]]


def _with_clue(pasted: Pasted, reading: Reading) -> list[Intent]:
    around = pasted.around
    intents = _requests([clause for clause in around if clause.label in _ON_A_CLUE], reading, None)
    reveals = [clause for clause in around if clause.label == "reveal"]
    could_be_clue = pasted.was_in_doubt and any(len(clause.text.split()) < 3 for clause in reveals)
    if could_be_clue or not all(is_plain(clause, around, reading) for clause in reveals):
        intents = [each for each in intents if each.action not in ("solve", "ask")]
    if not pasted.has_length and not (intents and ":" in reading.text):
        question = "Is that a new clue? If so, say yes, or send it again with its length, as in (6)."
        others = _requests(around, reading, None)
        return [*others, Intent("ask", (question, [Intent("paste", subject=pasted.clue)]))]
    intents = [Intent("start_hints") if each == Intent("hint", (0,)) else each._replace(subject="") for each in intents]
    if all(each.action in (*_NOTES, "ask") for each in intents):
        # A request that could not be told from the clue is still no reason to risk a spoiler.
        is_wary = sum(map(reading.chance_of, _WANT_NO_SPOILER), np.zeros(1)).max() > WORTH_CARE
        is_wary |= any(each.action == "ask" for each in intents)
        at = sum(each.action != "ask" for each in intents)
        intents.insert(at, Intent("start_hints" if is_wary else "paste"))
    elif Intent("start_hints") not in intents and any(clause.label == "no_answer" for clause in around):
        intents.insert(0, Intent("keep_secret"))
    if pasted.was_in_doubt and around:
        intents.append(Intent("say", (f"I took the clue to be: {pasted.clue}",)))
    return [intents[0]._replace(subject=pasted.clue), *intents[1:]]


def _small_talk(clauses: Sequence[Clause], desk: Desk) -> list[Intent]:
    labels = [clause.label for clause in clauses if not _is_unread(clause)]
    reply = next((reply for label, reply in SMALL_TALK.items() if label in labels), None)
    if reply is None or len(labels) < len(clauses) and set(labels) == {"chatter"}:
        return [LOST if desk.working else LOST_WITH_NO_CLUE]
    is_wary = any(clause.label == "no_answer" for clause in clauses)
    return [Intent("keep_secret")] * is_wary + [Intent("say", (reply,))]


def _agrees(clauses: Sequence[Clause]) -> bool:
    """A yes may reveal an answer, so it must stand nearly alone."""
    yeses = [clause for clause in clauses if clause.label in ("yes", "go_on") and clause.confidence > 0.8]
    return bool(yeses) and all(each in yeses or each.label == "chatter" and " " not in each.text for each in clauses)


def _is_unread(clause: Clause) -> bool:
    return clause.label in ("unclear", "clue") or clause.confidence < SURE_ENOUGH


def _is_shaped_like_answer(text: str, desk: Desk) -> bool:
    clue, words = desk.working and desk.working.clue, text.strip("?!. ").replace("-", " ").split()
    if not (clue and all(word.replace("'", "").isalpha() for word in words)):
        return False
    lengths = tuple(len(letters_of(word)) for word in words)
    return lengths in (clue.word_lengths, (clue.length,))


def _is_stray_word(clause: Clause, reading: Reading, desk: Desk) -> bool:
    """A word in small letters, with nothing to mark it as a guess, is one only if it is as long as the answer."""
    texts = clause.slot("text")
    is_bare = texts == [clause.text] and not clause.text.isupper()
    length = desk.working.clue.length if desk.working else -1
    return is_bare and length not in (None, len(letters_of(clause.text))) and not reading.text.endswith("?")


def _has_just_answered(desk: Desk) -> bool:
    return desk.working is not None and desk.working.is_revealed and not desk.hinting


def _solve(desk: Desk, text: str) -> Solution | None:
    """By the engine alone, which costs nothing under any preset."""
    try:
        return Solver(desk.solver.marker.team).solve(read_clue(text))[0]
    except InputError:
        return None
