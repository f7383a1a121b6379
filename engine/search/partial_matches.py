"""Traces of wordplay in an answer, whatever the indicators say: they vouch for answers that the grammar cannot finish.

A partial match is a likely piece that the answer nearly holds, as SECRETLY does SECRETARY, or fodder whose letters it
nearly holds. Its strength is how many nats less likely that would be by chance.
"""

import numpy as np

from cluewright.engine.compiled import kernel
from cluewright.engine.devices.roles import Role
from cluewright.engine.grammar.assembly import LETTER_COSTS
from cluewright.engine.grammar.parser import Pieces
from cluewright.engine.grammar.records import FIRST_LETTER, NEVER
from cluewright.engine.lexicon.vocabulary import KEY, letter_counts, letter_sets
from cluewright.engine.search.analysis import Analysis
from cluewright.engine.store import Array

KINDS = "whole piece", "altered piece", "fodder"
WHOLE_PIECE, ALTERED_PIECE, FODDER = range(len(KINDS))
SILENCE = -3.0  # no match is weaker
SHORTEST = 3
OWN_WORD_COST = 3.0
LIKELY_ROLE = 5.0
# What it costs to alter a piece anywhere; and then to drop each of its letters, or pass over one of the answer's.
ALTERATION_COST, DROP_COST, SKIP_COST = 2.0, 0.7, 0.4
SPARE_FODDER_COST = 3.0  # a letter


def partial_matches(analysis: Analysis, pieces: Pieces, answers: Array) -> Array:
    """[answer, definition, kind] -> the strongest partial match of words outside that definition."""
    strengths = np.full((len(answers), len(analysis.definitions), len(KINDS)), SILENCE, np.float32)
    words, places, definitions = np.arange(len(analysis.words)), pieces.places[:, :2], analysis.definitions
    own = np.array(analysis.words.letters, KEY).view(np.uint8).reshape(len(words), -1)
    costs = np.append(pieces.costs + analysis.roles[Role.SYNONYM, *places.T], np.full(len(words), OWN_WORD_COST))
    spellings, places = np.vstack([pieces.spellings, own]), np.vstack([places, np.column_stack([words, words + 1])])
    _align_pieces(strengths, answers, spellings, costs, places, definitions)
    if (reversal := analysis.roles[Role.REVERSE].min()) < LIKELY_ROLE:
        _align_pieces(strengths, answers[:, ::-1].copy(), spellings, costs + reversal + 1, places, definitions)

    fodder_costs = analysis.roles[Role.ANAGRAM_FODDER]
    places = np.ascontiguousarray(np.argwhere(fodder_costs < LIKELY_ROLE + 2))
    bags = analysis.letter_totals[places[:, 1]] - analysis.letter_totals[places[:, 0]]
    _match_fodder(strengths, letter_counts(answers), bags, fodder_costs[*places.T], places, definitions)
    return strengths


@kernel
def _note(strengths: Array, answer: int, kind: int, strength: float, start: int, end: int, definitions: Array) -> None:
    for definition in range(len(definitions) if strength > SILENCE else 0):
        if end <= definitions[definition, 0] or start >= definitions[definition, 1]:
            strengths[answer, definition, kind] = max(strengths[answer, definition, kind], strength)


@kernel
def _pair_bits(letters: Array, length: int) -> int:
    """A bit for each pair of neighbours: a quick test of whether two strings could be alike."""
    bits = 0
    for place in range(1, length):
        bits |= 1 << (letters[place - 1] * 23 + letters[place] * 10) % 63
    return bits


@kernel
def _align_pieces(
    strengths: Array, answers: Array, spellings: Array, costs: Array, places: Array, definitions: Array
) -> None:
    width = answers.shape[1]
    answer_bits = np.array([_pair_bits(letters, width) for letters in answers], np.int64)
    answer_letters = letter_sets(answers).astype(np.int64)
    alike = np.empty(len(answers), np.int64)
    # The best score of the piece so far, ending at each place of the answer: on a match, or in an alteration.
    matched, altered = np.empty(width + 1, np.float32), np.empty(width + 1, np.float32)
    for at in range(len(costs)):
        length, whole = 0, 0.0
        while length < spellings.shape[1] and spellings[at, length]:
            whole += LETTER_COSTS[spellings[at, length] - FIRST_LETTER]
            length += 1
        if length < SHORTEST or whole <= costs[at]:
            continue
        bits = _pair_bits(spellings[at], length)
        alike_count = 0
        for answer in range(len(answers)):  # with no branch, since most fail
            shared = bits & answer_bits[answer]
            shared &= shared - 1
            alike[alike_count] = answer
            alike_count += shared & shared - (length > 5) != 0
        for answer in alike[:alike_count]:
            most, is_altered = whole - costs[at], False
            for index in range(length):
                if not answer_letters[answer] >> spellings[at, index] - 64 & 1:
                    most -= LETTER_COSTS[spellings[at, index] - FIRST_LETTER] + DROP_COST
                    is_altered = True
            if most <= ALTERATION_COST * is_altered:
                continue
            matched[:], altered[:] = 0, -NEVER
            for index in range(length):
                letter = spellings[at, index]
                gain, before = LETTER_COSTS[letter - FIRST_LETTER], -NEVER
                for place in range(width + 1):
                    above = max(matched[place], altered[place])
                    altered[place] = max(matched[place] - ALTERATION_COST, altered[place]) - DROP_COST
                    matched[place] = before + gain if place and answers[answer, place - 1] == letter else -NEVER
                    if place:
                        skipped = max(matched[place - 1] - ALTERATION_COST, altered[place - 1]) - SKIP_COST
                        altered[place] = max(altered[place], skipped)
                    before = above
            best = max(matched.max(), altered.max())
            kind = WHOLE_PIECE if best > whole - 0.01 else ALTERED_PIECE
            _note(strengths, answer, kind, best - costs[at], places[at, 0], places[at, 1], definitions)


@kernel
def _match_fodder(
    strengths: Array, answers: Array, bags: Array, costs: Array, places: Array, definitions: Array
) -> None:
    """`answers` and `bags` count each letter."""
    orders = np.cumsum(np.log(np.arange(answers[:1].sum() + 1, 0, -1)))  # of taking so many of an answer's letters
    for answer in range(len(answers)):
        for at in range(len(bags)):
            strength, common = -costs[at], 0
            for letter in range(26):
                shared = min(answers[answer, letter], bags[at, letter])
                strength += shared * LETTER_COSTS[letter] - (bags[at, letter] - shared) * SPARE_FODDER_COST
                common += shared
            if common > SHORTEST:
                strength -= 0.7 * (orders[common] - orders[0])
                _note(strengths, answer, FODDER, strength, places[at, 0], places[at, 1], definitions)
