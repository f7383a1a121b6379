"""Derives an answer from given facts and the clue's own letters alone, with the solver's grammar."""

from collections.abc import Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from cluewright.engine.derivation import Abbreviation, Derivation, Kind
from cluewright.engine.devices.roles import Role
from cluewright.engine.grammar.facts import Facts
from cluewright.engine.grammar.parser import Care, Parser, Pieces, Soundings, spell
from cluewright.engine.grammar.records import MOST_DEFINITIONS, MOST_LETTERS, MOST_READINGS, NEVER, Device
from cluewright.engine.words import Words
from cluewright.formats.clue import letters_of

if TYPE_CHECKING:
    from cluewright.engine.lexicon.lexicon import Lexicon

# Using a fact earns a reward, so the first reading is the one that the proof had in mind.
FACT = -1.0
LINK = 0.1
LITERAL = 0.2
PIECE_WORD = 0.15  # more than a link, so that an unexplained piece does not take in the link words beside it
SPARE_WORD = 3.0
LONGEST_FODDER = 20


def connect(
    words: Words,
    letters: str,
    facts: Facts,
    lexicon: Lexicon,
    partial: bool = False,
    costs: Mapping[Any, float] | None = None,
    thorough: bool = True,
    limit: int = MOST_READINGS,
) -> list[Derivation]:
    """Readings, best first. If `partial`, any word may be idle and one piece may be unexplained.

    A fact costs `FACT` unless `costs` has it. Only a few facts make it affordable to be `thorough`.
    """
    if not (len(words) and 0 < len(letters) <= MOST_LETTERS and facts.definitions):
        return []
    costs = costs or {}
    places = {(phrase.start, phrase.end): costs.get(phrase, FACT) for phrase in facts.definitions[:MOST_DEFINITIONS]}
    parser = Parser(
        words,
        lexicon,
        _role_costs(len(words), facts, costs, partial),
        np.array(list(places)),
        _pieces(facts, costs),
        _soundings(facts, costs),
        letters,
        Care(slack=1000.0, beam=1000.0, credit=0.3, allow_gaps=partial, thorough=thorough),
    )
    found = parser.derivations(letters, np.array(list(places.values()), np.float32), limit)
    return [*_many_definitions(words, letters, facts), *found]


def _many_definitions(words: Words, letters: str, facts: Facts) -> list[Derivation]:
    """The chart pairs definitions. Three or more need no search: they are all that is asserted."""
    phrases = sorted(set(facts.definitions), key=lambda phrase: phrase.start)
    if len(phrases) < 3 or facts.pieces or any(one.end > two.start for one, two in pairwise(phrases)):
        return []
    idle = sorted(set(range(len(words))).difference(*(phrase.indexes for phrase in phrases)))
    links = tuple(words.phrase(index, index + 1) for index in idle)
    return [Derivation(letters, Kind.DOUBLE_DEFINITION, tuple(phrases), None, links, FACT * len(phrases))]


def _role_costs(size: int, facts: Facts, costs: Mapping[Any, float], partial: bool) -> np.ndarray:
    roles = np.full((len(Role), size + 1, size + 1), NEVER, np.float32)
    starts, ends = np.triu_indices(size + 1, 1)
    near = ends - starts <= LONGEST_FODDER
    roles[Role.DEFINITION] = 0
    roles[Role.SYNONYM, starts, ends] = PIECE_WORD * np.minimum(ends - starts, 5)
    roles[Role.LITERAL, starts, ends] = LITERAL
    for role in (Role.ANAGRAM_FODDER, Role.HIDDEN_FODDER, Role.LETTER_FODDER):
        roles[role, starts[near], ends[near]] = 0
    if partial:
        roles[Role.LINK, np.arange(size), np.arange(1, size + 1)] = SPARE_WORD
    for link in facts.links:
        roles[Role.LINK, link.start, link.end] = LINK
    for indicator in facts.indicators:
        roles[indicator.role, indicator.phrase.start, indicator.phrase.end] = costs.get(indicator, FACT)
    return roles


def _pieces(facts: Facts, costs: Mapping[Any, float]) -> Pieces:
    # Where a piece is asserted both ways the first stands, and only an abbreviation may join anagram fodder.
    pieces = sorted(facts.pieces, key=lambda piece: not isinstance(piece, Abbreviation))
    places = [
        (
            piece.phrase.start,
            piece.phrase.end,
            Device.ABBREVIATION if isinstance(piece, Abbreviation) else Device.SYNONYM,
        )
        for piece in pieces
    ]
    spellings = spell([letters_of(piece.letters) for piece in pieces])
    prices = np.array([costs.get(piece, FACT) for piece in pieces], np.float32)
    return Pieces(spellings, np.array(places, np.int32).reshape(-1, 3), prices)


def _soundings(facts: Facts, costs: Mapping[Any, float]) -> Soundings:
    texts = [text for sounding in facts.soundings for text in (*(*sounding.sources, "")[:2], sounding.letters)]
    spellings = spell([letters_of(text) for text in texts])
    terms = np.array([(each.role, costs.get(each, FACT)) for each in facts.soundings], np.float32).reshape(-1, 2)
    return Soundings(spellings.reshape(len(terms), 3, spellings.shape[1]), terms)
