"""The ways to read a clue that leans on other clues: by a cross-reference, or across an ellipsis."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from cluewright.engine.grammar.parser import require_room
from cluewright.engine.solver import Engine
from cluewright.engine.words import Words
from cluewright.formats.clue import UNKNOWN_LETTER, Clue, Direction
from cluewright.formats.errors import InputError
from cluewright.formats.numbering import read_direction
from cluewright.formats.puzzle import Puzzle
from cluewright.formats.typed import check_clue_text
from cluewright.models.engine_roles import spaced

# An ellipsis most often joins only the surfaces of two clues, so a reading across it starts at these odds.
ELLIPSIS_ODDS = 0.15

_REFERENCE = re.compile(
    r"(?<![\w£$€])(?<!\d[.,:])(\d{1,2})(?:[ -]?(across|down|ac|dn)|([ad]))?(?![\w%]|[.:]\d|,\d{3})", re.I
)
_ELLIPSIS = r"(?:…|\. ?\. ?\.)"
_TRAILS_OFF = re.compile(rf"[ .]*{_ELLIPSIS}\W*$")
_PICKS_UP = re.compile(rf"\W*?{_ELLIPSIS}[ .]*")


class ResolvedClues:
    """`known` maps an entry's index to its answer, spaced, where that is sure enough to build on."""

    def __init__(self, puzzle: Puzzle, known: Mapping[int, str]) -> None:
        self._puzzle, self._known = puzzle, known
        self._lights: dict[str, dict[Direction, str | None]] = defaultdict(dict)
        for index, entry in enumerate(puzzle.entries):
            marked = re.findall(r"[A-Z][^A-Z]*", known.get(index, ""))
            for light in entry.lights:
                share, marked = marked[: len(light.cells)], marked[len(light.cells) :]
                self._lights[light.number][light.direction] = "".join(share).strip(" -").lower() or None

    def of(self, index: int) -> dict[Clue, float]:
        """Each reading that the solver can take, with its odds. The likeliest comes first."""
        entry = self._puzzle.entries[index]
        printed = entry.clue.text
        # A bare number may mean either direction, or no light at all.
        texts = {
            _REFERENCE.sub(partial(self._answer_to, index=index, bare=bare), printed): 1.0
            for bare in (("across", "down"), ("down", "across"), ())
        }
        texts |= dict.fromkeys(self._across_ellipsis(index, next(iter(texts))), ELLIPSIS_ODDS)
        pattern = self._puzzle.pattern(entry)
        clue = replace(entry.clue, letters=pattern if pattern.strip("?") else "")
        return {replace(clue, text=text): odds for text, odds in texts.items() if is_clue(printed) and is_clue(text)}

    def _answer_to(self, reference: re.Match[str], index: int, bare: tuple[Direction, ...]) -> str:
        number, stated = reference[1], read_direction(reference[2] or reference[3])
        own = {(light.number, light.direction) for light in self._puzzle.entries[index].lights}
        lights = self._lights.get(number, {})
        ways = [way for way in ([stated] if stated else bare) if way in lights and (number, way) not in own]
        return (lights[ways[0]] if ways else None) or reference[0]

    def _across_ellipsis(self, index: int, text: str) -> list[str]:
        """The clue with its neighbour's nearest word, or with its neighbour's answer."""
        texts = []
        if start := _PICKS_UP.match(text):
            texts += [f"{words} {text[start.end() :]}" for words in self._borrowed(index - 1, -1)]
        if end := _TRAILS_OFF.search(text):
            texts += [f"{text[: end.start()]} {words}" for words in self._borrowed(index + 1, 0)]
        return texts

    def _borrowed(self, neighbour: int, word: int) -> list[str]:
        if not 0 <= neighbour < len(self._puzzle.entries):
            return []
        words = re.findall(r"\w[\w'’-]*", self._puzzle.entries[neighbour].clue.text)
        answer = [self._known[neighbour].lower()] if neighbour in self._known else []
        return [words[word], *answer] if words else answer


def spaced_answers(puzzle: Puzzle, engine: Engine) -> dict[int, str]:
    """The entries that are full in the puzzle's `rows`, as `ResolvedClues` takes them."""
    patterns = enumerate(map(puzzle.pattern, puzzle.entries))
    return {
        index: spaced(engine, puzzle.entries[index].clue, letters)
        for index, letters in patterns
        if UNKNOWN_LETTER not in letters
    }


def is_clue(text: str) -> bool:
    try:
        check_clue_text(text)
        require_room(Words(text))
    except InputError:
        return False
    return True
