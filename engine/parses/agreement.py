"""Whether a derivation is the parse that a blogger gives: the definition, each piece with its words, and any fodder."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from cluewright.engine.derivation import Derivation, Kind, Operation, Wordplay
from cluewright.engine.devices.anagram import Anagram
from cluewright.engine.parses.blog import Mention, read_account
from cluewright.engine.parses.outlines import DEFINING, Job, Slot, slots_of
from cluewright.engine.words import Phrase, Words

# How wrong a step is.
RIGHT, MISCUT, UNPARSED, WRONG = 0.0, 0.5, 0.9, 1.0
# Bloggers take these in or leave them out as they please.
_OPTIONAL_BEFORE = frozenset(["A", "AN", "THE", "TO", "PERHAPS", "MAYBE"])
_OPTIONAL_AFTER = frozenset(["PERHAPS", "MAYBE", "SAY", "POSSIBLY"])


def core(start: int, end: int, words: Words) -> range:
    """A phrase without the article, hedge or possessive at its edge."""
    while end - start > 1 and words.keys[start] in _OPTIONAL_BEFORE:
        start += 1
    while end - start > 1 and (words.keys[end - 1] in _OPTIONAL_AFTER or words.is_clitic(end - 1)):
        end -= 1
    return range(start, end)


def overlap(one: range, other: range) -> bool:
    return one.start < other.stop and other.start < one.stop


class Marks:
    """What a blogger has marked on a clue. Without `definitions`, the definition may be any unnoted words."""

    def __init__(self, words: Words, letters: str, wordplay: str, definitions: Sequence[str] = ()) -> None:
        self.words, self.account = words, read_account(wordplay, words)
        self.has_wordplay = self.account.kind in (Kind.WORDPLAY, Kind.AND_LIT)
        mentions = self.account.mentions if self.has_wordplay else ()
        self.mentions = [
            each
            for each in mentions
            if each.letters != letters or each.kept != letters or len(each.words) > 1 and not each.glosses
        ]
        given = [words.find(text) for text in definitions]
        given = given or [list(each.glosses[:1]) for each in self.account.mentions[:1] if each.letters == letters]
        self.definitions = [[self._core(place) for place in places] for places in given if places]
        meant = (each for each in self.mentions if each.glosses and not self._is_in_clue(each))
        # The words that only one thing can be said of.
        self.taken = [
            (each, self._core(each.glosses[0])) for each in meant if len(words.find(each.glosses[0].text)) == 1
        ]

    def _core(self, phrase: Phrase) -> range:
        return core(phrase.start, phrase.end, self.words)

    def _is_in_clue(self, mention: Mention) -> bool:
        """Whether it is the clue's own letters, so that its note is an indicator."""
        if mention.kept != mention.letters:
            return mention.letters in "".join(self.words.letters)
        return all(self.words.find(word) for word in mention.words) and not any(
            gloss.text.upper() != mention.letters and len(mention.letters) <= 2 for gloss in mention.glosses
        )

    def differences(self, reading: Derivation) -> set[str]:
        """Which of "definition", "pieces" and "fodder" are not the blogger's."""
        found = {"fodder"} if self.fodder_error(reading) else set()
        if self.shape_error(reading) or any(
            self._definition_error(phrase.start, phrase.end) for phrase in reading.definitions
        ):
            found.add("definition")
        steps = [(slot, phrase.start, phrase.end) for phrase, slot in slots_of(reading) if slot.job not in DEFINING]
        is_lost = any(self._idle_error(link.indexes, True) for link in reading.links)
        is_stolen = reading.kind is not Kind.AND_LIT and any(
            self._idle_error(each.indexes, True) for each in reading.definitions
        )
        if (
            is_lost
            or is_stolen
            or bool(reading.wordplay) != self.has_wordplay
            or any(self.error(*step) for step in steps)
        ):
            found.add("pieces")
        return found

    def shape_error(self, reading: Derivation) -> float:
        if self.definitions and self.has_wordplay == bool(reading.wordplay):
            return WRONG * (
                len(reading.definitions) != len(self.definitions)
                and (self.has_wordplay or len(self.definitions) > 1 or self.account.kind is Kind.CRYPTIC_DEFINITION)
            )
        return WRONG * (reading.kind is not self.account.kind)

    def fodder_error(self, reading: Derivation) -> float:
        anagrams = [node for node in reading.operations() if isinstance(node, Anagram)]
        if not (self.account.fodders and anagrams):
            is_shuffled = any(node.fodder == "ANAGRAM_FODDER" for node in reading.operations())
            return WRONG * (is_shuffled != (self.account.has_anagram and self.has_wordplay))
        # A blogger may write the fodder before or after it loses a letter.
        ours = [{_bag(node.letters), *(_bag(base.letters) for base in _bases(node))} for node in anagrams]
        theirs = set(map(_bag, self.account.fodders))
        return MISCUT * (not all(forms & theirs for forms in ours) or not theirs <= set().union(*ours))

    def error(self, slot: Slot, start: int, end: int) -> float:
        """Of giving these words this job."""
        span = range(start, end)
        match slot.job:
            case Job.MEANT:
                return min((self._piece_error(slot.letters, span, each) for each in self.mentions), default=WRONG)
            case Job.LITERAL:
                return self._literal_error(slot.letters, span)
            case Job.UNPARSED:
                return UNPARSED
            case Job.INDICATOR:
                return self._idle_error(span, False)
            case Job.LINK:
                is_defining = any(start in places[0] for places in self.definitions if len(places) == 1)
                return (
                    max(self._idle_error(span, True), MISCUT * (is_defining and self.account.kind is not Kind.AND_LIT))
                    / 2
                )
        if self.definitions:
            return self._definition_error(start, end)
        return RIGHT if slot.job is Job.AND_LIT else self._idle_error(span, True)

    def _definition_error(self, start: int, end: int) -> float:
        ours, theirs = core(start, end, self.words), [place for places in self.definitions for place in places]
        return (
            RIGHT
            if ours in theirs or not theirs
            else MISCUT
            if any(overlap(ours, place) for place in theirs)
            else WRONG
        )

    def _idle_error(self, span: range, even_if_cut: bool) -> float:
        """The note on a piece that is cut may hold its indicator too."""
        taken = (place for mention, place in self.taken if even_if_cut or mention.kept == mention.letters)
        return MISCUT * any(overlap(span, place) for place in taken)

    def _literal_error(self, letters: str, span: range) -> float:
        if any(overlap(span, place) and letters not in mention.letters for mention, place in self.taken):
            return WRONG
        return RIGHT

    def _piece_error(self, letters: str, span: range, mention: Mention) -> float:
        ours = core(span.start, span.stop, self.words)
        is_within = any(gloss.start <= ours.start and ours.stop <= gloss.end for gloss in mention.glosses)
        if letters in mention.dropped or is_within and mention.letters == letters + "S":
            return RIGHT
        if letters == mention.letters:
            if not mention.glosses or ours in map(self._core, mention.glosses) or is_within and mention.kept != letters:
                return RIGHT
            return MISCUT if any(overlap(span, gloss.indexes) for gloss in mention.glosses) else WRONG
        # A note may cover several pieces, as in EX PLAN (old idea), or only the last of a run.
        is_part = is_within and letters in mention.letters and len(mention.glosses[0].indexes) > len(span)
        is_unglossed = letters in _runs(mention.words[:-1] if mention.glosses else mention.words)
        return RIGHT if is_part or is_unglossed else WRONG


def _bag(letters: str) -> str:
    return "".join(sorted(letters))


def _bases(anagram: Anagram) -> Iterable[Wordplay]:
    return (node.parts[0] for node in anagram.inputs() if isinstance(node, Operation) and node.names_letters)


def _runs(parts: Sequence[str]) -> Iterable[str]:
    return ("".join(parts[start:end]) for start, end in combinations(range(len(parts) + 1), 2))
