"""Word searches and proofs, which need no clue."""

import re
from collections.abc import Iterable
from pathlib import Path

from cluewright.agent.chat.actions.glossary import meaning_of
from cluewright.agent.chat.desk import Desk
from cluewright.agent.commands.verify import read_proof
from cluewright.agent.hints.spoilers import gives_away
from cluewright.formats.clue import UNKNOWN_LETTER, letters_of
from cluewright.formats.enumeration import check_answer_length, read_letters, split_enumeration
from cluewright.formats.errors import InputError
from cluewright.formats.typed import check_clue_size
from cluewright.tools import dsl, verifier

MOST_LISTED = 30
MOST_MEANINGS = 6
LONGEST_LISTED = 15  # letters, when no length is asked for


def find_anagrams(desk: Desk, letters: str = "") -> str:
    """Words and phrases made of exactly these letters."""
    fodder = letters_of(_needed(letters, "anagrams of listen"))
    check_answer_length(len(fodder))
    return _listed(desk, f"Anagrams of {fodder}", desk.lexicon.anagrams(fodder), len(fodder))


def match_pattern(desk: Desk, pattern: str = "") -> str:
    """Words that fit a pattern such as C?R??T."""
    cells = read_letters(_needed(pattern, "what fits C?R??T"))
    words = pattern.split()
    lengths = tuple(map(len, words)) if 1 < len(words) < len(cells) == len("".join(words)) else ()
    found = desk.lexicon.matching(cells or UNKNOWN_LETTER, lengths, limit=MOST_LISTED + 1)
    return _listed(desk, f"Words that fit {pattern.upper() if lengths else cells}", found, len(cells))


def find_words(desk: Desk, start: str = "", end: str = "", inside: str = "", length: int = 0) -> str:
    """Words that start with, end with or hold some letters, of any length unless one is given."""
    start, end, inside = map(letters_of, (start, end, inside))
    check_answer_length(max(length, fixed := len(_needed(start + inside + end, "words starting with PRO"))))
    found: list[str] = []
    for size in [length] if length else range(fixed + 1, max(fixed + 1, LONGEST_LISTED) + 1):
        spare = size - fixed
        for before in range(spare + 1 if inside else min(spare + 1, 1)):
            pattern = start + UNKNOWN_LETTER * before + inside + UNKNOWN_LETTER * (spare - before) + end
            found += desk.lexicon.matching(pattern, limit=MOST_LISTED + 1)
    found = sorted(dict.fromkeys(found), key=lambda word: -desk.lexicon.times_answered(word))
    named = [f"{verb} {part}" for verb, part in (("starting", start), ("holding", inside), ("ending", end)) if part]
    return _listed(desk, f"Words {' and '.join(named)}", found, length)


def find_synonyms(desk: Desk, phrase: str = "", length: int = 0) -> str:
    """Words that can mean a phrase, of any length unless one is given."""
    phrase, enumeration, _ = split_enumeration(_needed(phrase, "synonyms of vehicle (3)"))
    check_answer_length(length := max(length, 0) or enumeration.total)
    found = desk.lexicon.synonyms(phrase, length or None, limit=MOST_LISTED // 2)
    return _listed(desk, f'Words for "{phrase}"{f" ({length})" * bool(length)}', found, length)


def find_abbreviations(desk: Desk, phrase: str = "") -> str:
    """The letters that a phrase can stand for in a clue, or the phrases that some letters can abbreviate."""
    short = desk.lexicon.abbreviations(_needed(phrase, "abbreviations for sailor"))
    return _listed(desk, f'"{phrase}" can be', [*short, *desk.lexicon.expansions(letters_of(phrase))])


def find_homophones(desk: Desk, word: str = "") -> str:
    """Words that sound the same."""
    return _listed(desk, f'"{word}" sounds like', desk.lexicon.homophones(_needed(word, "what sounds like knight")))


def define(desk: Desk, word: str = "") -> str:
    """What a crossword term means, or the words that the lexicon has for any other word."""
    if meaning := meaning_of(_needed(word, "what's a charade?")):
        return meaning
    if not desk.lexicon.knows(word):
        return f'I don\'t know the word "{word}".'
    near = _unspoiling(desk, desk.lexicon.synonyms(word, limit=2 * MOST_MEANINGS))[:MOST_MEANINGS]
    if not near:
        return f'"{word}" is in my vocabulary, but I have no meaning for it.'
    return f'In a crossword, "{word}" can be: {", ".join(near).lower()}.'


def test(desk: Desk, call: str) -> str:
    """Runs one of the proof functions, written as in a proof."""
    check_clue_size(call)
    name = re.findall(r"\w+(?=\()", call)[0]
    texts = [double or single for double, single in re.findall(r"\"([^\"]*)\"|'([^']*)'", call)]
    action = re.search(r"Action\.(\w+)", call)
    if name == "action_type" and texts and action and action[1] in dsl.Action.__members__:
        check = dsl.check_action(desk.lexicon, texts[0], dsl.Action[action[1]])
    elif name == "is_synonym" and len(texts) in (2, 3):
        check = dsl.check_synonym(desk.lexicon, texts[0], texts[1], "".join(texts[2:]))
    elif name == "is_abbreviation" and len(texts) == 2:
        check = dsl.check_abbreviation(desk.lexicon, *texts)
    elif name == "is_anagram" and len(texts) == 2:
        check = dsl.check_anagram(*texts)
    elif name in dsl.SOUNDED and len(texts) == 2:
        check = dsl.check_sound(desk.lexicon, name, *texts)
    else:
        raise InputError('write it as in a proof: is_synonym("beer", "ALE") or action_type("wild", Action.ANAGRAM)')
    return "True." if check.holds else f"False. {desk.discreet(check.hint)}"


def verify(desk: Desk, proof: str = "") -> str:
    """Checks a proof, written in Python as `def proof(answer=..., clue=..., pattern=...)` with asserts."""
    verdict = verifier.verify(proof, lexicon=desk.lexicon)
    if not verdict.proved or verdict.derivation is None:
        return desk.discreet("\n".join(["Not proved.", *verdict.hints]))
    desk.proved.add(verdict.derivation.letters)
    return desk.discreet(f"Proved. {verdict.explanation}")


def verify_typed(desk: Desk, proof: str = "") -> str:
    """A proof, or in the terminal the name of its file."""
    is_file = desk.reads_files and proof.endswith(".py") and "\n" not in proof
    return verify(desk, read_proof(Path(proof).expanduser()) if is_file else proof)


def _listed(desk: Desk, title: str, words: Iterable[str], length: int = 0) -> str:
    shown = _unspoiling(desk, words)
    listed = ", ".join(shown[:MOST_LISTED]) + " and more" * (len(shown) > MOST_LISTED) or "I found none"
    # Said whether or not anything was left out, or its being said would be a hint.
    may_omit = desk.is_hiding and desk.working and length in (0, desk.working.clue.length)
    return f"{title}: {listed}." + " (Lists skip your clue's solution.)" * bool(may_omit)


def _unspoiling(desk: Desk, words: Iterable[str]) -> list[str]:
    secrets = desk.secrets()
    return [
        desk.lexicon.spaced(word) if word.isupper() and word.isalpha() else word
        for word in words
        if not any(gives_away(word, secret) for secret in secrets)
    ]


def _needed(text: str, example: str) -> str:
    if not text.strip():
        raise InputError(f'say what to look up, as in "{example}"')
    check_clue_size(text)
    return text
