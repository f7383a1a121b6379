"""The expectation step of hard EM: parses training clues towards their known answers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cluewright.engine import derivation as tree
from cluewright.engine.devices.roles import Role
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.lexicon.vocabulary import MISSING, Vocabulary
from cluewright.engine.search.analysis import Analysis, GivenPiece
from cluewright.engine.search.derive import likeliest
from cluewright.engine.store import Array
from cluewright.engine.trained import Model
from cluewright.engine.training.relations import LONGEST_PHRASE, explained_pieces
from cluewright.engine.training.sources import Example
from cluewright.engine.training.workers import map_in_chunks
from cluewright.engine.words import Words

# A reading that costs less than nothing is likelier than a coincidence.
TRUSTED = -1.0
PLAUSIBLE = 3.5
MARKED_DEFINITION_REWARD = 4.0
EXPLAINED_PIECE_COST = 2.0
EXPLAINED_ROLE_COST = 1.0
SPARE_WORD_COST = 1.5  # or each round would learn from the last to cut phrases short, and leave their words idle
LEAST_RECURRENCES, LEAST_SHORT_RECURRENCES = 2, 3  # one or two letters often fill a gap by chance
LEAST_SHORT_SHARE = 0.3
USUAL_LIFT = 4.0
LEAST_SECOND_LIFT = 0.5
_DOUBLE = re.compile(r"double def|two (def|meanings)|\bdd\b", re.IGNORECASE)
KINDS = list(tree.Kind)
Segment = tuple[int, int, int, int]  # start, end, role, and the word that a piece stands for or MISSING
Result = tuple[float, int, list[Segment]]  # a reading's cost, kind and segments


@dataclass
class Parsed:
    """The best reading of each example. Example e has the segments from `starts[e]` to `starts[e + 1]`."""

    examples: Sequence[Example]
    costs: Array
    kinds: Array
    starts: Array
    segments: Array

    def arrays(self) -> dict[str, Array]:
        return {"costs": self.costs, "kinds": self.kinds, "starts": self.starts, "segments": self.segments}

    def __iter__(self) -> Iterator[tuple[Example, float, list[list[int]]]]:
        segments, starts = self.segments.tolist(), self.starts.tolist()
        for at, (example, cost) in enumerate(zip(self.examples, self.costs.tolist(), strict=True)):
            yield example, cost, segments[starts[at] : starts[at + 1]]

    @cached_property
    def uses(self) -> list[tuple[Example, float, str, str, int, int, int]]:
        """For each segment: its example and the reading's cost; its text, key and width; its role and word."""
        uses = []
        for example, cost, segments in self:
            words = Words(example.clue.text)
            for start, end, role, word in segments:
                text, key = words.phrase(start, end).text, words.key(start, end)
                uses.append((example, cost, text, key, end - start, role, word))
        return uses

    def count(self, vocabulary: Vocabulary) -> tuple[Counter, Counter, Counter]:
        """How often each short phrase was each piece, defined each answer, and had each role."""
        pieces: Counter[tuple[str, int]] = Counter()
        definitions: Counter[tuple[str, int]] = Counter()
        roles: Counter[tuple[str, Role]] = Counter()
        index = vocabulary.index
        for example, cost, _, key, width, role, word in self.uses:
            if width > LONGEST_PHRASE or cost >= PLAUSIBLE:
                continue
            if role == Role.DEFINITION and example.letters in index:
                definitions[key, index[example.letters]] += 1
            if word != MISSING and cost < TRUSTED + 2:
                pieces[key, word] += 1
            if cost < TRUSTED:
                roles[key, Role(role)] += 1
        return pieces + self._recurring(vocabulary.lengths), definitions, roles

    def _recurring(self, lengths: Array) -> Counter[tuple[str, int]]:
        """The pieces of doubtful readings, gaps among them, that several different answers bear out."""
        answers: dict[tuple[str, int], set[str]] = defaultdict(set)
        for example, cost, _, key, width, _, word in self.uses:
            if word != MISSING and width <= LONGEST_PHRASE and TRUSTED + 2 <= cost < PLAUSIBLE:
                answers[key, word].add(example.letters)
        totals = Counter(key for (key, _), each in answers.items() for _ in each)
        recurring: Counter[tuple[str, int]] = Counter()
        for (key, word), each in answers.items():
            least_if_short = max(LEAST_SHORT_RECURRENCES, LEAST_SHORT_SHARE * totals[key])
            if len(each) >= (LEAST_RECURRENCES if lengths[word] > 2 else least_if_short):
                recurring[key, word] = len(each)
        return recurring


def parse(model: Model, examples: Sequence[Example]) -> Parsed:
    lexicon = Lexicon(model)
    return gathered(examples, map_in_chunks(lambda example: _parse(lexicon, example), examples, "Parsing clues"))


def gathered(examples: Sequence[Example], results: list[Result]) -> Parsed:
    costs, kinds, segments = zip(*results, strict=True)
    starts = np.cumsum([0, *map(len, segments)])
    flat = np.array([segment for each in segments for segment in each], np.int32)
    return Parsed(examples, np.array(costs, np.float32), np.array(kinds, np.uint8), starts, flat)


def _parse(lexicon: Lexicon, example: Example) -> Result:
    analysis = _guided(example, lexicon)
    best = likeliest(analysis, example.letters)
    return result_of(lexicon.model, best, _doubt(example, analysis, best))


def result_of(model: Model, reading: tree.Derivation, cost: float) -> Result:
    segments = [(link.start, link.end, int(Role.LINK), MISSING) for link in reading.links]
    segments += [(phrase.start, phrase.end, int(Role.DEFINITION), MISSING) for phrase in reading.separate_definitions()]
    if reading.wordplay:
        segments += _segments(model, reading.wordplay, Role.LITERAL)
    return cost, KINDS.index(reading.kind), sorted(segments)


def _guided(example: Example, lexicon: Lexicon) -> Analysis:
    """It favours what the blogger marked, and giving every word a job."""
    analysis = Analysis(example.clue, lexicon)
    roles, words = analysis.roles, analysis.words
    roles[Role.LINK] += SPARE_WORD_COST * ~analysis.known_roles[Role.LINK]
    for phrase in (phrase for text in example.definitions for phrase in words.find(text)):
        roles[Role.DEFINITION, phrase.start, phrase.end] -= MARKED_DEFINITION_REWARD
    for phrase, letters in explained_pieces(example, lexicon.vocabulary):
        place = Role.SYNONYM, phrase.start, phrase.end
        roles[place] = min(roles[place], EXPLAINED_ROLE_COST)
        analysis.given_pieces.append(
            GivenPiece(letters, phrase.start, phrase.end, len(letters) < 3, EXPLAINED_PIECE_COST)
        )
    return analysis


def _doubt(example: Example, analysis: Analysis, best: tree.Derivation) -> float:
    """The reading's cost, raised where one apt definition may be carrying a wrong account of the other words."""
    lifts = dict(zip(map(tuple, analysis.definitions.tolist()), -analysis.meanings_of(example.letters), strict=True))
    least = float(min(lifts[phrase.start, phrase.end] for phrase in best.definitions))
    if best.kind == tree.Kind.DOUBLE_DEFINITION:
        is_double = least > LEAST_SECOND_LIFT or _DOUBLE.search(example.explanation[:60])
        return best.cost if is_double else max(best.cost, PLAUSIBLE)
    cost = best.cost + (least - USUAL_LIFT) / 2
    return max(cost, TRUSTED + 2) if any(isinstance(node, tree.Unexplained) for node in best.nodes()) else cost


def _segments(model: Model, node: tree.Wordplay, literal_role: Role) -> Iterator[Segment]:
    if isinstance(node, tree.Literal):
        yield node.phrase.start, node.phrase.end, int(literal_role), MISSING
    elif isinstance(node, tree.Piece):
        yield node.phrase.start, node.phrase.end, int(Role.SYNONYM), model.vocabulary.number(node.letters)
    else:
        if node.indicator:
            yield node.indicator.phrase.start, node.indicator.phrase.end, int(node.indicator.role), MISSING
        inner_role = Role[node.fodder] if node.fodder else literal_role
        for part in node.parts:
            yield from _segments(model, part, inner_role)
