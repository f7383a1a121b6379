"""The desk's actions as a language model's tools. In hint mode, none of them can bring it the answer."""

import re
from collections import Counter
from collections.abc import Callable
from functools import wraps
from typing import Any

from langchain_core.tools import BaseTool, StructuredTool

from cluewright.agent.chat.desk import Desk
from cluewright.agent.hints.ladder import Level
from cluewright.agent.hints.spoilers import mentions
from cluewright.formats.clue import letters_of
from cluewright.formats.errors import InputError
from cluewright.tools.toolkit import dsl_tools

_WITHHELD = 'Hint mode is on, so this is withheld. Offer a hint, or tell the user that "I give up" shows the answer.'
_LETTERS = re.compile(r"\b[A-Za-z]\b|\b[A-Z]+\b|\S*[?_][\w?]\S*")  # as people give them: r, ING, c?r???


def tools_for(desk: Desk) -> list[BaseTool]:
    """Tools for one turn."""
    hinted: dict[str, str] = {}

    def about(clue: str) -> None:
        if clue:
            desk.turn_to(clue)

    def users_own(text: str) -> str:
        if desk.is_hiding and not (letters_of(text) and mentions(desk.message, letters_of(text))):
            raise InputError("in hint mode, only a word from the user's last message can be tried")
        return text

    def solve(clue: str = "") -> str:
        """Solves a clue, such as "Beer holding bishop is competent (4)": its answer, confidence and wordplay."""
        about(clue)
        return _WITHHELD if desk.is_hiding else desk.in_hand().reveal(desk.solver)

    def hint(clue: str = "") -> str:
        """The next hint for a clue, which never holds the answer. One a turn. It turns hint mode on."""
        about(clue)
        working = desk.in_hand()
        if working.level == Level.FIRST_LETTER and working.clue.text not in hinted:
            return 'There are no hints left. Tell the user that "I give up" shows the answer.'
        if working.clue.text not in hinted:
            hinted[working.clue.text] = desk.hint("")
        return hinted[working.clue.text]

    def explain(answer: str, clue: str = "") -> str:
        """Why an answer works for a clue, or which part does not."""
        about(clue)
        return desk.explain(users_own(answer))

    def check_guess(guess: str, clue: str = "") -> str:
        """Judges the user's guess, without giving the answer away if it is wrong."""
        about(clue)
        return desk.check(users_own(guess))

    def runners_up() -> str:
        """Other candidates for the clue in hand."""
        return _WITHHELD if not desk.in_hand().is_revealed else desk.other("")

    def note_letters(pattern: str) -> str:
        """Remembers all the known letters of the clue in hand, as a pattern such as C?R???."""
        clue = desk.in_hand().clue
        given = letters_of(clue.letters + "".join(_LETTERS.findall(desk.message.replace(clue.text, ""))))
        if desk.is_hiding and Counter(letters_of(pattern)) - Counter(given):
            raise InputError("in hint mode, only letters that the user gave can be noted")
        return desk.letters(pattern)

    def rule_out(answer: str) -> str:
        """Remembers that the user has rejected an answer for the clue in hand."""
        return desk.reject(users_own(answer))

    def verify_proof(source: str) -> str:
        """Checks a proof, written in Python as `def proof(answer=..., clue=..., pattern=...)` with asserts."""
        return desk.verify(source + "\n")  # the newline stops it being read as a file's name

    def find_anagrams(letters: str) -> str:
        """Words and phrases made of exactly these letters."""
        return desk.anagrams(letters)

    def match_pattern(pattern: str) -> str:
        """Words that fit a pattern such as C?R??T."""
        return desk.pattern(pattern)

    def find_synonyms(phrase: str, length: int = 0) -> str:
        """Words that can mean a phrase, of any length unless one is given."""
        return desk.synonyms(f"{phrase} ({length})" if length else phrase)

    def load_puzzle(path: str) -> str:
        """Opens a puzzle file that the user has named."""
        if not re.search(rf"(?<![^\s'\"]){re.escape(path)}(?![\w/])", desk.message):
            raise InputError("only a file named in the user's last message can be opened")
        return desk.load(path)

    def list_entries() -> str:
        """The open puzzle's clues, with the letters written in so far."""
        return desk.clues("")

    def write_entry(entry: str, answer: str) -> str:
        """Pencils the user's answer into an entry, such as "12 across", of the open puzzle."""
        desk.turn_to(entry)
        return desk.enter(users_own(answer))

    functions: list[Callable[..., str]] = [
        *(solve, hint, explain, check_guess, runners_up, note_letters, rule_out, verify_proof),
        *(find_anagrams, match_pattern, find_synonyms, load_puzzle, list_entries, write_entry),
    ]
    return [*map(StructuredTool.from_function, functions), *(_discreet(tool, desk) for tool in dsl_tools())]


def _discreet(tool: BaseTool, desk: Desk) -> BaseTool:
    """A failed test's hint lists what would have passed, so it is dropped in hint mode."""
    assert isinstance(tool, StructuredTool) and tool.func
    test = tool.func

    @wraps(test)
    def answer(**arguments: Any) -> dict[str, Any]:
        result: dict[str, Any] = test(**arguments)
        return {"holds": result["holds"]} if desk.is_hiding else result

    return tool.model_copy(update={"func": answer})
