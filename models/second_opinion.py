"""The `hybrid` preset's proposer: a model guesses where the engine is unsure, and the engine weighs the guesses."""

from collections.abc import Sequence
from dataclasses import dataclass

from langchain_core.messages import ToolCall, ToolMessage
from langchain_core.tools import BaseTool

from cluewright.engine.solver import Engine
from cluewright.formats.clue import Clue, letters_of
from cluewright.formats.limits import MOST_CLUE_CHARACTERS
from cluewright.models import engine_roles
from cluewright.models.backend import Backend, Reply
from cluewright.models.ledger import Ledger
from cluewright.models.llm_roles import sample_of
from cluewright.models.roles import Candidate, Proposal, Sample, best_first
from cluewright.prompts import build, replies
from cluewright.tools.toolkit import dsl_tools

SHOWN = 5
MOST_GUESSES = 3
TUNED_SAMPLES = 4
TOOL_ROUNDS = 3
MOST_TOOL_CALLS = 16  # in one round

# How many times likelier a model's first guess makes an answer. A model that is lost picks from the candidates that
# it was shown, and seldom hits on one particular word outside them. On held-out clues, higher weights let a model
# that answers at random cost over a point of accuracy.
SHOWN_WEIGHT = 2.0
UNSHOWN_WEIGHT = 300.0
LATER_GUESS_SHARE = 0.25


@dataclass(frozen=True)
class SecondOpinion:
    backend: Backend
    engine: Engine
    effort: int

    def propose(self, clue: Clue, so_far: Sequence[Candidate], ledger: Ledger) -> Proposal:
        shown = so_far[:SHOWN]
        samples = self._guess(clue, shown, ledger)
        guesses = list(dict.fromkeys(sample["answer"] for sample in samples if not sample["dropped"]))[:MOST_GUESSES]
        if not guesses:
            if samples:
                ledger.warnings.append(f"{self.backend.model.model} gave no answer that fits")
            return Proposal(list(so_far), samples)

        pooled = list(so_far)
        if set(guesses) - {each["answer"] for each in so_far}:
            ranking = engine_roles.rank(self.engine, clue, tuple(map(letters_of, guesses)), self.effort)
            pooled = engine_roles.candidates_of(self.engine, clue, ranking)
        return Proposal(weigh_guesses(pooled, guesses, {each["answer"] for each in shown}), samples)

    def _guess(self, clue: Clue, shown: Sequence[Candidate], ledger: Ledger) -> list[Sample]:
        if self.backend.model.is_tuned:
            answers = self.backend.sample(build.candidates_prompt(clue, tuned=True), TUNED_SAMPLES, ledger)
            answers.sort(key=lambda reply: -(reply.logprob or 0))
        else:
            listed = [(each["answer"], each["confidence"]) for each in shown]
            answers = self._converse(build.second_opinion_prompt(clue, listed, MOST_GUESSES - 1), ledger)
        return [
            sample_of(self.engine, clue, letters, reply.logprob)
            for reply in answers
            if reply.has_content
            for letters in replies.read_answers(reply.text) or [""]
        ]

    def _converse(self, prompt: build.Prompt, ledger: Ledger) -> list[Reply]:
        """The model's last reply, after its rounds of tool calls."""
        tools = {tool.name: tool for tool in dsl_tools()} if self.backend.calls_tools else {}
        for rounds_left in range(TOOL_ROUNDS, -1, -1):
            last = self.backend.sample(prompt, 1, ledger, list(tools.values()))
            if not rounds_left or not last or not (calls := last[0].message.tool_calls):
                break
            results = [_use(tools if number < MOST_TOOL_CALLS else {}, call) for number, call in enumerate(calls)]
            prompt = prompt.followed_by(last[0].message, *results)  # the message itself carries Gemini's signature
            if rounds_left == 1:
                prompt = prompt.followed_by(build.fill("full", "answer_now"))
        return last


def weigh_guesses(candidates: Sequence[Candidate], guesses: Sequence[str], shown: set[str]) -> list[Candidate]:
    """Bayes' rule, with the engine's probabilities as the prior."""
    weights = {
        guess: max(1.0, (SHOWN_WEIGHT if guess in shown else UNSHOWN_WEIGHT) * LATER_GUESS_SHARE**place)
        for place, guess in enumerate(guesses)
    }
    total = 1 + sum(each["confidence"] * (weights.get(each["answer"], 1) - 1) for each in candidates)
    return best_first(
        Candidate(answer=each["answer"], confidence=each["confidence"] * weights.get(each["answer"], 1) / total)
        for each in candidates
    )


def _use(tools: dict[str, BaseTool], call: ToolCall) -> ToolMessage:
    """A tool's answer. A bad call is the model's to correct."""
    if call["name"] not in tools or len(str(call["args"])) > MOST_CLUE_CHARACTERS:
        fault = "no such tool, too many calls at once, or arguments too long"
    else:
        try:
            result: ToolMessage = tools[call["name"]].invoke(call)
            return result
        except (ValueError, TypeError) as error:
            fault = str(error)
    return ToolMessage(fault, tool_call_id=call["id"], name=call["name"], status="error")
