"""What devices share in writing out an alignment, for a proof or in notation."""

import json
from collections.abc import Iterable, Iterator

from cluewright.engine.derivation import OWN, Alignment, Operation, Wordplay


def whole(operation: Operation, part: int) -> Alignment:
    """A part's letters, in their own order."""
    return taken(range(len(operation.parts[part].letters)), part)


def taken(places: Iterable[int], part: int = 0) -> Alignment:
    return [(part, place) for place in places]


def runs(alignment: Alignment) -> list[tuple[int, range]]:
    """An alignment as unbroken stretches: which part, and which letters of it."""
    found: list[tuple[int, range]] = []
    for part, place in alignment:
        if found and found[-1][0] == part and found[-1][1].stop == place:
            found[-1] = (part, range(found[-1][1].start, place + 1))
        else:
            found.append((part, range(place, place + 1)))
    return found


def marked_letters(operation: Operation) -> str:
    """The letters that an operation works on, with those that it drops in brackets: `[c]LOCK`."""
    source = operation.parts[0]
    kept, letters = {place for part, place in operation.alignments[0] if part == 0}, source.letters
    marked = (
        "".join(letters[at] if at in kept else f"[{letters[at].lower()}]" for at in word)
        for word in source.word_ranges()
    )
    return " ".join(marked).replace("][", "")


def string_code(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def sum_code(terms: Iterable[Wordplay]) -> str:
    return " + ".join(string_code(term.letters) for term in terms)


def sliced(operation: Operation, word_by_word: bool = False) -> str:
    """The condition that slices of its parts add up to its letters."""
    return f"{' + '.join(_slices(operation, word_by_word))} == {string_code(operation.letters)}"


def _slices(operation: Operation, word_by_word: bool) -> Iterator[str]:
    made = 0
    for index, run in runs(operation.alignments[0]):
        made += len(run)
        if index == OWN:
            yield string_code(operation.letters[made - len(run) : made])
            continue
        part = operation.parts[index]
        for word in part.word_ranges() if word_by_word else [range(len(part.letters))]:
            start, stop = max(run.start, word.start) - word.start, min(run.stop, word.stop) - word.start
            if start < stop:
                yield string_code(part.letters[word.start : word.stop]) + _subscript(start, stop, len(word))


def _subscript(start: int, stop: int, length: int) -> str:
    if stop - start == length:
        return ""
    if stop - start == 1:
        return f"[{-1 if stop == length else start}]"
    return f"[{start or ''}:{'' if stop == length else -1 if stop == length - 1 else stop}]"
