"""One easy clue, proofs of it, and stand-ins that play the roles for it."""

from itertools import cycle

from cluewright.models.roles import Proposal

CLUE = "Beer holding bishop is competent (4)"
PROOF = """def proof(answer="ABLE", clue="Beer holding bishop is competent", pattern="4"):
    assert is_synonym("Beer", "ALE")
    assert is_abbreviation("bishop", "B")
    assert action_type("holding", Action.GOES_OUTSIDE)
    assert "A" + "B" + "LE" == "ABLE"
    assert is_synonym("competent", "ABLE", pattern="4")
"""
FLAWED = PROOF.replace('"bishop", "B"', '"bishop", "Q"')
WORDPLAY = "definition: Beer holding bishop is {competent}\nwordplay: ALE (Beer) around B (bishop)"
HOLLOW = f'def proof(answer="DEFT", clue="{CLUE[:-4]}", pattern="4"):\n    assert is_synonym("competent", "ABLE")\n'


class Scripted:
    """Proposes these candidates, and writes these drafts for each."""

    def __init__(self, drafts, **candidates):
        self.drafts, self.candidates = drafts, candidates

    def propose(self, clue, so_far, ledger):
        return Proposal([{"answer": answer, "confidence": share} for answer, share in self.candidates.items()])

    def annotate(self, clue, answer, ledger):
        return [{"answer": answer, "definition": clue.text, "wordplay": "", "logprob": None}]

    def formalise(self, clue, wordplay, refused, ledger):
        return self.drafts[min(len(refused), len(self.drafts) - 1)]


def play(gemini, answers, write=lambda request: PROOF):
    """The server plays all three roles."""
    answers = cycle(answers)

    def respond(request):
        if "Complete this proof" in request.text:
            return f"```python\n{write(request)}```"
        return WORDPLAY if "Show how this clue" in request.text else f"Let me think.\n**Answer:** {next(answers)}"

    gemini.respond = respond
