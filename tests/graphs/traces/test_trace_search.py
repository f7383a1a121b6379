"""Searching the trace store, through its index."""

import random

import pytest

from cluewright.agent.cli import main
from cluewright.graphs.traces.index import FILE_NAME
from cluewright.graphs.traces.record import recording
from cluewright.graphs.traces.store import find_traces, prune_traces, traces_folder


def record(title):
    with recording("chat", title) as recorded:
        return recorded.id


def found(query):
    return [heading["id"] for heading in find_traces(query, limit=None).headings]


@pytest.mark.parametrize("typed", ["Grocer's", "grocer’s", "GROCERS cafe", 'well-known "cafe"', "(4)", "chat"])
def test_a_clue_is_found_however_it_is_typed(typed):
    name = record("Grocer’s well–known “café”\t(4)")
    assert found(typed) == [name] and found(f"{typed} %") == []


def test_an_id_or_a_label_matches_only_whole():
    name = record("Nothing")
    assert (found(name.upper()), found(name[2:6]), found("cha")) == ([name], [], [])


def test_a_search_agrees_with_the_titles_whatever_befalls_the_index():
    chance, words = random.Random(0), ["ale", "bishop", "rook", "pawn"]
    titles = {record(title): title for title in (" ".join(chance.sample(words, 2)) for _ in range(12))}
    index = traces_folder() / FILE_NAME
    whole = index.read_bytes()
    for damaged in (whole, b"", b"\xff\x00\t\t", *(whole[: chance.randrange(len(whole))] for _ in range(20))):
        index.write_bytes(damaged)
        for word in words:
            assert found(word) == [name for name in reversed(titles) if word in titles[name]]


def test_pruning_takes_a_traces_words_out_of_the_index():
    record("A private message")
    kept = record("Another message")
    prune_traces(keep=1)
    assert found("message") == [kept] and "private" not in (traces_folder() / FILE_NAME).read_text()


def test_the_terminal_searches_and_says_when_there_are_more(capsys):
    names = [record(title) for title in ("One rook", "A pawn", "Two rooks")]
    assert main(["trace", "list", "rook", "--limit", "1"]) == 0
    printed = capsys.readouterr()
    assert names[2] in printed.out and "1 more: add --offset 1" in printed.err
