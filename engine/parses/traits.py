"""What the chooser sees of each word, each phrase in its job, and each outline."""

import numpy as np

from cluewright.engine.derivation import Kind, Literal, Operation, Synonym, Unexplained, givers, origins
from cluewright.engine.devices.anagram import Anagram
from cluewright.engine.devices.charade import Charade
from cluewright.engine.devices.roles import Role
from cluewright.engine.grammar.parser import spell
from cluewright.engine.lexicon.links import LinkPlace, are_link, is_link
from cluewright.engine.lexicon.relations import Tie
from cluewright.engine.lexicon.vocabulary import MISSING
from cluewright.engine.meaning.lifts import PMI, Senses
from cluewright.engine.meaning.word_classes import AS_DEFINED, INFLECTIONS, PREPOSITIONS, Trait
from cluewright.engine.parses.outlines import DEFINING, Job, Outline, Segment
from cluewright.engine.search.analysis import Analysis
from cluewright.engine.search.derive import LOOSE, STRICT
from cluewright.engine.search.phrases import words_of
from cluewright.engine.search.tagger import PAUSE_TRAITS
from cluewright.engine.store import Array

DEAREST = 14.0  # a role's cost says no more past this
GIVEN_COUNT, GIVEN_PMI = 20, 5.0
_OF_WORDS = [*range(INFLECTIONS.stop), Trait.PROPER, Trait.IN_CLUES, Trait.IN_DEFINITIONS, Trait.AS_INDICATOR]


def word_traits(analysis: Analysis, classes: Array) -> Array:
    """The tagger's own, then each word's parts of speech and the places where it may stand idle."""
    words = analysis.words
    links = [[are_link(words, at, at + 1, place) for place in LinkPlace] for at in range(len(words))]
    return np.column_stack([analysis.sight.word_traits, classes[:, _OF_WORDS], links]).astype(np.float32)


def grammar_traits(
    analysis: Analysis, classes: Array, segments: list[Segment], starts: Array, ends: Array
) -> list[Array]:
    """The parts of speech of what a phrase means, and how far the words at its edges share them."""
    meant: dict[str, int] = {}
    rows = [meant.setdefault(each.slot.letters if each.slot.is_meaning else "", len(meant)) for each in segments]
    theirs = analysis.model.classes.look_up(meant)[0]
    shared = np.pad(theirs[:, INFLECTIONS] @ classes[:, INFLECTIONS].T, [(0, 0), (0, 1)])
    pauses = np.append(0, np.cumsum(analysis.sight.word_traits[:, PAUSE_TRAITS].any(1)))
    links = np.append(0, np.cumsum(analysis.known_roles[Role.LINK].diagonal(1)))
    prepositions = 2 * np.array([*(key in PREPOSITIONS for key in analysis.words.keys), False])
    return [
        *theirs[rows][:, [*range(INFLECTIONS.stop), Trait.PROPER, Trait.SENSES]].T,
        *theirs[rows, AS_DEFINED].T,
        *(shared[rows, place] for place in (starts - 1, starts, ends - 1, ends)),
        *(theirs[rows, Trait.AFTER_PREPOSITION] * prepositions[place] for place in (starts - 1, starts)),
        *(theirs[rows, Trait.TAKES_OBJECT] * prepositions[place] for place in (ends - 1, ends)),
        pauses[ends - 1] - pauses[starts],
        (links[ends] - links[starts]) / 2,
    ]


def _edge_costs(analysis: Analysis) -> Array:
    """[edge between words] -> how unlikely the tagger finds it that one phrase ends there and the next begins."""
    steps, chances = np.exp(-analysis.roles).sum(0), np.ones(len(analysis.words) + 1)
    for edge in range(1, len(chances)):
        chances[edge] = chances[:edge] @ steps[:edge, edge]
    return -np.log(chances + 1e-4) / 3


def place_traits(analysis: Analysis, roles: Array, starts: Array, ends: Array) -> list[Array]:
    """What the tagger thinks of the words, and how they go with their neighbours."""
    size, words = len(analysis.words), analysis.sight.words
    singles = np.arange(size)

    def padded(values: Array) -> Array:
        """Place -1, and the place after the last, get a zero."""
        return np.append(values, 0)

    def cost(*place: Array | int) -> Array:
        return np.minimum(analysis.roles[place], DEAREST) / 5

    idle, alone = padded(cost(Role.LINK, singles, singles + 1)), padded(cost(Role.SYNONYM, singles, singles + 1))
    links = padded(np.array([is_link(key) for key in analysis.words.keys]))
    joints = padded(padded(analysis.model.collocations.values(words[:-1], words[1:]) / 4))
    is_compound = padded(
        padded(analysis.model.vocabulary.numbers([analysis.words.key(at, at + 2) for at in range(size - 1)]) != MISSING)
    )
    widths, edges = ends - starts, (starts - 1, starts, ends - 1, ends)
    inner = [each[place] * (widths > 1) for each in (joints, is_compound) for place in (starts, ends - 2)]
    return [
        cost(roles, starts, ends),
        cost(Role.DEFINITION, starts, ends),
        cost(Role.SYNONYM, starts, ends),
        *(each[place] for each in (idle, alone, links) for place in edges),
        *(each[place] for each in (joints, is_compound) for place in (starts - 1, ends - 1)),
        *inner,
        *_edge_costs(analysis)[[starts, ends]],
        widths == 1,
        widths == 2,
        np.log(widths),
        widths / size,
        starts == 0,
        ends == size,
        np.full(len(starts), np.log(size) - 2),
        np.full(len(starts), analysis.clue.text.rstrip().endswith("?")),
    ]


def meaning_traits(analysis: Analysis, segments: list[Segment], starts: Array, ends: Array) -> list[Array]:
    """How well the phrase means the letters; and how well its parts, and the words beside it, do."""
    model, size = analysis.model, len(analysis.words)
    spans = {(word, word + 1): word for word in range(size)}
    meanings = {"": 0}
    means = [each.slot.is_meaning for each in segments]
    pairs = [
        (meanings.setdefault(each.slot.letters, len(meanings)), spans.setdefault(each[1:], len(spans)))
        if is_meant
        else (0, 0)
        for each, is_meant in zip(segments, means, strict=True)
    ]
    rows, columns = np.array(pairs).T
    words = model.vocabulary.numbers(list(meanings))
    words[0] = MISSING
    is_word = words != MISSING
    senses = model.meaning.senses([analysis.words.keys[start:end] for start, end in spans])

    # Each segment's own pair, then each meaning with each single word.
    every_row = np.concatenate([rows, np.repeat(np.arange(len(words)), size)])
    every_column = np.concatenate([columns, np.tile(np.arange(size), len(words))])
    related, in_table = senses.related.entries(every_column, np.maximum(words, 0)[every_row])
    given = {each[:3] for each in analysis.given_pieces}
    are_given = np.array([(each.slot.letters, each.start, each.end) in given for each in segments])
    if given:  # these are as good as the pairs that are most often seen
        at = np.flatnonzero(are_given)
        in_table[at], related.ties[at], related.counts[at, :2] = True, Tie.LISTED | Tie.SYNONYM, GIVEN_COUNT
    evidence = model.meaning.evidence(senses, related)
    evidence[: len(rows), PMI] = np.maximum(evidence[: len(rows), PMI], np.where(are_given, GIVEN_PMI, -np.inf))
    lifts = np.where(in_table, evidence @ model.meaning.weights["definition"], evidence[:, PMI]).clip(-6, 14) / 4
    own, is_known = slice(len(rows)), is_word[rows] | are_given
    lifts = lifts * np.append(is_known, is_word[every_row[len(rows) :]])
    relevance = np.pad(lifts[len(rows) :].reshape(len(words), size), [(0, 0), (0, 1)])
    mentions = np.pad(model.mentions.values(words[:, None], analysis.sight.words) > 0, [(0, 0), (0, 1)])
    inside = (starts[:, None] <= np.arange(size + 1)) & (np.arange(size + 1) < ends[:, None])
    same = rows[:, None] == rows
    within = same & (starts[:, None] <= starts) & (ends <= ends[:, None]) & (ends - starts < (ends - starts)[:, None])
    counts = related.counts[own]
    edges = starts - 1, starts, ends - 1, ends
    traits = [
        lifts[own],
        evidence[own, PMI].clip(-8, 12) / 4,
        in_table[own],
        *np.log1p(np.maximum(counts - 1, 0)).T / 2,  # less one, which in training may be the clue's own
        np.bitwise_count(related.ties[own]) / 3,
        model.meaning.are_abbreviations(senses, related)[own],
        model.meaning.is_same_word(senses, related.phrases, related.words)[own],
        model.meaning.piece_priors[related.words[own]] / 5 + 2,
        model.vocabulary.forms[related.words[own]] > 0,
        np.where(within, lifts[own], -1).max(1),
        np.where(within.T, lifts[own], -1).max(1),
        np.where(inside, relevance[rows], -2).max(1),
        np.where(inside, relevance[rows], 4).min(1),
        *(each[rows, place] for each in (relevance, mentions) for place in edges),
    ]
    lengths = np.array([len(each.slot.letters) for each in segments])
    plain = [is_known, (senses.words != MISSING)[columns] & means, np.log1p(lengths), lengths == 1, lengths == 2]
    return [*(trait * is_known for trait in traits), *plain, *_parts_traits(analysis, segments, senses, columns)]


def _parts_traits(analysis: Analysis, segments: list[Segment], senses: Senses, columns: Array) -> list[Array]:
    """How near a definition is to each word of an answer of several, as it is when it takes them literally."""
    if len(analysis.clue.word_lengths) < 2:
        return [np.zeros(len(segments))] * 2
    are_defining = np.array([each.slot.job in DEFINING for each in segments])
    answer = spell([segments[are_defining.argmax()].slot.letters])
    parts = words_of(analysis.model, answer, analysis.clue.word_lengths)[0]
    lifts = (
        analysis.model.meaning.vectors.score_all(parts, senses.vectors, senses.offsets) * (parts != MISSING)[:, None]
    )
    return [each[columns].clip(-6, 10) / 4 * are_defining for each in (lifts.max(0), lifts.mean(0))]


def _is_faulty(node: Operation, analysis: Analysis) -> bool:
    """An indirect anagram is told by the chart's own labels, since the judge is fitted after the chooser."""
    is_indirect = isinstance(node, Anagram) and any(isinstance(each, Synonym) for each in givers(node.parts[0]))
    return is_indirect or any(node.faults(analysis.lexicon))


def outline_traits(analysis: Analysis, outlines: list[Outline]) -> Array:
    """None names a device, so a new one needs no retrain."""
    best = min(outline.costs.get(LOOSE, DEAREST) for outline in outlines)
    is_strict_run, rows = any(STRICT in outline.costs for outline in outlines), []
    for outline in outlines:
        reading, costs, size = outline.reading, outline.costs, len(outline.reading.letters)
        cost = min(costs.get(LOOSE, DEAREST), costs.get(STRICT, DEAREST))
        operations = reading.operations()
        sources = [origin[0] for origin in origins(operations[-1]) if origin] if operations else []
        marked = [node for node in operations if node.indicator]
        lost = sum(len(piece.letters) for piece in reading.pieces() if not isinstance(piece, Literal)) - size
        rows.append(
            [
                LOOSE in costs,
                STRICT in costs,
                is_strict_run,
                bool(operations),
                max(cost, -DEAREST) / 5,
                min(cost - best, 8) / 4,
                max(best, -DEAREST) / 5 * (not operations),
                np.log(size) - 2,
                size / 8 * bool(operations),
                sum(isinstance(piece, Literal) for piece in sources) / 8,
                sum(isinstance(piece, Unexplained) for piece in sources) / 4,
                min(max(lost, 0), 6) / 3 * bool(operations),
                len(marked) / 2,
                sum(node.family == "cut" for node in marked),
                sum(node.family == "order" for node in marked),
                sum(node.fodder == "ANAGRAM_FODDER" for node in marked),
                sum(node.fodder == "HIDDEN_FODDER" for node in marked),
                sum(node.names_letters for node in marked),
                sum(isinstance(node, Charade) for node in marked),
                any(_is_faulty(node, analysis) for node in marked),
                reading.kind is Kind.AND_LIT,
                outline.slots[0].job is Job.DEFINITION,
                outline.slots[-1].job is Job.DEFINITION,
            ]
        )
    return np.array(rows, np.float32)
