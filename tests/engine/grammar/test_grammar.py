"""The chart on made-up clues, whose words mean only what each test says that they mean."""

import random
import string
from collections import Counter
from itertools import count

import numpy as np
import pytest
from made_up_lexicon import LEXICON

from cluewright.engine import derivation as tree
from cluewright.engine.checker import check
from cluewright.engine.devices.anagram import Anagram
from cluewright.engine.devices.charade import Charade
from cluewright.engine.devices.container import Container
from cluewright.engine.devices.reversal import Reversal
from cluewright.engine.devices.roles import Role
from cluewright.engine.grammar.connect import connect
from cluewright.engine.grammar.facts import Facts
from cluewright.engine.grammar.parser import Care, Parser, Pieces, Soundings, spell
from cluewright.engine.grammar.records import NEVER
from cluewright.engine.words import Words


class Setter:
    """Sets a random clue. Each method returns some clue words and the letters that they make."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = (f"{number}" for number in count(100))  # digits offer no letters of their own
        self.pieces, self.indicators = {}, {}

    def letters(self, least, most):
        return "".join(self.random.sample(string.ascii_uppercase, self.random.randint(least, most)))

    def piece(self, letters=None):
        name = next(self.names)
        self.pieces[name] = letters or self.letters(3, 5)
        return [name], self.pieces[name]

    def indicator(self, role):
        name = next(self.names)
        self.indicators[name] = role
        return [name]

    def marked(self, role, words):
        indicator = self.indicator(role)
        return indicator + words if self.random.random() < 0.5 else words + indicator

    def anagram(self):
        fodder = self.letters(3, 6)
        return self.marked(Role.ANAGRAM, [fodder]), fodder[1:] + fodder[0]

    def trim(self):
        words, letters = self.piece()
        role, kept = self.random.choice([(Role.REMOVE_FIRST, letters[1:]), (Role.REMOVE_LAST, letters[:-1])])
        return self.marked(role, words), kept

    def initials(self):
        fodder = [self.letters(3, 5), self.letters(3, 5)]
        return self.marked(Role.INITIALS, fodder), fodder[0][0] + fodder[1][0]

    def deletion(self):
        words, letters = self.piece()
        removed, _ = self.piece(letters[1])
        return words + self.indicator(Role.DELETE) + removed, letters[0] + letters[2:]

    def simple(self):
        return self.random.choice([self.piece, self.anagram, self.trim, self.initials, self.deletion])()

    def charade(self, depth):
        (left, one), (right, two) = self.wordplay(depth), self.wordplay(depth)
        swapped = self.random.random() < 0.3
        return (right + self.indicator(Role.AFTER) + left if swapped else left + right), one + two

    def container(self, depth):
        (outer, one), (inner, two) = self.simple(), self.wordplay(depth)
        split = self.random.randint(1, len(one) - 1)
        around, inside = (outer, Role.GOES_OUTSIDE, inner), (inner, Role.GOES_INSIDE, outer)
        left, role, right = self.random.choice([around, inside])
        return left + self.indicator(role) + right, one[:split] + two + one[split:]

    def wordplay(self, depth):
        return self.random.choice([self.charade, self.container])(depth - 1) if depth else self.simple()

    def clue(self):
        words, letters = self.wordplay(self.random.randint(1, 2))
        if self.random.random() < 0.3:
            words, letters = self.marked(Role.REVERSE, words), letters[::-1]
        return [*words, "0"] if self.random.random() < 0.5 else ["0", *words], letters

    def derive(self, clue, letters, partial=False):
        words = Words(" ".join(clue))
        facts = Facts(
            definitions=words.find("0"),
            pieces=[tree.Synonym(each, at) for name, each in self.pieces.items() for at in words.find(name)],
            indicators=[tree.Indicator(at, role) for name, role in self.indicators.items() for at in words.find(name)],
        )
        return connect(words, letters, facts, LEXICON, partial)


@pytest.mark.parametrize("seed", range(60))
def test_nested_devices_are_derived_with_each_word_used_once(seed):
    setter = Setter(seed)
    clue, letters = setter.clue()
    best = setter.derive(clue, letters)[0]
    assert best.wordplay.letters == letters
    assert not best.links and check(best, Words(" ".join(clue))) == []
    for node in best.nodes():
        if isinstance(node, Charade | Container | Anagram | Reversal):
            assert Counter(node.letters) == Counter("".join(part.letters for part in node.parts))


@pytest.mark.parametrize("seed", range(60))
def test_a_spare_word_or_a_spare_letter_leaves_no_derivation(seed):
    setter = Setter(seed)
    clue, letters = setter.clue()
    assert not setter.derive([clue[0], "999", *clue[1:]], letters)
    absent = set(string.ascii_uppercase) - set("".join([*clue, *setter.pieces.values()]))
    assert not absent or not setter.derive(clue, letters + min(absent))


def test_a_partial_reading_names_the_letters_without_a_source():
    setter = Setter(0)
    words, _ = setter.piece("CAR")
    best = setter.derive([*words, "999", "0"], "CARPET", partial=True)[0]
    assert [(node.letters, node.phrase.text) for node in best.nodes() if isinstance(node, tree.Unexplained)] == [
        ("PET", "999")
    ]


def test_the_longest_clue_and_answer_fit_the_chart():
    setter = Setter(0)
    pieces = [setter.piece(setter.letters(2, 2)) for _ in range(40)]
    letters = "".join(letters for _, letters in pieces)
    assert setter.derive([*(words[0] for words, _ in pieces), "0"], letters)[0].wordplay.letters == letters


def test_two_parsers_in_one_thread_keep_their_own_charts():
    def parser(text):
        roles = np.full((len(Role), 4, 4), NEVER, np.float32)
        roles[Role.ANAGRAM_FODDER, 0, 1] = roles[Role.ANAGRAM, 1, 2] = roles[Role.DEFINITION, 2, 3] = 0
        pieces = Pieces(spell([]), np.zeros((0, 3), np.int32), np.zeros(0, np.float32))
        soundings = Soundings(np.zeros((0, 3, 1), np.uint8), np.zeros((0, 2), np.float32))
        return Parser(Words(text), LEXICON, roles, np.array([[2, 3]]), pieces, soundings, 6, Care())

    first, second = parser("listen broken quiet"), parser("garden broken threat")
    for each, letters, fodder in ((first, "SILENT", "LISTEN"), (second, "DANGER", "GARDEN")):
        assert each.derivations(letters, np.zeros(1, np.float32), 1)[0].wordplay.parts[0].letters == fodder
