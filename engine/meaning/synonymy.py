"""A quick sieve for the thousands of pieces that a clue offers, so that the judge need see only those that get used."""

import numpy as np

from cluewright.engine.lexicon.links import is_link
from cluewright.engine.lexicon.relations import Tie
from cluewright.engine.meaning.lifts import PMI, Meaning, Senses
from cluewright.engine.store import Array

LEAST_LIFT = 1.0  # in nats: the judge vouches for little below this
EXTRA_WORD_COST = 0.25  # the vectors are vaguer about a longer phrase
TWO_LETTER_COST = 3.0
LARGEST_OFFSET = 6.0  # a phrase that points hard at a few words can fairly mean their neighbours too
HOPELESS = -10.0
_IN_DICTIONARY = Tie.SYNONYM | Tie.SIMILAR | Tie.EXAMPLE | Tie.REMOTE_EXAMPLE | Tie.CLASS | Tie.GLOSS
_IN_DICTIONARY |= Tie.SECOND_DICTIONARY


def sieve(meaning: Meaning, senses: Senses, phrases: Array, words: Array) -> tuple[Array, Array]:
    """For pairs of a phrase and a word: the lift, and whether it is an abbreviation."""
    related, in_table = senses.related.entries(phrases, words)
    evidence = meaning.evidence(senses, related)
    evidence[:, PMI] += np.maximum(senses.offsets[phrases] - LARGEST_OFFSET, 0)
    slope, intercept = meaning.weights["definition_line"]
    costs = meaning.piece_costs(senses, phrases, words, evidence @ meaning.weights["piece"], related.counts[:, 0])
    as_piece = np.where(related.counts[:, 0] > 1, -costs - meaning.piece_priors[words], HOPELESS)
    lifts = np.where(
        in_table, np.maximum(evidence @ meaning.weights["definition"], as_piece), slope * evidence[:, PMI] + intercept
    )
    # The vectors alone know nothing of single letters or link words, and overrate a word for itself.
    are_vague = np.array([is_link(key) for key in senses.keys])[phrases]
    is_guess = ~in_table | (related.ties == 0) & (related.counts.sum(1) < 2)
    lengths = meaning.vocabulary.lengths[words]
    lifts -= is_guess * (EXTRA_WORD_COST * (senses.widths[phrases] - 1) + TWO_LETTER_COST * (lengths == 2))
    unfit = is_guess & ((lengths == 1) | are_vague) | meaning.is_same_word(senses, phrases, words)
    are_abbreviations = meaning.are_abbreviations(senses, related)
    lifts = np.where(unfit & ~are_abbreviations, HOPELESS, lifts)
    is_listed = are_abbreviations | ~unfit & (related.ties & _IN_DICTIONARY != 0)
    return np.where(is_listed, np.maximum(lifts, LEAST_LIFT), lifts), are_abbreviations
