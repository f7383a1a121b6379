"""The shipped model, on clues written for these tests."""

import random
import string
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import numpy as np
import pytest

from cluewright.engine import derivation as tree
from cluewright.engine.devices.anagram import Anagram
from cluewright.engine.devices.charade import Charade
from cluewright.engine.devices.container import Container
from cluewright.engine.devices.deletion import Deletion
from cluewright.engine.devices.hidden import Hidden
from cluewright.engine.devices.homophone import Homophone
from cluewright.engine.devices.movement import Movement
from cluewright.engine.devices.reversal import Reversal
from cluewright.engine.devices.roles import Role
from cluewright.engine.devices.selection import Selection
from cluewright.engine.devices.spoonerism import Spoonerism
from cluewright.engine.devices.substitution import Substitution
from cluewright.engine.devices.trim import Trim
from cluewright.engine.grammar.parser import spell
from cluewright.engine.lexicon.inner_words import LEAST_PIECE_PRIOR
from cluewright.engine.lexicon.lexicon import load_lexicon
from cluewright.engine.search import partial_matches
from cluewright.engine.search.analysis import Analysis
from cluewright.engine.search.finalists import Searcher
from cluewright.engine.search.pieces import as_pieces, pieces_for_length
from cluewright.engine.solver import load_engine
from cluewright.engine.training.seen import share_seen
from cluewright.formats.clue import Clue
from cluewright.formats.errors import InputError

CLUES = [
    ("Beer holding bishop is competent", "4", "ABLE", "competent", Container),
    ("Vehicle and dog make floor covering", "6", "CARPET", "floor covering", Charade),
    ("Listen, shattered and quiet", "6", "SILENT", "quiet", Anagram),
    ("Fruit found in cheap pleasures", "5", "APPLE", "Fruit", Hidden),
    ("Clothing from boast, reflected", "4", "GARB", "Clothing", Reversal),
    ("Spoil planet endlessly", "3", "MAR", "Spoil", Trim),
    ("Pet initially chews all toys", "3", "CAT", "Pet", Selection),
    ("Ketchup from origin, we hear", "5", "SAUCE", "Ketchup", Homophone),
    ("Boat losing time is snake", "3", "BOA", "snake", Deletion),
    ("Create, with cold replacing male, gateau", "4", "CAKE", "gateau", Substitution),
    ("Organ, cycling, for planet", "5", "EARTH", "planet", Movement),
    ("Bloody record bureaucracy", "3,4", "REDTAPE", "bureaucracy", Charade),
]
CARPET = Clue("Vehicle and dog make floor covering", "6")


@pytest.mark.parametrize(("text", "enumeration", "answer", "definition", "device"), CLUES)
def test_each_device_gives_its_answer_and_definition(text, enumeration, answer, definition, device):
    engine, clue = load_engine(), Clue(text, enumeration)
    assert engine.rank(clue).candidates[0].letters == answer
    reading = next(engine.derive_provable(clue, answer))
    assert (reading.definitions[0].text, type(reading.wordplay)) == (definition, device)


def test_probabilities_of_candidates_and_tail_add_up_to_at_most_one():
    ranking = load_engine().rank(Clue("Odd sort of place for a muddle", "7"))
    confidences = [candidate.confidence for candidate in ranking.candidates]
    words, chances = ranking.tail()
    assert confidences == sorted(confidences, reverse=True)
    assert 0.5 < sum(confidences) + chances.sum() <= 1 + 1e-6
    assert len(words) == len(chances) and not {candidate.letters for candidate in ranking.candidates} & set(words)


def test_known_letters_bind_every_candidate():
    clue = Clue(CARPET.text, "6", letters="R?N???")
    assert {each.letters[:3:2] for each in load_engine().rank(clue).candidates} == {"RN"}


def test_an_answer_from_elsewhere_is_ranked_even_outside_the_vocabulary():
    ranking = load_engine().rank(CARPET, also=["QZXJKV"])
    assert 0 < next(each.confidence for each in ranking.candidates if each.letters == "QZXJKV") < 0.01


def test_a_phrase_outside_the_vocabulary_is_built_from_words():
    assert not load_lexicon().knows("GARDENHORSE")
    ranking = load_engine().rank(Clue("Danger shore, wrecked, for backyard stallion", "6,5"))
    assert "GARDENHORSE" in [each.letters for each in ranking.candidates]


@pytest.mark.parametrize(
    ("text", "answer", "stranger", "kind"),
    [
        ("Typist, oddly enough, in private", "SECRETLY", "HOMEWARD", partial_matches.ALTERED_PIECE),
        ("Vehicle oddly enough makes floor covering", "CARPET", "WILTON", partial_matches.WHOLE_PIECE),
        ("Listens, shattered, being quiet", "SILENT", "MUFFLE", partial_matches.FODDER),
    ],
)
def test_an_answer_partly_matches_wordplay_that_the_grammar_cannot_finish(text, answer, stranger, kind):
    analysis = Analysis(Clue(text, str(len(answer))), load_lexicon())
    pieces = as_pieces(analysis, pieces_for_length(analysis, len(answer)))
    right, wrong = partial_matches.partial_matches(analysis, pieces, spell([answer, stranger]))[:, :, kind].max(1)
    assert right > max(wrong, 0)


def test_words_that_go_together_are_known_in_their_own_order():
    model = load_lexicon().model
    words = model.vocabulary.numbers(["HEAVY", "RAINS"])
    forwards, backwards = model.collocations.values(words, words[::-1])
    assert forwards > backwards


def test_an_answer_beyond_the_vocabulary_is_found_among_the_extras():
    assert not load_lexicon().knows("FISHPIE") and "FISHPIE" in load_engine().model.extras
    ranking = load_engine().rank(Clue("Angle and pastry for a supper dish", "4,3"))
    assert ranking.candidates[0].letters == "FISHPIE"


def test_a_clue_with_no_length_keeps_the_lengths_of_answers_from_elsewhere():
    ranking = load_engine().rank(Clue(CARPET.text, ""), also=["Q" * 19])
    assert ranking.candidates[0].letters == "CARPET" and "Q" * 19 in [each.letters for each in ranking.candidates]


@pytest.mark.parametrize(
    ("text", "answer"),
    [(CARPET.text, "CARPET"), ("Listen, shattered and quiet", "SILENT"), ("Beer holding bishop is competent", "ABLE")],
)
def test_a_glance_at_the_wordplay_alone_favours_the_answer(text, answer):
    searcher = Searcher(Analysis(Clue(text, str(len(answer))), load_lexicon()))
    [row] = searcher.field.rows_of(load_lexicon().vocabulary.numbers([answer]))
    assert (searcher.gains > searcher.gains[row]).mean() < 0.03


@pytest.mark.parametrize("seed", range(5))
def test_inner_words_are_the_stretches_that_are_likely_words(seed):
    model = load_lexicon().model
    vocabulary, answer = model.vocabulary, "".join(random.Random(seed).choices("AEIRSTNLO", k=11))
    cuts = list(combinations(range(len(answer) + 1), 2))
    stretches = [answer[a:b][::step] for a, b in cuts for step in (1, -1)] + [answer[:a] + answer[b:] for a, b in cuts]
    words = vocabulary.numbers([each for each in stretches if 3 <= len(each) < len(answer)])
    likely = {word for word in words.tolist() if word >= 0 and model.meaning.piece_priors[word] > LEAST_PIECE_PRIOR}
    assert set(model.inner_words.within(spell([answer])).tolist()) == likely != set()


def test_fate_says_where_an_answer_was_lost():
    ranking = load_engine().rank(CARPET)
    stages = [ranking.fate(letters).stage for letters in ("CARPET", "QZXJKV", "SQUAWK")]
    assert stages == ["first", "not in the vocabulary", "cut from the shortlist"]


def test_a_refused_fact_is_not_used_again():
    readings = list(load_engine().derive_provable(CARPET, "CARPET", refused=[("DOG", "PET")]))
    pieces = [node for reading in readings for node in reading.nodes() if isinstance(node, tree.Piece)]
    assert ("dog", "PET") not in [(piece.phrase.text, piece.letters) for piece in pieces]


def test_threads_get_the_same_answers_as_one_thread():
    engine, clues = load_engine(), [Clue(text, enumeration) for text, enumeration, *_ in CLUES[:6]]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda clue: engine.rank(clue).candidates, clues)) == [
            engine.rank(clue).candidates for clue in clues
        ]


@pytest.mark.parametrize("seed", range(25))
def test_any_clue_within_the_limits_gets_a_ranking_and_a_reading(seed):
    generator = random.Random(seed)
    words = "a in about the broken back we hear Spooner's heads of 50 é 漢字 without for moving time dog's &".split()  # noqa: SIM905
    text = " ".join(generator.choices(words, k=generator.choice([1, 2, 7, 25, 50])))
    lengths = generator.choice([[1], [2], [7], [15], [31], [33], [80], [4, 4], [1, 1, 1], [40, 40], [5] * 16])
    clue, engine = Clue(text, ",".join(map(str, lengths))), load_engine()
    candidates = engine.rank(clue).candidates
    assert all(clue.fits(each.letters) and 0 <= each.confidence <= 1 for each in candidates)
    letters = "".join(generator.choices(string.ascii_uppercase, k=sum(lengths)))
    assert engine.derive(clue, letters).letters == letters
    assert list(engine.derive_provable(clue, letters)) == [] or len(letters) < 3


def test_synonyms_follow_inflection_and_examples_but_not_padding():
    lexicon = load_lexicon()
    for phrase, letters in [("dogs", "HOUNDS"), ("flower", "EXE"), ("gave up", "CEDED"), ("floor covering", "RUG")]:
        assert lexicon.is_synonym(phrase, letters)
    for phrase, letters in [("teapot", "CAR"), ("vehicle walrus", "CAR"), ("car", "CAR"), ("car", "CARS")]:
        assert not lexicon.is_synonym(phrase, letters)


def test_the_lexicon_answers_questions_about_words():
    lexicon = load_lexicon()
    assert "AB" in lexicon.abbreviations("sailor") and "artist" in lexicon.expansions("RA")
    assert lexicon.roles("shattered")[0] is Role.ANAGRAM and Role.GOES_INSIDE not in lexicon.roles("holding")
    assert lexicon.is_down_only("rising", Role.REVERSE) and not lexicon.is_down_only("back", Role.REVERSE)
    assert Homophone.holds(lexicon, "caught", "court") and not Homophone.holds(lexicon, "caught", "cart")
    assert Spoonerism.holds(lexicon, "flutter by", "BUTTERFLY")
    assert "ENLIST" in lexicon.anagrams("listen") and "CARPET" in lexicon.matching("C?RP?T")
    assert lexicon.spaced("REDTAPE") == "RED TAPE"
    assert share_seen(f"A clue of our own, the one numbered {letter}" for letter in string.ascii_uppercase) == 0


def test_look_up_tables_agree_with_exact_products():
    meaning = load_lexicon().model.meaning
    vectors, offsets = meaning.phrase_vectors([["DOG"], ["FLOOR", "COVERING"], ["RIVER"]] * 7)
    words = np.random.default_rng(0).integers(len(meaning.vocabulary), size=2_000).astype(np.int32)
    exact = meaning.vectors.decode(words) @ vectors.T - offsets
    assert np.abs(meaning.vectors.score_all(words, vectors, offsets) - exact).mean() < 0.15


def write_lexicon(home, **files):
    (home / "lexicon").mkdir(parents=True)
    for name, text in files.items():
        (home / "lexicon" / f"{name}.txt").write_text(text, "utf-8-sig")


def test_a_users_own_files_reach_the_solver_and_its_proofs(isolated_home):
    write_lexicon(
        isolated_home,
        synonyms="# ours\r\nOffice cat: Zorblat\r\n",
        abbreviations="zedekiah: z",
        indicators="wibbled: anagram",
    )
    engine, clue = load_engine(), Clue("Zedekiah and Torbal, wibbled, for office cat", "7")
    assert engine.rank(clue).candidates[0].letters == "ZORBLAT"
    assert next(engine.derive_provable(clue, "ZORBLAT")).definitions[0].text == "office cat"


@pytest.mark.parametrize(("name", "text"), [("synonyms", "\nno colon"), ("indicators", "\nwibbled: wobble")])
def test_a_bad_line_in_a_users_file_is_named(isolated_home, name, text):
    write_lexicon(isolated_home, **{name: text})
    with pytest.raises(InputError, match=f"{name}.txt, line 2"):
        load_lexicon()
