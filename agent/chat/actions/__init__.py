"""Everything that the chat can do. Rules, a language model and `cluewright mcp` all act through this one table.

An action is a function of the desk that returns the reply. For a tool, its name, parameters and docstring are what a
model is shown, so the parameters are strings and integers.
"""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import Parameter, signature

from cluewright.agent.chat.actions import clue, guards, letters, puzzle, setter, talk, words
from cluewright.agent.chat.desk import Desk


@dataclass(frozen=True)
class Action:
    run: Callable[..., str]
    commands: str = ""  # its slash commands, with spaces between; the rest of the line is its first argument
    on_clue: bool = False  # a command or a tool can name a clue or an entry to turn to first
    tool: guards.Guard | None = None  # offers it over MCP, and to the chat's model behind this guard

    @property
    def parameters(self) -> list[Parameter]:
        return list(signature(self.run).parameters.values())[1:]


def list_commands(desk: Desk) -> str:
    return " ".join(f"/{action.commands.split()[0]}" for action in ACTIONS.values() if action.commands)


def _spoken(*functions: Callable[..., str]) -> list[Action]:
    """Actions that only talk reaches."""
    return [Action(function) for function in functions]


ACTIONS = {
    action.run.__name__: action
    for action in (
        Action(clue.solve, "solve answer reveal", on_clue=True, tool=guards.withheld),
        Action(clue.hint, "hint", on_clue=True, tool=guards.one_hint),
        Action(clue.check_guess, "check guess", on_clue=True, tool=guards.users_word),
        Action(clue.explain, "explain why", on_clue=True, tool=guards.users_word),
        Action(clue.proof, "proof"),
        Action(clue.runners_up, "else", tool=guards.withheld),
        Action(clue.status, "status entry", on_clue=True, tool=guards.harmless),
        Action(setter.check, "faults", on_clue=True, tool=guards.withheld),
        Action(letters.note_letters, "letters", tool=guards.users_letters),
        Action(letters.rule_out, "reject", tool=guards.users_word),
        Action(words.find_anagrams, "anagrams anagram", tool=guards.harmless),
        Action(words.match_pattern, "pattern", tool=guards.harmless),
        Action(words.find_words, tool=guards.harmless),
        Action(words.find_synonyms, "synonyms synonym", tool=guards.harmless),
        Action(words.find_abbreviations, "abbreviations", tool=guards.harmless),
        Action(words.find_homophones, "homophones", tool=guards.harmless),
        Action(words.define, "define", tool=guards.harmless),
        Action(words.verify, tool=guards.harmless),
        Action(words.verify_typed, "verify"),
        Action(puzzle.load_puzzle, "load", tool=guards.users_file),
        Action(puzzle.show_grid, "grid"),
        Action(puzzle.list_entries, "clues", tool=guards.harmless),
        Action(puzzle.write_entry, "enter", on_clue=True, tool=guards.users_word),
        Action(puzzle.rub_out, "erase", on_clue=True),
        Action(puzzle.suggest, "suggest", tool=guards.harmless),
        Action(puzzle.count_left, tool=guards.harmless),
        Action(puzzle.grid, "fill", tool=guards.never),
        Action(talk.undo, "undo"),
        Action(talk.go_back, "back"),
        Action(talk.next_clue, "next"),
        Action(talk.start_afresh, "new"),
        Action(talk.show_help, "help"),
        Action(list_commands, "commands"),
        *_spoken(clue.paste, clue.start_hints, clue.climb, clue.offer_answer, clue.repeat),
        *_spoken(clue.reword, clue.hints_left, clue.role, letters.blanks, letters.place_letters),
        *_spoken(letters.forget_letters, letters.vague_letters, letters.give_letters, letters.check_letters),
        *_spoken(words.test, puzzle.open_list, puzzle.check_entry, puzzle.check_grid),
        *_spoken(talk.say, talk.ask, talk.keep_secret),
    )
}
COMMANDS = {command: name for name, action in ACTIONS.items() for command in action.commands.split()}
