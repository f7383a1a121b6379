"""Fits how far `hybrid` believes a model, from a run's guesses."""

from collections import Counter

from cluewright.evals.runs import Run
from cluewright.formats.clue import letters_of
from cluewright.formats.errors import InputError
from cluewright.graphs.state import ClueState
from cluewright.models import belief
from cluewright.models.presets import rule_of
from cluewright.models.settings import Settings


def landing_of(state: ClueState, gold: str) -> belief.Landing | None:
    """Where the model's guess fell, if it made one that fits."""
    if not (opinion := state.get("opinion")) or not opinion["fits"]:
        return None
    return belief.landing(letters_of(opinion["answer"]), letters_of(gold), list(map(letters_of, opinion["shown"])))


def belief_in_use(settings: Settings) -> belief.Belief | None:
    is_weighed = settings.calls_model and not rule_of(settings).by_vote
    return belief.belief_in(settings.role("candidates")) if is_weighed else None


def without_kept_fit(settings: Settings) -> Settings:
    """For the run that a fit is made from, so that the same command finds that run again afterwards."""
    if not belief_in_use(settings):
        raise InputError("--fit measures how far hybrid should believe a model: give --preset hybrid or --model")
    model = settings.role("candidates")
    if model.reliability is not None:
        return settings
    unfitted = {"reliability": belief.default_reliability(model)}
    own = {"candidates": settings.candidates.model_copy(update=unfitted)} if settings.candidates else unfitted
    return settings.model_copy(update=own)


def fit(run: Run) -> str:
    """Keeps the fit, and says what it is."""
    tally = Counter(row["guess"] for row in run.results() if row["guess"])
    if not tally:
        raise InputError("there is nothing to fit: no model guessed at a clue of this run, as it does under hybrid")
    model = run.settings.role("candidates")
    belief.keep(model, tally)
    return (
        f"{belief.name_of(model)} was right in {tally['right']:,} of {tally.total():,} guesses. "
        f"Unless a setting says otherwise, its reliability is now {belief.fitted(model, tally).right:.2f}."
    )
