"""The stages of training, in order."""

from dataclasses import dataclass
from typing import NamedTuple

from cluewright.engine.training import judging, steps
from cluewright.engine.training.stages import TrainingStage
from cluewright.engine.training.steps import HELD_OUT, LEARNED
from cluewright.engine.training.word_classes import classify_words


class Round(NamedTuple):
    """Of EM."""

    clues: int | None  # that it parses; None for all
    tagger_epochs: int
    tuning: steps.Tuning | None = None  # of the vectors


# The early rounds only have to teach the next one.
ROUNDS = (
    Round(40_000, 4),
    Round(90_000, 2, steps.Tuning(general_share=0.07, cryptic_share=1, dropout=0.2)),
    Round(None, 5, steps.Tuning(general_share=0.25, cryptic_share=2, dropout=0.28)),
)


@dataclass(frozen=True)
class Recipe:
    encoder: str = "sentence-transformers/all-MiniLM-L12-v2"
    revision: str | None = "a50ef00143b4d5391434df20ae11632588ac25be"
    dimensions: int = 384
    rounds: tuple[Round, ...] = ROUNDS
    ranker_members: int = 4
    ranker_epochs: int = 7
    chooser_members: int = 4
    chooser_epochs: int = 3
    contests: int = 6_000  # held-out clues whose rivals teach the judge
    ranker_clues: int | None = None  # all the held-out ones


def whole_training(recipe: Recipe) -> list[TrainingStage]:
    encoding = {"encoder": recipe.encoder, "revision": recipe.revision, "dimensions": recipe.dimensions}
    stages = [
        TrainingStage("vocabulary", steps.gather_vocabulary),
        TrainingStage("starting vectors", steps.start_vectors, encoding),
        TrainingStage("thesauri", steps.read_thesauri),
        TrainingStage("general vectors", steps.train_general_vectors),
        TrainingStage("lists", steps.read_lists),
    ]
    for number, (clues, epochs, tuning) in enumerate(recipe.rounds, 1):
        stages += [
            TrainingStage(
                f"parses {number}", steps.parse_clues, {"part": LEARNED, "most": clues, "roughly": number == 1}
            )
        ]
        if tuning:
            stages += [TrainingStage(f"vectors {number}", steps.tune_vectors, {"tuning": tuning})]
        stages += [TrainingStage(f"tables and tagger {number}", steps.learn_from_parses, {"tagger_epochs": epochs})]
    return [
        *stages,
        TrainingStage("held-out parses", steps.parse_clues, {"part": HELD_OUT}),
        TrainingStage("weights of evidence", steps.weigh_evidence),
        TrainingStage("word classes", classify_words),
        TrainingStage("extra answers", steps.gather_extras),
        TrainingStage("held-out searches", steps.search_held_out, {"most": recipe.ranker_clues}),
        TrainingStage("ranker", steps.fit_ranker, {"members": recipe.ranker_members, "epochs": recipe.ranker_epochs}),
        TrainingStage("rivals", judging.find_rivals, {"clues": recipe.contests}),
        TrainingStage(
            "choice of parse", steps.fit_chooser, {"members": recipe.chooser_members, "epochs": recipe.chooser_epochs}
        ),
        TrainingStage("chosen parses", judging.choose_parses),
        TrainingStage("judge of facts", judging.fit_judge),
        TrainingStage("support for readings", judging.weigh_readings),
        TrainingStage("final tables", steps.count_held_out),
    ]
