"""The baseline without reasoning stages: a model sees five solved clues, and gives one answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from langchain_core.messages import AIMessage, BaseMessage

from cluewright.engine.solver import Engine
from cluewright.formats.clue import Clue
from cluewright.models.backend import Backend
from cluewright.models.backends import backend_for
from cluewright.models.ledger import Ledger
from cluewright.models.llm_roles import sample_of
from cluewright.models.presets import team_of
from cluewright.models.roles import Candidate, Proposal, Team
from cluewright.models.settings import Settings
from cluewright.prompts import build, replies

SHOTS = 5


@dataclass(frozen=True)
class FewShotProposer:
    backend: Backend
    engine: Engine

    def propose(self, clue: Clue, so_far: Sequence[Candidate], ledger: Ledger) -> Proposal:
        answered = [reply for reply in self.backend.sample(few_shot_prompt(clue), 1, ledger) if reply.has_content]
        if not answered:
            return Proposal([])
        letters = replies.read_answer(answered[0].text, clue)
        sample = sample_of(self.engine, clue, letters, answered[0].logprob)
        return Proposal([] if sample["dropped"] else [Candidate(answer=sample["answer"], confidence=1.0)], [sample])


def few_shot_team(settings: Settings) -> Team:
    """The paper preset with a single call to spend, so that the graph goes from its one sample straight to the vote."""
    team = team_of(settings)
    proposer = FewShotProposer(backend_for(settings.role("candidates"), settings), team.engine)
    return replace(team, stages=(replace(team.stages[0], proposer=proposer),), max_calls=1)


def few_shot_prompt(clue: Clue) -> build.Prompt:
    turns: list[str | BaseMessage] = []
    for example in build.wordplay_examples()[:SHOTS]:
        solved = Clue(example["definition"].replace("{", "").replace("}", ""), example["pattern"])
        turns += [*build.candidates_prompt(solved, tuned=False).turns, AIMessage(f"answer: {example['answer']}")]
    question = build.candidates_prompt(clue, tuned=False)
    return replace(question, turns=(*turns, *question.turns))
