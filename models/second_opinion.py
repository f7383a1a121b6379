"""The `hybrid` preset's proposer: a model guesses where the engine is unsure, and is believed as it has earned."""

from collections.abc import Sequence
from dataclasses import dataclass

from langchain_core.messages import ToolCall, ToolMessage
from langchain_core.tools import BaseTool

from cluewright.engine.solver import Engine
from cluewright.formats.clue import Clue, letters_of
from cluewright.formats.limits import MOST_CLUE_CHARACTERS
from cluewright.models import engine_roles
from cluewright.models.backend import Backend, Reply
from cluewright.models.belief import belief_in
from cluewright.models.ledger import Ledger
from cluewright.models.llm_roles import sample_of
from cluewright.models.roles import Annotator, Candidate, Opinion, Proposal
from cluewright.prompts import build, replies
from cluewright.tools.toolkit import dsl_tools

SHOWN = 5
MOST_GUESSES = 3
TUNED_SAMPLES = 4
TOOL_ROUNDS = 3
MOST_TOOL_CALLS = 16  # in one round


@dataclass(frozen=True)
class SecondOpinion:
    backend: Backend
    engine: Engine
    effort: int
    annotator: Annotator  # for a tuned model, which gives only answers

    def propose(self, clue: Clue, so_far: Sequence[Candidate], ledger: Ledger) -> Proposal:
        """Only the guess that the model stands by is believed. The engine ranks any others on their merits."""
        belief, shown = belief_in(self.backend.model), [each["answer"] for each in so_far[:SHOWN]]
        answered = [reply for reply in self._ask(clue, so_far[:SHOWN], ledger) if reply.has_content]
        guesses = [(guess, reply.logprob) for reply in answered for guess in replies.read_guesses(reply.text, clue)]
        samples = [sample_of(self.engine, clue, guess.letters, logprob) for guess, logprob in guesses]
        if not samples:
            if not all(replies.gives_up(reply.text) for reply in answered):
                ledger.warnings.append(f"{self.backend.model.model} gave no answer")
            return Proposal(list(so_far))

        fitting = [place for place, sample in enumerate(samples) if not sample["dropped"]][:MOST_GUESSES]
        chosen = fitting[0] if fitting else 0
        answer = samples[chosen]["answer"]
        definition, wordplay = replies.parse_of(guesses[chosen][0].lines, clue)
        if fitting and self.backend.model.is_tuned and (parses := self.annotator.annotate(clue, answer, ledger)):
            definition, wordplay = parses[0]["definition"], parses[0]["wordplay"]
        opinion = Opinion(answer=answer, fits=bool(fitting), shown=shown, definition=definition, wordplay=wordplay)
        if not fitting:
            return Proposal(list(so_far), samples, opinion)
        pooled = self._pooled(clue, so_far, [samples[place]["answer"] for place in fitting])
        return Proposal(belief.mix(pooled, answer, shown), samples, opinion)

    def _pooled(self, clue: Clue, so_far: Sequence[Candidate], guesses: list[str]) -> Sequence[Candidate]:
        """The engine's candidates, ranked again if it had not thought of a guess."""
        if set(guesses) <= {each["answer"] for each in so_far}:
            return so_far
        ranking = engine_roles.rank(self.engine, clue, tuple(dict.fromkeys(map(letters_of, guesses))), self.effort)
        return engine_roles.candidates_of(self.engine, clue, ranking)

    def _ask(self, clue: Clue, shown: Sequence[Candidate], ledger: Ledger) -> list[Reply]:
        if self.backend.model.is_tuned:
            answers = self.backend.sample(build.candidates_prompt(clue, tuned=True), TUNED_SAMPLES, ledger)
            return sorted(answers, key=lambda reply: -(reply.logprob or 0))
        listed = [(each["answer"], each["confidence"]) for each in shown]
        return self._converse(build.second_opinion_prompt(clue, listed), ledger)

    def _converse(self, prompt: build.Prompt, ledger: Ledger) -> list[Reply]:
        """The model's last reply, after its rounds of tool calls."""
        tools = {tool.name: tool for tool in dsl_tools(lexicon=self.engine.lexicon)} if self.backend.calls_tools else {}
        for rounds_left in range(TOOL_ROUNDS, -1, -1):
            last = self.backend.sample(prompt, 1, ledger, list(tools.values()))
            if not rounds_left or not last or not (calls := last[0].message.tool_calls):
                break
            results = [_use(tools if number < MOST_TOOL_CALLS else {}, call) for number, call in enumerate(calls)]
            prompt = prompt.followed_by(last[0].message, *results)  # the message itself carries Gemini's signature
            if rounds_left == 1:
                prompt = prompt.followed_by(build.fill("full", "answer_now"))
        return last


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
