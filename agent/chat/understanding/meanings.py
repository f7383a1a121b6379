"""What each of the tagger's labels asks for, and how to ask about it when in doubt."""

import re
from collections.abc import Callable
from itertools import zip_longest
from typing import Any, NamedTuple

from cluewright.agent.chat.memory import Intent
from cluewright.agent.chat.understanding.places import edge_of, number_in
from cluewright.agent.chat.understanding.tagger import Clause
from cluewright.agent.hints.ladder import Level
from cluewright.formats.enumeration import split_enumeration

Read = Callable[[Clause], list[Intent]]


class IntentMeaning(NamedTuple):
    read: Read
    question: str  # follows "Do you want"; "{}" is the clause's text slots


def subject_of(clause: Clause) -> str:
    return next(iter(entries_of(clause)), "")


def entries_of(clause: Clause) -> list[str]:
    """As labels: "twelve across" gives "12 across"."""
    ways = [(number_in(text), re.findall(r"(?i)(?<![a-z])[ad]", text)) for text in clause.slot("entry")]
    return [f"{number}{way[-1].lower() if way else ''}" for number, way in ways if number]


def _fixed(action: str, *arguments: Any) -> Read:
    return lambda clause: [Intent(action, arguments, entry) for entry in entries_of(clause) or [""]]


def _for_each_text(action: str) -> Read:
    def read(clause: Clause) -> list[Intent]:
        pairs = list(zip_longest(clause.slot("text"), entries_of(clause), fillvalue="")) or [("", "")]
        return [Intent(action, (text,), entry) for text, entry in pairs]

    return read


def _length(clause: Clause) -> int:
    """The first number: a hint's level, or an answer's length, which for "(3,4)" is 7."""
    text = " ".join(clause.slot("number"))
    return split_enumeration(text)[1].total or number_in(text)


def _hint(clause: Clause) -> list[Intent]:
    """Only "hint 6" itself is a plain request for the answer."""
    level, subject = _length(clause), subject_of(clause)
    if level >= Level.ANSWER and not re.fullmatch(r"(?i)(?:hint |level )+\d", clause.text):
        return [Intent("offer_answer", subject=subject)]
    return [Intent("hint", (level,), subject)]


def _facts(clause: Clause) -> list[tuple[str, str]]:
    """Places and letters go together in the order given, whichever comes first."""
    places, texts = clause.slot("place"), clause.slot("text")
    for at in reversed(range(len(places) - 1)):
        if len(places) > len(texts) and places[at].lower().endswith("word"):
            places[at : at + 2] = [" ".join(places[at : at + 2])]
    if len(places) == 1 and all(len(part) == 1 for part in re.findall(r"\w+", " ".join(texts))):
        texts = ["".join(texts)] * bool(texts)
    return list(zip(places, texts, strict=True)) if len(places) == len(texts) else []


def _letters(clause: Clause) -> list[Intent]:
    return [Intent("place_letters", (facts,), subject_of(clause))] if (facts := _facts(clause)) else []


def _probe(clause: Clause) -> list[Intent]:
    if any(clause.text.startswith(f"{text} is") for text in clause.slot("text")):
        return _letters(clause)  # "R is the third letter" asks nothing
    facts = _facts(clause) or [("", text) for text in clause.slot("text") if not clause.slot("place")]
    return [Intent("check_letters", fact, subject_of(clause)) for fact in facts]


def _give_letters(clause: Clause) -> list[Intent]:
    return [Intent("give_letters", (place,), subject_of(clause)) for place in clause.slot("place") or [""]]


def _forget_letters(clause: Clause) -> list[Intent]:
    return [Intent("forget_letters", (clause.slot("place"), "".join(clause.slot("text"))))]


def _match(clause: Clause) -> list[Intent]:
    """In "what fits C?R??T?", the last mark may end the question or be a blank. Both are tried."""
    patterns = clause.slot("text")
    both = [(each[:-1], each) if re.search(r"[A-Za-z_][?.]$", each) else (each,) for each in patterns]
    return [Intent("match_pattern", (each,)) for ways in both for each in ways if each == ways[0] or "?" in ways[0]]


def _find_words(clause: Clause) -> list[Intent]:
    parts = {edge_of(place): text for place, text in _facts(clause)}
    arguments = parts.get("start", ""), parts.get("end", ""), parts.get("", ""), _length(clause)
    return [Intent("find_words", arguments)] if parts else []


def _synonyms(clause: Clause) -> list[Intent]:
    return [Intent("find_synonyms", (text, _length(clause))) for text in clause.slot("text")]


def _anagrams(clause: Clause) -> list[Intent]:
    return [Intent("find_anagrams", (" ".join(clause.slot("text")),))]


def _back(clause: Clause) -> list[Intent]:
    return [Intent("go_back", (" ".join(clause.slot("text")), " ".join(clause.slot("place"))))]


def _check(clause: Clause) -> list[Intent]:
    is_for_one = subject_of(clause) or re.fullmatch(r"(?i)check|.*\b(?:it|this|that)\b(?! all)(?!.*far).*", clause.text)
    return _fixed("check_entry" if is_for_one else "check_grid")(clause)


MEANINGS = {
    "hint": IntentMeaning(_hint, "another hint"),
    "stuck": IntentMeaning(_hint, "another hint"),
    "go_on": IntentMeaning(_hint, "another hint"),
    "definition": IntentMeaning(_fixed("hint", Level.DEFINITION.value), "the definition"),
    "device": IntentMeaning(_fixed("hint", Level.DEVICE.value), "to know what kind of clue it is"),
    "indicator": IntentMeaning(_fixed("hint", Level.INDICATORS.value), "the indicators"),
    "fodder": IntentMeaning(_fixed("hint", Level.BUILDING_BLOCKS.value), "the building blocks"),
    "letter": IntentMeaning(_give_letters, "me to give you a letter"),
    "role": IntentMeaning(_for_each_text("role"), 'to know what "{}" does in the clue'),
    "probe": IntentMeaning(_probe, 'me to check "{}" as part of it'),
    "repeat": IntentMeaning(_fixed("repeat"), "the last hint again"),
    "reword": IntentMeaning(_fixed("reword"), "the last hint explained"),
    "reveal": IntentMeaning(_fixed("solve"), "the answer"),
    "weary": IntentMeaning(_fixed("offer_answer"), "to stop here"),
    "no_answer": IntentMeaning(_fixed("keep_secret"), ""),
    "about_answer": IntentMeaning(_fixed("hints_left"), ""),
    "explain": IntentMeaning(_for_each_text("explain"), "the wordplay explained"),
    "proof": IntentMeaning(_fixed("proof"), "the proof"),
    "others": IntentMeaning(_fixed("runners_up"), "my other ideas"),
    "guess": IntentMeaning(_for_each_text("check_guess"), 'me to check "{}" as the answer'),
    "rule_out": IntentMeaning(_for_each_text("rule_out"), 'me to rule out "{}"'),
    "letters": IntentMeaning(_letters, 'me to note "{}" as known'),
    "pattern": IntentMeaning(_for_each_text("note_letters"), "me to note {} as known"),
    "blanks": IntentMeaning(_for_each_text("blanks"), "me to use {}"),
    "vague_letters": IntentMeaning(_fixed("vague_letters"), ""),
    "unletter": IntentMeaning(_forget_letters, "me to forget known letters"),
    "undo": IntentMeaning(_fixed("undo"), "to undo the last change"),
    "synonyms": IntentMeaning(_synonyms, 'other words for "{}"'),
    "anagrams": IntentMeaning(_anagrams, 'anagrams of "{}"'),
    "match": IntentMeaning(_match, "words that fit {}"),
    "find_words": IntentMeaning(_find_words, 'words with "{}" in them'),
    "abbreviations": IntentMeaning(_for_each_text("find_abbreviations"), 'abbreviations for "{}"'),
    "homophones": IntentMeaning(_for_each_text("find_homophones"), 'words that sound like "{}"'),
    "meaning": IntentMeaning(_for_each_text("define"), 'to know what "{}" means'),
    "next": IntentMeaning(_fixed("next_clue"), "to move on to another clue"),
    "back": IntentMeaning(_back, "to go back to an earlier clue"),
    "status": IntentMeaning(_fixed("status"), "a recap"),
    "entry": IntentMeaning(_fixed("status"), "to look at that entry"),
    "enter": IntentMeaning(_for_each_text("write_entry"), "that written in the grid"),
    "rub_out": IntentMeaning(_fixed("rub_out"), "that rubbed out"),
    "suggest": IntentMeaning(_fixed("suggest"), "me to pick a clue"),
    "left": IntentMeaning(_fixed("count_left"), "to know how many are left"),
    "check_grid": IntentMeaning(_check, "your answers checked"),
    "fill": IntentMeaning(_fixed("grid"), "me to solve the whole puzzle"),
    "grid": IntentMeaning(_fixed("show_grid"), "to see the grid"),
    "clues": IntentMeaning(_fixed("list_entries"), "the list of clues"),
    "help": IntentMeaning(_fixed("show_help"), "to see what I can do"),
}
# What to say to a message that asks for nothing.
SMALL_TALK = {
    "wait": "Take your time.",
    "greet": "Hello. Paste a clue with its length, or say /help.",
    "thanks": "I'm here when you need me.",
    "chatter": "I'm here when you need me.",
    "yes": "What would you like next?",
    "no": "All right.",
}
