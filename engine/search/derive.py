"""Readings of a clue for a given answer."""

from collections.abc import Collection, Iterator

import numpy as np

from cluewright.engine.derivation import Derivation, Kind
from cluewright.engine.devices.roles import INDICATORS, Role
from cluewright.engine.faults import Fact
from cluewright.engine.grammar.parser import Care, Parser
from cluewright.engine.grammar.records import NEVER, UNTHINKABLE
from cluewright.engine.lexicon.links import is_link, link_faults
from cluewright.engine.lexicon.vocabulary import MISSING
from cluewright.engine.meaning import synonymy
from cluewright.engine.meaning.coincidence import meanings_of
from cluewright.engine.search.analysis import Analysis
from cluewright.engine.search.pieces import PieceCandidates, as_pieces, pieces_for_answer, soundings_of
from cluewright.engine.store import Array
from cluewright.engine.words import key_of

CARE = Care(slack=1.5)
PROVING_CARE = Care(slack=7.0, beam=14.0, allow_gaps=False)
DEAREST_KNOWN_ROLE = UNTHINKABLE - 4  # what the lexicon knows is always tried, whatever the tagger thinks of it
ROUNDS = 4
MOST_PROVABLE = 6


def likeliest(analysis: Analysis, letters: str) -> Derivation:
    """There is always one, since the whole clue might be a cryptic definition."""
    parser = _parser(analysis, analysis.roles, pieces_for_answer(analysis, letters), letters, CARE)
    return parser.derivations(letters, analysis.meanings_of(letters), 1)[0]


def _parser(analysis: Analysis, roles: Array, pieces: PieceCandidates, letters: str, care: Care) -> Parser:
    soundings = soundings_of(analysis, pieces, len(letters))
    return Parser(
        analysis.words,
        analysis.lexicon,
        roles,
        analysis.definitions,
        as_pieces(analysis, pieces),
        soundings,
        letters,
        care,
    )


def provable(analysis: Analysis, letters: str, refused: Collection[Fact] = ()) -> Iterator[Derivation]:
    """Readings whose every fact can be part of a proof, and whose link words are in their places, best first."""
    lexicon, refusals = analysis.lexicon, {(key, value) for key, value in refused}
    defines, keys = _may_define(analysis, letters), analysis.senses.keys
    pieces = _likely_pieces(analysis, letters)
    # The judge is too slow to ask about every piece: it is asked about those that get used.
    for _ in range(ROUNDS):
        for key, value in refusals:
            is_phrase = np.array([key == each for each in keys])
            pieces = pieces.where(~is_phrase[pieces.phrases] | (pieces.words != lexicon.vocabulary.number(value)))
            defines &= ~is_phrase[: len(defines)] | (value != letters)
        if not defines.any():
            return
        meanings = np.where(defines, analysis.meanings_of(letters), NEVER).astype(np.float32)
        parser = _parser(analysis, _accepted_roles(analysis, refusals), pieces, letters, PROVING_CARE)
        found = parser.derivations(letters, meanings, MOST_PROVABLE)
        known = len(refusals)
        for at, reading in enumerate(found := [each for each in found if each.kind != Kind.CRYPTIC_DEFINITION]):
            if at == 1:  # the first seldom fails, and when it does the rest are best judged together
                lexicon.rulings(pair for each in found for pair in _meanings(analysis, each))
            objections = _objections(analysis, reading)
            refusals.update(filter(None, objections))
            if not objections:
                yield reading
        if len(refusals) == known:
            return


def _meanings(analysis: Analysis, reading: Derivation) -> list[tuple[str, str]]:
    return [(phrase.text, meaning) for phrase, meaning in meanings_of(reading, analysis.clue.spaced(reading.letters))]


def _objections(analysis: Analysis, reading: Derivation) -> list[Fact | None]:
    """For each thing wrong with a reading, the fact to do without, if one is to blame."""
    pairs = _meanings(analysis, reading)
    rulings = zip(pairs, analysis.lexicon.rulings(pairs), strict=True)
    doubted = [(key_of(text), key_of(meaning)) for (text, meaning), ruling in rulings if not ruling.can_prove]
    return [*doubted] or [fault.fact for fault in link_faults(reading, analysis.words)]


def _may_define(analysis: Analysis, letters: str) -> Array:
    model, count = analysis.model, len(analysis.definitions)
    if (word := model.vocabulary.number(letters)) == MISSING:
        return analysis.meanings_of(letters) < 0  # by its words, or by the user's own
    phrases, words = np.arange(count, dtype=np.int32), np.full(count, word, np.int32)
    own = np.array([letters in model.user.synonyms.get(key, ()) for key in analysis.senses.keys[:count]])
    return own | (synonymy.sieve(model.meaning, analysis.senses, phrases, words)[0] >= synonymy.LEAST_LIFT)


def _likely_pieces(analysis: Analysis, letters: str) -> PieceCandidates:
    pieces = pieces_for_answer(analysis, letters)
    lifts, abbreviations = synonymy.sieve(analysis.model.meaning, analysis.senses, pieces.phrases, pieces.words)
    return pieces._replace(are_abbreviations=abbreviations).where(lifts >= synonymy.LEAST_LIFT)


def _accepted_roles(analysis: Analysis, refusals: set[Fact]) -> Array:
    model, keys, layout = analysis.model, analysis.span_keys, analysis.layout
    known = model.indicators.strengths(keys) > 0
    known[:, Role.LINK] = [is_link(key) for key in keys]
    for span, role in analysis.given_roles:
        known[span, role] = True
    for span, key in enumerate(keys if refusals else ()):
        known[span, [Role[name] for each, name in refusals if each == key and name in Role.__members__]] = False
    roles = analysis.roles.copy()
    costs = roles[:, layout.starts, layout.ends].T
    is_checked = np.isin(list(Role), [Role.LINK, *INDICATORS])
    capped = np.minimum(costs, DEAREST_KNOWN_ROLE + 0.1 * costs)
    roles[:, layout.starts, layout.ends] = np.where(known | ~is_checked, capped, NEVER).T
    return roles
