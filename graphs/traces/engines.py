"""The engine as it was when a trace was made: the same model, with the user's own words as they then stood."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from secrets import token_hex

from pydantic import TypeAdapter

from cluewright.engine.lexicon.own_words import UserLexicon
from cluewright.engine.words import key_of
from cluewright.formats.clue import letters_of
from cluewright.formats.errors import InputError
from cluewright.formats.limits import MOST_ANSWER_LETTERS
from cluewright.formats.text import quoted
from cluewright.graphs.traces.store import traces_folder
lazy from cluewright.engine.solver import Engine

OWN_WORDS = "own words"
_FOLDER_NAME = "own-words-1"  # the number is the format's version


def note_engine(engine: Engine) -> dict[str, str]:
    """The engine's fingerprint. Each version of the user's own words is copied once, to be found by it again."""
    words, path = engine.lexicon.user, _copy_of(engine.fingerprint)
    with suppress(OSError):
        if words != UserLexicon() and not path.exists():
            traces_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
            path.parent.mkdir(exist_ok=True)
            draft = path.with_suffix(f".{token_hex(4)}.draft")
            draft.write_bytes(TypeAdapter(UserLexicon).dump_json(words))
            draft.replace(path)
    return dict(engine.fingerprint)


def engines_like(fingerprint: Mapping[str, str] | None, engine: Engine) -> list[Engine]:
    """Today's model with the own words of that time. If those are unknown: with today's, and then with none."""
    if fingerprint and fingerprint.get(OWN_WORDS) == engine.fingerprint[OWN_WORDS]:
        return [engine]
    bare = engine.with_own_words(UserLexicon())
    if fingerprint and OWN_WORDS in fingerprint:
        if fingerprint[OWN_WORDS] == bare.fingerprint[OWN_WORDS]:
            return [bare]
        with suppress(OSError, ValueError):
            return [engine.with_own_words(TypeAdapter(UserLexicon).validate_json(_copy_of(fingerprint).read_bytes()))]
    return [engine] if bare is engine else [engine, bare]


def taught(engine: Engine, lines: Sequence[str]) -> Engine:
    """An engine that also knows these, each a `WORD` or a `phrase: WORD`. The user's files stay as they are."""
    if not lines:
        return engine
    words = deepcopy(engine.lexicon.user)
    for line in lines:
        phrase, colon, values = line.rpartition(":")
        for letters in map(letters_of, values.split(",")):
            if not 0 < len(letters) <= MOST_ANSWER_LETTERS or (colon and not key_of(phrase)):
                raise InputError(f"a word to teach is written as WORD or as phrase: WORD, not {quoted(line)}")
            words.words.add(letters)
            if colon:
                words.synonyms.setdefault(key_of(phrase), []).append(letters)
    return engine.with_own_words(words)


def _copy_of(fingerprint: Mapping[str, str]) -> Path:
    name = "".join(filter(str.isalnum, fingerprint[OWN_WORDS]))  # the trace may be someone else's
    return traces_folder() / _FOLDER_NAME / f"{name}.json"
