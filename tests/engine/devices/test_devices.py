"""Every device in the table, through its own specimens. A new device is tested here with no more ado."""

import json
import random
import re
import string
from annotationlib import Format, get_annotations
from dataclasses import replace
from pathlib import Path
from typing import ClassVar, get_origin

import pytest
from specimens import COUNTER_EXAMPLES, EXAMPLES, clue_of, fair_reading, lexicon_of, name_of, readings

from cluewright.engine.checker import check
from cluewright.engine.derivation import Operation
from cluewright.engine.devices.roles import SIGNALS
from cluewright.engine.devices.table import DEVICES
from cluewright.engine.words import Words, key_of
from cluewright.tools.render.data import from_data, to_data
from cluewright.tools.render.notation import to_notation
from cluewright.tools.render.proof import to_proof
from cluewright.tools.verifier import verify

each_example = pytest.mark.parametrize(("device", "specimen"), EXAMPLES, ids=name_of)


def missing_parts(device):
    missing = [
        name for name in ("name", "signals", "hint", "examples", "counter_examples") if not getattr(device, name, 0)
    ]
    annotations = [get_annotations(base, format=Format.FORWARDREF) for base in device.__mro__]
    declared = {name: kind for each in annotations for name, kind in each.items()}
    missing += [name for name, kind in declared.items() if get_origin(kind) is ClassVar and not hasattr(device, name)]
    for signal in getattr(device, "signals", ()):
        missing += [f"{signal.role}.{name}" for name in ("instruction", "hint", "seeds") if not getattr(signal, name)]
    return sorted({*missing, *device.__abstractmethods__})


@pytest.mark.parametrize("device", DEVICES, ids=name_of)
def test_a_device_has_all_its_parts(device):
    assert missing_parts(device) == []
    used = {
        node.signal for each in device.examples for node in fair_reading(device, each).operations() if node.indicator
    }
    assert used >= set(device.signals), "each signal needs an example"


def test_a_device_without_its_parts_is_caught_and_cannot_be_made():
    class Bare(Operation):
        name = "bare"

    assert missing_parts(Bare) == ["counter_examples", "examples", "hint", "notation", "signals", "ways", "working"]
    with pytest.raises(TypeError, match="abstract"):
        Bare("A", (), None)


def test_names_are_unique_and_two_wordings_share_no_word():
    assert len({device.name for device in DEVICES}) == len(DEVICES)
    for wordings in [*(device.hint for device in DEVICES), *(signal.hint for signal in SIGNALS.values())]:
        first, second = (set(re.findall("[a-z]{2,}", wording.lower())) for wording in wordings)
        assert not first & second, wordings


def test_the_docs_list_every_action():
    docs = (Path(__file__).parents[3] / "docs/devices.md").read_text("utf-8")
    for device in DEVICES:
        actions = dict.fromkeys(signal.action for signal in device.signals)
        assert f"| {device.name} | {', '.join(f'`{action}`' for action in actions)} | {device.examples[0].clue}" in docs


@each_example
def test_an_example_is_read_proved_explained_and_stored(device, specimen):
    reading = fair_reading(device, specimen)
    verdict = verify(to_proof(reading, clue_of(specimen)), lexicon=lexicon_of(specimen))
    assert verdict.hints == [] and verdict.proved
    for indicator in reading.indicators():
        assert indicator.phrase.text in verdict.explanation and indicator.phrase.text in to_notation(reading)
    assert from_data(json.loads(json.dumps(to_data(reading)))) == reading


@pytest.mark.parametrize(("device", "specimen"), COUNTER_EXAMPLES, ids=name_of)
def test_a_counter_example_has_no_fair_reading(device, specimen):
    assert fair_reading(device, specimen) is None


@each_example
def test_whatever_the_chart_finds_the_checker_confirms(device, specimen):
    for reading in readings(device, specimen):
        assert check(reading, Words(specimen.clue)) == []


@each_example
@pytest.mark.parametrize("seed", range(3))
def test_a_spare_word_or_a_strange_letter_spoils_an_example(device, specimen, seed):
    chance, words, letters = random.Random(seed), specimen.clue.split(), key_of(specimen.answer)
    words.insert(chance.randint(0, len(words)), "9999")
    assert fair_reading(device, replace(specimen, clue=" ".join(words))) is None
    place, stranger = chance.choice([0, len(letters) - 1]), chance.choice(sorted(set("JQXZ") - set(letters)))
    assert fair_reading(device, replace(specimen, answer=letters[:place] + stranger + letters[place + 1 :])) is None


@each_example
@pytest.mark.parametrize("seed", range(3))
def test_an_example_works_as_part_of_a_charade(device, specimen, seed):
    added = "".join(random.Random(seed).sample(string.ascii_uppercase, 3))
    is_first = specimen.clue.startswith(specimen.definition)
    longer = replace(
        specimen,
        clue=f"{specimen.clue} 9999" if is_first else f"9999 {specimen.clue}",
        answer=key_of(f"{specimen.answer}{added}" if is_first else f"{added}{specimen.answer}"),
        pieces={**specimen.pieces, "9999": added},
    )
    if device.is_whole_answer:
        assert fair_reading(device, longer) is None
    elif not hasattr(device, "holds"):  # the made-up lexicon has no sound for these letters
        assert fair_reading(device, longer).wordplay.letters == longer.answer
