"""All that can be said of a clue before any answer is in view: the likely roles of its words, and their senses."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from cluewright.engine.devices.roles import Role
from cluewright.engine.grammar.parser import require_room, spell
from cluewright.engine.lexicon.allusions import LONGEST_ALLUSION
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.lexicon.links import is_link
from cluewright.engine.lexicon.vocabulary import MISSING, letter_counts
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
STAND_IN_SHARE = 0.8  # of its stand-in's lifts that an extra answer gets
REPEAT_COST = 6.0  # an answer seldom stands in its own clue
USER_PIECE_COST = 1.5
ALLUSION_COST = 2.5
DEAREST_GIVEN_PHRASE = 4.0  # the tagger has seldom seen such a phrase as one piece


class GivenPiece(NamedTuple):
    letters: str
    start: int
    end: int
    is_abbreviation: bool
    cost: float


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
        for _, start, end, _, _ in self.given_pieces:
            self.roles[Role.SYNONYM, start, end] = min(self.roles[Role.SYNONYM, start, end], DEAREST_GIVEN_PHRASE)
        self.own_words = span_words[span_words != MISSING]

        definitions, pieces = self._likely_definitions(costs), self._likely_pieces(costs)
        chosen = np.array(list(dict.fromkeys([*definitions, *pieces])))
        self.places = np.stack([layout.starts[chosen], layout.ends[chosen]], axis=1)
        self.definitions = self.places[: len(definitions)]
        self.definition_costs = self.roles[Role.DEFINITION, *self.definitions.T]
        self.piece_phrases = np.array([at for at, span in enumerate(chosen.tolist()) if span in pieces], np.int32)
        numbers = dict(zip(self.span_keys, span_words.tolist(), strict=True))
        self.senses = model.meaning.senses([words.keys[start:end] for start, end in self.places.tolist()], numbers)
        self.related_lengths = model.vocabulary.lengths.take(self.senses.related.words)
        self.as_definitions = model.meaning.scorer("definition", self.senses, slice(len(definitions)))
        self.as_pieces = model.meaning.scorer("piece", self.senses, self.piece_phrases)

    @cached_property
    def given_pieces(self) -> list[GivenPiece]:
        """Those that the model was not trained to know: the user's own, and what rules make."""
        user, found = self.model.user, []
        for key, start, end in zip(self.span_keys, self.layout.starts.tolist(), self.layout.ends.tolist(), strict=True):
            found += [
                GivenPiece(letters, start, end, True, USER_PIECE_COST) for letters in user.abbreviations.get(key, ())
            ]
            found += [GivenPiece(letters, start, end, False, USER_PIECE_COST) for letters in user.synonyms.get(key, ())]
            for letters in (
                self.lexicon.alluded(tuple(self.words.keys[start:end])) if end - start <= LONGEST_ALLUSION else ()
            ):
                found.append(GivenPiece(letters, start, end, len(letters) <= 2, ALLUSION_COST))
        return found

    @cached_property
    def known_roles(self) -> Array:
        """[role, start, end] -> whether the lexicon knows the words as that indicator, or as a link."""
        known = self.model.indicators.strengths(self.span_keys) > 0
        known[:, Role.LINK] = [is_link(key) for key in self.span_keys]
        for span, role in self.given_roles:
            known[span, role] = True
        table = np.zeros(self.roles.shape, bool)
        table[:, self.layout.starts, self.layout.ends] = known.T
        return table

    def _likely_definitions(self, costs: Array) -> list[int]:
        """The whole clue, then spans at either end, or with one idle word outside them."""
        starts, ends, size = self.layout.starts, self.layout.ends, len(self.words)
        first_idle, last_idle = self.roles[Role.LINK, 0, 1], self.roles[Role.LINK, size - 1, size]
        before, after = np.full((2, size + 1), np.inf)
        before[:2], after[-2:] = (0, first_idle), (last_idle, 0)
        outside = np.minimum(before[starts], after[ends])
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
        meanings = self.model.meaning.definition_lifts(self.senses, self.as_definitions, words)
        np.negative(meanings, out=meanings)
        if len(words):
            places = np.minimum(words.searchsorted(self._repeats), len(words) - 1)
            meanings[places[words[places] == self._repeats]] += REPEAT_COST
        return meanings

    @cached_property
    def letter_totals(self) -> Array:
        """[edge between words, letter] -> how many stand before it."""
        return np.cumsum(letter_counts(spell(["", *self.words.letters])), axis=0, dtype=np.int16)

    @cached_property
    def _repeats(self) -> Array:
        vocabulary = self.model.vocabulary
        lemmas = vocabulary.lemmas[self.own_words[vocabulary.lengths[self.own_words] > 3]]
        return np.concatenate([self.own_words, lemmas, vocabulary.inflections[lemmas].ravel()])

    def meanings_of(self, letters: str) -> Array:
        """[definition], for any answer. One outside the vocabulary takes what meaning it can from its words."""
        word = self.model.vocabulary.number(letters)
        if word != MISSING:
            meanings = self.meanings(np.array([word], np.int32))[0]
        else:
            parts = self.model.vocabulary.numbers(self.clue.in_words(letters).split())
            meanings = self.meanings_of_outsiders(parts[None], np.array([self.model.extras.stand_in(letters)]))[0]
        for definition, key in enumerate(self.senses.keys[: len(meanings)]):
            if letters in self.model.user.synonyms.get(key, ()):
                meanings[definition] = -USER_LIFT
        return meanings

    def meanings_of_outsiders(self, parts: Array, stand_ins: Array) -> Array:
        """[answer, definition], from the words of each answer or from the one that stands in for it."""
        borrowed = -STAND_IN_SHARE * self.as_definitions.scores(stand_ins) * (stand_ins != MISSING)[:, None]
        return np.minimum(borrowed, self.meanings_of_parts(parts)) if parts.shape[1] > 1 else borrowed

    def meanings_of_parts(self, phrases: Array, word_count: int = 0) -> Array:
        """[phrase, definition], for rows of words: whole phrases, or parts of ones with `word_count` words."""
        words, places = np.unique(phrases, return_inverse=True)
        lifts = self.as_definitions.scores(words)
        is_small = (self.model.vocabulary.lengths[words] <= 3) & (self.model.meaning.piece_priors[words] > -7)
        lifts[is_small | (words == MISSING) | np.isin(words, self.own_words)] = 0
        share = np.float32(-0.75 / (word_count or phrases.shape[1]) ** 0.5)
        return share * lifts.take(places.reshape(phrases.shape).T, axis=0).sum(0)
