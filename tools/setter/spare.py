"""Words that a reading has no use for, as against words whose use the lexicon does not know."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from cluewright.engine.derivation import Derivation, Operation, Wordplay
from cluewright.engine.faults import Fault
from cluewright.engine.meaning.coincidence import meanings_of
from cluewright.engine.meaning.ruling import Flaw, Standing
from cluewright.engine.meaning.word_classes import Trait
from cluewright.engine.search.analysis import Analysis
from cluewright.engine.words import Phrase, key_of
from cluewright.tools.setter.meanings import SAME_SUBJECT, spare_word, without_word

MOST_SPARE = 2  # words in a row
LEAST_WIDER = 0.2  # the probability at which a phrase may well take in the words beside it
LEAST_AKIN = 0.01  # the same, where those words are of the subject of its meaning
MOSTLY_A_VERB = 0.85  # the share of a word's uses
DEAREST_INDICATOR = 5.0  # the tagger's cost, in nats, at which an indicator may


@dataclass
class LeftOver:
    """A run of words that a reading leaves idle, and that are no link."""

    spare: Phrase
    reading: Derivation
    analysis: Analysis

    def fault(self) -> Fault | None:
        words, lexicon = self.analysis.words, self.analysis.lexicon
        if len(self.spare.indexes) > MOST_SPARE or not all(words.letters[at] for at in self.spare.indexes):
            return None  # a number may point to another clue
        if self._may_indicate():
            return None
        if len(self.spare.indexes) == 1:
            return None if self.absorbed() or self._is_verb() else spare_word(self.spare)
        # Of two words, one must belong to a phrase that the other splits or pads.
        for (phrase, meaning), at in product(self._neighbours, self.spare.indexes):
            rest = without_word(self._joined(phrase), at, words)
            if self._touches(phrase) and lexicon.is_synonym(rest, meaning):
                return spare_word(words.phrase(at, at + 1), f': "{rest}" gives {meaning} without it')
        return None

    def absorbed(self) -> Derivation | None:
        """The reading in which a definition or a piece takes in the words, if they could well belong to it."""
        for phrase, meaning in self._neighbours:
            if self._belongs(phrase, meaning):
                wider = self._joined(phrase)
                return replace(
                    self.reading,
                    definitions=tuple(wider if each == phrase else each for each in self.reading.definitions),
                    wordplay=self.reading.wordplay and _widened(self.reading.wordplay, phrase, wider),
                    links=tuple(link for link in self.reading.links if link.start not in wider.indexes),
                )
        return None

    def _belongs(self, phrase: Phrase, meaning: str) -> bool:
        lexicon, wider = self.analysis.lexicon, self._joined(phrase)
        ruling = lexicon.ruling(wider.text, meaning)
        if not self._touches(phrase):
            # The judge is too vague about a single letter to let its phrase reach over a link word.
            return len(meaning) > 1 and ruling.flaw is None and ruling.probability >= LEAST_WIDER
        is_allowed = ruling.standing is not Standing.FALSE and ruling.probability >= LEAST_WIDER
        is_a_phrase = (
            lexicon.knows(wider.text) or len(meaning) == 2
        )  # the judge knows few of those that give two letters
        is_akin = ruling.probability >= LEAST_AKIN and lexicon.likeness(self.spare.text, meaning) >= SAME_SUBJECT
        return is_allowed or is_a_phrase or is_akin

    def _is_verb(self) -> bool:
        """Setters join pieces with far more verbs than any list of link words has."""
        traits, _ = self.analysis.model.classes.look_up([key_of(self.spare.text)])
        is_between = 0 < self.spare.start < len(self.analysis.words) - 1
        return is_between and bool(traits[0, Trait.VERB : Trait.GERUND + 1].sum() > MOSTLY_A_VERB)

    def _touches(self, phrase: Phrase) -> bool:
        return phrase.end == self.spare.start or phrase.start == self.spare.end

    def _may_indicate(self) -> bool:
        """Whether the words could be part of an indicator, whose other words are near."""
        lexicon, roles = self.analysis.lexicon, self.analysis.roles
        marks = [
            (self._joined(each.phrase), each.role) for each in self.reading.indicators() if self._is_near(each.phrase)
        ]
        words = self.analysis.words
        first, last = words.places[self.spare.start]
        if "-" in words.text[max(first - 1, 0) : last + 1]:  # half of a word, such as "print-out"
            return True
        flaws = [lexicon.ruling(self._joined(phrase).text, meaning).flaw for phrase, meaning in self._neighbours]
        is_likely = any(roles[role, each.start, each.end] < DEAREST_INDICATOR for each, role in marks)
        return is_likely or Flaw.INDICATOR in flaws or Flaw.NEGATION in flaws

    @cached_property
    def _neighbours(self) -> list[tuple[Phrase, str]]:
        answer = self.analysis.clue.in_words(self.reading.letters)
        return [pair for pair in meanings_of(self.reading, answer) if self._is_near(pair[0])]

    def _is_near(self, phrase: Phrase) -> bool:
        """With nothing but idle words between."""
        idle = {link.start for link in self.reading.links}
        return idle.issuperset(set(self._joined(phrase).indexes) - set(phrase.indexes))

    def _joined(self, phrase: Phrase) -> Phrase:
        return self.analysis.words.phrase(min(phrase.start, self.spare.start), max(phrase.end, self.spare.end))


def _widened(node: Wordplay, phrase: Phrase, wider: Phrase) -> Wordplay:
    if isinstance(node, Operation):
        return replace(node, parts=tuple(_widened(part, phrase, wider) for part in node.parts))
    return replace(node, phrase=wider) if node.phrase == phrase else node
