"""The training messages, and the fit."""

from itertools import islice

import numpy as np
import pytest
from conversations import read_cases

from cluewright.agent.chat.training.messages import Messages, words_of
from cluewright.agent.chat.understanding.tagger import MessageTagger, Reading, shipped_tagger
from cluewright.agent.chat.understanding.tokens import tokenise
from cluewright.agent.cli import main
from cluewright.formats.clue import Clue

CLUES = [Clue("Beer holding bishop is competent", "4"), Clue("Price includes a shore", "5")]


def supply(withheld=()):
    return Messages(CLUES, ["ABLE", "COAST", "RED TAPE", "CARPET"], withheld, seed=0)


def test_messages_are_varied_seeded_and_have_the_shipped_labels():
    messages = list(islice(supply(), 4000))
    assert messages[:50] == list(islice(supply(), 50))
    assert len({words_of(message) for message in messages}) > 2800
    assert {token.label for message in messages for token in message} == set(shipped_tagger().labels)
    assert not {token.key for message in messages for token in message} & set("|[]{}<@")


def test_no_measuring_message_is_trained_on():
    said = [case["say"] for case in read_cases("conversations.jsonl")]
    cases = {words_of(tokenise(message)) for message in said}
    assert any(words_of(message) in cases for message in islice(supply(), 8000))
    assert not any(words_of(message) in cases for message in islice(supply(said), 8000))


def test_a_small_fit_reads_messages_with_numpy_alone(tmp_path):
    pytest.importorskip("torch")
    from cluewright.agent.chat.training import fit

    messages = supply()
    vocabulary = ["", *sorted(messages.chat_words)]
    vectors = np.random.default_rng(0).normal(size=(len(vocabulary), fit.MEANINGS)).astype(np.float32)
    fit.fit(messages, 8000, (vocabulary, vectors), path := tmp_path / "tagger.npz")
    reading = Reading("third letter is R", MessageTagger(path))
    assert [clause.label for clause in reading.clauses()] == ["letters"]


def test_the_command_refuses_a_file_with_too_few_clues(tmp_path, capsys):
    (path := tmp_path / "clues.txt").write_text("Price includes a shore (5)")
    assert main(["train", "chat", str(path), str(tmp_path / "tagger.npz")]) == 2
    assert "too few clues" in capsys.readouterr().err
