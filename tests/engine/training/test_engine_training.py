"""The parts of training that need no data."""

import gzip
from collections import Counter
from copy import copy

import numpy as np
import pytest

from cluewright.agent.cli import main
from cluewright.engine.derivation import Derivation, Indicator, Kind, Literal, Synonym
from cluewright.engine.devices.anagram import Anagram
from cluewright.engine.devices.roles import Role
from cluewright.engine.lexicon.lexicon import Lexicon, load_lexicon
from cluewright.engine.lexicon.pair_table import PairTable
from cluewright.engine.lexicon.relations import Relations, Tie
from cluewright.engine.lexicon.vocabulary import KEY
from cluewright.engine.parses.outlines import outlines_of
from cluewright.engine.parses.traits import outline_traits
from cluewright.engine.search.analysis import Analysis
from cluewright.engine.search.derive import LOOSE
from cluewright.engine.store import Store
from cluewright.engine.training import dictionaries
from cluewright.engine.training.pair_tables import save_pair_table, save_precedents
from cluewright.engine.training.parsing import PLAUSIBLE, gathered, parse
from cluewright.engine.training.relations import explained_pieces, save_relations
from cluewright.engine.training.sources import Example
from cluewright.formats.clue import Clue

ABLE = Example(Clue("Beer holding bishop is competent", "4"), "ABLE", "B (bishop) in ALE (beer); see DOG (pet)", ())


def test_the_chooser_can_be_taught_before_there_is_a_judge():
    model = copy(load_lexicon().model)
    model.judge = None
    analysis = Analysis(Clue("Broken core for planet", "5"), Lexicon(model))
    words = analysis.words

    def traits(fodder):
        anagram = Anagram("EARTH", (fodder("HEART", words.phrase(1, 2)),), Indicator(words.phrase(0, 1), Role.ANAGRAM))
        reading = Derivation("EARTH", Kind.WORDPLAY, (words.phrase(3, 4),), anagram, (), 0.0)
        return outline_traits(analysis, outlines_of([(LOOSE, reading)], words, "EARTH"))[0]

    assert (traits(Synonym) > traits(Literal)).any()


def test_missing_data_is_named_before_any_work(tmp_path, capsys):
    assert main(["train", "engine", str(tmp_path)]) == 2
    assert "cryptic-train.jsonl.gz" in capsys.readouterr().err


def test_parsing_and_explanations_both_find_the_pieces():
    model = load_lexicon().model
    number = model.vocabulary.number
    pieces, definitions, _ = parse(model, [ABLE]).count(model.vocabulary)
    assert set(pieces) == {("BEER", number("ALE")), ("BISHOP", number("B"))}
    explained = explained_pieces(ABLE, model.vocabulary)
    assert {(phrase.text, letters) for phrase, letters in explained} == {("Beer", "ALE"), ("bishop", "B")}
    assert definitions == {("COMPETENT", number("ABLE")): 1}


@pytest.mark.parametrize(
    ("phrase", "letters", "is_piece"),
    [("enlisted men", "OR", True), ("old rector", "OR", True), ("first order", "OR", False), ("base of", "R", False)],
)
def test_a_short_piece_of_several_words_is_told_from_a_selection(phrase, letters, is_piece):
    example = Example(Clue(f"Fine {phrase} in support", "3"), "FOR", f"F + {letters} ({phrase})", ())
    assert bool(explained_pieces(example, load_lexicon().vocabulary)) == is_piece


def test_an_answers_precedents_are_the_telling_words_of_its_clues(tmp_path):
    model = load_lexicon().model
    carpet = Example(Clue("Vehicle and dog make rug", "6"), "CARPET", "", ())
    [able, rug] = ((PLAUSIBLE - 1, 0, segments) for _, _, segments in parse(model, [ABLE, carpet]))
    save_precedents([gathered([ABLE, *[carpet] * 200], [able, *[rug] * 200])], model.vocabulary, Store(tmp_path))
    table, numbers = PairTable(Store(tmp_path), "precedents", model.vocabulary), model.vocabulary.numbers
    lifts = table.values(numbers(["BEERS", "COMPETENT", "HOLDING", "RUG"]), numbers(["ABLE"]))
    assert (lifts > 0).tolist() == [True, True, False, False]


def test_a_bloggers_piece_is_parsed_though_no_table_has_it():
    model = load_lexicon().model
    example = Example(Clue("Wibble and dog make rug", "6"), "CARPET", "CAR (wibble) + PET (dog)", ())
    assert ("WIBBLE", model.vocabulary.number("CAR")) in parse(model, [example]).count(model.vocabulary)[0]


@pytest.mark.parametrize(
    ("letters", "answers", "count"),
    [
        ("CAR", ["CARPET"] * 3, 0),
        ("CAR", ["CARPET", "CARGO"], 2),
        ("C", ["CAR", "CAT"], 0),
        ("C", ["CAR", "CAT", "COW"], 3),
    ],
)
def test_a_gap_becomes_a_piece_when_it_recurs_under_different_answers(letters, answers, count):
    vocabulary = load_lexicon().vocabulary
    word, size = vocabulary.number(letters), len(answers)
    examples = [Example(Clue("Wibble thing", str(len(answer))), answer, "", ()) for answer in answers]
    parsed = gathered(examples, [(PLAUSIBLE - 1, 0, [(0, 1, Role.SYNONYM, word)])] * size)
    assert parsed.count(vocabulary)[0]["WIBBLE", word] == count


def test_grouping_pairs_by_phrase_loses_none():
    pytest.importorskip("torch")
    from cluewright.engine.training.vectors import _by_phrase

    pairs = np.random.default_rng(0).integers(0, (12, 500), (90, 2))
    rows = _by_phrase(pairs).tolist()
    assert sorted([phrase, word] for phrase, *words in rows for word in words if word >= 0) == sorted(pairs.tolist())
    assert len(rows) < len(pairs) / 2


def test_the_table_of_glosses_describes_words_and_surnames():
    rows = [
        ["brolly", "noun", "(informal) An umbrella; a shade. Also a parachute.", "wiktionary"],
        ["brollies", "noun", "plural of brolly", "wiktionary"],
        ["Edward Elgar", "proper noun", "English composer", "wikitrivia"],
        ["Looe", "", "Looe is a town in Cornwall.", "wikipedia"],
    ]
    assert list(dictionaries.wiktionary_senses(rows)) == [(["brolly"], ["An umbrella", "a shade"]), (["brollies"], [])]
    assert list(dictionaries.encyclopaedia_senses(rows)) == [
        (["Edward Elgar"], ["English composer"]),
        (["Elgar"], ["English composer"]),
        (["Looe"], ["a town in Cornwall"]),
    ]


def test_saved_relations_are_read_back_and_inflected(tmp_path):
    vocabulary, work, model = load_lexicon().vocabulary, Store(tmp_path / "work"), Store(tmp_path / "model")
    words = vocabulary.numbers(["CUR", "TERRIER"])
    ties = np.array([Tie.SYNONYM, Tie.EXAMPLE], np.uint16)
    work.save("ties", {"keys": np.array(["DOG"], KEY), "sizes": np.array([2]), "words": words, "ties": ties})
    save_relations(Counter({("DOG", int(words[0])): 3}), {}, vocabulary, work, model)
    related = Relations(model, vocabulary).of(["DOG", "DOGS"], vocabulary.numbers(["DOG", "DOGS"]))
    assert list(zip(vocabulary.letters(related.words), related.ties, related.counts.tolist(), strict=True)) == [
        ("CUR", Tie.SYNONYM, [3, 0, 0]),
        ("TERRIER", Tie.EXAMPLE, [0, 0, 0]),
        ("CURS", Tie.SYNONYM | Tie.INFLECTED, [0, 0, 3]),
        ("TERRIERS", Tie.EXAMPLE | Tie.INFLECTED, [0, 0, 0]),
    ]


def test_the_hand_written_gradient_of_pooling_matches_autograd():
    torch = pytest.importorskip("torch")
    from cluewright.engine.training.vectors import _pool, _unpool

    generator = np.random.default_rng(0)
    terms, gates, outer = (generator.normal(size=(rows, 8)).astype(np.float32) for rows in (5, 3, 2))
    weights, places, owners = np.float32([1, 2, 3, 4, 5]), np.int32([0, 1, 2, 1, 0]), np.array([0, 0, 1, 1, 1])
    leaves = [torch.tensor(array, requires_grad=True) for array in (terms, gates)]
    gated = torch.tensor(weights)[:, None] * leaves[0] * leaves[1][places]
    pooled = torch.zeros(2, 8).index_add(0, torch.tensor(owners), gated)
    pooled.backward(torch.tensor(outer))
    assert np.allclose(_pool(terms, weights, gates, places, owners, 2), pooled.detach(), atol=1e-5)
    assert np.allclose(_unpool(terms, weights, gates, places, owners, outer), leaves[1].grad, atol=1e-5)
    assert np.allclose(terms, leaves[0].grad, atol=1e-5)


def test_a_pair_table_gives_back_what_was_saved_for_any_inflection(tmp_path):
    vocabulary, generator = load_lexicon().vocabulary, np.random.default_rng(0)
    lemmas = np.append(generator.choice(np.flatnonzero(vocabulary.forms == 0), 30), vocabulary.numbers(["DOG", "CAT"]))
    lemmas = np.array(list(dict.fromkeys(lemmas.tolist())))
    dense = generator.integers(1, 200, (len(lemmas), len(lemmas))) * (generator.random((len(lemmas),) * 2) < 0.3)
    dense[-2, -1] = 7
    rows, columns = np.nonzero(dense)
    save_pair_table("pairs", lemmas[rows], lemmas[columns], dense[rows, columns], len(vocabulary), Store(tmp_path))
    table = PairTable(Store(tmp_path), "pairs", vocabulary)
    assert (table.values(lemmas[:, None], lemmas) == dense).all()
    assert (table.sums(lemmas[[0, 1, 2, 2]], lemmas) == dense[:3].sum(0)).all()
    assert table.values(
        vocabulary.numbers(["DOGS", "DOG", "QQQQ"]), vocabulary.numbers(["CATS", "QQQQ", "CAT"])
    ).tolist() == [7, 0, 0]


@pytest.mark.parametrize(
    ("package", "text", "terms", "glosses"),
    [
        (
            "dict-gcide",
            'Brolly \\Brol"ly\\, n.\n\n   1. A cover (small) for rain; a shade. Rare.',
            ["brolly"],
            ["A cover for rain", "a shade"],
        ),
        ("dict-freedict-eng-fin", "brolly /brɒli/ <n>\nsontikka\nan umbrella", ["brolly"], ["an umbrella"]),
        ("dict-freedict-epo-eng", "ombrelo /ombrelo/\n1. brolly, gamp (old)", ["brolly", "gamp"], []),
        ("trans-de-en", "aufgeben {vt} :: to give sth. up; to quit [coll.]", ["give up", "quit"], []),
        ("edict", "傘 [かさ] /(n) brolly/gamp/", ["brolly", "gamp"], []),
    ],
)
def test_each_kind_of_dictionary_gives_its_english_side(tmp_path, package, text, terms, glosses):
    path, read = dictionaries.FILES[package]
    data = text.encode("euc-jp" if package == "edict" else "utf-8")
    (tmp_path / "words").write_bytes(gzip.compress(data) if path.suffix == ".dz" else data)
    assert list(read(tmp_path / "words"))[-1] == (terms, glosses)
