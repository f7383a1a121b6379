from cluewright.engine.derivation import Abbreviation, Derivation, Kind, Synonym
from cluewright.engine.devices.charade import Charade
from cluewright.engine.words import Phrase
from cluewright.tools.setter.survey import survey


def charade(word, short, rest):
    parts = Abbreviation(short, Phrase(0, 1, word)), Synonym(rest, Phrase(1, 2, "thing"))
    return Derivation(short + rest, Kind.WORDPLAY, (), Charade(short + rest, parts, None), (), 0.0)


def test_an_abbreviation_is_repeated_only_with_the_same_words_and_letters():
    readings = {"1": charade("Son", "S", "TOP"), "2": charade("son", "S", "PAN"), "3": charade("small", "S", "TAR")}
    result = survey(readings | {"4": None})
    assert result["repeated_abbreviations"] == [{"words": "son", "meaning": "S", "clues": ["1", "2"]}]
    assert result["devices"] == {"charade": 3, "not read": 1}
