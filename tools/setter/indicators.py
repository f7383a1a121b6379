"""Wordplay that would work if the clue had one more word, to signal it."""

from collections.abc import Iterator
from dataclasses import replace

from cluewright.engine.derivation import Derivation, Indicator, Literal, Operation, Wordplay
from cluewright.engine.devices.roles import SIGNALS, Role
from cluewright.engine.faults import Code, Fault
from cluewright.engine.words import Phrase, Words, quote
from cluewright.formats.text import in_words
from cluewright.tools.priced import PricedFacts

BLANK = "ж"  # a word with no letters and no key, so it can only be an indicator
# What each device costs, in nats, and the fewest letters that it must make not to be a coincidence.
UNSIGNALLED = {
    Role.REVERSE: (0.0, 3),
    Role.HOMOPHONE: (0.2, 3),
    Role.GOES_OUTSIDE: (0.3, 3),
    Role.GOES_INSIDE: (0.3, 3),
    Role.SUBSTRING: (0.5, 4),
    Role.AFTER: (0.6, 3),
    Role.INITIALS: (0.8, 3),
    Role.ANAGRAM: (1.0, 4),
    Role.ALTERNATE: (1.0, 4),
    Role.FINALS: (1.0, 3),
    Role.REMOVE_FIRST: (1.5, 3),
    Role.REMOVE_LAST: (1.5, 3),
    Role.DELETE: (1.5, 3),
}


def with_blanks(facts: PricedFacts, roles: list[Role]) -> Iterator[tuple[PricedFacts, int]]:
    """The same facts, about the clue with a blank indicator before each word in turn, and then at the end."""
    text = facts.clue.text
    for gap, (place, _) in enumerate([*facts.words.places, (len(text), 0)]):
        if gap < len(facts.words) and facts.words.is_clitic(gap):
            continue
        words = Words(f"{text[:place]} {BLANK} {text[place:]}")

        def moved(phrase: Phrase, gap: int = gap) -> Phrase | None:
            shift = phrase.start >= gap
            return (
                None
                if phrase.start < gap < phrase.end
                else Phrase(phrase.start + shift, phrase.end + shift, phrase.text)
            )

        blanks = {Indicator(words.phrase(gap, gap + 1), role): UNSIGNALLED[role][0] for role in roles}
        yield (
            replace(
                facts,
                clue=replace(facts.clue, text=words.text),
                words=words,
                definitions={at: cost for each, cost in facts.definitions.items() if (at := moved(each))},
                pieces={
                    replace(each, phrase=at): cost for each, cost in facts.pieces.items() if (at := moved(each.phrase))
                },
                indicators=blanks
                | {
                    replace(each, phrase=at): cost
                    for each, cost in facts.indicators.items()
                    if (at := moved(each.phrase))
                },
            ),
            gap,
        )


def unsignalled(reading: Derivation, is_stated: bool) -> Operation | None:
    """The operation whose indicator is the blank, unless it could be chance: it is short, or a mere part."""
    for each in reading.operations():
        if each.indicator and each.cue == BLANK:
            is_telling = len(each.letters) >= UNSIGNALLED[each.indicator.role][1]
            if each.indicator.role is Role.AFTER:  # any two pieces can be swapped, so they must be plainly joined
                is_telling &= any(
                    link.text.lower() in ("and", "with") and link.start in each.extent() for link in reading.links
                )
            is_plain = each.family == "order" and isinstance(each.parts[0], Literal)
            return each if is_stated or is_telling and (each is reading.wordplay or is_plain) else None
    return None


def missing_indicator(operation: Operation, words: Words, gap: int | None = None) -> Fault:
    """`gap` is where a blank stood, if one did: the operation's phrases count it, and `words` do not."""
    assert operation.indicator

    def source(part: Wordplay) -> Phrase:
        first, last = (at - (gap is not None and at > gap) for at in (part.extent()[0], part.extent()[-1]))
        return words.phrase(first, last + 1)

    parts, signal = operation.parts, SIGNALS[operation.indicator.role]
    names = [
        quote(source(part)) if isinstance(part, Literal) else f"{part.letters} ({quote(source(part))})"
        for part in parts
    ]
    order = signal.instruction.format(*names, s="s" * (len(operation.letters) > 1))
    lack = "nothing says" if gap is not None else f"{quote(operation.indicator.phrase)} does not say"
    seeds = in_words([f'"{seed}"' for seed in signal.seed_phrases()[:2]], last="or")
    message = (
        f"To get {operation.letters}, the solver must {order}, but {lack} so. It needs an indicator such as {seeds}."
    )
    return Fault(Code.MISSING_INDICATOR, message, tuple(sorted(map(source, parts), key=lambda each: each.start)))
