"""The shipped model's floor, on the clues of the training gate."""

from cluewright.engine.store import SHIPPED_MODEL, Store
from cluewright.engine.training.gate import gate_clues, is_worse, solved

FLOOR = 0.9


def test_the_shipped_model_solves_our_own_clues():
    rows = gate_clues()
    right = solved(Store(SHIPPED_MODEL), rows)
    missed = [row.answer for row, is_right in zip(rows, right, strict=True) if not is_right]
    assert len(rows) > 100 and sum(right) >= FLOOR * len(rows), missed


def test_a_loss_that_may_be_luck_is_not_called_worse():
    old = [True] * 100 + [False] * 20
    assert not is_worse([False] * 2 + old[2:], old)
    assert not is_worse([False] * 6 + old[6:-4] + [True] * 4, old)
    assert is_worse([False] * 6 + old[6:], old)
