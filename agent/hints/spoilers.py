"""Finds an answer in text, so that it can be kept out."""

import re
from collections.abc import Iterable, Sequence

from cluewright.formats.clue import letters_of

Wordings = tuple[str, ...]  # ways to say one thing, best first

HIDDEN = "[hidden]"
_QUOTED = re.compile('"[^"]*"')


def discreetly(sentences: Iterable[Wordings], secrets: Sequence[str]) -> str:
    """Joins sentences, each in the wording that best avoids the secrets; the first secret matters most.

    A hint cannot say "anagram" when that is the answer, and a gap in its place would tell just as much.
    """
    text = ""
    for wordings in sentences:
        options = [f"{text} {wording}".strip() for wording in wordings]
        text = min(options, key=lambda option: [_exposure(option, secret) for secret in secrets])
    return text


def conceal(text: str, secret: str, clue_text: str) -> str:
    """Blanks the secret's letters however they are spaced (CAR + PET, c-a-r-p-e-t), and its inflections.

    Where the clue itself is quoted, it stands.
    """
    own = {match[0] for match in _spelling(secret).finditer(clue_text)}
    return _spelling(secret).sub(lambda match: match[0] if match[0] in own else HIDDEN, text)


def gives_away(word: str, secret: str) -> bool:
    """Whether a word holds the secret (STAIR CARPET), or is its stem (CARPET, for CARPETS)."""
    letters = letters_of(word)
    return secret in letters or bool(letters) and mentions(secret, letters)


def mentions(text: str, secret: str) -> bool:
    return bool(_spelling(secret).search(text))


def resembles(word: str, secret: str) -> bool:
    """Whether a word is the secret, holds it, or shares enough of it to give it away."""
    letters = letters_of(word)
    runs = [secret[start : start + 4] for start in range(max(1, len(secret) - 3))]
    return letters in secret or any(run in letters for run in runs)


def _spelling(secret: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W_]){r'[^A-Za-z]{0,8}'.join(secret)}(?:E?S|E?D|ING)?(?![^\W_])", re.IGNORECASE)


def _exposure(text: str, secret: str) -> tuple[int, int]:
    """How often the secret stands as words of ours, and how often its letters run anywhere by our doing."""
    quoted = sum(letters_of(phrase).count(secret) for phrase in _QUOTED.findall(text))
    return len(_spelling(secret).findall(_QUOTED.sub("|", text))), letters_of(text).count(secret) - quoted
