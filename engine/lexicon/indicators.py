"""Which phrases are known as indicators, from published lists and from parsed clues."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from cluewright.engine.devices.roles import INDICATORS, SIGNALS, Role
from cluewright.engine.lexicon.vocabulary import MISSING, find
from cluewright.engine.store import Array, Store

LEAST_LISTED = 2
RARE_SHARE = 1.5e-4  # of all the phrases of parsed clues
LEAST_SEEN = 3
LEAST_SHARE = 0.04  # of all the phrase's uses
LEAST_SHARE_AS_INDICATOR = 0.1
LEAST_AGAINST_OPPOSITE = 0.25
_OPPOSITES = {role: Role[signal.opposite] for role, signal in SIGNALS.items() if signal.opposite}
_ARE_INDICATORS = np.isin(list(Role), INDICATORS)


class Indicators:
    """Two tables of [phrase, role]: `listed` holds the lists' weights, and `seen` counts from parsed clues."""

    def __init__(self, store: Store, roles: Array) -> None:
        """`roles` has the role of each of the tables' columns."""
        self._roles = roles
        self._listed, self._seen = store.group("listed"), store.group("seen")

    def listed(self, keys: Sequence[str]) -> Array:
        return self._look_up(self._listed, "weights", keys)

    def is_learned(self, key: str, role: Role) -> bool:
        """The tagger learns that a rare role never occurs, whatever the lists say, but for phrases seen in it."""
        if not self.listed([key])[0, role]:
            return False
        return role not in self._rare_roles or bool(self._look_up(self._seen, "counts", [key])[0, role])

    @cached_property
    def _rare_roles(self) -> list[int]:
        totals = self._seen["counts"].sum(0, dtype=np.int64)
        return self._roles[totals < RARE_SHARE * totals.sum()].tolist()

    def uses(self, keys: Sequence[str]) -> Array:
        """[phrase, role] -> how often lists and parsed clues have it so, as an indicator or otherwise."""
        return self.listed(keys) + self._look_up(self._seen, "counts", keys).astype(np.float32)

    def strengths(self, keys: Sequence[str]) -> Array:
        """[phrase, role] -> how usual the role is for the phrase; 0 where a proof may not rely on it."""
        listed, seen = self.listed(keys), self._look_up(self._seen, "counts", keys).astype(np.float32)
        as_indicator = seen[:, _ARE_INDICATORS].sum(1, keepdims=True)
        least = np.maximum(LEAST_SHARE * seen.sum(1, keepdims=True), LEAST_SHARE_AS_INDICATOR * as_indicator)
        # The lists have slips, so an entry that many parsed clues never bear out is dropped.
        is_listed = (listed >= LEAST_LISTED) & (listed + seen >= 0.1 * least) | (listed > 0) & (seen + 1 >= least)
        known = is_listed | (seen >= np.maximum(LEAST_SEEN, least))
        known |= (seen >= LEAST_SEEN - 1) & (2 * seen >= seen.sum(1, keepdims=True))  # a rare phrase's usual job
        known &= _ARE_INDICATORS
        for role, opposite in _OPPOSITES.items():
            known[:, role] &= (listed + seen)[:, role] >= LEAST_AGAINST_OPPOSITE * (listed + seen)[:, opposite]
        strengths = known * (listed + seen)
        # Whatever can hold a word can hide one.
        strengths[:, Role.SUBSTRING] = np.maximum(strengths[:, Role.SUBSTRING], known[:, Role.GOES_OUTSIDE] / 2)
        return strengths

    def is_down_only(self, key: str, role: Role) -> bool:
        if role == Role.REVERSE and key.endswith(("UP", "UPWARDS", "NORTH")):
            return True
        return bool(self._look_up(self._listed, "down_only", [key])[0, role])

    def _look_up(self, table: dict[str, Array], name: str, keys: Sequence[str]) -> Array:
        rows, found = find(table["keys"], keys), np.zeros((len(keys), len(Role)), table[name].dtype)
        found[:, self._roles] = table[name][rows] * (rows != MISSING)[:, None]
        return found
