"""Says who fills each role under each preset."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from cluewright.formats.clue import letters_of
from cluewright.models.decision import ByEvidence, MostProofs
from cluewright.models.engine_roles import EngineRoles
from cluewright.models.roles import DecisionRule, Stage, Team, users_engine
from cluewright.models.settings import ModelSettings, RoleName, Settings, SettingsError, load_settings
lazy from cluewright.engine.solver import Engine
lazy from cluewright.models.backend import Backend
lazy from cluewright.models.backends import backend_for
lazy from cluewright.models.llm_roles import ModelAnnotator, ModelFormaliser, ModelJudge, VotingProposer
lazy from cluewright.models.parses import ParseFormaliser
lazy from cluewright.models.second_opinion import SecondOpinion

# The ranker has already priced the engine's parse, so its proof can settle only a near tie.
ENGINE_PROOF_WEIGHT = 1.5
MODEL_PROOF_WEIGHT = 20.0
HYBRID_CALLS = 12
JUDGE_CALLS = 3  # allowed for each draft


def team_of(context: Settings | Team | Mapping[str, Any] | None, engine: Engine | None = None) -> Team:
    """The team for a run's context. Raises `SettingsError` if a key, extra or file is missing."""
    if isinstance(context, Team):
        return context
    settings = load_settings(**context) if isinstance(context, Mapping) else context  # as `langgraph dev` gives them
    return assemble(settings, engine or users_engine())


def rule_of(settings: Settings) -> DecisionRule:
    """Needs no key, so it serves for stored runs too."""
    return MostProofs() if settings.preset == "paper" else ByEvidence()


@lru_cache(maxsize=16)
def assemble(settings: Settings | None, engine: Engine) -> Team:
    settings = settings or Settings()
    roles = EngineRoles(settings.effort, engine)
    engine_stage = Stage(roles, roles, roles, ENGINE_PROOF_WEIGHT)
    if settings.preset == "offline":
        return Team(settings, (engine_stage,), engine=engine)

    def backend(role: RoleName) -> Backend:
        return backend_for(settings.role(role), settings)

    judging = judge_of(settings)
    judge = ModelJudge(backend_for(judging, settings)) if judging else None
    if settings.preset == "paper":
        is_word = _word_list(settings.wordlist) if settings.wordlist else engine.lexicon.knows
        voter = VotingProposer(backend("candidates"), engine, settings.samples, settings.redraws, is_word)
        annotator = ModelAnnotator(backend("wordplay"), settings.wordplays)
        stages = [Stage(voter, annotator, ModelFormaliser(backend("formaliser")), judge=judge)]
        enough = paper_calls(settings)
    else:
        annotator = ModelAnnotator(backend("wordplay"), 1)
        checker = ParseFormaliser(ModelFormaliser(backend("formaliser"), as_paper=False), engine, settings.proof_calls)
        stages = [
            engine_stage,
            replace(engine_stage, proposer=SecondOpinion(backend("candidates"), engine, settings.effort, annotator)),
            Stage(None, annotator, checker, MODEL_PROOF_WEIGHT, own_guesses_only=True, judge=judge),
        ]
        enough = HYBRID_CALLS
    return Team(settings, tuple(stages), enough if settings.max_calls is None else settings.max_calls, engine)


def judge_of(settings: Settings) -> ModelSettings | None:
    if settings.judge is None and settings.preset == "paper":
        untuned = {"adapter": None, "prompt": None, "temperature": None}
        return settings.role("formaliser").model_copy(update=untuned)
    return settings.role("judge") if settings.judge else None


def paper_calls(settings: Settings) -> int:
    """Enough for every sample to be drawn again, and for each to be a new answer whose every proof is rewritten."""
    attempt = 1 + (1 + settings.rewrites) * (1 + (JUDGE_CALLS if judge_of(settings) else 0))
    return settings.samples * (1 + settings.redraws + settings.wordplays * attempt)


def _word_list(path: str) -> Callable[[str], bool]:
    try:
        lines = Path(path).read_text(encoding="latin-1").splitlines()  # as UKACD is
    except OSError as error:
        raise SettingsError(f"cannot read the word list {path}: {error.strerror}") from None
    return frozenset(map(letters_of, lines)).__contains__
