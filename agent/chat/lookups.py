"""Word searches and tests, which need no clue."""

import re
from collections.abc import Iterable

from cluewright.agent.hints.spoilers import gives_away
from cluewright.engine.lexicon.lexicon import load_lexicon
from cluewright.formats.clue import UNKNOWN_LETTER, letters_of
from cluewright.formats.enumeration import check_answer_length, read_letters, split_enumeration
from cluewright.formats.errors import InputError
from cluewright.formats.typed import check_clue_size
from cluewright.tools import dsl

MOST_LISTED = 30


def anagrams(text: str) -> list[str]:
    letters = letters_of(_needed(text, "anagrams of listen"))
    check_answer_length(len(letters))
    return [word for word in load_lexicon().anagrams(letters) if word != letters]


def matches(pattern: str) -> list[str]:
    cells = read_letters(_needed(pattern, "what fits C?R??T"))
    words = pattern.split()
    lengths = tuple(map(len, words)) if 1 < len(words) < len(cells) == len("".join(words)) else ()
    return load_lexicon().matching(cells or UNKNOWN_LETTER, lengths, limit=MOST_LISTED + 1)


def synonyms(text: str) -> list[str]:
    """`text` may end with a length, as in 'vehicle (3)'."""
    phrase, enumeration, _ = split_enumeration(_needed(text, "synonyms of vehicle (3)"))
    return load_lexicon().synonyms(phrase, enumeration.total or None, limit=MOST_LISTED // 2)


def abbreviations(text: str) -> list[str]:
    """What a phrase can stand for, and what can stand for it."""
    lexicon = load_lexicon()
    return [*lexicon.abbreviations(_needed(text, "abbreviations for sailor")), *lexicon.expansions(letters_of(text))]


def listed(words: Iterable[str], secrets: Iterable[str]) -> str:
    """The words in a line, less any secret."""
    lexicon, hidden = load_lexicon(), list(secrets)
    shown = [word for word in words if not any(gives_away(word, secret) for secret in hidden)]
    spaced = [lexicon.spaced(word) if word.isupper() and word.isalpha() else word for word in shown[:MOST_LISTED]]
    return ", ".join(spaced) + (" and more." if len(shown) > MOST_LISTED else ".") if shown else "I found none."


def test(call: str) -> dsl.Check:
    """Runs one of the proof functions, written as in a proof."""
    check_clue_size(call)
    name = re.findall(r"\w+(?=\()", call)[0]
    texts = [double or single for double, single in re.findall(r"\"([^\"]*)\"|'([^']*)'", call)]
    action = re.search(r"Action\.(\w+)", call)
    if name == "action_type" and texts and action and action[1] in dsl.Action.__members__:
        return dsl.check_action(load_lexicon(), texts[0], dsl.Action[action[1]])
    if name == "is_synonym" and len(texts) in (2, 3):
        return dsl.check_synonym(load_lexicon(), texts[0], texts[1], "".join(texts[2:]))
    if name == "is_abbreviation" and len(texts) == 2:
        return dsl.check_abbreviation(load_lexicon(), *texts)
    if name == "is_anagram" and len(texts) == 2:
        return dsl.check_anagram(*texts)
    if name in dsl.SOUNDED and len(texts) == 2:
        return dsl.check_sound(load_lexicon(), name, *texts)
    raise InputError('write it as in a proof: is_synonym("beer", "ALE") or action_type("wild", Action.ANAGRAM)')


def _needed(text: str, example: str) -> str:
    if not text.strip():
        raise InputError(f'say what to look up, as in "{example}"')
    check_clue_size(text)
    return text
