"""The chart may offer a step that its device would refuse. It is never shown."""

from cluewright.engine.derivation import Abbreviation, Derivation, Indicator, Kind, Synonym
from cluewright.engine.devices.charade import Charade
from cluewright.engine.devices.roles import Role
from cluewright.engine.devices.trim import Trim
from cluewright.engine.lexicon.lexicon import load_lexicon
from cluewright.engine.words import Words
from cluewright.formats.clue import Clue
from cluewright.tools.render.notation import to_shown_notation


def test_a_cut_of_both_words_that_has_only_one_becomes_a_gap():
    clue = Clue("Bishop and wagon, both endless, for nonsense", "4")
    phrase = Words(clue.text).phrase
    trim = Trim("CAR", (Synonym("CART", phrase(2, 3)),), Indicator(phrase(3, 5), Role.REMOVE_LAST))
    wordplay = Charade("BCAR", (Abbreviation("B", phrase(0, 1)), trim), None)
    reading = Derivation("BCAR", Kind.WORDPLAY, (phrase(6, 7),), wordplay, (), 0.0)
    assert to_shown_notation(reading, clue, False, load_lexicon(), 1.0) == "B (Bishop) + CAR (?)"
