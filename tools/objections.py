"""Says what the judge holds against a meaning, and what would mend it, if anything can."""

from collections.abc import Iterator

from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.meaning.ruling import Flaw, Ruling, Standing
from cluewright.engine.words import Words

LONGEST_SEARCHED = 60  # characters of a phrase whose parts are tried for a hint
LONGEST_PART = 4  # words
_REASONS = {
    Flaw.UNRELATED: "they are unrelated",
    Flaw.INFLECTION: "they differ in number, tense or part of speech",
    Flaw.SIBLING: "they are two different things of one kind, or opposites",
    Flaw.PADDING: "{word!r} does nothing",
    Flaw.NEGATION: "{word!r} negates it",
    Flaw.INDICATOR: "{word!r} does nothing for the meaning, and may be an indicator",
    Flaw.SAME_WORD: "they are forms of one word",
}


def parts_of(phrase: str) -> Iterator[str]:
    """The shorter runs of words in a short phrase, longest first."""
    words = Words(phrase if len(phrase) <= LONGEST_SEARCHED else "")
    for size in range(min(LONGEST_PART, len(words) - 1), 0, -1):
        yield from (words.phrase(start, start + size).text for start in range(len(words) - size + 1))


def objection(lexicon: Lexicon, phrase: str, meaning: str, ruling: Ruling) -> str:
    """For a fact that is not vouched for."""
    word = "" if ruling.word is None else Words(phrase).written[ruling.word]
    reason = _REASONS[ruling.flaw].format(word=word) if ruling.flaw else ""
    if ruling.standing is Standing.FALSE:
        hint = f"{phrase!r} does not mean {meaning}: {reason}."
    else:
        hint = f"{phrase!r} is not known to mean {meaning}{f': perhaps {reason}' if reason else ''}."
    if ruling.flaw is Flaw.INFLECTION:
        tries = [(phrase, other) for other in lexicon.inflections(meaning)]
    else:
        tries = [(part, meaning) for part in parts_of(phrase)] if ruling.word is not None else []
    for (part, letters), other in zip(tries, lexicon.rulings(tries), strict=True):
        if other.is_vouched and (not word or word not in part):
            return f"{hint} {part!r} does mean {letters}{f', but then {word!r} needs a job' if word else ''}."
    return hint
