"""The whole pipeline, on made-up data."""

from dataclasses import replace

import numpy as np
import pytest

from cluewright.engine.manifest import is_usable

for needed in ("torch", "transformers", "wordfreq", "lemminflect", "breame"):
    pytest.importorskip(needed)

import toy_sources  # noqa: E402

from cluewright.engine.solver import load_engine  # noqa: E402
from cluewright.engine.store import Store  # noqa: E402
from cluewright.engine.trained import Model  # noqa: E402
from cluewright.engine.training import gate, vocabulary  # noqa: E402
from cluewright.engine.training.pipeline import Recipe, Round, whole_training  # noqa: E402
from cluewright.engine.training.stages import run_stages  # noqa: E402
from cluewright.engine.training.steps import Tuning  # noqa: E402
from cluewright.formats.errors import InputError  # noqa: E402
from cluewright.formats.fields import Row  # noqa: E402


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    sources = toy_sources.write_sources(folder / "data")
    encoder = toy_sources.write_encoder(folder / "encoder")
    recipe = Recipe(
        encoder, None, 24, (Round(100, 8), Round(200, 8, Tuning(0.5, 1, 0.2))), ranker_members=1, ranker_epochs=2
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(vocabulary, "_frequencies", lambda: dict.fromkeys(toy_sources.WORDS, 1e-4))
        model = run_stages(whole_training(recipe), sources, folder / "work")
    return sources, recipe, folder / "work", model


def held_out_rows(sources):
    return [Row(0, each.clue, each.answer) for each in sources.examples if each.held_out]


def stage_model(work, name):
    return [Store(folder / "model") for folder in work.glob(f"{name} *")]


def test_the_toy_model_solves_its_held_out_clues(toy):
    sources, _, _, model = toy
    right = gate.solved(model, held_out_rows(sources))
    assert len(right) > 10 and np.mean(right) > 0.8


def test_the_lists_and_known_words_give_extra_answers(toy):
    extras = Model(toy[-1].folder).extras
    assert "CARPETED" in extras and "CARPET" not in extras and extras.stand_in("CARPETED") >= 0


def test_another_ranker_reruns_only_what_follows_and_never_sees_its_own_clues_counted(toy):
    sources, recipe, work, model = toy
    before = set(work.iterdir())
    run_stages(whole_training(replace(recipe, ranker_epochs=1)), sources, work)
    rerun = {folder.name.rpartition(" ")[0] for folder in set(work.iterdir()) - before}
    assert "ranker" in rerun and not rerun & {"held-out searches", "held-out parses", "vocabulary"}
    learned = sum(not each.held_out for each in sources.examples)
    assert [each["priors.answer_counts"].sum() for each in stage_model(work, "ranker")] == [learned] * 2
    assert model["priors.answer_counts"].sum() == len(sources.examples)


def test_a_model_that_passes_the_gate_is_the_one_in_use(toy, isolated_home):
    sources, _, _, model = toy
    gate.put_in_use(model, isolated_home / "model", held_out_rows(sources), sources.digests)
    in_use = load_engine().model
    assert in_use.store.folder == isolated_home / "model" and in_use.manifest.sources == sources.digests


def test_the_gate_keeps_a_worse_model_out_and_a_replaced_one_is_backed_up(toy, tmp_path, isolated_home):
    sources, _, _, model = toy
    with pytest.raises(InputError, match="the shipped model"):
        gate.put_in_use(model, isolated_home / "model", gate.gate_clues()[:12], {})
    assert not (isolated_home / "model").exists()

    out = Store(tmp_path / "out")
    gate.put_in_use(model, out.folder, held_out_rows(sources), sources.digests)
    out.save("old", {"array": np.arange(3)})
    (out.folder / "notes.txt").write_text("mine")
    gate.put_in_use(model, out.folder, held_out_rows(sources), sources.digests)
    [backup] = (isolated_home / "model backups").iterdir()
    assert is_usable(out.folder) and (out.folder / "notes.txt").exists()
    assert is_usable(backup) and Store(backup)["old.array"].tolist() == [0, 1, 2]
