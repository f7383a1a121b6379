"""Turns the chart's items into typed derivations."""

from functools import reduce
from typing import Any

from cluewright.engine import derivation as tree
from cluewright.engine.devices.roles import Role
from cluewright.engine.grammar.records import FIRST_LETTER, NONE, Device
from cluewright.engine.words import Phrase, Words

PIECES: dict[int, type[tree.Piece]] = {
    Device.LITERAL: tree.Literal,
    Device.SYNONYM: tree.Synonym,
    Device.ABBREVIATION: tree.Abbreviation,
    Device.UNEXPLAINED: tree.Unexplained,
}
OPERATIONS: dict[int, type[tree.Operation]] = {
    Device.CHARADE: tree.Charade,
    Device.CONTAINER: tree.Container,
    Device.ANAGRAM: tree.Anagram,
    Device.HIDDEN: tree.Hidden,
    Device.SELECTION: tree.Selection,
    Device.TRIM: tree.Trim,
    Device.DELETION: tree.Deletion,
    Device.SUBSTITUTION: tree.Substitution,
    Device.REVERSAL: tree.Reversal,
    Device.MOVEMENT: tree.Movement,
    Device.HOMOPHONE: tree.Homophone,
    Device.SPOONERISM: tree.Spoonerism,
}
_KINDS = list(tree.Kind)


def derivation_of(
    chart: Any, words: Words, letters: str, cost: float, shape: int, item: int, definitions: Any
) -> tree.Derivation:
    wordplay = _node(chart, words, item) if item != NONE else None
    phrases = [words.phrase(*chart["definitions"][at].tolist()) for at in dict.fromkeys(definitions.tolist())]
    busy = [] if _KINDS[shape] == tree.Kind.AND_LIT else list(phrases)
    for node in tree.walk(wordplay) if wordplay else ():
        busy += _own_words(node)
    used = {index for phrase in busy for index in range(phrase.start, phrase.end)}
    links = tuple(words.phrase(index, index + 1) for index in range(len(words)) if index not in used)
    return tree.Derivation(letters, _KINDS[shape], tuple(phrases), wordplay, links, cost)


def _own_words(node: tree.Wordplay) -> list[Phrase]:
    if isinstance(node, tree.Piece):
        return [node.phrase]
    return [node.indicator.phrase] if node.indicator else []


def _node(chart: Any, words: Words, number: int) -> tree.Wordplay:
    _, _, _, part_numbers, text, _, length, start, end, device, role, first, last, _ = chart["items"][number].tolist()
    letters = (chart["letters"][text : text + length] + FIRST_LETTER).tobytes().decode()
    if device in PIECES:
        return PIECES[device](letters, words.phrase(start, end))
    parts = tuple(_node(chart, words, part) for part in part_numbers.tolist() if part != NONE)
    indicator = tree.Indicator(words.phrase(first, last), Role(role)) if first < last else None
    if device == Device.CHARADE:
        letters = parts[0].letters + parts[1].letters
    elif device == Device.ANAGRAM and len(parts) == 2:  # "A mixed with B"
        parts = (tree.Charade(parts[0].letters + parts[1].letters, parts, None),)
    elif device == Device.DELETION and isinstance(
        anagram := parts[0], tree.Anagram
    ):  # the fodder is what loses letters
        fodder = anagram.parts[0]
        left = reduce(lambda text, letter: text.replace(letter, "", 1), parts[1].letters, fodder.letters)
        return tree.Anagram(letters, (tree.Deletion(left, (fodder, parts[1]), indicator),), anagram.indicator)
    return OPERATIONS[device](letters, parts, indicator)
