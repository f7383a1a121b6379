"""Follows each letter of an answer back through the wordplay to the clue."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise

from cluewright.engine.derivation import (
    Charade,
    Container,
    Deletion,
    Derivation,
    Hidden,
    Homophone,
    Literal,
    Movement,
    Operation,
    Piece,
    Reversal,
    Selection,
    Spoonerism,
    Substitution,
    Trim,
    Wordplay,
)
from cluewright.engine.devices.roles import Role
from cluewright.engine.words import Words

Alignment = list[tuple[int, int]]  # for each letter that an operation makes: which part, and which letter of it


def provenance(derivation: Derivation) -> list[Piece | None]:
    """For each letter of the answer, the piece that it came from; None in a clue without wordplay."""
    if derivation.wordplay is None:
        return [None] * len(derivation.letters)
    return [piece for piece, _ in origins(derivation.wordplay)]


def origins(node: Wordplay) -> list[tuple[Piece, int]]:
    """For each letter of a node, its piece and its place in that piece's letters."""
    if isinstance(node, Piece):
        return [(node, place) for place in range(len(node.letters))]
    of_parts = [origins(part) for part in node.parts]
    return [of_parts[part][place] for part, place in alignments(node)[0]]


def alignments(operation: Operation) -> list[Alignment]:
    """Every way in which an operation can have made its letters; never empty."""
    source, letters = operation.parts[0].letters, operation.letters
    if isinstance(operation, Homophone | Spoonerism):
        return [_by_sound(operation)]
    fitting = [
        alignment
        for alignment in _ways(operation)
        if "".join(operation.parts[part].letters[place : place + 1] for part, place in alignment) == letters
    ]
    return fitting or [_by_letter(source, letters)]


def word_ranges(node: Wordplay) -> list[range]:
    """Where each clue word lies in literal letters, an 's with the word before it. Any other letters are one word."""
    if isinstance(node, Charade):
        first, second = map(word_ranges, node.parts)
        return [*first, *(range(first[-1].stop + word.start, first[-1].stop + word.stop) for word in second)]
    if not isinstance(node, Literal):
        return [range(len(node.letters))]
    words = Words(node.phrase.text)
    ends = list(accumulate(map(len, words.letters)))
    breaks = [end for index, end in enumerate(ends[:-1]) if not words.is_clitic(index + 1)]
    return [range(start, end) for start, end in pairwise([0, *breaks, len(node.letters)])]


def _of(part: int, places: Iterable[int]) -> Alignment:
    return [(part, place) for place in places]


def _ways(operation: Operation) -> Iterator[Alignment]:
    """The shapes that a device can take, whether or not they spell its letters."""
    whole = [_of(index, range(len(part.letters))) for index, part in enumerate(operation.parts)]
    base = whole[0]
    match operation:
        case Charade():
            yield [letter for part in whole for letter in part]
        case Container():
            yield from (base[:cut] + whole[1] + base[cut:] for cut in range(1, len(base)))
        case Deletion() | Substitution():
            old = operation.parts[1].letters
            new = whole[2] if isinstance(operation, Substitution) else []
            cuts = [cut for cut in range(len(base)) if operation.parts[0].letters.startswith(old, cut)]
            yield from (base[:cut] + new + base[cut + len(old) :] for cut in cuts)
            for match in reversed(list(re.finditer(old, operation.parts[0].letters))):  # every occurrence at once
                base = base[: match.start()] + new + base[match.end() :]
            yield base
        case Reversal():
            yield base[::-1]
        case Movement():
            yield from (base[cut:] + base[:cut] for cut in range(1, len(base)))
            yield base[-1:] + base[1:-1] + base[:1]
            size = len(whole[1]) if len(whole) > 1 else 1
            for start in range(len(base)):
                moved, rest = base[start : start + size], base[:start] + base[start + size :]
                yield from (rest[:cut] + moved + rest[cut:] for cut in range(len(base)))
        case Hidden() | Selection() | Trim():
            yield from (_of(0, places) for places in _kept(operation))


def _kept(operation: Operation) -> Iterator[Iterable[int]]:
    part, size = operation.parts[0], len(operation.letters)
    length = len(part.letters)
    spare = length - size
    words = [word for word in word_ranges(part) if word]
    match operation.indicator and operation.indicator.role:
        case Role.SUBSTRING:
            yield from (range(cut, cut + size) for cut in range(len(words[0])) if cut + size > words[-1].start)
        case Role.INITIALS:
            yield from ([word[0] for word in words], range(size))
        case Role.FINALS:
            yield from ([word[-1] for word in words], range(spare, length))
        case Role.OUTER | Role.REMOVE_MIDDLE:
            yield [place for word in words for place in sorted({word[0], word[-1]})]
            yield from ([*range(head), *range(head + spare, length)] for head in (size // 2, (size + 1) // 2))
        case Role.MIDDLE | Role.REMOVE_ENDS:
            yield [place for word in words for place in word[(len(word) - 1) // 2 : len(word) // 2 + 1]]
            yield range(spare // 2, spare // 2 + size)
        case Role.ALTERNATE:
            yield from (range(0, length, 2), range(1, length, 2))
        case Role.REMOVE_FIRST:
            yield range(spare, length)
        case Role.REMOVE_LAST:
            yield range(size)
        case Role.HALF:
            yield from (range(size), range(spare, length))


def _by_letter(source: str, letters: str) -> Alignment:
    """Gives each letter the next free place that holds it: for anagrams, and for letters picked out singly."""
    free = list(range(len(source)))
    places = [-1]
    for letter in letters:
        holding = [place for place in free if source[place] == letter] or [0]
        places.append(next((place for place in holding if place > places[-1]), holding[0]))
        free = [place for place in free if place != places[-1]]
    return _of(0, places[1:])


def _by_sound(operation: Operation) -> Alignment:
    """Sounds do not map to letters one by one, so the source is spread evenly from end to end."""
    last, size = len(operation.parts[0].letters) - 1, len(operation.letters)
    return _of(0, (round(place * last / max(size - 1, 1)) for place in range(size)))


def runs(alignment: Alignment) -> list[tuple[int, range]]:
    """An alignment as unbroken stretches: which part, and which letters of it."""
    found: list[tuple[int, range]] = []
    for part, place in alignment:
        if found and found[-1][0] == part and found[-1][1].stop == place:
            found[-1] = (part, range(found[-1][1].start, place + 1))
        else:
            found.append((part, range(place, place + 1)))
    return found
