"""The functions that a proof may call. Each has a `check_` twin, which is handed a lexicon and says what would work."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from enum import StrEnum
from itertools import product
from typing import TYPE_CHECKING

from cluewright.engine.devices.roles import SIGNALS, Role
from cluewright.engine.devices.sounded import Sounded
from cluewright.engine.devices.table import DEVICES
from cluewright.engine.lexicon.lexicon import Lexicon, load_lexicon
from cluewright.engine.lexicon.links import LinkPlace, fewest_links
from cluewright.engine.meaning.ruling import Ruling, Standing
from cluewright.engine.words import Words, key_of
from cluewright.formats.clue import Clue, letters_of, words_in
from cluewright.formats.limits import MOST_ANSWER_LETTERS
from cluewright.tools.assumptions import ACTION, SOUNDING, Assumption, of_meaning
from cluewright.tools.objections import objection, parts_of

Judge = Callable[[str, str], bool]  # a second opinion on an assumption, given its `phrase` and `meaning`

MOST_SUGGESTIONS = 8
LONGEST_INDICATOR = 7  # words
MOST_LIGHT_WORDS = 2  # that a known indicator may take in, as in "goes over"
LEAST_LIKENESS = 0.7  # of two sounds that some accent might merge
# No judge is trained on indicators or sounds, so these are guesses.
UNKNOWN = Ruling(Standing.UNKNOWN, 0.3)
NEARLY_KNOWN = Ruling(Standing.UNKNOWN, 0.6)
UNTRUE = Ruling(Standing.FALSE, 0.0)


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


def whole_roles(lexicon: Lexicon, phrase: str, action: Action) -> list[Role]:
    """As `roles_for`, where link words may stand round the known indicator: "goes over", "first of all"."""
    if roles := roles_for(lexicon, phrase, action):
        return roles
    words, own = Words(phrase), lexicon.roles(phrase)
    for before, after in sorted(product(range(MOST_LIGHT_WORDS + 1), repeat=2), key=sum)[1:]:
        end = len(words) - after
        if before < end and before + after <= MOST_LIGHT_WORDS:
            light = fewest_links(words, 0, before, LinkPlace.INDICATOR) + fewest_links(
                words, end, len(words), LinkPlace.INDICATOR
            )
            roles = roles_for(lexicon, words.phrase(before, end).text, action) if light <= MOST_LIGHT_WORDS else []
            # "held" goes outside, but "held by" goes inside.
            if roles := [role for role in roles if SIGNALS[role].opposite not in [each.name for each in own]]:
                return roles
    return []


@dataclass(frozen=True)
class Check:
    """Whether a claim holds and, if not, what would work."""

    holds: bool
    hint: str = ""
    ruling: Ruling | None = None  # where it fails for what words mean, and not for its letters
    assumption: Assumption | None = None  # what must then be granted
    roles: tuple[Role, ...] = ()  # what an indicator does, if it holds or is granted
    model_judged: bool = False

    @property
    def credence(self) -> float:
        return 1.0 if self.holds else self.ruling.probability * self.is_open if self.ruling else 0.0

    @property
    def is_open(self) -> bool:
        """Whether it is neither known to hold nor known not to."""
        return not self.holds and self.ruling is not None and self.ruling.standing is Standing.UNKNOWN

    def put_to(self, judge: Judge | None) -> Check:
        """A judge can settle an open claim, but cannot overrule the lexicon."""
        if judge and self.is_open and self.assumption and judge(self.assumption["phrase"], self.assumption["meaning"]):
            return replace(self, holds=True, hint="", model_judged=True)
        return self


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
    return next(
        (
            f", but {part!r} does, if the other words have jobs of their own."
            for part in parts_of(phrase)
            if works(part)
        ),
        ".",
    )


def check_synonym(lexicon: Lexicon, phrase: str, test_synonym: str, pattern: str = "") -> Check:
    if not is_spelling(test_synonym):
        return Check(False, f"{test_synonym!r} is not made of letters.")
    if not fits(test_synonym, pattern):
        return Check(False, f"{test_synonym!r} does not fit the pattern {pattern!r}.")
    meaning = spaced(test_synonym)
    if key_of(phrase) == letters_of(meaning) or (ruling := lexicon.ruling(phrase, meaning)).is_vouched:
        return Check(True)  # the lexicon counts abbreviations too
    hint = objection(lexicon, phrase, meaning, ruling)
    return Check(False, hint, ruling, of_meaning(phrase, meaning, ruling.probability))


def spaced(text: str) -> str:
    """In capitals, with a space at each break between words."""
    return " ".join(words_in(text))


def check_abbreviation(lexicon: Lexicon, phrase: str, test_abbreviation: str, *, or_synonym: bool = False) -> Check:
    check, letters = check_synonym(lexicon, phrase, test_abbreviation), letters_of(test_abbreviation)
    if check.holds and not (or_synonym or key_of(phrase) == letters or lexicon.is_abbreviation(phrase, letters)):
        return Check(False, f"{phrase!r} does not stand for {letters}. It does mean {letters}: use is_synonym.")
    if not check.ruling:
        return check
    hint = check.hint + _listed(f"{phrase!r} can stand for", lexicon.abbreviations(phrase))
    return replace(check, hint=hint + _listed(f"{letters} can stand for", lexicon.expansions(letters)))


def check_action(lexicon: Lexicon, phrase: str, action: Action) -> Check:
    if roles := whole_roles(lexicon, phrase, action):
        return Check(True, roles=tuple(roles))
    within = next(filter(None, (roles_for(lexicon, part, action) for part in parts_of(phrase))), [])
    roles = within or [role for role, signal in SIGNALS.items() if action in (signal.action, signal.covered_by)]
    ruling = UNTRUE if lexicon.never_indicates(phrase, roles) else NEARLY_KNOWN if within else UNKNOWN
    hint = f"{phrase!r} {'does not' if ruling is UNTRUE else 'is not known to'} indicate Action.{action}"
    hint += _but(phrase, lambda part: roles_for(lexicon, part, action))
    hint += _listed("It does suggest", dict.fromkeys(f"Action.{action_of(role)}" for role in lexicon.roles(phrase)))
    assumption = Assumption(
        kind="indicator",
        phrase=phrase,
        meaning=ACTION + action,
        probability=ruling.probability,
        text=f'"{phrase}" can signal {SIGNALS[roles[0]].hint[0]}',
    )
    return Check(False, hint, ruling, assumption, tuple(roles))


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
    ruling = _likeness(lexicon, device, phrase, result)
    assumption = Assumption(
        kind="sound",
        phrase=phrase,
        meaning=SOUNDING + spaced(result),
        probability=ruling.probability,
        text=f'{spaced(result)} is a {device.name} of "{phrase}"',
    )
    return Check(False, hint, ruling, assumption)


def _likeness(lexicon: Lexicon, device: type[Sounded], phrase: str, result: str) -> Ruling:
    """Sounds that the lexicon lacks, or that are close, may be alike in someone's speech."""
    said, heard = lexicon.sounds_of(phrase), lexicon.sounds_of(result)
    if not (is_spelling(phrase) and is_spelling(result)) or max(len(phrase), len(result)) > MOST_ANSWER_LETTERS:
        return UNTRUE
    if not device.sounds_alike:
        pairs = product(*map(lexicon.sounds_of, phrase.split())) if len(phrase.split()) == 2 else ()
        said = {sound for pair in pairs if (sound := device.together(*pair))}
    if not (said and heard):
        return UNKNOWN
    likeness = max(SequenceMatcher(None, one, other).ratio() for one, other in product(said, heard))
    return UNKNOWN if likeness >= LEAST_LIKENESS else UNTRUE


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
