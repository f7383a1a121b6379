"""Language models in the roles, as the paper has them."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from cluewright.engine.solver import Engine
from cluewright.formats.clue import Clue, letters_of
from cluewright.models.backend import Backend, Reply
from cluewright.models.engine_roles import spaced
from cluewright.models.ledger import Ledger
from cluewright.models.roles import Candidate, Draft, Proposal, Sample, Wordplay
from cluewright.prompts import build, replies
from cluewright.tools.render.proof import to_header

MALFORMED = "malformed"
WRONG_LENGTH = "wrong length"


@dataclass(frozen=True)
class VotingProposer:
    """Samples answers, and ranks those in the word list by frequency. Known letters only filter them."""

    backend: Backend
    engine: Engine
    samples: int
    redraws: int
    is_word: Callable[[str], bool]

    def propose(self, clue: Clue, so_far: Sequence[Candidate], ledger: Ledger) -> Proposal:
        prompt = build.candidates_prompt(replace(clue, letters=""), tuned=self.backend.model.is_tuned)
        samples: list[Sample] = []
        wanted = self.samples
        for _ in range(1 + self.redraws):
            answers = [reply for reply in self.backend.sample(prompt, wanted, ledger) if reply.has_content]
            drawn = [self._sample(clue, reply) for reply in answers]
            samples += drawn
            wanted -= sum(sample["dropped"] not in (MALFORMED, WRONG_LENGTH) for sample in drawn)
            if not wanted or not drawn:
                break
        votes = Counter(sample["answer"] for sample in samples if not sample["dropped"])
        if samples and not votes:
            ledger.warnings.append(f"{self.backend.model.model} gave no answer that fits and is in the word list")
        ranked = [Candidate(answer=answer, confidence=count / self.samples) for answer, count in votes.most_common()]
        return Proposal(ranked, samples)

    def _sample(self, clue: Clue, reply: Reply) -> Sample:
        text = reply.text.strip().partition("\n")[0] if self.backend.model.is_tuned else reply.text
        letters = replies.read_answer(text, clue)
        sample = sample_of(self.engine, clue, letters, reply.logprob)
        if not sample["dropped"] and not self.is_word(letters):
            sample["dropped"] = "not in the word list"
        return sample


def sample_of(engine: Engine, clue: Clue, letters: str, logprob: float | None) -> Sample:
    if letters and clue.fits(letters):
        return Sample(answer=spaced(engine, clue, letters), logprob=logprob, dropped=None)
    wrong_length = clue.length not in (None, len(letters))
    dropped = MALFORMED if not letters else WRONG_LENGTH if wrong_length else "against the known letters"
    return Sample(answer=letters, logprob=logprob, dropped=dropped)


@dataclass(frozen=True)
class ModelAnnotator:
    backend: Backend
    wordplays: int

    def annotate(self, clue: Clue, answer: str, ledger: Ledger) -> list[Wordplay]:
        prompt = build.wordplay_prompt(replace(clue, letters=""), answer, tuned=self.backend.model.is_tuned)
        wordplays = []
        for reply in self.backend.sample(prompt, self.wordplays, ledger):
            if read := replies.read_wordplay(reply.text, clue):
                wordplays.append(Wordplay(answer=answer, definition=read[0], wordplay=read[1], logprob=reply.logprob))
            elif not reply.failure and not replies.gives_up(reply.text):
                ledger.warnings.append(f"{self.backend.model.model} gave a malformed wordplay")
        return wordplays


@dataclass(frozen=True)
class ModelFormaliser:
    backend: Backend
    as_paper: bool = True

    def formalise(self, clue: Clue, wordplay: Wordplay, refused: Sequence[Draft], ledger: Ledger) -> str | None:
        header = to_header(clue, letters_of(wordplay["answer"]), wordplay["definition"], wordplay["wordplay"])
        earlier = [(draft["proof"], draft["hints"]) for draft in refused]
        prompt = build.formaliser_prompt(header, earlier, tuned=self.backend.model.is_tuned, as_paper=self.as_paper)
        written = [reply.text for reply in self.backend.sample(prompt, 1, ledger) if reply.text.strip()]
        if not written or ("assert" not in written[0] and replies.gives_up(written[0])):
            return None
        return replies.read_proof(written[0], header)


@dataclass(frozen=True)
class ModelJudge:
    backend: Backend

    def is_synonym(self, phrase: str, letters: str, ledger: Ledger) -> bool:
        return any(
            replies.read_yes(reply.text)
            for reply in self.backend.sample(build.judge_prompt(phrase, letters), 1, ledger)
        )
