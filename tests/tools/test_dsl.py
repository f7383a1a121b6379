import pytest

from cluewright.tools.dsl import Action, action_type, is_abbreviation, is_anagram, is_homophone, is_synonym
from cluewright.tools.toolkit import dsl_tools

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
