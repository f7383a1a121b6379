"""The stages that make the judge. They come while the tables still lack the held-out clues."""

import numpy as np

from cluewright.engine.derivation import Unexplained
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.parses.chooser import Chooser, chances_of
from cluewright.engine.parses.segments import choices_for
from cluewright.engine.search.analysis import Analysis
from cluewright.engine.solver import Engine
from cluewright.engine.trained import Model
from cluewright.engine.training.coincidence import fit_coincidence, trials
from cluewright.engine.training.false_facts import rivals_pieces
from cluewright.engine.training.judge import CHECKED, fit_network, gather_cases, set_bars
from cluewright.engine.training.parsing import PLAUSIBLE, TRUSTED, Parsed, Result, gathered, result_of
from cluewright.engine.training.sources import Example
from cluewright.engine.training.stages import Bench
from cluewright.engine.training.steps import HELD_OUT, parsed_clues
from cluewright.engine.training.workers import map_in_chunks

RIVALS = 2  # for each clue
EFFORT = 0.5
LEAST_CHANCE = 0.5  # of a reading whose facts are taken for true
CHOSEN = "chosen"


def choose_parses(bench: Bench) -> None:
    """The chart cuts phrases short, and a judge that learned from it would take their other words for padding."""
    lexicon, examples = Lexicon(Model(bench.model.folder)), parsed_clues(bench, HELD_OUT).examples
    chooser = Chooser(lexicon.model)

    def chosen(example: Example) -> Result:
        choices = choices_for(Analysis(example.clue, lexicon), example.letters)
        fillings = chooser.fillings(choices.sight)
        reading = choices.reading(fillings[0])
        is_whole = not any(isinstance(piece, Unexplained) for piece in reading.pieces())
        is_sure = is_whole and chances_of(fillings)[0] > LEAST_CHANCE
        return result_of(lexicon.model, reading, TRUSTED - 1 if is_sure else PLAUSIBLE)

    bench.work.save(CHOSEN, gathered(examples, map_in_chunks(chosen, examples, "Choosing parses")).arrays())


def find_rivals(bench: Bench, clues: int) -> None:
    """For the first clues, which the judge does not learn from; and for a few of the last, which it does."""
    engine, examples = Engine(Lexicon(Model(bench.model.folder))), parsed_clues(bench, HELD_OUT).examples

    def rivals(example: Example) -> list[str]:
        found = [each.letters for each in engine.rank(example.clue, effort=EFFORT).candidates[: RIVALS + 1]]
        return [*(letters for letters in found if letters != example.letters), *[""] * RIVALS][:RIVALS]

    count = min(clues, int(CHECKED * len(examples)))
    parts = {"first": examples[:count], "last": examples[-1 - count // 3 :]}
    found = {name: np.array(map_in_chunks(rivals, part, "Finding rivals")) for name, part in parts.items()}
    bench.work.save("rivals", found)


def fit_judge(bench: Bench) -> None:
    lexicon, examples = Lexicon(Model(bench.model.folder)), parsed_clues(bench, HELD_OUT).examples
    parsed = Parsed(examples, **bench.work.group(CHOSEN))
    rivals = _rivals(bench, "last")
    contests = zip(parsed.examples[-len(rivals) :], rivals, strict=True)
    extra = [case for contest in contests for case in rivals_pieces(*contest, lexicon)]
    learned, checked = gather_cases(parsed, extra, lexicon.model)
    weights = fit_network(learned)
    bench.model.save("judge", {name: array.astype(np.float16) for name, array in weights.items()})
    bench.model.save("bars", set_bars(weights, checked))


def weigh_readings(bench: Bench) -> None:
    engine = Engine(Lexicon(Model(bench.model.folder)))
    contests = list(zip(parsed_clues(bench, HELD_OUT).examples, _rivals(bench, "first"), strict=False))
    found = map_in_chunks(lambda contest: list(trials(*contest, engine)), contests, "Trying readings")
    bench.model.save("coincidence", fit_coincidence([trial for each in found for trial in each], len(contests)))


def _rivals(bench: Bench, part: str) -> list[list[str]]:
    return [list(filter(None, rivals)) for rivals in bench.work[f"rivals.{part}"].tolist()]
