"""Whether a derivation is the parse that a blogger gives."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from cluewright.engine.derivation import Derivation, Kind, Literal, Piece
from cluewright.engine.devices.anagram import Anagram
from cluewright.engine.parses.blog import Account, Mention
from cluewright.engine.words import Phrase, Words

# Bloggers take these in or leave them out as they please.
_OPTIONAL_BEFORE = frozenset(["A", "AN", "THE", "TO", "PERHAPS", "MAYBE"])
_OPTIONAL_AFTER = frozenset(["PERHAPS", "MAYBE", "SAY", "POSSIBLY"])


def differences(reading: Derivation, account: Account, definitions: Sequence[str], words: Words) -> Iterator[str]:
    """Which of "definition", "pieces" and "fodder" are not the blogger's. `definitions` may be unknown, and empty."""
    if not has_definitions(reading, account, definitions, words):
        yield "definition"
    if account.kind in (Kind.DOUBLE_DEFINITION, Kind.CRYPTIC_DEFINITION):
        if reading.wordplay:
            yield "pieces"
        return
    if not reading.wordplay or not has_pieces(reading, account, words):
        yield "pieces"
    if not has_fodder(reading, account):
        yield "fodder"


def has_definitions(reading: Derivation, account: Account, definitions: Sequence[str], words: Words) -> bool:
    if not definitions:
        return reading.kind is account.kind
    theirs = [{core(place, words) for place in words.find(text)} for text in definitions]
    ours = [core(phrase, words) for phrase in reading.definitions]
    return len(ours) == len(theirs) and all(any(each in places for places in theirs) for each in ours)


def has_pieces(reading: Derivation, account: Account, words: Words) -> bool:
    """Each piece of ours is one of the blogger's, and each that the blogger ties to clue words is one of ours."""
    written = {letters for mention in account.mentions for letters in _runs(mention.words)}
    meant = (piece for piece in reading.pieces() if not isinstance(piece, Literal))
    return all(piece.letters in written for piece in meant) and all(
        _has_mention(reading, mention, words) for mention in glossed(account, reading.letters, words)
    )


def glossed(account: Account, answer: str, words: Words) -> list[Mention]:
    """The mentions that say what some clue words mean."""
    text = "".join(words.letters)
    return [
        mention
        for mention in account.mentions
        if mention.glosses and mention.letters != answer
        if not (mention.letters in text if mention.kept != mention.letters else _is_in_clue(mention, words))
    ]


def _is_in_clue(mention: Mention, words: Words) -> bool:
    return len(mention.letters) > 2 and all(words.find(word) for word in mention.words)


def has_fodder(reading: Derivation, account: Account) -> bool:
    anagrams = [node for node in reading.operations() if isinstance(node, Anagram)]
    if not account.fodders:
        return bool(anagrams) == account.has_anagram
    # A blogger may write the fodder before or after it gains or loses a letter.
    ours = [{"".join(sorted(node.letters)) for node in (anagram, *_bases(anagram))} for anagram in anagrams]
    theirs = {"".join(sorted(fodder)) for fodder in account.fodders}
    return bool(anagrams) and all(forms & theirs for forms in ours) and theirs <= set().union(*ours)


def _bases(anagram: Anagram) -> Iterator[Piece]:
    return (piece for piece in Derivation("", Kind.WORDPLAY, (), anagram, (), 0).pieces() if len(piece.letters) > 3)


def core(phrase: Phrase, words: Words) -> range:
    start, end = phrase.start, phrase.end
    while end - start > 1 and words.keys[start] in _OPTIONAL_BEFORE:
        start += 1
    while end - start > 1 and words.keys[end - 1] in _OPTIONAL_AFTER:
        end -= 1
    return range(start, end)


def _runs(parts: Sequence[str]) -> Iterable[str]:
    return ("".join(parts[start:end]) for start, end in combinations(range(len(parts) + 1), 2))


def _has_mention(reading: Derivation, mention: Mention, words: Words) -> bool:
    """A note may cover several pieces, as in EX PLAN (old idea), or a piece and its indicator."""
    marked = {index for indicator in reading.indicators() for index in indicator.phrase.indexes}
    wanted = set(_runs(mention.words))
    for gloss in mention.glosses:
        span = core(gloss, words)
        within = [piece for piece in reading.pieces() if core(piece.phrase, words).start in span]
        is_made = any(node.letters == mention.letters for node in reading.nodes()) or len(within) > 1
        is_ours = all(piece.letters in wanted or isinstance(piece, Literal) for piece in within)
        covered = {index for piece in within for index in core(piece.phrase, words)}
        busy = marked.union(*(piece.phrase.indexes for piece in within))
        if within and is_made and is_ours and covered <= set(span) and set(span) <= busy:
            return True
    return False
