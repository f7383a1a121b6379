"""Whether a phrase can fairly stand for a word: the judgement behind a proof's synonyms and abbreviations."""

from collections.abc import Sequence

import numpy as np

from cluewright.engine.lexicon.links import is_link
from cluewright.engine.lexicon.relations import Tie
from cluewright.engine.meaning.lifts import PMI, Meaning, Senses
from cluewright.engine.store import Array
from cluewright.engine.trained import Model

# In nats of lift. docs/results.md has the false accepts and false rejects that it gives.
THRESHOLD = 2.0
# A double definition has no wordplay to bear it out, so each half must be surer.
DOUBLE_DEFINITION_THRESHOLD = 3.5
ASSOCIATION_MARGIN = 2.5  # and surer still by the vectors alone, which also tie LONDON to THAMES
EXTRA_WORD_COST = 0.25  # the vectors are vaguer about a longer phrase
TWO_LETTER_COST = 3.0
LONG_WORD_GRACE = 0.5  # for each of the sixth to eighth letters: wordplay seldom makes a long word by chance
LARGEST_OFFSET = 6.0  # a phrase that points hard at a few words can fairly mean their neighbours too
REFUSED = -10.0
# What a dictionary vouches for is fair however rare the sense.
_IN_DICTIONARY = Tie.SYNONYM | Tie.SIMILAR | Tie.EXAMPLE | Tie.REMOTE_EXAMPLE | Tie.CLASS | Tie.GLOSS
_IN_DICTIONARY |= Tie.SECOND_DICTIONARY
# A word is padding if it has less than this to do with the answer, and the phrase is this much better without it.
LEAST_RELEVANCE = 1.0
LEAST_GAIN = 0.3
LEAST_COLLOCATION = 2
# Words that hedge or frame a definition without adding to its meaning.
_FRAMING = frozenset(
    """PERHAPS MAYBE SAY POSSIBLY EG EXAMPLE INSTANCE ONE SOMETHING SOMEONE THING PERSON SORT KIND TYPE SUCH SOME
    HE SHE THEY YOU I WE HIS HER THEIR ITS YOUR THESE THOSE OFTEN USUALLY
    CERTAIN LIKE DO VERY TERRIBLY AWFULLY""".split()  # noqa: SIM905
)


def judge(meaning: Meaning, senses: Senses, phrases: Array, words: Array) -> tuple[Array, Array, Array]:
    """For pairs of a phrase and a word: the lift, whether the table has the pair, and whether it is an abbreviation."""
    related, in_table = senses.related.entries(phrases, words)
    evidence = meaning.evidence(senses, related)
    evidence[:, PMI] += np.maximum(senses.offsets[phrases] - LARGEST_OFFSET, 0)
    slope, intercept = meaning.weights["definition_line"]
    costs = meaning.piece_costs(senses, phrases, words, evidence @ meaning.weights["piece"], related.counts[:, 0])
    as_piece = np.where(related.counts[:, 0] > 1, -costs - meaning.piece_priors[words], REFUSED)
    lifts = np.where(
        in_table, np.maximum(evidence @ meaning.weights["definition"], as_piece), slope * evidence[:, PMI] + intercept
    )
    # The vectors alone know nothing of single letters, link words or Spooner, and overrate a word for itself.
    are_vague = np.array([is_link(key) or "SPOONER" in key for key in senses.keys])[phrases]
    is_guess = ~in_table | (related.ties == 0) & (related.counts.sum(1) < 2)
    lengths = meaning.vocabulary.lengths[words]
    lifts -= is_guess * (EXTRA_WORD_COST * (senses.widths[phrases] - 1) + TWO_LETTER_COST * (lengths == 2))
    unfit = is_guess & ((lengths == 1) | are_vague) | meaning.is_same_word(senses, phrases, words)
    are_abbreviations = meaning.are_abbreviations(senses, related)
    is_near = lifts >= THRESHOLD - LONG_WORD_GRACE * np.clip(lengths.astype(int) - 5, 0, 3)
    lifts = np.where(is_near | (related.ties & _IN_DICTIONARY != 0), np.maximum(lifts, THRESHOLD), lifts)
    lifts = np.where(are_abbreviations, np.maximum(lifts, THRESHOLD), np.where(unfit, REFUSED, lifts))
    return lifts, ~is_guess, are_abbreviations


def is_padded(model: Model, keys: Sequence[str], word: int) -> bool:
    """Whether a phrase holds a word that has nothing to do with its meaning `word`, and is only being used up."""
    meaning, words = model.meaning, model.vocabulary.numbers(keys)
    are_full = np.array([not is_link(key) and key not in _FRAMING for key in keys])
    # A word that often goes with its neighbour, or that describes the answer, belongs.
    are_joined = (model.collocations.values(words[:-1], words[1:]) >= LEAST_COLLOCATION) & are_full[:-1] & are_full[1:]
    belong = (
        np.append(are_joined, False) | np.append(False, are_joined) | (model.mentions.values(np.array(word), words) > 0)
    )
    suspects = np.flatnonzero(are_full & ~belong).tolist()
    if len(keys) < 2 or not suspects:
        return False
    without = [[*keys[:at], *keys[at + 1 :]] for at in suspects]
    vectors, offsets = meaning.phrase_vectors([keys, *([keys[at]] for at in suspects), *without])
    slope, intercept = meaning.weights["definition_line"]
    scores = slope * meaning.vectors.score_all(np.array([word]), vectors, offsets)[0] + intercept
    alone, rest = np.split(scores[1:], 2)
    is_unknown = words[suspects] < 0
    return bool((is_unknown | (alone < LEAST_RELEVANCE) & (rest > scores[0] + LEAST_GAIN)).any())
