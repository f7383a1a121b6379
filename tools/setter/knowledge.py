"""What the lexicon knows of an unannotated clue that could help to make its answer."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from cluewright.engine.derivation import Abbreviation, Piece, Synonym
from cluewright.engine.devices.roles import INDICATORS, Role
from cluewright.engine.grammar.facts import Sounding
from cluewright.engine.lexicon.links import is_link
from cluewright.engine.lexicon.vocabulary import MISSING
from cluewright.engine.meaning import synonymy
from cluewright.engine.meaning.ruling import Flaw, Ruling, Standing
from cluewright.engine.search.analysis import Analysis
from cluewright.engine.search.pieces import PieceCandidates, merged, pieces_for_answer
from cluewright.engine.words import Phrase, Words, key_of
from cluewright.tools.dsl import LONGEST_INDICATOR
from cluewright.tools.priced import PricedFacts, doubt
from cluewright.tools.rules import short_phrases

MOST_PIECES = 60  # that are put to the judge
LEAST_PLAUSIBLE = 0.3  # the probability of a fact that is not vouched for
LEAST_WORDY = 0.85  # and of a long phrase, or one with a link word at an end
DOUBTFUL = 2.0  # nats, on top of its doubt
LONGEST_DOUBTFUL = 4  # words
TAGGER_SHARE = 0.25  # a flawed clue misleads the tagger, so its costs count for little
DEAREST_ROLE = 10.0


def known_facts(analysis: Analysis, letters: str) -> dict[Flaw | None, PricedFacts]:
    """Those that the judge accepts; and, under each of two flaws, the same with those that have only that flaw."""
    clue, words, lexicon = analysis.clue, analysis.words, analysis.lexicon
    answer = clue.in_words(letters)
    sounds = {source: end for end in _ends(letters) for source in lexicon.homophones(end)[:4]}
    ends = [words.phrase(*place) for place in analysis.definitions.tolist() if place[1] - place[0] < len(words)]
    offered = _offered(analysis, letters, list(sounds))
    rulings = lexicon.rulings([*((end.text, answer) for end in ends), *((each.text, made) for each, made in offered)])

    def price(phrase: Phrase, role: Role) -> float:
        return TAGGER_SHARE * min(DEAREST_ROLE, float(analysis.roles[role, phrase.start, phrase.end]))

    def cost(phrase: Phrase, ruling: Ruling, role: Role) -> float:
        return doubt(ruling) + price(phrase, role) + DOUBTFUL * (not ruling.can_prove)

    def facts(excused: Flaw | None) -> PricedFacts:
        definitions = {
            end: cost(end, ruling, Role.DEFINITION)
            for end, ruling in zip(ends, rulings, strict=False)
            if _is_usable(end, ruling, excused)
        }
        pieces: dict[Piece, float] = {
            (Abbreviation if ruling.is_abbreviation else Synonym)(made, each): cost(each, ruling, Role.SYNONYM)
            for (each, made), ruling in zip(offered, rulings[len(ends) :], strict=True)
            if _is_usable(each, ruling, excused)
        }
        return replace(plain, definitions=definitions, pieces=pieces)

    marks = lexicon.indicating(words, list(short_phrases(words, LONGEST_INDICATOR)), list(INDICATORS))
    indicators = {each: 0.5 + price(each.phrase, each.role) for each in marks}
    soundings = {Sounding((source,), end, Role.HOMOPHONE): 0.3 for source, end in sounds.items()}
    plain = PricedFacts(clue, words, letters, lexicon, {}, {}, indicators, soundings, is_stated=False)
    return {flaw: facts(flaw) for flaw in (None, Flaw.INFLECTION, Flaw.PADDING)}


def _is_usable(phrase: Phrase, ruling: Ruling, excused: Flaw | None) -> bool:
    is_plausible = ruling.standing is Standing.UNKNOWN and ruling.flaw is None and ruling.probability >= LEAST_PLAUSIBLE
    is_excused = excused is not None and ruling.flaw is excused
    is_excused &= excused is not Flaw.PADDING or len(phrase.indexes) == 2
    keys = Words(phrase.text).keys
    if len(keys) > LONGEST_DOUBTFUL or len(keys) > 1 and (is_link(keys[0]) or is_link(keys[-1])):
        return ruling.is_vouched and ruling.probability >= LEAST_WORDY  # the judge is vague about these
    return ruling.is_vouched or is_plausible or is_excused


def _ends(letters: str) -> list[str]:
    """The answer, and its longer starts and ends."""
    return [letters, *(end for cut in range(3, len(letters)) for end in (letters[:cut], letters[-cut:]))]


def _offered(analysis: Analysis, letters: str, sounds: list[str]) -> list[tuple[Phrase, str]]:
    """The likeliest pieces that come near the answer's letters, with any other form of each that does."""
    vocabulary, words = analysis.model.vocabulary, analysis.words
    said = vocabulary.numbers(sounds) if sounds else np.zeros(0, np.int32)
    phrases, heard = (each.ravel() for each in np.meshgrid(analysis.piece_phrases, said[said != MISSING]))
    spoken = PieceCandidates(phrases, heard, np.full(len(heard), 8.0), np.zeros(len(heard), bool))
    pieces = merged(pieces_for_answer(analysis, letters), spoken)
    lifts, _ = synonymy.sieve(analysis.model.meaning, analysis.senses, pieces.phrases, pieces.words)
    pieces = pieces.where(lifts >= synonymy.LEAST_LIFT)
    places = analysis.places[pieces.phrases]
    order = np.argsort(pieces.costs + TAGGER_SHARE * analysis.roles[Role.SYNONYM, places[:, 0], places[:, 1]])

    stretches = {letters[start:end] for start, end in combinations(range(len(letters) + 1), 2)}
    outers = {
        each[:opens] + each[closes:]
        for each in _ends(letters)
        for opens, closes in combinations(range(1, len(each)), 2)
    }
    wanted = {*stretches, *(each[::-1] for each in stretches), *outers, *sounds} - {letters}
    bags = {"".join(sorted(each)) for each in _ends(letters)}
    likely: dict[tuple[Phrase, str], bool] = {}
    for (start, end), word in zip(places[order].tolist(), pieces.words[order].tolist(), strict=True):
        phrase, lemma = words.phrase(start, end), vocabulary.lemmas[word]
        kin = np.array([word, lemma, *vocabulary.inflections[lemma]])
        made, *forms = vocabulary.letters(kin[kin != MISSING])
        if made in wanted or "".join(sorted(made)) in bags:
            likely[phrase, made] = True
        elif (
            len(made) <= 2 or len(made) > 3 and any(made[:at] + made[at + 1 :] in stretches for at in range(len(made)))
        ):
            likely.setdefault((phrase, made), False)  # it may lose a letter, or be what is lost
        likely |= {(phrase, form): True for form in forms if form in wanted and len(form) > 2}
        if sum(likely.values()) >= MOST_PIECES:
            break
    kept = [pair for pair in likely if pair[1] not in (letters, key_of(pair[0].text))]
    return sorted(kept, key=lambda pair: not likely[pair])[:MOST_PIECES]
