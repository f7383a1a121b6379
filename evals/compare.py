"""Compares systems on the clues that they all answered."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np

from cluewright.evals.intervals import Estimate, paired_difference, proportion, sign_test
from cluewright.evals.irt import fit_abilities
from cluewright.evals.results import is_right
from cluewright.evals.runs import Run
from cluewright.formats.clue import Clue, letters_of
from cluewright.formats.errors import InputError
from cluewright.formats.rows import Row, read_rows
from cluewright.formats.text import counted

SIGNIFICANT = 0.05
Key = tuple[str, int | None, int]  # a clue's letters and digits, its length, and how often it has come before


@dataclass(frozen=True, slots=True)
class Prediction:
    clue: Clue
    answer: str | None
    gold: str | None
    row: int
    failed: bool = False


def compare(sources: Sequence[Path], names: Sequence[str] = ()) -> dict[str, Any]:
    """Each source is a run's folder or a file of predictions. In each pair, the later is set against the earlier."""
    if len(sources) < 2:
        raise InputError("give at least two runs or files of predictions")
    names = names or [str(source) for source in sources]
    systems = [_keyed(_from_run(source) if source.is_dir() else _from_file(source)) for source in sources]
    shared = [key for key in systems[0] if all(key in system for system in systems)]
    if not shared:
        raise InputError("they have no clue in common")
    golds = {key: gold for system in reversed(systems) for key in shared if (gold := system[key].gold)}
    keys = [key for key in shared if key in golds]
    if not keys:
        raise InputError("none has the right answers: give a run, or a file with both `prediction` and `answer`")

    right = np.array([[is_right(system[key].answer, golds[key]) for system in systems] for key in keys])
    abilities = fit_abilities(right)

    def listed(winner: int, loser: int) -> list[dict[str, Any]]:
        chosen = [keys[index] for index in np.flatnonzero(right[:, winner] & ~right[:, loser])]
        misses = [(systems[loser][key], golds[key]) for key in chosen]
        return [{"clue": str(miss.clue), "gold": gold, "miss": miss.answer, "row": miss.row} for miss, gold in misses]

    def pair(earlier: int, later: int) -> dict[str, Any]:
        won, lost = listed(later, earlier), listed(earlier, later)
        difference = paired_difference(len(won), len(lost), len(keys))
        return {
            "system": names[later],
            "against": names[earlier],
            "difference": difference.value,
            "interval": [difference.low, difference.high],
            "probability_better": abilities.chance_better(later, earlier),
            **_judged(names[later], names[earlier], len(won), len(lost), difference),
            "won": won,
            "lost": lost,
        }

    def standing(number: int) -> dict[str, Any]:
        top1 = proportion(int(right[:, number].sum()), len(keys))
        assert top1
        return {
            "name": names[number],
            "top1": top1.value,
            "interval": [top1.low, top1.high],
            "ability": float(abilities.means[number]),
            "failed": sum(systems[number][key].failed for key in keys),
            "left_out": len(systems[number]) - len(keys),
        }

    numbers = range(len(sources))
    pairs = [pair(*each) for each in combinations(numbers, 2)]
    return {"clues": len(keys), "systems": list(map(standing, numbers)), "pairs": pairs}


def _judged(system: str, against: str, won: int, lost: int, difference: Estimate) -> dict[str, Any]:
    """The interval alone is too bold on a handful of clues, so the exact test must agree with it."""
    chance = sign_test(won, lost)
    is_real = chance < SIGNIFICANT and not difference.low <= 0 <= difference.high
    split = f"{system} won {counted(won, 'clue')} and lost {lost:,}"
    if not won + lost:
        words = "There is no difference: they got the same clues right."
    elif is_real:
        odds = "less than once in 1,000 comparisons" if chance < 0.001 else f"in only {chance:.1%} of comparisons"
        verdict = f"{system} is {'better' if won > lost else 'worse'} than {against}"
        words = f"The difference is real: {verdict}. {split}, which chance alone would do {odds}."
    else:
        odds = f"in {chance:.0%} of comparisons"
        words = f"The difference could be chance. {split}, and equal systems would differ as much {odds}."
    return {"p_value": chance, "is_real": is_real, "conclusion": words}


def _from_run(folder: Path) -> Iterator[Prediction]:
    for each in Run.open(folder).results():
        clue = Clue(each["clue"], each["enumeration"])
        yield Prediction(clue, each["answer"], each["gold"], each["row"], each["outcome"] == "failed")


def _from_file(path: Path) -> Iterator[Prediction]:
    """With a `prediction` column, `gold` or `answer` is the right answer. Without one, `answer` is the prediction."""
    rows = [(number, row) for number, row in enumerate(read_rows(path), start=1) if isinstance(row, Row)]
    has_column = any("prediction" in row.fields for _, row in rows)
    if not has_column and not any(row.answer for _, row in rows):
        raise InputError(f"{path} has no predictions: its rows need a `clue` and a `prediction`")
    for number, row in rows:
        answer, gold = (row.fields.get("prediction"), row.answer) if has_column else (row.answer, None)
        gold = row.fields.get("gold", gold)
        yield Prediction(row.clue, answer and str(answer), gold and str(gold), number)


def _keyed(predictions: Iterable[Prediction]) -> dict[Key, Prediction]:
    """Clues are matched by their text, so order, case and punctuation do not matter."""
    keyed, times = {}, Counter[tuple[str, int | None]]()
    for each in predictions:
        text = letters_of(each.clue.text) + "".join(filter(str.isdigit, each.clue.text))
        keyed[text, each.clue.length, times[text, each.clue.length]] = each
        times[text, each.clue.length] += 1
    return keyed
