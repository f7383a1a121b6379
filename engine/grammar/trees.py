"""Turns the chart's items into typed derivations."""

from collections.abc import Sequence
from functools import reduce
from typing import Any, NamedTuple

from cluewright.engine.derivation import Derivation, Indicator, Kind, Piece, Wordplay
from cluewright.engine.devices.anagram import Anagram
from cluewright.engine.devices.charade import Charade
from cluewright.engine.devices.deletion import Deletion
from cluewright.engine.devices.roles import Role
from cluewright.engine.devices.setting import Find
from cluewright.engine.grammar.records import FIRST_LETTER, NODE_TYPES, NONE
from cluewright.engine.words import Words

_KINDS = list(Kind)


class Trees(NamedTuple):
    chart: Any
    words: Words
    finds: Sequence[Find]

    def derivation(self, letters: str, cost: float, shape: int, item: int, definitions: Any) -> Derivation:
        words, wordplay = self.words, self.node(item) if item != NONE else None
        phrases = [words.phrase(*self.chart["definitions"][at].tolist()) for at in dict.fromkeys(definitions.tolist())]
        busy = [*(() if _KINDS[shape] is Kind.AND_LIT else phrases), *(wordplay.phrases() if wordplay else ())]
        used = {index for phrase in busy for index in phrase.indexes}
        links = tuple(words.phrase(index, index + 1) for index in range(len(words)) if index not in used)
        return Derivation(letters, _KINDS[shape], tuple(phrases), wordplay, links, cost)

    def node(self, number: int) -> Wordplay:
        item = self.chart["items"][number].tolist()
        _, _, _, part_numbers, text, _, length, find, start, end, device, role, first, last, _ = item
        if find:
            return self.finds[find - 1].operation
        kind = NODE_TYPES[device]
        letters = (self.chart["letters"][text : text + length] + FIRST_LETTER).tobytes().decode()
        if issubclass(kind, Piece):
            return kind(letters, self.words.phrase(start, end))
        parts = tuple(self.node(part) for part in part_numbers.tolist() if part != NONE)
        indicator = Indicator(self.words.phrase(first, last), Role(role)) if first < last else None
        if kind is Charade:
            letters = parts[0].letters + parts[1].letters
        elif kind is Anagram and len(parts) == 2:  # "A mixed with B"
            parts = (Charade(parts[0].letters + parts[1].letters, parts, None),)
        elif kind is Deletion and isinstance(anagram := parts[0], Anagram):  # the fodder is what loses letters
            fodder = anagram.parts[0]
            left = reduce(lambda text, letter: text.replace(letter, "", 1), parts[1].letters, fodder.letters)
            return Anagram(letters, (Deletion(left, (fodder, parts[1]), indicator),), anagram.indicator)
        return kind(letters, parts, indicator)
