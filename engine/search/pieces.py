"""The pieces and sounds that a clue's words offer to the chart."""

from itertools import product
from typing import NamedTuple

import numpy as np

from cluewright.engine.compiled import kernel
from cluewright.engine.devices.roles import DEVICE_OF, Role
from cluewright.engine.devices.sounded import Sounded
from cluewright.engine.grammar.kernels import FORWARD_BUDGET
from cluewright.engine.grammar.parser import Care, Pieces, Soundings, spell
from cluewright.engine.grammar.records import NEVER, Device
from cluewright.engine.lexicon.vocabulary import KEY, LONGEST_WORD, MISSING, letter_sets
from cluewright.engine.meaning.lifts import CHEAPEST_GUESS
from cluewright.engine.search.analysis import Analysis
from cluewright.engine.store import Array

MOST_DELETED = 4  # letters by which a piece may be longer than the answer
DEAREST_PIECE = 10.0
DEAREST_INNER_PIECE = 16.0  # for a word that is known to lie in an answer
INNER_ALLOWANCE, INNER_COST_A_LETTER = 3.0, 2.3
DOUBTFUL_SOUND = 5.5  # past this cost for its indicator, no homophone is looked for
DOUBTFUL_COMPOUND = 2.5
SOUNDED = {role: device for role, device in DEVICE_OF.items() if issubclass(device, Sounded)}


class PieceCandidates(NamedTuple):
    """Words as pieces. `phrases` index the analysis's senses."""

    phrases: Array
    words: Array
    costs: Array
    are_abbreviations: Array

    def where(self, wanted: Array) -> PieceCandidates:
        """By a mask, or by places."""
        places = np.flatnonzero(wanted) if wanted.dtype == bool else wanted
        return PieceCandidates(*(column.take(places) for column in self))


def merged(*candidates: PieceCandidates) -> PieceCandidates:
    return PieceCandidates(*(np.concatenate(columns) for columns in zip(*candidates, strict=True)))


def related_pieces(analysis: Analysis, usable: Array) -> PieceCandidates:
    """From the table of relations. `usable` says which of the analysis's related entries to price."""
    meaning, senses = analysis.model.meaning, analysis.senses
    is_piece = np.zeros(len(senses.keys), bool)
    is_piece[analysis.piece_phrases] = True
    phrases, words = senses.related[:2]
    related = senses.related.where(usable & is_piece.take(phrases) & (senses.words.take(phrases) != words))
    lifts = meaning.evidence(senses, related) @ meaning.weights["piece"]
    costs = meaning.piece_costs(senses, related.phrases, related.words, lifts, related.counts[:, 0])
    return PieceCandidates(related.phrases, related.words, costs, meaning.are_abbreviations(senses, related))


def guessed_pieces(analysis: Analysis, words: Array, dearest: Array | float, slack: float = NEVER) -> PieceCandidates:
    """From the vectors alone, which know nothing useful about one or two letters.

    `dearest` may go by word. With a `slack`, only what a chart with that slack could afford.
    """
    meaning, senses, phrases = analysis.model.meaning, analysis.senses, analysis.piece_phrases
    lengths = meaning.vocabulary.lengths.take(words)
    limits = np.where(lengths > 2, dearest, 0).astype(np.float32), lengths, _allowances(analysis, slack)[phrases]
    lifts, priors = analysis.as_pieces.scores(words), meaning.piece_priors.take(words)
    rows, columns, costs = _cheap_enough(lifts, priors, meaning.costs_of_being_unseen(senses)[phrases], *limits)
    candidates = PieceCandidates(phrases.take(columns), words.take(rows), costs, np.zeros(len(rows), bool))
    return candidates.where(~meaning.is_same_word(senses, *candidates[:2]))


def _allowances(analysis: Analysis, slack: float) -> Array:
    """[phrase] -> the most that its piece may cost in the chart, before what each letter adds."""
    starts, ends = analysis.places.T
    allowances = FORWARD_BUDGET[0] + slack + Care.credit * (ends - starts) - analysis.roles[Role.SYNONYM, starts, ends]
    return allowances.astype(np.float32)


@kernel
def _cheap_enough(
    lifts: Array, priors: Array, phrase_costs: Array, dearest: Array, lengths: Array, allowances: Array
) -> tuple[Array, Array, Array]:
    """The row, the column and the cost of each cell of `lifts` that is within both limits."""
    rows, columns = np.empty(lifts.size + 1, np.int32), np.empty(lifts.size + 1, np.int32)
    costs, count = np.empty(lifts.size + 1, np.float32), 0
    for row in range(len(lifts)):
        for_letters = np.float32(FORWARD_BUDGET[1] * lengths[row])
        for column in range(lifts.shape[1]):  # with no branch, which could not be predicted
            cost = phrase_costs[column] + max(-priors[row] - lifts[row, column], np.float32(CHEAPEST_GUESS))
            rows[count], columns[count], costs[count] = row, column, cost
            count += cost < min(dearest[row], allowances[column] + for_letters)
    return rows[:count], columns[:count], costs[:count]


def pieces_for_length(analysis: Analysis, length: int, slack: float = 0.0) -> PieceCandidates:
    lengths, pool = analysis.model.vocabulary.lengths, analysis.model.meaning.pool
    related = related_pieces(analysis, analysis.related_lengths <= length + MOST_DELETED)
    affordable = _allowances(analysis, slack).take(related.phrases) + FORWARD_BUDGET[1] * lengths.take(related.words)
    guessed = guessed_pieces(analysis, pool[lengths.take(pool) <= length + 1], DEAREST_PIECE, slack)
    return merged(related.where(related.costs < np.minimum(affordable, DEAREST_PIECE + 3)), guessed)


def inner_pieces(analysis: Analysis, spellings: Array) -> PieceCandidates:
    """The words inside these answers, where they cost clearly less than leaving their letters unexplained."""
    words = analysis.model.inner_words.within(spellings)
    allowed = INNER_ALLOWANCE + INNER_COST_A_LETTER * analysis.model.vocabulary.lengths.take(words)
    return guessed_pieces(analysis, words, np.minimum(allowed, DEAREST_INNER_PIECE))


def pieces_for_answer(analysis: Analysis, letters: str) -> PieceCandidates:
    """Only what could help to make this answer, which leaves time to look deeper."""
    model = analysis.model
    lacking = ~letter_sets(spell([letters]))[0]
    near = model.inner_words.within(spell([letters]))
    if analysis.roles[Role.HOMOPHONE].min() < DOUBTFUL_SOUND:
        near = np.union1d(near, model.sounds.homophones(np.append(near, model.vocabulary.numbers([letters])))[1])
    related = analysis.senses.related.words
    spare = np.bitwise_count(letter_sets(model.vocabulary.spellings.take(related, axis=0)) & lacking)
    usable = spare <= np.where(analysis.senses.related.counts[:, 0], MOST_DELETED, 2)
    if _wants_compounds(analysis):
        usable |= analysis.related_lengths < len(letters)
    pool = model.meaning.pool[np.bitwise_count(model.pool_letter_sets & lacking) <= 1]
    return merged(
        related_pieces(analysis, usable | np.isin(related, near)),
        guessed_pieces(analysis, pool, DEAREST_PIECE),
        guessed_pieces(analysis, near, DEAREST_INNER_PIECE),
    )


def as_pieces(analysis: Analysis, candidates: PieceCandidates) -> Pieces:
    """With the given ones, in order of phrase and then cost, which lets the chart skip what it cannot afford."""
    candidates = candidates.where(np.argsort(candidates.costs + np.float32(64) * candidates.phrases.astype(np.float32)))
    devices = np.where(candidates.are_abbreviations, Device.ABBREVIATION, Device.SYNONYM)
    places = np.column_stack([analysis.places.take(candidates.phrases, axis=0), devices]).astype(np.int32)
    pieces = Pieces(
        analysis.model.vocabulary.spellings.take(candidates.words, axis=0), places, candidates.costs.astype(np.float32)
    )
    given = [each for each in analysis.given_pieces if len(each.letters) <= LONGEST_WORD]
    if not given:
        return pieces
    spellings = np.array([each.letters for each in given], KEY).view(np.uint8).reshape(len(given), -1)
    spans = [(each.start, each.end, Device.ABBREVIATION if each.is_abbreviation else Device.SYNONYM) for each in given]
    extra = Pieces(spellings, np.array(spans, np.int32), np.array([each.cost for each in given], np.float32))
    return Pieces(*(np.concatenate(columns) for columns in zip(extra, pieces, strict=True)))


def _wants_compounds(analysis: Analysis) -> bool:
    return bool(analysis.roles[list(SOUNDED)].min() < DOUBTFUL_COMPOUND)


def soundings_of(analysis: Analysis, candidates: PieceCandidates, length: int) -> Soundings:
    vocabulary, sounds = analysis.model.vocabulary, analysis.model.sounds
    rows = np.zeros((0, 5))  # first source, second source, result, role, cost
    if analysis.roles[Role.HOMOPHONE].min() < DOUBTFUL_SOUND:
        sources, results = sounds.homophones(np.union1d(candidates.words, analysis.own_words))
        # Among several words that sound alike, the common ones are the likelier.
        costs = np.clip(-0.25 * analysis.model.meaning.piece_priors[results] - 2, 0.3, 3)
        rows = np.column_stack(np.broadcast_arrays(sources, MISSING, results, Role.HOMOPHONE, costs))
    rows = np.concatenate([rows, *(_compounds(analysis, candidates, role) for role in SOUNDED)])
    rows = rows[vocabulary.lengths[rows[:, 2].astype(int)] <= length]
    words = rows[:, :3].astype(int)
    return Soundings(
        vocabulary.spellings.take(words, axis=0) * (words != MISSING)[..., None], rows[:, 3:].astype(np.float32)
    )


def _compounds(analysis: Analysis, candidates: PieceCandidates, role: Role) -> Array:
    """The words that a device makes from the sounds of two likely pieces in a row."""
    if analysis.roles[role].min() >= DOUBTFUL_COMPOUND:
        return np.zeros((0, 5))
    sounds, places = analysis.model.sounds, analysis.places[candidates.phrases]
    merits = candidates.costs + analysis.roles[Role.SYNONYM, places[:, 0], places[:, 1]]
    best = np.argsort(merits, kind="stable")[: SOUNDED[role].pieces_paired]
    pieces = [
        (start, end, word)
        for (start, end), word in zip(places[best].tolist(), candidates.words[best].tolist(), strict=True)
    ]
    pieces += [(index, index + 1, word) for index, word in enumerate(analysis.sight.words.tolist())]
    said = [
        (start, end, word, sound) for start, end, word in dict.fromkeys(pieces) for sound in sounds.of_word(word)[:1]
    ]
    pairs = [(one, two) for one, two in product(said, said) if 0 <= two[0] - one[1] <= 1]
    matches, results = sounds.said_as([SOUNDED[role].together(one[3], two[3]) or b"" for one, two in pairs])
    found = [
        (pairs[match][0][2], pairs[match][1][2], result, role, 1.0)
        for match, result in zip(matches, results, strict=True)
    ]
    return np.array(found, float).reshape(-1, 5)
