"""Spoils accepted proofs. Each mutant breaks a rule by construction, and many keep every assert true."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from string import ascii_uppercase

from cluewright.engine.derivation import Derivation, Indicator, Operation, Piece
from cluewright.engine.devices.charade import Charade
from cluewright.engine.devices.roles import Role
from cluewright.engine.devices.table import DEVICES
from cluewright.engine.devices.writing import string_code
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.lexicon.links import MOST_LINKS_IN_A_ROW
from cluewright.engine.words import Phrase, Words, key_of
from cluewright.formats.clue import Clue
from cluewright.tools.dsl import Action, action_of
from cluewright.tools.render.proof import claims_of, to_header
from cluewright.tools.rules import link_phrases
from cluewright.tools.verifier.evidence import goes_without_saying, indicators_in

SPARE_WORDS = ("walrus", "trombone", "custard", "giraffe", "umbrella", "turnip")
# Actions of one family can give the same letters (half of a two-letter word is also its first letter).
_FAMILIES = [
    {Action(signal.action) for device in DEVICES if device.family == family for signal in device.signals}
    for family in {device.family for device in DEVICES if device.family}
]
_ORDERS = (Role.AFTER, Role.BEFORE)


@dataclass(frozen=True)
class Original:
    """An accepted proof, in parts that can be changed one at a time."""

    clue: Clue
    derivation: Derivation
    lexicon: Lexicon

    @cached_property
    def words(self) -> Words:
        return Words(self.clue.text)

    @cached_property
    def claims(self) -> list[str]:
        return claims_of(self.derivation, self.clue)

    @cached_property
    def pieces(self) -> list[Piece]:
        return [node for node in self.derivation.nodes() if isinstance(node, Piece)]

    @cached_property
    def indicators(self) -> list[Indicator]:
        """Those that a proof must assert."""
        found = (node.indicator for node in self.derivation.nodes() if isinstance(node, Operation))
        return [indicator for indicator in found if indicator and indicator.role not in _ORDERS]

    def source(self, claims: list[str] | None = None, text: str = "", letters: str = "") -> str:
        header = to_header(replace(self.clue, text=text or self.clue.text), letters or self.derivation.letters, "", "")
        return header + "".join(f"    assert {claim}\n" for claim in (self.claims if claims is None else claims))

    def with_claim(self, index: int, *new: str) -> str:
        return self.source([*self.claims[:index], *new, *self.claims[index + 1 :]])

    def span(self, phrase: Phrase) -> tuple[int, int]:
        return self.words.places[phrase.start][0], self.words.places[phrase.end - 1][1]

    def text_with(self, *changes: tuple[Phrase, str]) -> str:
        """The clue with some phrases rewritten."""
        text = self.clue.text
        for phrase, new in sorted(changes, key=lambda change: -change[0].start):
            first, last = self.span(phrase)
            text = text[:first] + new + text[last:]
        return text


def change_a_letter(proof: Original, random: Random) -> Iterator[str]:
    for index, claim in enumerate(proof.claims):
        if result := re.search(r'"([A-Z]+)"\)?$', claim):
            at = random.randrange(*result.span(1))
            yield proof.with_claim(index, claim[:at] + _other_letter(claim[at], random) + claim[at + 1 :])


def drop_a_step(proof: Original, random: Random) -> Iterator[str]:
    # In "old partner at first", O is an initial as well as an abbreviation: the proof is sound without that claim.
    has_initials = any(indicator.role is Role.INITIALS for indicator in proof.indicators)
    for index, claim in enumerate(proof.claims):
        if has_initials and re.fullmatch(r'is_\w+\("(\w).*", "\1"\)', claim, re.IGNORECASE):
            continue
        is_fact = claim.startswith(("is_synonym", "is_abbreviation", "action_type", "is_homophone"))
        is_optional = claim.endswith(("Action.AFTER)", "Action.BEFORE)"))
        if is_fact and not is_optional and [key_of(other) for other in proof.claims].count(key_of(claim)) == 1:
            yield proof.with_claim(index)


def swap_pieces(proof: Original, random: Random) -> Iterator[str]:
    """Two pieces of a charade change places in the clue, and nothing there says to swap them back."""
    links = link_phrases(proof.words)
    can_swap = any(goes_without_saying(found, links) for found in indicators_in(proof.clue, proof.words, proof.lexicon))
    root = proof.derivation.wordplay
    if isinstance(root, Charade) and not root.indicator and not can_swap:
        first, second = root.parts
        if isinstance(first, Piece) and isinstance(second, Piece) and second.letters + first.letters != root.letters:
            text = proof.text_with((first.phrase, f" {second.phrase.text}"), (second.phrase, f" {first.phrase.text}"))
            if key_of(text) != key_of(proof.clue.text):
                yield proof.source(text=text)


def change_an_action(proof: Original, random: Random) -> Iterator[str]:
    """To another that the same words can indicate, where there is one, so that the assert stays true."""
    for indicator in proof.indicators:
        old = action_of(indicator.role)
        family = next((family for family in _FAMILIES if old in family), {old})
        known = [action_of(role) for role in proof.lexicon.roles(indicator.phrase.text)]
        others = [action for action in known if action not in family] or sorted(set(Action) - family)
        new = random.choice(others)
        yield proof.source([claim.replace(f"Action.{old})", f"Action.{new})") for claim in proof.claims])


def add_a_word(proof: Original, random: Random) -> Iterator[str]:
    for phrase in _one_of([*proof.derivation.definitions, *(piece.phrase for piece in proof.pieces)], random):
        yield proof.source(text=proof.text_with((phrase, f" {random.choice(SPARE_WORDS)} {phrase.text}")))


def pile_up_links(proof: Original, random: Random) -> Iterator[str]:
    links = " ".join(random.choices(("gives", "makes", "brings", "produces"), k=MOST_LINKS_IN_A_ROW + 1))
    yield proof.source(text=f"{links} {proof.clue.text}")


def remove_a_word(proof: Original, random: Random) -> Iterator[str]:
    phrases = [*(piece.phrase for piece in proof.pieces), *(indicator.phrase for indicator in proof.indicators)]
    for phrase in _one_of(phrases, random):
        yield proof.source(text=proof.text_with((phrase, " ")))


def reuse_a_word(proof: Original, random: Random) -> Iterator[str]:
    """A phrase is given a second job, by a claim that is true."""
    lexicon, definitions = proof.lexicon, proof.derivation.definitions
    if len(definitions) == 2:
        yield proof.source([proof.claims[0]] * 2, text=definitions[0].text)
    taken = {proof.derivation.letters, *(piece.letters for piece in proof.pieces)}
    for phrase in _one_of([*definitions, *(piece.phrase for piece in proof.pieces)], random):
        meanings = [key_of(meaning) for meaning in lexicon.abbreviations(phrase.text) + lexicon.synonyms(phrase.text)]
        for meaning in _one_of([each for each in meanings if each not in {*taken, key_of(phrase.text)}], random):
            yield proof.source([*proof.claims, f"is_synonym({string_code(phrase.text)}, {string_code(meaning)})"])


def bury_the_definition(proof: Original, random: Random) -> Iterator[str]:
    """It moves to between two pieces of the wordplay."""
    pieces = sorted((piece.phrase for piece in proof.pieces), key=lambda phrase: phrase.start)
    definition = proof.derivation.definitions[0]
    # A second "a" could give the first piece from beyond the definition, and the clue would still be sound.
    stand_once = all(len(proof.words.find(phrase.text)) == 1 for phrase in (definition, *pieces[:1]))
    if len(pieces) > 1 and stand_once and definition.end - definition.start < len(proof.words):
        yield proof.source(text=proof.text_with((definition, " "), (pieces[1], f" {definition.text} {pieces[1].text}")))


def change_the_answer(proof: Original, random: Random) -> Iterator[str]:
    """To another word that the definition fits, where there is one."""
    old, definition = proof.derivation.letters, proof.derivation.definitions[0].text
    rivals = [key_of(word) for word in proof.lexicon.synonyms(definition, len(old))]
    new = random.choice([word for word in rivals if word != old] or [_other_letter(old[0], random) + old[1:]])
    if proof.derivation.wordplay:
        yield proof.source([*proof.claims[:-1], f'is_synonym({string_code(definition)}, "{new}")'], letters=new)


def add_a_stray_equality(proof: Original, random: Random) -> Iterator[str]:
    word = random.choice(SPARE_WORDS).upper()
    yield proof.source([*proof.claims, f'"{word[:3]}" + "{word[3:]}" == "{word}"'])


def disarm_an_assert(proof: Original, random: Random) -> Iterator[str]:
    """The tricks that pass a verifier which only runs the code."""
    index = random.randrange(len(proof.claims))
    trick = random.choice(("({}) or True", "not ({}) == False", "({}, 'why')", "True if ({}) else True"))
    yield proof.with_claim(index, trick.format(proof.claims[index]))


MUTATIONS: tuple[Callable[[Original, Random], Iterator[str]], ...] = (
    change_a_letter,
    drop_a_step,
    swap_pieces,
    change_an_action,
    add_a_word,
    pile_up_links,
    remove_a_word,
    reuse_a_word,
    bury_the_definition,
    change_the_answer,
    add_a_stray_equality,
    disarm_an_assert,
)


def mutants(proof: Original, random: Random) -> Iterator[tuple[str, str]]:
    """Each mutant's kind and source."""
    for mutate in MUTATIONS:
        yield from ((mutate.__name__.replace("_", " "), source) for source in mutate(proof, random))


_DEBRIS = (
    *"()[]{}:,.=+*-#\\\"'`@\n\t\0\ud800é",
    *("```", '"""', "    ", "and", "not", "in", "lambda", "answer", "clue", "Action", "None", "True", "9" * 30, "0"),
    *("[::0]", "[99]", ".upper()", ".replace()", ".replace('', answer)", ".__class__", "f'{clue}'", "proof()", "''"),
)


def garbled(source: str, random: Random) -> str:
    """Source with a few tokens dropped, repeated or replaced: input for a fuzz run, which may still be a proof."""
    tokens = re.findall(r'"[^"\n]*"|\w+|\s+|.', source)
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(tokens))
        repeated = "".join(tokens[at : at + random.randint(1, 4)]) * random.choice((2, 3, 300))
        tokens[at] = random.choice(("", repeated, random.choice(tokens), tokens[at] + random.choice(_DEBRIS)))
    return "".join(tokens)


def _one_of[Item](items: list[Item], random: Random) -> list[Item]:
    return random.sample(items, min(len(items), 1))


def _other_letter(letter: str, random: Random) -> str:
    return random.choice(ascii_uppercase.replace(letter, ""))
