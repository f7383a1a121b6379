"""Rough costs, with which the first clues are parsed. All are later replaced by what is learned."""

import numpy as np

from cluewright.engine.devices.roles import Role
from cluewright.engine.lexicon.links import is_link
from cluewright.engine.lexicon.relations import Tie
from cluewright.engine.meaning import lifts
from cluewright.engine.search.tagger import Sight, layout_of
from cluewright.engine.store import Array, Store

_OPENERS = ("A", "AN", "THE", "TO", "IN", "WHAT", "IT", "GET", "MAKE", "TAKE", "GIVE", "BE")
_TIE_LIFTS = {
    Tie.THESAURUS: 0.6,
    Tie.THESAURUS_BACK: 0.3,
    Tie.SYNONYM: 1.2,
    Tie.SIMILAR: 0.8,
    Tie.EXAMPLE: 1.2,
    Tie.REMOTE_EXAMPLE: 0.7,
    Tie.CLASS: 0.7,
    Tie.GLOSS: 1.0,
    Tie.PLAIN_CLUE: 1.5,
    Tie.COMMON_PLAIN_CLUE: 0.3,
    Tie.CLUED_BACK: 1.0,
    Tie.LISTED: 2.0,
    Tie.ABBREVIATION: 2.0,
    Tie.INFLECTED: -0.2,
    Tie.DICTIONARY: 0.9,
    Tie.SECOND_DICTIONARY: 0.5,
}


def save_rough_lifts(model: Store) -> None:
    piece = np.zeros(lifts.EVIDENCE_WIDTH, np.float32)
    piece[[lifts.PMI, lifts.BIAS, lifts.SEEN_AS_DEFINITION, lifts.SEEN_INFLECTED]] = 0.7, 0.3, 0.7, 0.7
    piece[lifts.FIRST_TIE :] = [_TIE_LIFTS[tie] for tie in Tie]
    definition = piece.copy()
    definition[[lifts.BIAS, lifts.SEEN_AS_PIECE, lifts.SEEN_AT_ALL]] = 0.8, 0.3, 0.7
    lines = {"piece_line": np.array([0.95, -0.8], np.float32), "definition_line": np.array([0.95, -0.3], np.float32)}
    model.save(
        "lifts", {"piece": piece, "definition": definition, "smoothing": np.array([4, 0.3], np.float32), **lines}
    )


class RoughPricer:
    """Prices roles from the lists of indicators and link words, without context."""

    def costs(self, sight: Sight, span_keys: list[str]) -> Array:
        layout = layout_of(len(sight.words))
        extra = (layout.ends - layout.starts - 1)[:, None]
        listed = np.expm1(2 * sight.span_traits[:, : len(Role)])
        shares = (listed + 1e-3) / (listed.sum(1, keepdims=True) + 4)
        costs = np.where(listed > 0.5, 1.5 - np.log(shares), 8.5 + 2 * extra)
        costs[:, Role.ANAGRAM] = np.minimum(costs[:, Role.ANAGRAM], 6.5 + 1.5 * extra[:, 0])
        priced = [Role.DEFINITION, Role.SYNONYM, Role.ANAGRAM_FODDER, Role.HIDDEN_FODDER, Role.LETTER_FODDER]
        costs[:, priced] = np.array([0.8, 1.0, 2.0, 2.5, 2.0]) + extra * np.array([0.9, 1.6, 0.5, 0.4, 0.9])
        links = np.array([is_link(key) for key in span_keys])
        keys = [key for key, more in zip(span_keys, extra, strict=True) if not more]
        opens_badly = np.array([is_link(key) and key not in _OPENERS for key in keys])[layout.starts]
        closes_badly = links[extra[:, 0] == 0][layout.ends - 1]
        costs[:, [Role.DEFINITION, Role.SYNONYM]] += 1.5 * ((opens_badly | closes_badly)[:, None] & (extra > 0))
        costs[layout.ends - layout.starts == len(sight.words), Role.DEFINITION] = 6.0
        costs[:, Role.LITERAL] = [1.2 + 0.4 * len(key) for key in span_keys] + extra[:, 0]
        costs[:, Role.LINK] = np.where(links, 1.0, 6.0 + 7 * extra[:, 0])
        return costs.astype(np.float32)
