"""The stages of training, in order. Each leaves its results on disk, so that a stopped run can go on."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path

import numpy as np

from cluewright.engine.devices.roles import Role
from cluewright.engine.lexicon.vocabulary import Vocabulary
from cluewright.engine.store import Array, Store
from cluewright.engine.trained import Model
from cluewright.engine.training import bootstrap, indicators, pair_tables, priors, relations
from cluewright.engine.training.encoder import encode_words
from cluewright.engine.training.lifts import fit_lifts
from cluewright.engine.training.pairs import Mixture, Phrases, cryptic_mixture, general_mixture
from cluewright.engine.training.parsing import Parsed, parse
from cluewright.engine.training.progress import console
from cluewright.engine.training.ranker import contests, train_ranker
from cluewright.engine.training.seen import sampled_checksums
from cluewright.engine.training.sounds import build_sounds
from cluewright.engine.training.sources import Example, Sources
from cluewright.engine.training.stages import run_stages
from cluewright.engine.training.tagger import train_tagger
from cluewright.engine.training.vectors import VectorTrainer, initial_state
from cluewright.engine.training.vocabulary import build_vocabulary
from cluewright.engine.words import Words

# How many clues each round of EM parses. The early rounds only have to teach the next one.
ROUNDS = {"first": 50_000, "second": 100_000, "third": None}
REWARMING = 0.3  # of Adagrad's sums, so that the vectors move again for cryptic clues
GENERAL_DROPOUT = 0.15
CRYPTIC_DROPOUT = 0.2  # the cryptic pairs are few, and are seen several times
GENERAL_SHARES = {"second": 0.07, "third": 0.35}  # of the general training, done again among the cryptic pairs
CLUES_FOR_LIFTS = 8_000


class Training:
    def __init__(self, sources: Sources, folder: Path) -> None:
        self.sources, self.folder = sources, folder
        self.model, self.work = Store(folder / "model"), Store(folder / "work")

    def stages(self) -> dict[str, Callable[[], None]]:
        return {
            "vocabulary": self._vocabulary,
            "starting vectors": partial(encode_words, self.work),
            "lists and thesauri": self._lists,
            "general vectors": self._general_vectors,
            "first parses": partial(self._parse, "first"),
            "first tables and tagger": partial(self._learn, "first", tagger_epochs=4),
            "second parses": partial(self._parse, "second"),
            "second vectors": partial(self._cryptic_vectors, "second"),
            "second tables and tagger": partial(self._learn, "second", tagger_epochs=3),
            "third parses": partial(self._parse, "third"),
            "third vectors": partial(self._cryptic_vectors, "third"),
            "third tables and tagger": partial(self._learn, "third", tagger_epochs=6),
            "held-out parses": partial(self._parse, "held-out"),
            "weights of evidence": self._lifts,
            "held-out searches": self._contests,
            "ranker": lambda: train_ranker(self.work.group("contests"), self.model),
            "final tables": self._final_tables,
        }

    def run(self, out: Path) -> None:
        run_stages(self.stages(), self.folder, self.sources.checksum())
        self.model.publish(Store(out))
        console.log(f"The model is in {out}")

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.model)

    @cached_property
    def _phrases(self) -> Phrases:
        return Phrases(self.vocabulary, self.work)

    @cached_property
    def _general(self) -> Mixture:
        return general_mixture(self.sources, self._phrases, self.work)

    def _examples(self, name: str) -> list[Example]:
        if name == "held-out":
            return [example for example in self.sources.examples if example.held_out]
        return [example for example in self.sources.examples if not example.held_out][: ROUNDS[name]]

    def _tally(self, keys: Sequence[str]) -> Array:
        index = self.vocabulary.index
        return np.bincount([index[key] for key in keys if key in index], minlength=len(index))

    def _vocabulary(self) -> None:
        build_vocabulary(self.sources, self.model, self.work)
        self._save_answer_priors(self._examples("third"))
        priors.save_phrase_priors(self.vocabulary, self.work, self.model)
        build_sounds(self.vocabulary, self.work, self.model)

    def _save_answer_priors(self, examples: list[Example]) -> None:
        counts = self._tally([example.letters for example in examples])
        priors.save_answer_priors(counts, self.vocabulary, self.work, self.model)
        self.model.save("clues", {"checksums": sampled_checksums(example.clue.text for example in examples)})

    def _lists(self) -> None:
        relations.collect_ties(self.sources, self.vocabulary, self.work)
        pair_tables.save_collocations(self.sources, self.vocabulary, self.work, self.model)
        indicators.save_listed_indicators(self.sources, self.model)
        bootstrap.save_rough_lifts(self.model)
        self._save_tables([])

    def _general_vectors(self) -> None:
        counts = self._tally([key for example in self._examples("third") for key in Words(example.clue.text).keys])
        state = initial_state(self.vocabulary, self.work["words.encoded"], counts)
        trainer = VectorTrainer(state, GENERAL_DROPOUT)
        trainer.train(self._general, self._phrases, seed=0)
        self.work.save("general", trainer.state)
        trainer.export(self.model)

    def _cryptic_vectors(self, name: str) -> None:
        mixture = cryptic_mixture(self._parsed(name), self._phrases)
        mixture += [(pairs, passes * GENERAL_SHARES[name]) for pairs, passes in self._general]
        trainer = VectorTrainer(self.work.group("general"), CRYPTIC_DROPOUT)
        trainer.state["squares"] *= REWARMING
        trainer.train(mixture, self._phrases, seed=1)
        trainer.export(self.model)

    def _parse(self, name: str) -> None:
        model = Model(self.model.folder)
        if name == "first":
            model.tagger = bootstrap.RoughPricer()
        self.work.save(name, parse(model, self._examples(name)).arrays())

    def _parsed(self, name: str) -> Parsed:
        return Parsed(self._examples(name), **self.work.group(name))

    def _learn(self, name: str, tagger_epochs: int) -> None:
        parsed = self._parsed(name)
        self._save_tables([parsed])
        train_tagger(Model(self.model.folder), parsed, tagger_epochs)

    def _save_tables(self, rounds: list[Parsed]) -> None:
        pieces: Counter[tuple[str, int]] = Counter()
        definitions: Counter[tuple[str, int]] = Counter()
        roles: Counter[tuple[str, Role]] = Counter()
        for parsed in rounds:
            counts = parsed.count(self.vocabulary.index)
            pieces, definitions, roles = pieces + counts[0], definitions + counts[1], roles + counts[2]
        explained = (
            relations.explained_pieces(each, self.vocabulary) for each in self._examples("third") if each.explanation
        )
        pieces |= Counter(piece for each in explained for piece in each)  # the larger: they count the same clues
        relations.save_relations(pieces, definitions, self.vocabulary, self.work, self.model)
        indicators.save_seen_indicators(roles, self.model)
        totals = np.bincount([word for _, word in pieces], list(pieces.values()), len(self.vocabulary))
        priors.save_piece_priors(totals, self.work, self.model)

    def _lifts(self) -> None:
        bootstrap.save_rough_lifts(self.model)
        fit_lifts(Model(self.model.folder), self._parsed("held-out"), CLUES_FOR_LIFTS)

    def _contests(self) -> None:
        pair_tables.save_mentions(self.sources, [self._parsed("third")], self.vocabulary, self.model)
        self.work.save("contests", contests(Model(self.model.folder), self._examples("held-out")))

    def _final_tables(self) -> None:
        """Now that the ranker is fitted, the held-out clues can be counted too."""
        rounds = [self._parsed("third"), self._parsed("held-out")]
        self._save_tables(rounds)
        pair_tables.save_mentions(self.sources, rounds, self.vocabulary, self.model)
        self._save_answer_priors(self.sources.examples)
