"""The chart finds; this decides. It confirms that a derivation uses each word once and makes each letter.

It has no beam, capacity or lexicon, so no tuning of the search can make a proof unsound.
"""

from collections import Counter
from collections.abc import Iterator

from cluewright.engine.derivation import Derivation, Kind, Literal, Operation, Wordplay
from cluewright.engine.faults import Code, Fault
from cluewright.engine.words import Phrase, Words, quote


def check(derivation: Derivation, words: Words) -> list[Fault]:
    """Every fault in its structure. Whether its facts are true, and its idle words fair, is for others to say."""
    wordplay = derivation.wordplay
    busy = [*derivation.separate_definitions(), *(wordplay.phrases() if wordplay else ())]
    found = [*_word_faults([*busy, *derivation.links], words), *_definition_faults(derivation, busy, words)]
    if wordplay:
        if wordplay.letters != derivation.letters:
            found.append(Fault(Code.WRONG_LETTERS, f"The wordplay makes {wordplay.letters}, not the answer."))
        found += _node_faults(wordplay, words, busy, ())
    return found


def spare_words(spare: list[Phrase]) -> Fault:
    return Fault(Code.SPARE_WORD, f"Words left over: {quote(*spare)}.", tuple(spare))


def _word_faults(phrases: list[Phrase], words: Words) -> Iterator[Fault]:
    uses = Counter(index for phrase in phrases for index in phrase.indexes)
    if reused := words.stretches({index for index, count in uses.items() if count > 1}):
        yield Fault(Code.REUSED_WORD, f"Words used twice: {quote(*reused)}.", tuple(reused))
    if unused := words.stretches(set(range(len(words))) - uses.keys()):
        yield spare_words(unused)


def _definition_faults(derivation: Derivation, busy: list[Phrase], words: Words) -> Iterator[Fault]:
    is_double = derivation.kind is Kind.DOUBLE_DEFINITION
    if len(derivation.definitions) < 1 + is_double:
        yield Fault(Code.NO_DEFINITION, "A definition is missing.")
    if derivation.wordplay is None and derivation.kind in (Kind.WORDPLAY, Kind.AND_LIT):
        yield Fault(Code.NO_WORDPLAY, "The wordplay is missing.")
    for phrase in () if is_double else derivation.definitions:
        if derivation.kind is not Kind.WORDPLAY:
            if len(phrase.indexes) < len(words):
                yield Fault(Code.DEFINITION_PLACE, f"The definition {quote(phrase)} must be the whole clue.", (phrase,))
        elif any(each.start < phrase.start for each in busy) and any(each.end > phrase.end for each in busy):
            message = f"The definition {quote(phrase)} must stand at one end of the clue."
            yield Fault(Code.DEFINITION_PLACE, message, (phrase,))


def _node_faults(node: Wordplay, words: Words, busy: list[Phrase], shufflers: tuple[Phrase, ...]) -> Iterator[Fault]:
    """`shufflers` are the indicators of anagrams above the node, which may stand within their fodder."""
    if isinstance(node, Literal) and node.letters != "".join(words.letters[node.phrase.start : node.phrase.end]):
        yield node.fault(Code.WRONG_LETTERS, f"{quote(node.phrase)} does not spell {node.letters}.")
    if not isinstance(node, Operation):
        return
    own, extent = node.phrases(), node.extent()
    if not node.makes_its_letters(is_fodder=bool(shufflers)):
        yield Fault(Code.WRONG_LETTERS, f"This {node.name} does not make {node.letters}.", tuple(own))
    intruders = [each for each in busy if each.start in extent and each not in own and each not in shufflers]
    if intruders or not node.is_in_order():
        message = f"The words of the {node.name} that makes {node.letters} are not in an order that says so."
        yield Fault(Code.WORD_ORDER, message, tuple(own))
    if node.fodder == "ANAGRAM_FODDER" and node.indicator:
        shufflers += (node.indicator.phrase,)
    for part in node.parts:
        if isinstance(part, Operation) and part.is_whole_answer:
            message = f"A {part.name} speaks of the whole answer, not of a part."
            yield Fault(Code.WRONG_LETTERS, message, tuple(part.phrases()))
        yield from _node_faults(part, words, busy, shufflers)
