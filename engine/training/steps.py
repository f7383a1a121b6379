"""What each stage of training does. `pipeline.py` puts them in order."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from cluewright.engine.devices.roles import Role
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.lexicon.vocabulary import MISSING, Vocabulary
from cluewright.engine.store import Array
from cluewright.engine.trained import Model
from cluewright.engine.training import bootstrap, indicators, pair_tables, priors, relations
from cluewright.engine.training.chooser import is_for_tuning, lesson_of, train_chooser
from cluewright.engine.training.encoder import encode_words
from cluewright.engine.training.extras import save_extras
from cluewright.engine.training.lifts import fit_lifts
from cluewright.engine.training.pairs import Phrases, cryptic_mixture, general_mixture
from cluewright.engine.training.parsing import Parsed, parse
from cluewright.engine.training.ranker import contests, train_ranker
from cluewright.engine.training.seen import sampled_checksums
from cluewright.engine.training.sounds import build_sounds
from cluewright.engine.training.sources import Example, Sources
from cluewright.engine.training.stages import Bench
from cluewright.engine.training.tagger import train_tagger
from cluewright.engine.training.vectors import VectorTrainer, initial_state
from cluewright.engine.training.vocabulary import build_vocabulary
from cluewright.engine.training.workers import map_in_chunks
from cluewright.engine.words import Words, key_of

HELD_OUT, LEARNED = "held-out", "learned"  # the parses of the held-out clues, and the latest of the others
REWARMING = 0.3  # of Adagrad's sums, so that the vectors move again for cryptic clues
GENERAL_DROPOUT = 0.15
CLUES_FOR_LIFTS = 8_000


class Tuning(NamedTuple):
    """The shares multiply the passes over each kind of pair. More passes over the cryptic need more dropout."""

    general_share: float
    cryptic_share: float
    dropout: float


def gather_vocabulary(bench: Bench) -> None:
    build_vocabulary(bench.sources, bench.model, bench.work)
    vocabulary = Vocabulary(bench.model)
    _save_answer_priors(bench, vocabulary, _examples(bench.sources, LEARNED))
    priors.save_phrase_priors(vocabulary, bench.work, bench.model)
    build_sounds(bench.sources, vocabulary, bench.work, bench.model)


def start_vectors(bench: Bench, encoder: str, revision: str | None, dimensions: int) -> None:
    encode_words(bench.work, encoder, revision, dimensions)


def read_thesauri(bench: Bench) -> None:
    vocabulary = Vocabulary(bench.model)
    relations.collect_ties(bench.sources, vocabulary, bench.work)
    pair_tables.save_collocations(bench.sources, vocabulary, bench.work, bench.model)


def read_lists(bench: Bench) -> None:
    indicators.save_listed_indicators(bench.sources, bench.model)
    bootstrap.save_rough_lifts(bench.model)
    _save_tables(bench, Vocabulary(bench.model), [])


def train_general_vectors(bench: Bench) -> None:
    vocabulary = Vocabulary(bench.model)
    phrases = Phrases(vocabulary, bench.work)
    keys = (key for example in _examples(bench.sources, LEARNED) for key in Words(example.clue.text).keys)
    state = initial_state(vocabulary, bench.work["words.encoded"], _tally(vocabulary, keys))
    trainer = VectorTrainer(state, GENERAL_DROPOUT)
    trainer.train(general_mixture(bench.sources, phrases, bench.work), phrases, seed=0)
    bench.work.save("general", trainer.state)
    trainer.export(bench.model)


def tune_vectors(bench: Bench, tuning: Tuning) -> None:
    phrases = Phrases(Vocabulary(bench.model), bench.work)
    general = general_mixture(bench.sources, phrases, bench.work)
    cryptic = cryptic_mixture(parsed_clues(bench, LEARNED), phrases)
    mixture = [(pairs, passes * tuning.cryptic_share) for pairs, passes in cryptic]
    mixture += [(pairs, passes * tuning.general_share) for pairs, passes in general]
    trainer = VectorTrainer(bench.work.group("general"), tuning.dropout)
    trainer.state["squares"] *= REWARMING
    trainer.train(mixture, phrases, seed=1)
    trainer.export(bench.model)


def parse_clues(bench: Bench, part: str, most: int | None = None, roughly: bool = False) -> None:
    model = Model(bench.model.folder)
    if roughly:
        model.tagger = bootstrap.RoughPricer()
    bench.work.save(part, parse(model, _examples(bench.sources, part)[:most]).arrays())


def learn_from_parses(bench: Bench, tagger_epochs: int) -> None:
    parsed = parsed_clues(bench, LEARNED)
    _save_tables(bench, Vocabulary(bench.model), [parsed])
    train_tagger(Model(bench.model.folder), parsed, tagger_epochs)


def weigh_evidence(bench: Bench) -> None:
    model = Model(bench.model.folder)
    fit_lifts(model, parsed_clues(bench, HELD_OUT), CLUES_FOR_LIFTS)
    _save_pairs(bench, model.vocabulary, [parsed_clues(bench, LEARNED)])


def gather_extras(bench: Bench) -> None:
    model = Model(bench.model.folder)
    save_extras(bench.sources, model, bench.work["words.listed"])
    scores = [bench.sources.scores.get(letters, 0) for letters in model.vocabulary.index]
    bench.model.save("scored", {"words": np.array(scores, np.uint8)})


def search_held_out(bench: Bench, most: int | None) -> None:
    bench.work.save("contests", contests(Model(bench.model.folder), _examples(bench.sources, HELD_OUT)[:most]))


def fit_ranker(bench: Bench, members: int, epochs: int) -> None:
    train_ranker(bench.work.group("contests"), bench.model, members, epochs)


def fit_chooser(bench: Bench, members: int, epochs: int) -> None:
    lexicon, examples = Lexicon(Model(bench.model.folder)), bench.sources.examples
    explained = [example for example in examples if example.explanation and not is_for_tuning(example)]
    lessons = map_in_chunks(lambda example: lesson_of(lexicon, example), explained, "Aligning explanations")
    train_chooser(lexicon.model, [lesson for lesson in lessons if lesson], members, epochs)


def count_held_out(bench: Bench) -> None:
    """Now that all is fitted, the held-out clues can be counted too."""
    vocabulary, rounds = Vocabulary(bench.model), [parsed_clues(bench, part) for part in (LEARNED, HELD_OUT)]
    _save_tables(bench, vocabulary, rounds)
    _save_pairs(bench, vocabulary, rounds)
    _save_answer_priors(bench, vocabulary, bench.sources.examples)


def parsed_clues(bench: Bench, part: str) -> Parsed:
    arrays = bench.work.group(part)
    return Parsed(_examples(bench.sources, part)[: len(arrays["costs"])], **arrays)


def _examples(sources: Sources, part: str) -> list[Example]:
    return [example for example in sources.examples if example.held_out == (part == HELD_OUT)]


def _tally(vocabulary: Vocabulary, keys: Iterable[str]) -> Array:
    words = vocabulary.numbers(list(keys))
    return np.bincount(words[words != MISSING], minlength=len(vocabulary))


def _save_answer_priors(bench: Bench, vocabulary: Vocabulary, examples: list[Example]) -> None:
    counts = _tally(vocabulary, (example.letters for example in examples))
    priors.save_answer_priors(counts, vocabulary, bench.work, bench.model)
    bench.model.save("clues", {"checksums": sampled_checksums(example.clue.text for example in examples)})


def _save_pairs(bench: Bench, vocabulary: Vocabulary, rounds: list[Parsed]) -> None:
    pair_tables.save_mentions(bench.sources, rounds, vocabulary, bench.model)
    pair_tables.save_precedents(rounds, vocabulary, bench.model)


def _save_tables(bench: Bench, vocabulary: Vocabulary, rounds: list[Parsed]) -> None:
    pieces: Counter[tuple[str, int]] = Counter()
    definitions: Counter[tuple[str, int]] = Counter()
    roles: Counter[tuple[str, Role]] = Counter()
    for parsed in rounds:
        counts = parsed.count(vocabulary)
        pieces, definitions, roles = pieces + counts[0], definitions + counts[1], roles + counts[2]
    examples = (each for each in _examples(bench.sources, LEARNED) if each.explanation)
    # The larger of the two counts, since they count the same clues.
    explained = (piece for each in examples for piece in relations.explained_pieces(each, vocabulary))
    pieces |= Counter((key_of(phrase.text), vocabulary.index[letters]) for phrase, letters in explained)
    relations.save_relations(pieces, definitions, vocabulary, bench.work, bench.model)
    indicators.save_seen_indicators(roles, bench.model)
    totals = np.bincount([word for _, word in pieces], list(pieces.values()), len(vocabulary))
    priors.save_piece_priors(totals, bench.work, bench.model)
