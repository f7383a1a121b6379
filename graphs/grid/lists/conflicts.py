"""Says which clues stand in the way of a grid."""

from collections import Counter
from collections.abc import Iterator, Sequence

from cluewright.formats.puzzles.clue_list import ListedClue
from cluewright.formats.puzzles.draft import DIRECTIONS
from cluewright.formats.text import in_words
from cluewright.graphs.grid.lists.plans import GridPlan, Name
from cluewright.graphs.grid.lists.shapes import ANY_BLOCKS, LATTICE, Fitter

STEPS = 30_000_000
MOST_REPAIRS = 4
MOST_PLANS = 4


def numbering_conflicts(clues: Sequence[ListedClue], plans: Sequence[GridPlan]) -> list[str]:
    """What no grid of any shape could mend."""
    conflicts = []
    if repeated := [label for label, count in Counter(clue.label for clue in clues).items() if count > 1]:
        conflicts.append(f"There is more than one {in_words(repeated)}.")
    if lacking := [way for way in DIRECTIONS if not plans[0].lengths_going(way)]:
        return [*conflicts, f"There are no {lacking[0]} clues."]
    numbers = {number for number, _ in plans[0].lengths}
    if missing := [str(number) for number in range(1, max(numbers)) if number not in numbers]:
        conflicts.append(f"No clue has the number {in_words(missing, last='or')}.")
    return conflicts


def repairs(plans: Sequence[GridPlan]) -> list[str]:
    """The single changes to the list that would let a usual grid fit."""
    suspects = [(plan, name) for plan in plans[:MOST_PLANS] for name in _suspects(plan)]
    for shape in (LATTICE, ANY_BLOCKS):
        fitter, found = Fitter(STEPS, most_grids=4), dict[str, None]()
        for plan, name in suspects:
            if len(found) < MOST_REPAIRS and (draft := next(fitter.drafts([plan.freed(name)], shape), None)):
                lengths = {(int(each.number), each.direction): len(each.cells) for each in draft.usual_lights()}
                found[_repair(plan, name, lengths)] = None
        if found:
            return [f"A grid would fit if {', or if '.join(found)}."]
    return []


def asymmetries(plan: GridPlan, reached: int) -> list[str]:
    """For a list with more than one fault. `reached` is the most numbers that any grid had room for."""
    across = plan.lengths_going("across")
    pairs = [
        f"{_label(one)} ({length}) and {_label(other)} ({opposite})"
        for (one, length), (other, opposite) in zip(across[: len(across) // 2], across[::-1], strict=False)
        if length and opposite and length != opposite
    ]
    if pairs:
        return [f"In a symmetric grid these would be of one length: {'; '.join(pairs[:MOST_REPAIRS])}."]
    down = plan.lengths_going("down")
    counts = Counter(length for _, length in down)
    if odd := [f"{_label(name)} ({length})" for name, length in down if length and counts[length] % 2]:
        return [f"In a symmetric grid down lengths come in pairs, and these do not: {in_words(odd, most=10)}."]
    stuck = [_label(name) for name in plan.lengths if name[0] == min(reached + 1, max(plan.lengths)[0])]
    return [f"No grid of blocks has room for {in_words(stuck)} after the clues before it. Is it a barred grid?"]


def _suspects(plan: GridPlan) -> Iterator[Name]:
    """Each light whose length may be wrong, a linked clue by its first; then each light that may be missing."""
    yield from (name for name, length in plan.lengths.items() if length)
    yield from (link.names[0] for link in plan.links)
    every = ((number, way) for number in range(1, max(plan.lengths)[0] + 2) for way in DIRECTIONS)
    yield from (name for name in every if name not in plan.lengths)


def _repair(plan: GridPlan, name: Name, lengths: dict[Name, int]) -> str:
    if name not in plan.lengths:
        return f"the list had {_label(name)}, of {lengths[name]} letters"
    linked = ((link.names, link.total) for link in plan.links if name in link.names)
    names, given = next(linked, ([name], plan.lengths[name]))
    return f"{' with '.join(map(_label, names))} had {sum(map(lengths.__getitem__, names))} letters and not {given}"


def _label(name: Name) -> str:
    return f"{name[0]} {name[1]}"
