"""Fills in the templates. Training and inference both get their prompts here."""

import inspect
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from string import Template
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage

from cluewright.engine.devices.roles import SIGNALS
from cluewright.formats.clue import Clue
from cluewright.tools import dsl
from cluewright.tools.assumptions import ACTION, SOUNDING

MOST_HINTS = 8
PAPER_PROOFS = 6


@dataclass(frozen=True)
class Prompt:
    """A conversation for a role. A turn that is a string is the user's."""

    role: str
    preamble: str
    turns: tuple[str | BaseMessage, ...]
    tuned: bool = False  # one turn of plain text for an adapter to complete, with no chat template

    def messages(self) -> list[BaseMessage]:
        """The preamble opens the first message, since Gemma has no system role."""
        first, *rest = self.turns
        turns = [f"{self.preamble}\n\n{first}" if self.preamble else first, *rest]
        return [HumanMessage(turn) if isinstance(turn, str) else turn for turn in turns]

    @property
    def last_turn(self) -> str:
        """All that follows the model's last message."""
        start = max((index + 1 for index, turn in enumerate(self.turns) if isinstance(turn, AIMessage)), default=0)
        return "\n".join(turn if isinstance(turn, str) else str(turn.text) for turn in self.turns[start:])

    def followed_by(self, *turns: str | BaseMessage) -> Prompt:
        return Prompt(self.role, self.preamble, (*self.turns, *turns))


def candidates_prompt(clue: Clue, *, tuned: bool) -> Prompt:
    return _prompt("candidates", tuned, **_facts(clue))


def second_opinion_prompt(clue: Clue, candidates: Sequence[tuple[str, float]]) -> Prompt:
    listed = "\n".join(f"- {answer} ({confidence:.0%})" for answer, confidence in candidates) or "(none)"
    turn = fill("full", "second_opinion", **_facts(clue), candidates=listed)
    return Prompt("candidates", _preamble("second_opinion"), (turn,))


def wordplay_prompt(clue: Clue, answer: str, *, tuned: bool) -> Prompt:
    return _prompt("wordplay", tuned, **_facts(clue), answer=answer)


def formaliser_prompt(
    header: str, refused: Sequence[tuple[str, Sequence[str]]], *, tuned: bool, as_paper: bool = True
) -> Prompt:
    """`header` is the proof's def line and docstring; `refused` holds each earlier proof and its hints.

    Unless `as_paper`, the model sees a worked proof of every common device, and may give up.
    """
    if tuned and refused:
        return Prompt(
            "formaliser", "", (fill("tuned", "rewrite", hints=_listed("#", refused[-1][1]), header=header),), True
        )
    prompt = _prompt("formaliser", tuned, header=header)
    if not (tuned or as_paper):
        preamble = f"{_preamble('formaliser', None)}\n\n{fill('full', 'give_up')}"
        prompt = replace(prompt, preamble=preamble)
    for proof, hints in refused:
        prompt = prompt.followed_by(AIMessage(_fenced(proof)), fill("full", "rewrite", hints=_listed("-", hints)))
    return prompt


def judge_prompt(phrase: str, meaning: str) -> Prompt:
    """About an assumption, whose meaning says whether it is of an indicator, a sound or letters."""
    name = (
        "judge_indicator" if meaning.startswith(ACTION) else "judge_sound" if meaning.startswith(SOUNDING) else "judge"
    )
    letters = meaning.removeprefix(ACTION).removeprefix(SOUNDING)
    wording = (signal.hint[0] for signal in SIGNALS.values() if signal.action == letters)
    return Prompt("judge", "", (fill("full", name, phrase=phrase, letters=letters, action=next(wording, "")),))


def fill(style: str, name: str, /, **values: object) -> str:
    return Template(_data("templates")[style][name]).substitute(values)


def wordplay_examples() -> list[dict[str, str]]:
    return list(_data("wordplays")["wordplays"])


def proof_examples() -> list[str]:
    return list(_data("proofs")["proofs"])


def _prompt(role: str, tuned: bool, **values: object) -> Prompt:
    return Prompt(role, "" if tuned else _preamble(role), (fill("tuned" if tuned else "full", role, **values),), tuned)


def _facts(clue: Clue) -> dict[str, str]:
    pattern = clue.enumeration or str(clue.length or "unknown")
    known = {"direction": clue.direction, "known letters": clue.letters}
    if not clue.breaks_known:
        known["word breaks"] = "not given"
    lines = "".join(f"{name}: {value}\n" for name, value in known.items() if value)
    facts = fill("full", "facts", clue=clue.text, pattern=pattern, known=lines)
    return {"clue": clue.text, "pattern": pattern, "direction": clue.direction or "unknown", "facts": facts}


@cache
def _preamble(role: str, proofs: int | None = PAPER_PROOFS) -> str:
    return fill(
        "full",
        f"{role}_preamble",
        rules=_read("rules.md").strip(),
        wordplays="\n\n".join(map(_worked_wordplay, wordplay_examples())),
        notation="\n".join(f"{each['answer']} = {each['wordplay']}" for each in wordplay_examples()),
        signatures=_signatures(),
        proofs="\n\n".join(map(_fenced, proof_examples()[:proofs])),
    )


def _worked_wordplay(example: dict[str, str]) -> str:
    clue = example["definition"].replace("{", "").replace("}", "")
    return "\n".join(
        [f"clue: {clue}", *(f"{key}: {example[key]}" for key in ("pattern", "answer", "definition", "wordplay"))]
    )


def _signatures() -> str:
    actions = f"Action = Enum('Action', '{' '.join(dsl.Action)}')"
    functions = (f'def {each.__name__}{inspect.signature(each)}:\n    """{each.__doc__}"""' for each in dsl.FUNCTIONS)
    return "\n".join([actions, *functions]).replace(f"{dsl.__name__}.", "")


def _listed(bullet: str, hints: Sequence[str]) -> str:
    return "\n".join(f"{bullet} {' '.join(hint.split())}" for hint in hints[:MOST_HINTS])


def _fenced(proof: str) -> str:
    return proof if "```" in proof else f"```python\n{proof.strip()}\n```"


@cache
def _data(name: str) -> dict[str, Any]:
    return tomllib.loads(_read(f"{name}.toml"))


def _read(name: str) -> str:
    return files("cluewright.prompts").joinpath(name).read_text(encoding="utf-8")
