from itertools import product
from string import ascii_uppercase

import numpy as np
import pytest

from cluewright.engine.crossers.answers import Either, Spelled, WordByWord, evidence_of, listed, total
from cluewright.engine.crossers.propagation import Crossers
from cluewright.engine.crossers.unlisted import Unlisted
from cluewright.engine.lexicon.lexicon import load_lexicon

chance = np.random.default_rng(3)
TRIGRAMS = chance.dirichlet(np.ones(27), (27, 27))
ACROSS, DOWN = [(0, 0), (0, 1), (0, 2)], [(0, 0), (1, 0), (2, 0)]


def words(**weights):
    return listed(weights, len(next(iter(weights))))


def open_ended(**weights):
    return Either([(1.0, words(**weights)), (0.01, Spelled(TRIGRAMS, len(next(iter(weights)))))])


def settled(cells, answers, patterns=None):
    crossers = Crossers(cells, patterns or ["?" * len(each) for each in cells], answers)
    crossers.settle()
    return crossers


def spelled_weight(letters):
    codes = [26, 26, *map(ascii_uppercase.index, letters), 26]
    return np.prod([TRIGRAMS[tuple(codes[place : place + 3])] for place in range(len(letters) + 1)])


def test_weights_agree_with_counting_every_answer():
    first = {"A": 0.7, "I": 0.3}
    answers = Either([(0.5, words(ACE=0.2, ICE=0.1)), (2.0, WordByWord([words(**first), Spelled(TRIGRAMS, 2)]))])
    evidence = chance.random((3, 26))
    expected, sums = {}, np.zeros((3, 26))
    for letters in map("".join, product("AI", ascii_uppercase, ascii_uppercase)):
        where = range(3), list(map(ascii_uppercase.index, letters))
        prior = {"ACE": 0.1, "ICE": 0.05}.get(letters, 0) + 2 * first[letters[0]] * spelled_weight(letters[1:])
        expected[letters] = prior * evidence[where].prod()
        sums[where] += expected[letters]
    assert answers.weigh(evidence) == pytest.approx(sums)
    assert answers.weight_of("ICE") == pytest.approx(total(answers, evidence_of("ICE")))
    assert total(answers, evidence * evidence_of("ICE")) == pytest.approx(expected["ICE"])
    assert [letters for letters, _ in answers.likeliest(evidence, 8)] == sorted(expected, key=expected.get)[:-9:-1]


def test_beliefs_are_exact_without_loops():
    crossers = settled([ACROSS, DOWN], [words(CAT=0.6, DOG=0.4), words(COW=0.1, DEN=0.9)])
    assert crossers.likeliest(0, 1) == [("DOG", pytest.approx(0.36 / 0.42, abs=0.01))]


def test_an_entry_does_not_hear_its_own_opinion_back():
    crossers = settled([ACROSS, DOWN], [words(CAT=0.6, DOG=0.4), words(COW=0.5, DEN=0.5)])
    assert crossers.probability(0, "CAT") == pytest.approx(0.6, abs=0.01)
    assert crossers.pattern(0, 0.55) == "???"
    assert crossers.pattern(1, 0.55) == "C??"


def test_the_users_letters_overrule_the_clues():
    crossers = settled([ACROSS, DOWN], [open_ended(CAT=1.0), open_ended(COW=0.99, DEN=0.01)], ["D??", "D??"])
    across, down = crossers.fill()
    assert (across[0], down) == ("D", "DEN")


@pytest.mark.parametrize("seed", range(10))
def test_the_fill_is_consistent_whatever_the_clues_say(seed):
    chance = np.random.default_rng(seed)
    rows = [[(row, column) for column in range(4)] for row in range(4)]
    columns = [list(column) for column in zip(*rows, strict=True)]
    cells = [*rows[1:], *columns[1:], rows[0] + columns[0]]  # the last crosses itself
    answers = [
        open_ended(**{"".join(chance.choice(list("ABC"), len(each))): chance.random() for _ in range(5)})
        for each in cells
    ]
    grid = {}
    for each, letters in zip(cells, settled(cells, answers).fill(), strict=True):
        for cell, letter in zip(each, letters, strict=True):
            assert grid.setdefault(cell, letter) == letter


def test_an_extra_answer_is_likelier_than_its_misspelling_and_all_add_up_to_one():
    model = load_lexicon().model
    answers = Unlisted(model.vocabulary, model.priors["in_phrases"], model.extras).answers([9])
    for spelling in model.extras.spaced_as(9, (9,)).spellings[::2000]:
        letters = spelling.tobytes().decode()
        assert answers.weight_of(letters) > answers.weight_of(letters[:4] + "EA"[letters[4] == "E"] + letters[5:])
    assert total(answers, np.ones((9, 26))) == pytest.approx(1)
