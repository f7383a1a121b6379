"""Faults in what a reading takes words to mean: the wrong form of a word, padding, or one sense used twice."""

import re
from collections.abc import Iterator

from cluewright.engine.derivation import Derivation, Synonym
from cluewright.engine.devices.charade import Charade
from cluewright.engine.faults import Code, Fault
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.meaning.ruling import Flaw, Ruling, Standing
from cluewright.engine.words import Phrase, Words, quote
from cluewright.formats.clue import letters_of

SAME_SUBJECT = 0.17  # the likeness of two words that go together, such as "toil" and "labourer"
LONGEST_MISINFLECTED = 3  # words: a longer phrase may be a riddle
_SUFFIX = re.compile("E?[SDR]|E?RS|ORS?|ING|LY|Y|NESS|FUL|LESS|MENT|ION|E?ST|ISH|AL|IST|ABLE")
_PREFIX = re.compile("UN|RE|DIS|MIS|IN|IM")
# Endings that change the part of speech, which the vocabulary does not count as inflections.
_DERIVED = ("", "LY"), ("Y", "ILY"), ("LE", "LY"), ("IC", "ICALLY"), ("", "NESS"), ("Y", "INESS")


def other_forms(letters: str, lexicon: Lexicon) -> list[str]:
    swaps = [*_DERIVED, *((new, old) for old, new in _DERIVED)]
    derived = (letters.removesuffix(old) + new for old, new in swaps if letters.endswith(old))
    return [*lexicon.inflections(letters), *(each for each in derived if len(each) > 2 and lexicon.knows(each))]


def right_form(phrase: Phrase, meaning: str, ruling: Ruling, lexicon: Lexicon) -> str | None:
    """Where the judge suspects the form of the word: the form that it would vouch for."""
    forms = other_forms(letters_of(meaning), lexicon) if ruling.flaw is Flaw.INFLECTION else []
    rulings = zip(forms, lexicon.rulings((phrase.text, form) for form in forms), strict=True)
    return max(((each.probability, form) for form, each in rulings if each.is_vouched), default=(0, None))[1]


def inflection_fault(phrase: Phrase, meaning: str, ruling: Ruling, lexicon: Lexicon) -> Fault | None:
    """The judge must be sure of it, or know the right form."""
    if ruling.flaw is not Flaw.INFLECTION or len(phrase.indexes) > LONGEST_MISINFLECTED:
        return None
    right = right_form(phrase, meaning, ruling, lexicon)
    if not right and ruling.standing is not Standing.FALSE:
        return None
    clash = f"gives {lexicon.spaced(right)}, not {meaning}" if right else f"does not give {meaning}"
    message = f"{quote(phrase)} {clash}: they differ in number, tense or part of speech. Use the form that matches."
    return Fault(Code.INFLECTION, message, (phrase,))


def spare_word(word: Phrase, aside: str = "") -> Fault:
    verb, them = ("does", "it") if len(word.indexes) == 1 else ("do", "them")
    return Fault(
        Code.SPARE_WORD, f"{quote(word)} {verb} nothing{aside}. Leave {them} out, or give {them} a job.", (word,)
    )


def without_word(phrase: Phrase, at: int, words: Words) -> str:
    sides = (phrase.start, at), (at + 1, phrase.end)
    return " ".join(words.phrase(start, end).text for start, end in sides if start < end)


def padding_fault(phrase: Phrase, meaning: str, ruling: Ruling, words: Words, lexicon: Lexicon) -> Fault | None:
    """Where the judge suspects one word of the phrase, and vouches for the rest."""
    if ruling.word is None or ruling.flaw is Flaw.NEGATION:
        return None
    at = phrase.start + ruling.word
    rest = without_word(phrase, at, words)
    if not lexicon.is_synonym(rest, meaning):
        return None
    return spare_word(words.phrase(at, at + 1), f': "{rest}" gives {meaning} without it')


def shared_roots(reading: Derivation, answer: str, lexicon: Lexicon) -> Iterator[Fault]:
    """The answer is one piece and an affix, and that piece is clued in the sense that the answer has."""
    if not isinstance(reading.wordplay, Charade):
        return
    definition = reading.definitions[0]
    for piece in reading.wordplay.inputs():
        if not (isinstance(piece, Synonym) and len(piece.letters) > 2 and _is_root(piece.letters, reading.letters)):
            continue
        if lexicon.likeness(piece.phrase.text, definition.text) >= SAME_SUBJECT:
            message = (
                f"{quote(piece.phrase)} gives {piece.letters} in the sense that it has in {answer}, so the wordplay "
                f"only repeats {quote(definition)}. Clue it in another sense, or break the answer elsewhere."
            )
            yield Fault(Code.SAME_SENSE, message, (piece.phrase, definition))


def _is_root(root: str, word: str) -> bool:
    if word.startswith(root):
        ending = word.removeprefix(root)
        return any(map(_SUFFIX.fullmatch, (ending, ending.removeprefix(root[-1]))))  # RUN, RUNNER
    return word.endswith(root) and bool(_PREFIX.fullmatch(word.removesuffix(root)))
