"""Builds the table of pronunciations."""

import re
from itertools import product

import numpy as np

from cluewright.engine.lexicon.vocabulary import MISSING, Form, Vocabulary
from cluewright.engine.store import Store
from cluewright.engine.training.sources import Sources
from cluewright.formats.clue import letters_of

LONGEST_SAID = 15  # letters, and phonemes
SOUND = np.dtype(f"S{LONGEST_SAID + 1}")
SOUNDS_A_WORD = 2
_ASCII = str.maketrans("əᵊɪɛʌɒɔɑʊɜɹŋɡʃʤʧθðʒ", "@@!e^o$%&3rNgSJCTDZ", "ˈˌː ")


def _simplified(transcription: str) -> str:
    """Drops stress and length, and merges what British speakers do: DUAL sounds like JEWEL."""
    return transcription.translate(_ASCII).replace("dj", "J").replace("tj", "C").replace("&@", "$")


def _with_ending(sound: str, form: int) -> str:
    if form in (Form.PLURAL, Form.THIRD_PERSON):
        return sound + ("!z" if sound[-1] in "szSZCJ" else "s" if sound[-1] in "ptkfT" else "z")
    return sound + ("!d" if sound[-1] in "td" else "t" if sound[-1] in "pkfTsSC" else "d")


def build_sounds(sources: Sources, vocabulary: Vocabulary, work: Store, model: Store) -> None:
    said: dict[str, list[str]] = {}
    for spelling, transcriptions in sorted(sources.pronunciations.items(), key=lambda item: not item[0].islower()):
        said.setdefault(letters_of(spelling), []).extend(map(_simplified, transcriptions))
    pairs = []
    texts = work["words.texts"].tolist()
    for letters, word in vocabulary.index.items():
        sounds = said.get(letters, [])
        lemma, form = vocabulary.keys[vocabulary.lemmas[word]].decode(), vocabulary.forms[word]
        if (
            not sounds
            and Form.PLURAL <= form <= Form.PARTICIPLE
            and letters in (lemma + end for end in ("S", "ES", "D", "ED"))
        ):
            sounds = [_with_ending(sound, form) for sound in said.get(lemma, [])]
        if not sounds:
            parts = [said.get(letters_of(part), [])[:1] for part in re.split(r"[\s-]+", texts[word].decode())]
            sounds = ["".join(each) for each in product(*parts)] if len(parts) == 2 else []
        sounds = [each for each in dict.fromkeys(sounds) if each.isascii() and len(each) <= LONGEST_SAID]
        if len(letters) <= LONGEST_SAID:
            pairs += [(sound, word) for sound in sounds[:SOUNDS_A_WORD]]
    pairs.sort()
    rows = np.full((len(vocabulary), SOUNDS_A_WORD), MISSING, np.int32)
    for row, (_, word) in enumerate(pairs):
        rows[word, int(rows[word, 0] != MISSING)] = row
    keys, words = zip(*pairs, strict=True)
    model.save("sounds", {"keys": np.array(keys, SOUND), "words": np.array(words, np.int32), "rows": rows})
