"""Readings of a clue for a given answer."""

from collections.abc import Collection, Iterator

import numpy as np

from cluewright.engine.derivation import Abbreviation, Derivation, Kind, Synonym
from cluewright.engine.devices.roles import INDICATORS, Role
from cluewright.engine.faults import Fact
from cluewright.engine.grammar.parser import Care, Parser
from cluewright.engine.grammar.records import NEVER, UNTHINKABLE
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.lexicon.links import is_link
from cluewright.engine.lexicon.vocabulary import MISSING
from cluewright.engine.meaning import synonymy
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


def provable(analysis: Analysis, letters: str, refused: Collection[Fact] = ()) -> list[Derivation]:
    """Readings that rest only on what the lexicon accepts, best first."""
    lexicon, refusals = analysis.lexicon, {(key, value) for key, value in refused}
    defines = _may_define(analysis, letters)
    if not defines.any():
        return []
    pieces, roles = _accepted_pieces(analysis, letters), _accepted_roles(analysis, refusals)
    keys = analysis.senses.keys
    # The last test of a phrase, for padding, is too slow to give to every piece: it is given to those that get used.
    for _ in range(ROUNDS):
        for key, value in refusals:
            is_phrase = np.array([key == each for each in keys])
            pieces = pieces.where(~is_phrase[pieces.phrases] | (pieces.words != lexicon.vocabulary.number(value)))
            defines &= ~is_phrase[: len(defines)] | (value != letters)
        meanings = np.where(defines, analysis.meanings_of(letters), NEVER).astype(np.float32)
        found = _parser(analysis, roles, pieces, letters, PROVING_CARE).derivations(letters, meanings, MOST_PROVABLE)
        found = [derivation for derivation in found if derivation.kind != Kind.CRYPTIC_DEFINITION]
        faults = [set(_false_facts(derivation, lexicon)) for derivation in found]
        if not found or not all(faults):
            return [derivation for derivation, fault in zip(found, faults, strict=True) if not fault]
        refusals.update(*faults)
    return []


def _false_facts(derivation: Derivation, lexicon: Lexicon) -> Iterator[Fact]:
    claims = [(phrase.text, derivation.letters) for phrase in derivation.definitions]
    claims += [
        (node.phrase.text, node.letters) for node in derivation.nodes() if isinstance(node, Synonym | Abbreviation)
    ]
    return ((key_of(text), letters) for text, letters in claims if not lexicon.is_synonym(text, letters))


def _may_define(analysis: Analysis, letters: str) -> Array:
    model, count = analysis.model, len(analysis.definitions)
    defines = np.array([letters in model.user.synonyms.get(key, ()) for key in analysis.senses.keys[:count]])
    if (word := model.vocabulary.number(letters)) != MISSING:
        lifts, _, _ = synonymy.judge(
            model.meaning, analysis.senses, np.arange(count, dtype=np.int32), np.full(count, word, np.int32)
        )
        defines |= lifts >= synonymy.THRESHOLD
    return defines


def _accepted_pieces(analysis: Analysis, letters: str) -> PieceCandidates:
    pieces = pieces_for_answer(analysis, letters)
    lifts, _, abbreviations = synonymy.judge(analysis.model.meaning, analysis.senses, pieces.phrases, pieces.words)
    return pieces._replace(are_abbreviations=abbreviations).where(lifts >= synonymy.THRESHOLD)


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
