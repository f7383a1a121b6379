"""The search for the best fillings, against trying them all."""

from itertools import pairwise, product

import numpy as np
import pytest

from cluewright.engine.parses.chooser import MARGIN, best_fillings
from cluewright.engine.parses.segments import ChooserInput


@pytest.mark.parametrize("seed", range(20))
def test_every_filling_within_the_margin_is_found_in_order(seed):
    chance, size = np.random.default_rng(seed), 6
    spans = [(at, at + 1) for at in range(size)] + [
        (start, end) for start in range(size) for end in range(start + 1, size + 1)
    ]
    outlines = [
        [chance.choice(range(size, len(spans)), 4, replace=False).tolist() for _ in range(slots)] for slots in (1, 2, 3)
    ]
    options = [
        (at, slot, each) for at, outline in enumerate(outlines) for slot, row in enumerate(outline) for each in row
    ]
    sight = ChooserInput(np.zeros(size), None, np.array([(0, *span) for span in spans]), None, None, np.array(options))
    scores, bases = 3 * chance.normal(size=len(spans)), chance.normal(size=3)

    def total(at, chosen):
        idle = set(range(size)).difference(*(range(*spans[each]) for each in chosen))
        return bases[at] + scores[[*chosen, *idle]].sum()

    every = {
        (at, chosen): total(at, chosen)
        for at, outline in enumerate(outlines)
        for chosen in product(*outline)
        if all(spans[one][1] <= spans[two][0] for one, two in pairwise(chosen))
    }
    expected = sorted((key for key in every if every[key] >= max(every.values()) - MARGIN), key=every.get, reverse=True)
    found = best_fillings(sight, scores, bases)
    assert {each[1:] for each in found} == set(expected)
    assert [every[each[1:]] for each in found] == pytest.approx([every[key] for key in expected])
