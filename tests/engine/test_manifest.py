"""Which model is used, and how its weights are matched to the code."""

from dataclasses import replace

import numpy as np
import pytest

from cluewright.engine.lexicon.lexicon import load_lexicon
from cluewright.engine.manifest import FILE, FORMAT, Manifest, chosen_model, hashes_of, publish
from cluewright.engine.ranking.features import features_of
from cluewright.engine.search.analysis import Analysis
from cluewright.engine.search.finalists import search
from cluewright.engine.store import SHIPPED_MODEL, Store
from cluewright.formats.clue import Clue
from cluewright.formats.errors import InputError

SHIPPED = Manifest.read(SHIPPED_MODEL)


@pytest.fixture
def trained(tmp_path):
    made = Store(tmp_path / "made")
    made.save("ranker", {"bias": np.zeros(2)})
    publish(made, Store(tmp_path / "model"), gated_against=SHIPPED.fingerprint())
    return tmp_path / "model"


def test_the_shipped_manifest_has_the_hash_of_every_array():
    assert SHIPPED.hashes == hashes_of(Store(SHIPPED_MODEL)), "put arrays there with manifest.publish"


def test_a_users_model_is_used_until_another_is_shipped(trained, caplog):
    assert chosen_model(trained) == trained and not caplog.text
    Manifest.update(trained, gated_against=replace(SHIPPED, hashes={}).fingerprint())
    assert chosen_model(trained) == SHIPPED_MODEL and "cluewright train engine" in caplog.text


@pytest.mark.parametrize(
    "spoil",
    [
        lambda folder: (folder / FILE).unlink(),  # as in 0.1.0
        lambda folder: (folder / FILE).write_text("{"),
        lambda folder: (folder / FILE).write_text('{"format": 9, "new": 1}'),
        lambda folder: Manifest.update(folder, format=FORMAT + 1),
        lambda folder: Manifest.update(folder, roles=["FORGOTTEN"]),
        lambda folder: Manifest.update(folder, hashes={"lost.array.npy": ""}),
    ],
)
def test_a_model_that_does_not_fit_is_kept_and_the_user_is_told_how_to_rebuild_it(trained, caplog, spoil):
    spoil(trained)
    assert chosen_model(trained) == SHIPPED_MODEL and "cluewright train engine" in caplog.text
    assert Store(trained)["ranker.bias"].tolist() == [0, 0]


def test_publishing_removes_only_the_arrays_of_the_model_before(trained, tmp_path):
    Store(trained).save("mine", {"notes": np.zeros(1)})
    Store(tmp_path / "new").save("tagger", {"bias": np.zeros(1)})
    publish(Store(tmp_path / "new"), Store(trained))
    assert [path.stem for path in Store(trained).files()] == ["mine.notes", "tagger.bias"]


def test_traits_are_matched_by_name():
    found, names = search(Analysis(Clue("Sway stone", "4"), load_lexicon())), SHIPPED.features
    turned = features_of(found, names | {"answers": names["answers"][:0:-1]})
    assert (turned.answers == features_of(found, names).answers[:, :0:-1]).all()
    with pytest.raises(InputError, match="forgotten.*train it again"):
        features_of(found, names | {"clue": ["forgotten"]})
