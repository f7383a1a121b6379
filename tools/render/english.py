"""A derivation in plain English. Only what is all but sure is stated as fact, and what is unlikely is not stated."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from cluewright.engine.derivation import Derivation, Kind, Literal, Operation, Piece, Wordplay, origins
from cluewright.engine.devices.charade import Charade
from cluewright.engine.devices.container import Container
from cluewright.engine.devices.writing import runs
from cluewright.engine.lexicon.crosswordese import is_shortened, reason_for
from cluewright.engine.lexicon.lexicon import Lexicon, load_lexicon
from cluewright.engine.meaning.ruling import Standing
from cluewright.engine.words import Phrase, Words, quote
from cluewright.formats.clue import Clue
from cluewright.formats.text import in_words
from cluewright.tools.render.standing import LIKELY, SURE, Stance, stance, stance_of
from cluewright.tools.rules import left_over

LONGEST_LIST = 2  # more pieces than this in a row share one sentence
_COUNTS = {2: "double", 3: "triple"}


def to_english(
    derivation: Derivation,
    clue: Clue,
    proved: bool,
    lexicon: Lexicon | None = None,
    trust: float = 1.0,
    is_whole: bool = False,
) -> str:
    """How the clue works. Without a proof, `trust` is the chance that the answer is right.

    If `is_whole`, no step is left out, as the caller goes on to name what the reading assumes.
    """
    writer = _Writer(derivation, clue, proved, lexicon or load_lexicon(), trust, is_whole)
    return " ".join(dict.fromkeys(writer.sentences()))


@dataclass
class _Writer:
    reading: Derivation
    clue: Clue
    proved: bool
    lexicon: Lexicon
    trust: float
    is_whole: bool

    @property
    def answer(self) -> str:
        letters = self.reading.letters
        return self.clue.spaced(letters) if self.clue.enumeration else self.lexicon.spaced(letters)

    def sentences(self) -> Iterator[str]:
        definitions, wordplay = list(self.definitions()), self.reading.wordplay
        steps = list(self.steps(wordplay)) if wordplay else []
        yield from definitions
        for are_pieces, group in groupby(steps, lambda step: isinstance(step, Piece)):
            clauses = list(dict.fromkeys(map(self.clause, group)))
            is_list = are_pieces and len(clauses) > LONGEST_LIST
            yield from [f"{in_words(clauses)}."] if is_list else (f"{clause}." for clause in clauses)
        if not (definitions or steps):
            yield f"I can't see how the clue gives {self.answer}."
        elif wordplay and self.stance(wordplay) is Stance.UNSAID:
            yield self.shortfall(wordplay) if steps else "I can't parse the rest."
        elif not definitions:
            yield "I can't tell which words are the definition."
        elif not wordplay and self.stance_of_kind() is Stance.UNSAID:
            yield "I can't parse the rest."
        elif not self.proved and (spare := self.spare_words()):
            yield f"I can't account for {quote(*spare)}."

    def spare_words(self) -> list[Phrase]:
        words = Words(self.clue.text)
        return words.stretches(left_over({at for link in self.reading.links for at in link.indexes}, words))

    def stance(self, node: Wordplay) -> Stance:
        return Stance.FACT if self.proved else self.kept(stance_of(node, self.lexicon, self.trust))

    def kept(self, stance: Stance) -> Stance:
        return Stance.PROBABLE if self.is_whole and stance is Stance.UNSAID else stance

    def stance_of_kind(self) -> Stance:
        return (
            Stance.FACT if self.proved else self.kept(stance(self.trust * self.reading.beliefs.kind, Standing.VOUCHED))
        )

    def stance_of_definition(self, phrase: Phrase) -> Stance:
        if self.proved:
            return Stance.FACT
        chances = self.reading.beliefs.defining[phrase.start : phrase.end] or (1.0,)
        standing = self.lexicon.ruling(phrase.text, self.answer).standing
        return self.kept(stance(self.trust * min(max(chances), min(chances) + SURE - LIKELY), standing))

    def definitions(self) -> Iterator[str]:
        reading, answer, kind = self.reading, self.answer, self.stance_of_kind()
        if reading.kind is Kind.CRYPTIC_DEFINITION:
            if kind is not Stance.UNSAID:
                yield f"This is probably a cryptic definition: the whole clue describes {answer}, with a twist."
            return
        stances = [self.stance_of_definition(phrase) for phrase in reading.definitions]
        are_facts = {*stances, kind} == {Stance.FACT}
        if reading.kind is Kind.AND_LIT:
            if Stance.UNSAID not in (*stances, kind):
                verb = "is" if are_facts else "is probably"
                yield f"The whole clue {verb} both the definition of {answer} and its wordplay (&lit)."
        elif len(stances) > 1 and Stance.UNSAID not in (*stances, kind):
            opening = f"{'A' if are_facts else 'Probably a'} {_COUNTS.get(len(stances), 'multiple')} definition"
            verb = "both mean" if len(stances) == 2 else "all mean"
            yield f"{opening}: {in_words(list(map(quote, reading.definitions)))} {verb} {answer}."
        else:
            for phrase, each in zip(reading.definitions, stances, strict=True):
                if each is not Stance.UNSAID:
                    yield f"{quote(phrase)} {'probably ' * (each is Stance.PROBABLE)}defines {answer}."

    def steps(self, node: Wordplay, is_input: bool = False) -> Iterator[Wordplay]:
        """Those that get a clause. Pieces that are only joined for another device to work on are named there."""
        for part in node.inputs() if isinstance(node, Operation) else ():
            yield from self.steps(part, True)
        is_plain = isinstance(node, Literal) or is_input and len(node.terms()) > 1
        if not is_plain and self.stance(node) is not Stance.UNSAID:
            yield node

    def clause(self, node: Wordplay) -> str:
        hedge = "probably " * (self.stance(node) is Stance.PROBABLE)
        if isinstance(node, Piece):
            text, letters = node.phrase.text, node.letters
            is_short = self.lexicon.is_abbreviation(text, letters) and is_shortened(text, letters)
            reason = reason_for(text, letters)
            verb = "stands for" if is_short else "gives"
            return f"{quote(node.phrase)} {hedge}{verb} {self.written(node)}{f' ({reason})' if reason else ''}"
        if node.indicator is None:
            return f"{self.named(node)} {hedge}makes {self.written(node)}"
        instruction = node.instruction([self.named(part) for part in node.parts])
        return f"{quote(node.indicator.phrase)} {hedge}says to {instruction}: {self.written(node)}"

    def named(self, node: Wordplay) -> str:
        terms = node.terms()
        if len(terms) > 1:
            return " + ".join(map(self.named, terms))
        return quote(node.phrase) if isinstance(node, Literal) else self.written(node)

    def written(self, node: Wordplay) -> str:
        """Letters that are no word are shown with their seams."""
        if node.letters == self.reading.letters:
            return self.answer
        if isinstance(node, Piece):
            return self.lexicon.spaced(node.letters) if len(node.letters) > 3 else node.letters
        if isinstance(node, Container) and not self.lexicon.knows(node.letters):
            (_, head), *_ = runs(node.alignments[0])
            outer, inner = (part.letters for part in node.parts)
            return f"{outer[: head.stop]}({inner}){outer[head.stop :]}"
        if (
            node.names_letters
            and len(node.parts) > 1
            and isinstance(node.parts[0], Literal)
            and len(node.parts[0].word_ranges()) > 1
        ):
            return _with_gaps(node)
        return (
            " + ".join(map(self.written, node.inputs()))
            if isinstance(node, Charade) and not self.lexicon.knows(node.letters)
            else node.letters
        )

    def shortfall(self, wordplay: Wordplay) -> str:
        """Names the letters without a source, where the rest of the wordplay stands."""
        unsaid = [node for node in self.reading.pieces() if self.stance(node) is Stance.UNSAID]
        is_one_gap = len(unsaid) == 1 and all(
            self.trust * node.confidence >= LIKELY for node in self.reading.operations()
        )
        if is_one_gap and any(origin and origin[0] is unsaid[0] for origin in origins(wordplay)):
            if self.trust * unsaid[0].confidence >= LIKELY:
                return (
                    f"I can't parse the rest: I see no way from {quote(unsaid[0].phrase)} to {self.written(unsaid[0])}."
                )
            return f"I can't parse the rest, which must give {self.written(unsaid[0])}."
        return "I can't parse the rest."


def _with_gaps(operation: Operation) -> str:
    """What is left of several words, still in words."""
    source = operation.parts[0]
    word_of = {place: at for at, word in enumerate(source.word_ranges()) for place in word}
    letters = zip(operation.letters, operation.alignments[0], strict=True)
    groups = groupby(letters, lambda each: word_of[each[1][1]] if each[1][0] == 0 else None)
    return " ".join("".join(letter for letter, _ in group) for _, group in groups)
