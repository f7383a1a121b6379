"""The stages of training, in order: for a whole model, and for a new ranker on a finished one."""

from dataclasses import dataclass
from pathlib import Path

from cluewright.engine.training import judging, steps
from cluewright.engine.training.stages import TrainingStage
from cluewright.engine.training.steps import HELD_OUT, LEARNED
from cluewright.engine.training.word_classes import classify_words

REFITTED = ["extras", "order", "glossed", "scored", "ranker", "judge", "bars", "chooser", "coincidence"]
COUNTED = ["relations", "mentions", "priors"]  # the tables in which the search can see the held-out clues


@dataclass(frozen=True)
class Recipe:
    encoder: str = "sentence-transformers/all-mpnet-base-v2"
    revision: str | None = "e8c3b32edf5434bc2275fc9bab85f82640a19130"
    dimensions: int = 384
    # For each round of EM: how many clues it parses, the share of general pairs if it tunes the vectors, and the
    # tagger's epochs. The early rounds only have to teach the next one.
    rounds: tuple[tuple[int | None, float | None, int], ...] = (50_000, None, 4), (100_000, 0.07, 3), (None, 0.35, 6)
    ranker_members: int = 4
    ranker_epochs: int = 7
    chooser_members: int = 3
    chooser_epochs: int = 4
    contests: int = 6_000  # held-out clues whose rivals teach the judge
    tuning_epochs: int = 2  # of a refit, which starts from the ranker that it replaces
    ranker_clues: int | None = None  # all the held-out ones


def whole_training(recipe: Recipe) -> list[TrainingStage]:
    encoding = {"encoder": recipe.encoder, "revision": recipe.revision, "dimensions": recipe.dimensions}
    stages = [
        TrainingStage("vocabulary", steps.gather_vocabulary),
        TrainingStage("starting vectors", steps.start_vectors, encoding),
        TrainingStage("lists and thesauri", steps.read_lists),
        TrainingStage("general vectors", steps.train_general_vectors),
    ]
    for number, (clues, general_share, epochs) in enumerate(recipe.rounds, 1):
        stages += [
            TrainingStage(
                f"parses {number}", steps.parse_clues, {"part": LEARNED, "most": clues, "roughly": number == 1}
            )
        ]
        if general_share:
            stages += [TrainingStage(f"vectors {number}", steps.tune_vectors, {"general_share": general_share})]
        stages += [TrainingStage(f"tables and tagger {number}", steps.learn_from_parses, {"tagger_epochs": epochs})]
    return [
        *stages,
        TrainingStage("held-out parses", steps.parse_clues, {"part": HELD_OUT}),
        TrainingStage("weights of evidence", steps.weigh_evidence),
        TrainingStage("word classes", classify_words),
        *_ranking(recipe),
        *_judging(recipe),
        TrainingStage("final tables", steps.count_held_out),
    ]


def refitting(recipe: Recipe, base: Path) -> list[TrainingStage]:
    """For when the search or the grammar has changed, and the stages that made `base` are not at hand."""
    return [
        TrainingStage("base model", steps.copy_model, {"base": base, "without": REFITTED}),
        TrainingStage("held-out parses", steps.parse_clues, {"part": HELD_OUT}),
        TrainingStage("tables without held-out clues", steps.withdraw_held_out, {"tables": COUNTED}),
        *_ranking(recipe, base),
        *_judging(recipe),
        TrainingStage("final tables", steps.restore_held_out, {"tables": COUNTED}),
    ]


def _ranking(recipe: Recipe, base: Path | None = None) -> list[TrainingStage]:
    epochs = recipe.tuning_epochs if base else recipe.ranker_epochs
    return [
        TrainingStage("glosses and extra answers", steps.read_glosses),
        TrainingStage("held-out searches", steps.search_held_out, {"most": recipe.ranker_clues}),
        TrainingStage("ranker", steps.fit_ranker, {"members": recipe.ranker_members, "epochs": epochs, "base": base}),
    ]


def _judging(recipe: Recipe) -> list[TrainingStage]:
    return [
        TrainingStage("rivals", judging.find_rivals, {"clues": recipe.contests}),
        TrainingStage("judge of facts", judging.fit_judge),
        TrainingStage(
            "choice of parse", steps.fit_chooser, {"members": recipe.chooser_members, "epochs": recipe.chooser_epochs}
        ),
        TrainingStage("support for readings", judging.weigh_readings),
    ]
