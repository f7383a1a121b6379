"""All that can be said of a clue before any answer is in view: the likely roles of its words, and their senses."""

import numpy as np

from cluewright.engine.devices.roles import Role
from cluewright.engine.grammar.parser import require_room
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.lexicon.vocabulary import MISSING
from cluewright.engine.meaning.vectors import LANES
from cluewright.engine.search.tagger import layout_of, role_table, sight_of, span_keys
from cluewright.engine.store import Array
from cluewright.engine.words import Words
from cluewright.formats.clue import Clue
from cluewright.formats.errors import InputError

LONGEST_PIECE = 5  # in words
UNLIKELY_PIECE = 7.5
GIVEN_ROLE_COST = 1.0
USER_LIFT = 9.0
REPEAT_COST = 6.0  # an answer seldom stands in its own clue


class Analysis:
    """`senses` has a phrase for each row of `places`: the possible definitions, then the other possible pieces."""

    def __init__(self, clue: Clue, lexicon: Lexicon) -> None:
        self.clue, self.lexicon, self.model = clue, lexicon, lexicon.model
        model = self.model
        words = self.words = Words(clue.text)
        require_room(words)
        if not len(words):
            raise InputError("the clue has no words")
        layout = self.layout = layout_of(len(words))
        self.span_keys = span_keys(words)
        span_words = model.vocabulary.numbers(self.span_keys)
        self.sight = sight_of(clue, words, self.span_keys, span_words, model.indicators)
        costs = model.tagger.costs(self.sight, self.span_keys)
        spans = enumerate(zip(layout.starts.tolist(), layout.ends.tolist(), strict=True))
        self.given_roles = [
            (at, role) for at, (start, end) in spans for role in lexicon.given_roles(words.keys[start:end])
        ]
        for span, role in self.given_roles:
            costs[span, role] = min(costs[span, role], GIVEN_ROLE_COST)
        self.roles = role_table(costs, len(words))
        self.own_words = span_words[span_words != MISSING]

        definitions, pieces = self._likely_definitions(costs), self._likely_pieces(costs)
        chosen = np.array(list(dict.fromkeys([*definitions, *pieces])))
        self.places = np.stack([layout.starts[chosen], layout.ends[chosen]], axis=1)
        self.definitions = self.places[: len(definitions)]
        self.definition_costs = self.roles[Role.DEFINITION, *self.definitions.T]
        self.piece_phrases = np.flatnonzero(np.isin(chosen, pieces))
        numbers = dict(zip(self.span_keys, span_words.tolist(), strict=True))
        self.senses = model.meaning.senses([words.keys[start:end] for start, end in self.places.tolist()], numbers)

    def _likely_definitions(self, costs: Array) -> list[int]:
        """The whole clue, then spans at either end, or with one idle word outside them."""
        starts, ends, size = self.layout.starts, self.layout.ends, len(self.words)
        first_idle, last_idle = self.roles[Role.LINK, 0, 1], self.roles[Role.LINK, size - 1, size]
        outside = np.minimum(
            np.select([starts == 0, starts == 1], [0, first_idle], np.inf),
            np.select([ends == size, ends == size - 1], [0, last_idle], np.inf),
        )
        merits = np.where(ends - starts == size, -np.inf, outside + costs[:, Role.DEFINITION])
        order = np.argsort(merits, kind="stable")[:LANES]
        return order[merits[order] < np.inf].tolist()

    def _likely_pieces(self, costs: Array) -> list[int]:
        widths = self.layout.ends - self.layout.starts
        merits = np.where(widths <= LONGEST_PIECE, costs[:, Role.SYNONYM] - 1.5 * (widths == 1), np.inf)
        order = np.argsort(merits, kind="stable")[: LANES * (1 + len(self.words) // 11)]
        return order[merits[order] < UNLIKELY_PIECE].tolist()

    def meanings(self, words: Array) -> Array:
        """[word, definition] -> the cost of that definition's meaning the word. The words are sorted, of one length."""
        vocabulary = self.model.vocabulary
        meanings = -self.model.meaning.definition_lifts(self.senses, len(self.definitions), words)
        if len(words):
            lemmas = vocabulary.lemmas[self.own_words[vocabulary.lengths[self.own_words] > 3]]
            repeats = np.unique(np.concatenate([self.own_words, lemmas, vocabulary.inflections[lemmas].ravel()]))
            places = np.minimum(words.searchsorted(repeats), len(words) - 1)
            meanings[places[words[places] == repeats]] += REPEAT_COST
        return meanings

    def meanings_of(self, letters: str) -> Array:
        """[definition], for any answer. One outside the vocabulary takes what meaning it can from its words."""
        word = self.model.vocabulary.number(letters)
        if word != MISSING:
            meanings = self.meanings(np.array([word], np.int32))[0]
        else:
            parts = self.model.vocabulary.numbers(self.clue.spaced(letters).replace("-", " ").replace("'", "").split())
            meanings = (
                self.meanings_of_parts(parts[None])[0]
                if MISSING not in parts
                else np.zeros(len(self.definitions), np.float32)
            )
        for definition, key in enumerate(self.senses.keys[: len(meanings)]):
            if letters in self.model.user.synonyms.get(key, ()):
                meanings[definition] = -USER_LIFT
        return meanings

    def meanings_of_parts(self, phrases: Array, word_count: int = 0) -> Array:
        """[phrase, definition], for rows of words: whole phrases, or parts of ones with `word_count` words."""
        words, places = np.unique(phrases, return_inverse=True)
        lifts = self.model.meaning.unrelated_lifts("definition", self.senses, slice(len(self.definitions)), words)
        lifts[
            np.isin(words, self.own_words)
            | (self.model.vocabulary.lengths[words] <= 3) & (self.model.meaning.piece_priors[words] > -7)
        ] = 0
        return (-0.75 / (word_count or phrases.shape[1]) ** 0.5 * lifts[places.reshape(phrases.shape)].sum(1)).astype(
            np.float32
        )
