"""Builds the tables of indicators."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from cluewright.engine.devices.roles import INDICATORS, Role
from cluewright.engine.lexicon.vocabulary import KEY, LONGEST_WORD
from cluewright.engine.store import Array, Store
from cluewright.engine.training import seed_lists
from cluewright.engine.training.own_indicators import own_indicators
from cluewright.engine.training.sources import Sources
from cluewright.engine.words import key_of

OWN_WEIGHT = 3  # less than an edited list's, so that parsed clues can overrule it sooner


def _table(keys: list[str], counts: Mapping[tuple[str, Role], int]) -> Array:
    rows = {key: row for row, key in enumerate(keys)}
    table = np.zeros((len(keys), len(Role)), np.uint16)
    for (key, role), count in counts.items():
        if key in rows:
            table[rows[key], role] = min(count, np.iinfo(np.uint16).max)
    return table


def save_listed_indicators(sources: Sources, model: Store) -> None:
    weights, down_only = seed_lists.indicators(sources)
    weights |= Counter({(key_of(phrase), role): OWN_WEIGHT for phrase, role in own_indicators()})
    keys = sorted({key for key, _ in weights if len(key) <= LONGEST_WORD})
    tables = {"weights": _table(keys, weights), "down_only": _table(keys, dict.fromkeys(down_only, 1)) > 0}
    model.save("listed", {"keys": np.array(keys, KEY), **tables})


def save_seen_indicators(counts: Mapping[tuple[str, Role], int], model: Store) -> None:
    """Keeps all the roles of each phrase that has been an indicator more than once."""
    keys = sorted({key for (key, role), count in counts.items() if role in INDICATORS and count > 1})
    keys = [key for key in keys if len(key) <= LONGEST_WORD] or [""]  # before any parse, so that it can be searched
    model.save("seen", {"keys": np.array(keys, KEY), "counts": _table(keys, counts)})
