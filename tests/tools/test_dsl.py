import pytest
from proof_table import proof

from cluewright.engine.lexicon.lexicon import load_lexicon
from cluewright.tools.dsl import Action, action_type, is_abbreviation, is_anagram, is_homophone, is_synonym
from cluewright.tools.toolkit import dsl_tools
from cluewright.tools.verifier import verify

CALLS = [
    (is_synonym, {"phrase": "beer", "test_synonym": "ale"}, True),
    (is_synonym, {"phrase": "bureaucracy", "test_synonym": "RED TAPE", "pattern": "3,4"}, True),
    (is_synonym, {"phrase": "bureaucracy", "test_synonym": "RED TAPE", "pattern": "4,3"}, False),
    (is_synonym, {"phrase": "beer", "test_synonym": "AL3E"}, False),
    (is_synonym, {"phrase": "", "test_synonym": ""}, False),
    (is_synonym, {"phrase": "teapot", "test_synonym": "CAR"}, False),
    (is_abbreviation, {"phrase": "Bishop", "test_abbreviation": "b"}, True),
    (is_abbreviation, {"phrase": "sailor", "test_abbreviation": "RA"}, False),
    (action_type, {"phrase": "shattered", "action": Action.ANAGRAM}, True),
    (action_type, {"phrase": "shattered", "action": "HOMOPHONE"}, False),
    (is_anagram, {"letters": "Moon starer", "word": "ASTRONOMER"}, True),
    (is_anagram, {"letters": "silent", "word": "SILENT"}, False),
    (is_homophone, {"phrase": "caught", "test_homophone": "COURT"}, True),
    (is_homophone, {"phrase": "caught", "test_homophone": "CART"}, False),
]


@pytest.mark.parametrize(("function", "arguments", "holds"), CALLS)
def test_plain_and_as_a_tool(function, arguments, holds):
    tool = {tool.name: tool for tool in dsl_tools()}[function.__name__]
    answer = tool.invoke(arguments)
    assert function(**arguments) is answer["holds"] is holds
    assert bool(answer["hint"]) != holds


def test_a_judge_is_asked_only_about_doubtful_synonyms(monkeypatch):
    monkeypatch.setattr(type(load_lexicon()), "is_doubtful", lambda self, phrase, letters: phrase == "Teapot")
    source, asked = proof("Teapot and dog make rug", "CARPET", "Teapot=CAR; Teapot=CAR; dog=PET; rug=CARPET"), []
    verdict = verify(source, judge=lambda *question: asked.append(question) or True)
    assert verdict.proved and verdict.model_judged and asked == [("Teapot", "CAR")]
    assert not verify(source, judge=lambda *question: False).proved
    assert not verify(source).proved
