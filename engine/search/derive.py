"""Runs the chart towards a given answer, for all the wordplay that could make it."""

from string import ascii_uppercase

import numpy as np

from cluewright.engine.derivation import Derivation, Unexplained
from cluewright.engine.devices.roles import DEVICE_OF, INDICATORS, Role
from cluewright.engine.grammar.parser import Care, Parser
from cluewright.engine.grammar.records import NEVER, UNTHINKABLE
from cluewright.engine.lexicon.vocabulary import MISSING
from cluewright.engine.meaning import synonymy
from cluewright.engine.search.analysis import Analysis
from cluewright.engine.search.pieces import (
    DEAREST_INNER_PIECE,
    PieceCandidates,
    as_pieces,
    guessed_pieces,
    merged,
    pieces_for_answer,
    soundings_of,
)
from cluewright.engine.store import Array

# The loose run guesses at pieces and roles, and may leave a gap. The strict one looks wider, at what is known.
LOOSE, STRICT = "loose", "strict"
CARES = {LOOSE: Care(slack=1.5), STRICT: Care(slack=7.0, beam=14.0, allow_gaps=False)}
DEAREST_KNOWN_ROLE = UNTHINKABLE - 4  # what the lexicon knows is always tried, whatever the tagger thinks of it
LIKELY_CUT = 4.0
PLAIN_COST = -8.0
WORST_KEPT = 9.0  # nats behind the best reading of a run
_CUTS = [role for role, device in DEVICE_OF.items() if device.fodder == "LITERAL" or device.names_letters]
_ARE_CHECKED = np.isin(list(Role), [Role.LINK, *INDICATORS])


def chart_readings(analysis: Analysis, letters: str) -> list[tuple[str, Derivation]]:
    """Each run's readings that have wordplay, best first. A plain clue needs only the loose run."""
    pieces, meanings = pieces_for_answer(analysis, letters), analysis.meanings_of(letters)
    if analysis.roles[_CUTS].min() < LIKELY_CUT:
        pieces = merged(pieces, guessed_pieces(analysis, _words_cut_to(analysis, letters), DEAREST_INNER_PIECE))

    def run(name: str, roles: Array, offered: PieceCandidates) -> list[tuple[str, Derivation]]:
        parser = parser_for(analysis, roles, offered, letters, CARES[name])
        return [(name, reading) for reading in parser.wordplays(letters, meanings, WORST_KEPT)]

    loose = run(LOOSE, analysis.roles, pieces)
    if is_plain(loose):
        return loose
    return loose + run(STRICT, _known_roles(analysis), _known_pieces(analysis, pieces))


def is_plain(readings: list[tuple[str, Derivation]]) -> bool:
    """Whether the first is whole, and far too good to be a coincidence."""
    return any(
        reading.cost < PLAIN_COST and not any(isinstance(piece, Unexplained) for piece in reading.pieces())
        for run, reading in readings[:1]
        if run == LOOSE
    )


def likeliest(analysis: Analysis, letters: str) -> Derivation:
    """By the chart's own costs. There is always one, since the whole clue might be a cryptic definition."""
    parser = parser_for(analysis, analysis.roles, pieces_for_answer(analysis, letters), letters, CARES[LOOSE])
    return parser.derivations(letters, analysis.meanings_of(letters), 1)[0]


def parser_for(analysis: Analysis, roles: Array, pieces: PieceCandidates, letters: str, care: Care) -> Parser:
    inputs = as_pieces(analysis, pieces), soundings_of(analysis, pieces, len(letters))
    return Parser(analysis.words, analysis.lexicon, roles, analysis.definitions, *inputs, letters, care)


def _words_cut_to(analysis: Analysis, letters: str) -> Array:
    """The words that are a letter more than the start or the end of the answer, or a cycling of all of it."""
    size = len(letters)
    ends = {*(letters[:at] for at in range(3, size + 1)), *(letters[at:] for at in range(size - 2))}
    keys = [word for end in ends for added in ascii_uppercase for word in (added + end, end + added)]
    keys += [letters[:at] + added + letters[at:] for at in range(1, size) for added in ascii_uppercase]
    words = analysis.model.vocabulary.numbers([*keys, *(letters[at:] + letters[:at] for at in range(1, size))])
    return np.unique(words[words != MISSING])


def _known_pieces(analysis: Analysis, pieces: PieceCandidates) -> PieceCandidates:
    lifts, abbreviations = synonymy.sieve(analysis.model.meaning, analysis.senses, pieces.phrases, pieces.words)
    return pieces._replace(are_abbreviations=abbreviations).where(lifts >= synonymy.LEAST_LIFT)


def _known_roles(analysis: Analysis) -> Array:
    capped = np.minimum(analysis.roles, DEAREST_KNOWN_ROLE + 0.1 * analysis.roles)
    is_allowed = (analysis.known_roles | ~_ARE_CHECKED[:, None, None]) & (analysis.roles < NEVER)
    return np.where(is_allowed, capped, np.float32(NEVER))
