"""The functions that a proof may call. Each has a `check_` twin, which is handed a lexicon and says what would work."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from cluewright.engine.devices.roles import SIGNALS, Role
from cluewright.engine.devices.sounded import Sounded
from cluewright.engine.devices.table import DEVICES
from cluewright.engine.lexicon.lexicon import Lexicon, load_lexicon
from cluewright.engine.words import Words, key_of
from cluewright.formats.clue import Clue, letters_of

Judge = Callable[[str, str], bool]  # a second opinion on whether a phrase can mean some letters

MOST_SUGGESTIONS = 8
LONGEST_INDICATOR = 4  # words
LONGEST_SEARCHED = 60  # characters of a phrase whose parts are tried for a hint


if TYPE_CHECKING:
    from cluewright.engine.devices.roles import MembersFromTable

    class Action(StrEnum, metaclass=MembersFromTable):
        """What an indicator tells the solver to do."""

else:
    Action = StrEnum("Action", {signal.action: signal.action for signal in SIGNALS.values()}, module=__name__)

SOUNDED = {device.function: device for device in DEVICES if issubclass(device, Sounded)}


def action_of(role: Role) -> Action:
    """The action that names a role. Two roles that differ only in word order share one."""
    return Action(SIGNALS[role].action)


def roles_for(lexicon: Lexicon, phrase: str, action: Action) -> list[Role]:
    """What the phrase is known to indicate, among the things that the action covers."""
    known = lexicon.roles(phrase)
    covered = {role for role in known if action in (SIGNALS[role].action, SIGNALS[role].covered_by)}
    if action is Action.DELETE and Role.REMOVE_MIDDLE in known:
        covered.add(Role.OUTER)  # "gutted" deletes all but the outer letters
    elif action in (Action.REMOVE_FIRST, Action.REMOVE_LAST):
        covered.add(Role.REMOVE_ENDS)
    return [role for role in known if role in covered]


@dataclass(frozen=True)
class Check:
    """Whether a claim holds and, if not, what would work."""

    holds: bool
    hint: str = ""
    model_judged: bool = False


def fits(letters: str, pattern: str) -> bool:
    """Whether text has the pattern's length and, if it is written as several words, its word lengths."""
    wanted = list(Clue("", pattern).word_lengths)
    lengths = [len(letters_of(word)) for word in re.split(r"[\s-]+", letters.strip())]
    return not wanted or (lengths == wanted if len(lengths) > 1 < len(wanted) else sum(lengths) == sum(wanted))


def is_spelling(text: str) -> bool:
    """Whether text could go in a grid: some letters, and no digit, symbol or other alphabet."""
    return bool(letters_of(text)) and all(letters_of(sign) for sign in text if sign.isalnum() or key_of(sign))


def _listed(lead: str, items: Iterable[str]) -> str:
    shown = list(items)[:MOST_SUGGESTIONS]
    return f" {lead} {', '.join(shown)}." if shown else ""


def _but(phrase: str, works: Callable[[str], object]) -> str:
    """The end of a refusal, which names the longest part of a short phrase that would do."""
    words = Words(phrase) if len(phrase) <= LONGEST_SEARCHED else Words("")
    sizes = range(min(LONGEST_INDICATOR, len(words) - 1), 0, -1)
    parts = (words.phrase(start, start + size).text for size in sizes for start in range(len(words) - size + 1))
    return next((f", but {part!r} does." for part in parts if works(part)), ".")


def check_synonym(
    lexicon: Lexicon, phrase: str, test_synonym: str, pattern: str = "", judge: Judge | None = None
) -> Check:
    letters = letters_of(test_synonym)
    if not is_spelling(test_synonym):
        return Check(False, f"{test_synonym!r} is not made of letters.")
    if not fits(test_synonym, pattern):
        return Check(False, f"{test_synonym!r} does not fit the pattern {pattern!r}.")
    if key_of(phrase) == letters or lexicon.is_synonym(phrase, letters):  # the lexicon counts abbreviations too
        return Check(True)
    if judge and lexicon.is_doubtful(phrase, letters) and judge(phrase, letters):
        return Check(True, model_judged=True)
    others = (other for other in lexicon.synonyms(phrase, len(letters)) if other != letters)
    hint = f"{phrase!r} is not known to mean {letters}." + _listed(f"In {len(letters)} letters it can be", others)
    return Check(False, hint)


def check_abbreviation(lexicon: Lexicon, phrase: str, test_abbreviation: str) -> Check:
    letters = letters_of(test_abbreviation)
    if not is_spelling(test_abbreviation):
        return Check(False, f"{test_abbreviation!r} is not made of letters.")
    if key_of(phrase) == letters or lexicon.is_abbreviation(phrase, letters):
        return Check(True)
    hint = f"{phrase!r} does not stand for {letters}" + _but(
        phrase, lambda part: lexicon.is_abbreviation(part, letters)
    )
    if lexicon.is_synonym(phrase, letters):
        return Check(False, f"{hint} It does mean {letters}: use is_synonym.")
    hint += _listed(f"{phrase!r} can stand for", lexicon.abbreviations(phrase))
    return Check(False, hint + _listed(f"{letters} can stand for", lexicon.expansions(letters)))


def check_action(lexicon: Lexicon, phrase: str, action: Action) -> Check:
    if roles_for(lexicon, phrase, action):
        return Check(True)
    suggested = dict.fromkeys(f"Action.{action_of(role)}" for role in lexicon.roles(phrase))
    hint = f"{phrase!r} does not indicate Action.{action}" + _but(phrase, lambda part: roles_for(lexicon, part, action))
    return Check(False, hint + _listed("It does suggest", suggested))


def check_anagram(letters: str, word: str) -> Check:
    have, want = key_of(letters), key_of(word)
    if have == want:
        return Check(False, f"{have!r} is unchanged: an anagram must move some letters.")
    over, missing = Counter(have) - Counter(want), Counter(want) - Counter(have)
    if not over and not missing:
        return Check(True)
    counts = (("over", over), ("missing", missing))
    difference = "; ".join(f"letters {name}: {' '.join(sorted(count.elements()))}" for name, count in counts if count)
    return Check(False, f"{have} is not an anagram of {want}; {difference}.")


def check_sound(lexicon: Lexicon, function: str, phrase: str, result: str) -> Check:
    """For `is_homophone`, or the function of another device that goes by sound."""
    device = SOUNDED[function]
    if key_of(phrase) == key_of(result):
        return Check(False, f"{phrase!r} is unchanged: a {device.name} must be spelt differently.")
    if device.holds(lexicon, phrase, result):
        return Check(True)
    hint = f"By sound, {result!r} is not known to be a {device.name} of {phrase!r}."
    for other in SOUNDED.values():
        if other.holds(lexicon, phrase, result):
            return Check(False, f"{hint} It is a {other.name}: use {other.function}.")
    for text in (phrase, result) if device.sounds_alike else ():
        hint += _listed(f"{text!r} sounds like", lexicon.homophones(text))
    return Check(False, hint)


def is_synonym(phrase: str, test_synonym: str, pattern: str = "") -> bool:
    """Whether `phrase` can mean `test_synonym`, or have it as an example, and it fits a `pattern` such as "3,4"."""
    return check_synonym(load_lexicon(), phrase, test_synonym, pattern).holds


def is_abbreviation(phrase: str, test_abbreviation: str) -> bool:
    """Whether `phrase` stands for the letters `test_abbreviation` in crosswords, as "bishop" does for B."""
    return check_abbreviation(load_lexicon(), phrase, test_abbreviation).holds


def action_type(phrase: str, action: Action) -> bool:
    """Whether `phrase` is an indicator for `action`, as "shattered" is for Action.ANAGRAM."""
    return check_action(load_lexicon(), phrase, Action(action)).holds


def is_anagram(letters: str, word: str) -> bool:
    """Whether `word` is `letters` in another order."""
    return check_anagram(letters, word).holds


def is_homophone(phrase: str, test_homophone: str) -> bool:
    """Whether `phrase` sounds like `test_homophone` in British speech, and is spelt differently."""
    return check_sound(load_lexicon(), "is_homophone", phrase, test_homophone).holds


def is_spoonerism(phrase: str, test_spoonerism: str) -> bool:
    """Whether swapping the opening sounds of the two words of `phrase` gives `test_spoonerism`."""
    return check_sound(load_lexicon(), "is_spoonerism", phrase, test_spoonerism).holds


FUNCTIONS = is_synonym, is_abbreviation, action_type, is_anagram, is_homophone, is_spoonerism
