"""How far a model is believed: by default, by a setting, and by a fit that `eval` keeps."""

import json
import random
from collections import Counter

import pytest
from sample_clue import CLUE

from cluewright.agent.cli import main
from cluewright.models import belief
from cluewright.models.roles import best_first
from cluewright.models.settings import ModelSettings, Settings, SettingsError

MODEL = Settings().role()


def ranking(chance):
    shares = [chance.random() ** 6 for _ in range(12)]
    return best_first({"answer": name, "confidence": share / sum(shares)} for name, share in enumerate(shares))


@pytest.mark.parametrize("seed", range(30))
def test_a_frontier_model_wins_however_little_the_engine_thought_of_its_guess(seed):
    candidates = ranking(random.Random(seed))
    shown = [each["answer"] for each in candidates[:5]]
    for guess in [*range(12), "unheard of"]:
        mixed = belief.belief_in(MODEL).mix(candidates, guess, shown)
        assert mixed[0]["answer"] == guess and sum(each["confidence"] for each in mixed) == pytest.approx(1)


@pytest.mark.parametrize("errors", [slice(0, 1), slice(0, 5), slice(5, None), slice(None)], ids=str)
@pytest.mark.parametrize("skill", [0.05, 0.7])
def test_a_fitted_belief_is_calibrated_and_does_no_harm(skill, errors):
    chance, cases = random.Random(0), []
    for _ in range(1500):
        candidates = ranking(chance)
        answers = [each["answer"] for each in candidates]
        (truth,) = chance.choices(answers, [each["confidence"] for each in candidates])
        guess = truth if chance.random() < skill else chance.choice([each for each in answers if each != truth][errors])
        cases.append((candidates, guess, answers[:5], truth))
    fitted = belief.fitted(MODEL, Counter(belief.landing(guess, truth, shown) for _, guess, shown, truth in cases))
    picks = [(fitted.mix(*case[:3])[0], case[3]) for case in cases]
    right = sum(pick["answer"] == truth for pick, truth in picks) / len(cases)
    alone = sum(case[2][0] == case[3] for case in cases) / len(cases)
    assert right >= max(alone, skill) - 0.02
    assert sum(pick["confidence"] for pick, _ in picks) / len(cases) == pytest.approx(right, abs=0.07)


def test_a_setting_outranks_a_fit_and_a_fit_is_one_models_own():
    belief.keep(MODEL, {"unlisted": 48})
    belief.keep(ModelSettings(model="openai:other"), {"right": 48})
    assert belief.belief_in(MODEL).right < 0.05
    assert belief.belief_in(Settings(reliability=0.6).role("candidates")).right == 0.6
    assert belief.belief_in(ModelSettings(model="openai:third")).right == belief.FRONTIER
    assert belief.belief_in(ModelSettings(model="huggingface:small")).right == belief.LOCAL


def test_a_damaged_fit_is_named(isolated_home):
    isolated_home.mkdir()
    (isolated_home / belief.FILE_NAME).write_text('{"openai:any": {"right": -1}}')
    with pytest.raises(SettingsError, match="is damaged"):
        belief.belief_in(MODEL)


def test_eval_fits_a_nonsense_model_and_the_fit_is_kept(gemini, tmp_path, capsys):
    rows = (json.dumps({"clue": f"Competent, {number} (4)", "answer": "ABLE"}) for number in range(20))
    (tmp_path / "clues.jsonl").write_text("\n".join(rows))
    (tmp_path / "always.toml").write_text('preset = "hybrid"\nsure = 1')
    command = ["eval", str(tmp_path / "clues.jsonl"), "--config", str(tmp_path / "always.toml"), "--json"]
    gemini.script("answer: YURT")

    assert main([*command, "--fit"]) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out)["top1"] == 0 and "right in 0 of 20 guesses" in printed.err
    assert main([*command, "--fit"]) == 0 and "Already finished" in capsys.readouterr().err
    assert main(["solve", "Competent, 1 (4)", *command[2:]]) == 0
    assert json.loads(capsys.readouterr().out)["answer"] != "YURT" and len(gemini.requests) == 20


def test_only_hybrid_can_be_fitted_and_nothing_is_spent_finding_out(gemini, tmp_path, capsys):
    (tmp_path / "clues.jsonl").write_text(json.dumps({"clue": CLUE, "answer": "ABLE"}))
    assert main(["eval", str(tmp_path / "clues.jsonl"), "--preset", "paper", "--fit"]) == 2
    assert "hybrid" in capsys.readouterr().err and not gemini.requests
