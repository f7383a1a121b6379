"""A user's own words, synonyms, abbreviations and indicators, from plain files."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from cluewright.engine.devices.roles import INDICATORS, Role
from cluewright.engine.words import key_of
from cluewright.formats.clue import letters_of
from cluewright.formats.errors import InputError
from cluewright.formats.limits import MOST_ANSWER_LETTERS


@dataclass
class UserLexicon:
    """The tables go by the key of a phrase."""

    words: set[str] = field(default_factory=set)
    synonyms: dict[str, list[str]] = field(default_factory=dict)
    abbreviations: dict[str, list[str]] = field(default_factory=dict)
    indicators: dict[str, list[Role]] = field(default_factory=dict)


def read_user_lexicon(folder: Path) -> UserLexicon:
    user = UserLexicon()
    user.words.update(_letters(line, place) for place, line in _lines(folder / "words.txt"))
    for name, table in (("synonyms", user.synonyms), ("abbreviations", user.abbreviations)):
        for place, key, values in _entries(folder / f"{name}.txt"):
            table.setdefault(key, []).extend(_letters(value, place) for value in values)
    for place, key, values in _entries(folder / "indicators.txt"):
        user.indicators.setdefault(key, []).extend(_role(value, place) for value in values)
    user.words.update(letters for synonyms in user.synonyms.values() for letters in synonyms)
    return user


def _lines(path: Path) -> Iterator[tuple[str, str]]:
    """Each line that says something, with where it stands."""
    if not path.exists():
        return
    try:
        text = path.read_text("utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise InputError(f"cannot read {path} as UTF-8 text: {error}") from error
    for number, line in enumerate(text.splitlines(), 1):
        if content := line.partition("#")[0].strip():
            yield f"{path}, line {number}", content


def _entries(path: Path) -> Iterator[tuple[str, str, list[str]]]:
    for place, line in _lines(path):
        phrase, _, values = line.rpartition(":")
        if not key_of(phrase) or not values.strip():
            raise InputError(f"{place}: expected a phrase, a colon, then values with commas between them")
        yield place, key_of(phrase), [value for value in values.split(",") if value.strip()]


def _letters(text: str, place: str) -> str:
    if not 0 < len(letters_of(text)) <= MOST_ANSWER_LETTERS:
        raise InputError(f"{place}: expected from 1 to {MOST_ANSWER_LETTERS} letters")
    return letters_of(text)


def _role(name: str, place: str) -> Role:
    for role in INDICATORS:
        if key_of(role.name) == key_of(name):
            return role
    raise InputError(f"{place}: unknown action; the actions are {', '.join(role.name for role in INDICATORS)}")
