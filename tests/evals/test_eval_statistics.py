"""Intervals, calibration and the IRT comparison, on simulated systems whose truth is known."""

import random

import numpy as np
import pytest

from cluewright.evals.calibration import calibration_error, coverage, reliability
from cluewright.evals.dataset import with_known_letters
from cluewright.evals.intervals import paired_difference, proportion
from cluewright.evals.irt import fit_abilities
from cluewright.evals.paper_table import picks_of
from cluewright.formats.clue import Clue


def simulate(abilities, clues, seed):
    chance = np.random.default_rng(seed)
    log_odds = np.array(abilities) - chance.normal(0, 2, (clues, 1))
    return chance.random(log_odds.shape) < 1 / (1 + np.exp(-log_odds))


def test_wilson_intervals_match_worked_values_and_cover_the_truth():
    estimate = proportion(81, 263)
    assert (estimate.low, estimate.high) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert (proportion(0, 10).low, proportion(10, 10).high, proportion(0, 0)) == (0, 1, None)
    estimates = [proportion(hits, 200) for hits in np.random.default_rng(0).binomial(200, 0.3, 2000)]
    assert np.mean([each.low <= 0.3 <= each.high for each in estimates]) == pytest.approx(0.95, abs=0.02)


def test_paired_intervals_cover_the_truth():
    counts = np.random.default_rng(0).multinomial(200, [0.12, 0.07, 0.81], 2000)
    estimates = [paired_difference(won, lost, 200) for won, lost, _ in counts]
    assert np.mean([each.low <= 0.05 <= each.high for each in estimates]) == pytest.approx(0.95, abs=0.02)


@pytest.mark.parametrize("seed", range(5))
def test_irt_recovers_a_known_ordering(seed):
    truth = [0.25, -0.75, 0.75, -0.25]
    abilities = fit_abilities(simulate(truth, 2000, seed))
    assert abilities.means == pytest.approx(truth, abs=0.2)
    assert min(abilities.chance_better(2, 0), abilities.chance_better(0, 3), abilities.chance_better(3, 1)) > 0.99


def test_irt_gives_equal_systems_even_odds_and_is_calibrated():
    chances = np.array([fit_abilities(simulate([0.5, 0.5], 200, seed)).chance_better(0, 1) for seed in range(400)])
    assert chances.mean() == pytest.approx(0.5, abs=0.04)
    assert (chances > 0.9).mean() == pytest.approx(0.1, abs=0.04)
    twins = simulate([0, 1], 300, 0)[:, [0, 0, 1]]
    assert fit_abilities(twins).chance_better(0, 1) == pytest.approx(0.5)


def test_irt_copes_with_a_clean_sweep_and_with_no_disagreement():
    assert fit_abilities(np.array([[True, False]] * 20_000)).chance_better(0, 1) > 0.999
    assert fit_abilities(np.array([[True, True]] * 10)).chance_better(0, 1) == pytest.approx(0.5)


def test_calibration_tells_honest_confidence_from_bluster():
    chance = np.random.default_rng(0)
    confidence = chance.random(10_000)
    assert calibration_error(confidence, chance.random(10_000) < confidence).value < 0.02
    right = chance.random(10_000) < confidence / 2
    error = calibration_error(confidence, right)
    assert error.low < 0.25 < error.high
    assert sum(point["clues"] for point in reliability(confidence, right)) == 10_000


def test_coverage_answers_the_surest_first_and_ties_together():
    points = coverage(np.array([0.2, 1.0, 0.5, 0.5]), np.array([0, 1, 1, 0]))
    assert [(point["coverage"], point["value"]) for point in points] == [(0.25, 1), (0.75, 2 / 3), (1, 0.5)]


@pytest.mark.parametrize("percent", [25, 50, 70])
def test_known_letters_are_true_seeded_and_of_the_share_asked(percent):
    chance, shown, total = random.Random(0), 0, 0
    for number in range(500):
        answer = "".join(chance.choices("ABCDE", k=chance.randint(4, 12)))
        bare = Clue(f"Clue {number}", str(len(answer)))
        clue = with_known_letters(bare, answer, percent, seed=1)
        assert clue.fits(answer) and "?" in clue.letters and clue == with_known_letters(bare, answer, percent, seed=1)
        shown, total = shown + len(answer) - clue.letters.count("?"), total + len(answer)
    assert shown / total == pytest.approx(percent / 100, abs=0.02)


def test_each_row_of_the_papers_table_has_its_own_rule():
    drawn = [("LONGER", -0.1, "wrong length"), ("ZZZZ", -9, "not in the word list"), ("ODDS", -0.5, None)]
    drawn += [(answer, -2, None) for answer in ("VOTE", "WORD", "VOTE", "LAXT", "TRUE")]

    def attempt(answer, logprob, asserts_hold, proved=False):
        wordplay, drafts = {"answer": answer, "logprob": logprob}, [{"asserts_hold": asserts_hold, "proved": proved}]
        return {"wordplay": wordplay, "drafts": drafts, "derivation": {} if proved else None}

    state = {
        "samples": [dict(zip(("answer", "logprob", "dropped"), each, strict=True)) for each in drawn],
        "attempts": [attempt("WORD", -1, False), *[attempt("LAXT", -5, True)] * 2, attempt("TRUE", -6, True, True)],
    }
    assert list(picks_of(state).values()) == ["ZZZZ", "VOTE", "ODDS", "WORD", "LAXT", "TRUE"]
