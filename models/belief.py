"""How far a language model's guess is believed: by how often it is right, and by where its wrong guesses fall."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from filelock import FileLock
from pydantic import NonNegativeInt, TypeAdapter, ValidationError

from cluewright.formats.home import home
from cluewright.models.roles import Candidate, best_first
from cluewright.models.settings import ModelSettings, SettingsError

# A wrong guess is the best wrong answer among those that the model was shown, another of them, or none of them.
Landing = Literal["right", "favourite", "listed", "unlisted"]
Tally = Mapping[Landing, int]
WRONG: tuple[Landing, ...] = ("favourite", "listed", "unlisted")

FILE_NAME = "reliability-v1.json"
FRONTIER = 0.85  # about what paid frontier models report on fresh clues
LOCAL = 0.25  # the paper's tuned Gemma
DEFAULT_WORTH = 2  # guesses, when a fit is set against it
LEAST_SHARE = 0.1  # that the engine is taken to give any landing place, so that its doubt alone cannot sink a guess
_FILE = TypeAdapter(dict[str, dict[Landing, NonNegativeInt]])


@dataclass(frozen=True)
class Belief:
    right: float
    wrong: Mapping[Landing, float]  # how its wrong guesses are shared out

    def mix(self, candidates: Sequence[Candidate], guess: str, shown: Sequence[str]) -> list[Candidate]:
        """Bayes' rule. Within its landing place, a wrong guess is taken to be as plausible as the engine finds it.

        So the engine's probability for the guess itself, which may be nearly nothing, cancels out.
        """
        prior = {each["answer"]: each["confidence"] for each in candidates}

        def odds(truth: str | None) -> float:
            """How the guess bears on another answer, against `self.right` for the guess itself."""
            rivals, place = [each for each in shown if each != truth], landing(guess, truth, shown)
            share = {
                "favourite": prior.get(guess, 0),
                "listed": sum(prior.get(each, 0) for each in rivals[1:]),
                "unlisted": 1 - sum(prior.get(each, 0) for each in shown),
            }[place]
            return (1 - self.right) * self.wrong[place] / max(share, LEAST_SHARE)

        weights = {answer: chance * odds(answer) for answer, chance in prior.items() if answer != guess}
        weights[guess] = self.right
        total = sum(weights.values()) + max(0, 1 - sum(prior.values())) * odds(None)
        return best_first(Candidate(answer=answer, confidence=weight / total) for answer, weight in weights.items())


def landing(guess: str, truth: str | None, shown: Sequence[str]) -> Landing:
    rivals = [each for each in shown if each != truth]
    if guess == truth:
        return "right"
    return "unlisted" if guess not in rivals else "favourite" if guess == rivals[0] else "listed"


def belief_in(model: ModelSettings) -> Belief:
    """By the `reliability` setting, or else by the fit that was kept, or else by the default."""
    if model.reliability is not None:
        return Belief(min(max(model.reliability, 0.001), 0.999), fitted(model, {}).wrong)  # nothing is certain
    return fitted(model, _kept().get(name_of(model), {}))


def default_reliability(model: ModelSettings) -> float:
    return LOCAL if model.is_local else FRONTIER


def fitted(model: ModelSettings, tally: Tally) -> Belief:
    counts = Counter(tally)
    right = (counts["right"] + DEFAULT_WORTH * default_reliability(model)) / (counts.total() + DEFAULT_WORTH)
    misses = counts.total() - counts["right"]
    return Belief(right, {place: (counts[place] + 1) / (misses + len(WRONG)) for place in WRONG})


def keep(model: ModelSettings, tally: Tally) -> None:
    """Replaces this model's fit."""
    path = _path()
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        draft = path.with_suffix(".draft")
        draft.write_bytes(_FILE.dump_json(_kept() | {name_of(model): dict(tally)}, indent=2))
        draft.replace(path)


def name_of(model: ModelSettings) -> str:
    return f"{model.model} with {model.adapter}" if model.adapter else str(model.model)


def _path() -> Path:
    return home() / FILE_NAME


def _kept() -> dict[str, dict[Landing, int]]:
    try:
        return _FILE.validate_json(_path().read_bytes())
    except FileNotFoundError:
        return {}
    except ValidationError:
        raise SettingsError(f"{_path()} is damaged: delete it, and run `eval --fit` again") from None
