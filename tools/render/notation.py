"""A derivation in the shorthand of crossword blogs, which the paper's models read and write."""

from cluewright.engine.derivation import (
    Abbreviation,
    Anagram,
    Charade,
    Container,
    Deletion,
    Derivation,
    Hidden,
    Homophone,
    Kind,
    Literal,
    Operation,
    Piece,
    Reversal,
    Selection,
    Spoonerism,
    Substitution,
    Synonym,
    Trim,
    Unexplained,
    Wordplay,
)
from cluewright.engine.words import Words
from cluewright.formats.clue import Clue
from cluewright.tools.provenance import alignments, word_ranges


def mark_definitions(derivation: Derivation, clue: Clue) -> str:
    """The clue with each definition in braces."""
    places, text = Words(clue.text).places, clue.text
    for definition in sorted(derivation.definitions, key=lambda phrase: -phrase.start):
        first, last = places[definition.start][0], places[definition.end - 1][1]
        text = f"{text[:first]}{{{text[first:last]}}}{text[last:]}"
    return text


def to_notation(derivation: Derivation) -> str:
    """The wordplay, such as `ALE (Beer) around (holding) B (bishop)`."""
    if derivation.wordplay is None:
        return derivation.kind.title()
    return _noted(derivation.wordplay) + (" &lit" if derivation.kind is Kind.AND_LIT else "")


def marked_letters(operation: Operation) -> str:
    """The letters that an operation works on, with those that it drops in brackets: `[c]LOCK`."""
    source = operation.parts[0]
    kept = {place for _, place in alignments(operation)[0]}
    words = word_ranges(source)
    letters = source.letters
    marked = ("".join(letters[at] if at in kept else f"[{letters[at].lower()}]" for at in word) for word in words)
    return " ".join(marked).replace("][", "")


def spaced_letters(node: Wordplay) -> str:
    """A node's letters, with a space between its words."""
    return " ".join(node.letters[word.start : word.stop] for word in word_ranges(node) if word)


def _noted(node: Wordplay) -> str:
    if isinstance(node, Literal):
        return spaced_letters(node)
    if isinstance(node, Unexplained):
        return f"{node.letters} (?)"
    if isinstance(node, Piece):
        return f"{node.letters} ({node.phrase.text})"
    cue = node.indicator.phrase.text if node.indicator else ""
    source = node.parts[0]
    whole, parts = _noted(source), [_grouped(part, node) for part in node.parts]
    match node:
        case Charade() if node.indicator and _start(source) > _start(node.parts[1]):
            return f"{parts[1]} after ({cue}) {parts[0]}"
        case Charade():
            return (f" before ({cue}) " if cue else " + ").join(parts)
        case Container():
            return f"{parts[0]} around ({cue}) {parts[1]}"
        case Deletion():
            return f"{parts[0]} minus ({cue}) {parts[1]}"
        case Substitution():
            return f"{parts[0]} with {parts[1]} replaced ({cue}) by {parts[2]}"
        case Anagram():
            return f"({whole})* (*{cue})"
        case Reversal():
            return f"({whole})< (<{cue})"
        case Hidden() | Selection() | Trim() if isinstance(source, Piece) or isinstance(node, Selection):
            meaning = f"{source.phrase.text}, " if isinstance(source, Synonym | Abbreviation) else ""
            return f"{marked_letters(node)} ({meaning}{cue})"
        case Hidden() | Selection() | Trim():
            return f"{parts[0]} cut to {marked_letters(node)} ({cue})"
        case Homophone():
            return f"{parts[0]} sounds like ({cue}) {node.letters}"
        case Spoonerism():
            return f"{parts[0]} spoonerised ({cue}) as {node.letters}"
    return f"{parts[0]} with {''.join(parts[1:]) or 'letters'} moved ({cue}) to give {node.letters}"


def _grouped(part: Wordplay, parent: Operation) -> str:
    plain_sum = all(isinstance(node, Charade) and not node.indicator for node in (part, parent))
    compact = isinstance(part, Piece | Anagram | Reversal | Hidden | Selection | Trim)
    return _noted(part) if plain_sum or compact else f"({_noted(part)})"


def _start(node: Wordplay) -> int:
    return node.phrase.start if isinstance(node, Piece) else _start(node.parts[0])
