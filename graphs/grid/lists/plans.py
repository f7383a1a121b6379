"""What a list of clues says of its lights. A linked clue can leave that open, so there may be several plans."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, combinations, islice, product

import numpy as np

from cluewright.engine.crossers.layouts import LONGEST_LIGHT, NO_GROUP, Lights
from cluewright.formats.clue import Clue, Direction
from cluewright.formats.puzzles.clue_list import ListedClue
from cluewright.formats.puzzles.draft import DIRECTIONS, PrintedClue

Name = tuple[int, Direction]  # of a light
MOST_PLANS = 16
SHORTEST_LIGHT = 3  # unless the list has a shorter


@dataclass(frozen=True)
class Link:
    """The lights of a linked clue whose lengths are not known."""

    names: Sequence[Name]
    total: int  # their cells
    words: Sequence[int]  # the enumeration

    def lengths(self, shortest: int, whole_words: bool) -> set[int]:
        """That any one of them may have."""
        ends = list(accumulate(self.words, initial=0))
        possible = set(range(shortest, self.total - shortest * (len(self.names) - 1) + 1))
        if whole_words and len(self.words) >= len(self.names):
            possible &= {end - start for start, end in combinations(ends, 2)}
        return possible


@dataclass(frozen=True)
class GridPlan:
    lengths: Mapping[Name, int | None]  # None where the list does not say
    links: Sequence[Link]
    clues: Sequence[PrintedClue]

    @property
    def cells(self) -> int:
        """About as many as the lights have between them."""
        return sum(filter(None, self.lengths.values())) + sum(link.total for link in self.links)

    def lengths_going(self, direction: Direction) -> list[tuple[Name, int | None]]:
        return sorted((name, length) for name, length in self.lengths.items() if name[1] == direction)

    def freed(self, *names: Name) -> GridPlan:
        """With these lights, which may be new, of any length."""
        links = [link for link in self.links if not set(names) & set(link.names)]
        return GridPlan({**self.lengths, **dict.fromkeys(names)}, links, self.clues)

    def lights(self, turns: bool, whole_words: bool) -> Lights:
        """If the grid `turns` half round on to itself, the across lengths read the same backwards."""
        shortest = min([SHORTEST_LIGHT, *filter(None, self.lengths.values())])
        any_length = (2 << LONGEST_LIGHT) - (1 << shortest)
        lengths = np.ones((max(self.lengths)[0], 2), np.int64)
        groups = np.full(lengths.shape, NO_GROUP)
        for (number, direction), length in self.lengths.items():
            bits = any_length if length is None else any_length & 1 << length & ~2
            lengths[number - 1, DIRECTIONS.index(direction)] = bits
        for group, link in enumerate(self.links):
            for number, direction in link.names:
                bits = sum(1 << length for length in link.lengths(shortest, whole_words))
                lengths[number - 1, DIRECTIONS.index(direction)] = any_length & bits
                groups[number - 1, DIRECTIONS.index(direction)] = group
        if turns:
            across = [number - 1 for (number, _), _ in self.lengths_going("across")]
            lengths[across, 0] &= lengths[across[::-1], 0]
        return Lights(lengths, groups, np.array([link.total for link in self.links], np.int64), turns)


def plans_of(clues: Sequence[ListedClue]) -> list[GridPlan]:
    listed = {_name(clue): clue for clue in clues}
    choices = [options for clue in clues for options in _named_links(clue, listed)]
    named = {light for options in choices for _, light in options}
    pointers = [clue for clue in clues if clue.points_at]
    choices += filter(None, (_heads(clue, clues) for clue in pointers if _name(clue) not in named))
    # Where a "See 7" has a length, 7's own may be that of the whole answer, or only of its first light.
    ways = (False, True) if any(clue.enumeration.total for clue in pointers) else (False,)
    plans = (
        _plan(listed, links, shared)
        for links in islice(product(*choices), MOST_PLANS * 64)
        if len(set(links)) == len(links)
        for shared in ways
    )
    possible = (plan for plan in plans if all(link.total >= 2 * len(link.names) for link in plan.links))
    return list(islice(possible, MOST_PLANS)) or [_plan(listed, (), False)]


def _named_links(head: ListedClue, listed: Mapping[Name, ListedClue]) -> Iterator[list[tuple[Name, Name]]]:
    """For each later number in "7, 12", the lights that it can mean: one that says "See", or else one with no clue."""
    for number, stated in head.later:
        names = [(int(number), way) for way in ([stated] if stated else DIRECTIONS)]
        names = [name for name in names if name != _name(head) and name[0]]
        pointers = [name for name in names if name in listed and listed[name].points_at]
        to_here = [name for name in pointers if any(int(at) == head.number for at, _ in listed[name].points_at)]
        unlisted = [name for name in names if name not in listed]
        if options := to_here or pointers or unlisted + [name for name in names if name in listed]:
            yield [(_name(head), name) for name in options]


def _heads(pointer: ListedClue, clues: Sequence[ListedClue]) -> list[tuple[Name, Name]]:
    number, direction = pointer.points_at[0]
    heads = [clue for clue in clues if clue.number == int(number) and direction in (None, clue.direction)]
    return [(_name(head), _name(pointer)) for head in heads if not head.points_at]


def _plan(listed: Mapping[Name, ListedClue], chosen: Sequence[tuple[Name, Name]], shared: bool) -> GridPlan:
    lengths = {name: clue.enumeration.total or None for name, clue in listed.items()}
    printed = {name: PrintedClue(str(name[0]), name[1], clue.printed) for name, clue in listed.items()}
    links: list[Link] = []
    for head in dict.fromkeys(head for head, _ in chosen):
        later, total = [light for of, light in chosen if of == head], listed[head].enumeration.total
        for light in later:
            if light in listed and listed[light].points_at:
                pointer = replace(listed[light], text=f"See {listed[head].label}")
                printed[light].text = pointer.printed
        if shared and all(lengths.get(light) for light in later):
            continue
        if len(later) == len(listed[head].later):
            printed[head].continued = [(str(number), direction) for number, direction in later]
        lengths |= {light: None for light in (head, *later) if lengths.get(light) in (None, total)}
        unknown = [light for light in (head, *later) if not lengths[light]]
        if total and not any(set(unknown) & set(link.names) for link in links):
            words = Clue("", listed[head].enumeration.spelling).word_lengths
            links.append(Link(unknown, total - sum(lengths[light] or 0 for light in later), words))
    return GridPlan(lengths, links, list(printed.values()))


def _name(clue: ListedClue) -> Name:
    return clue.number, clue.direction
