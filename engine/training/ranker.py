"""Trains the ranker to pick the answer from its rivals, on clues that no other part of the model has seen."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np
import torch

from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.manifest import Manifest, step_kinds
from cluewright.engine.ranking.features import Features, Names, features_of, traits_of
from cluewright.engine.ranking.ranker import score
from cluewright.engine.search.analysis import Analysis
from cluewright.engine.search.finalists import FINALISTS, Search, search
from cluewright.engine.store import Array, Store
from cluewright.engine.trained import Model
from cluewright.engine.training.optimiser import Optimiser
from cluewright.engine.training.progress import console, track
from cluewright.engine.training.sources import Example
from cluewright.engine.training.workers import map_in_chunks
from cluewright.formats.clue import UNKNOWN_LETTER

BATCH = 128
RATES = 5e-3, 1e-2
STEP_WIDTH = 24
HIDDEN = 128
HARD = 2.0  # the least cost of any answer
CROSSED_EFFORT = 0.5
ABSENT = -1000.0  # the baseline of a row that only pads a short list
REST, OUTSIDER = FINALISTS, FINALISTS + 1


def contests(model: Model, examples: Sequence[Example]) -> dict[str, Array]:
    """The features of each example's finalists, the names of their traits, and under "winners" the answer's place."""
    lexicon = Lexicon(model)
    names = {group: list(traits) for group, traits in traits_of(search(Analysis(examples[0].clue, lexicon))).items()}
    found = map_in_chunks(lambda example: _contests(lexicon, names, example), examples, "Solving held-out clues")
    rows = [row for each in found for row in each]
    table = dict(zip((*Features._fields, "winners"), map(np.stack, zip(*rows, strict=True)), strict=True))
    return table | {f"{group} names": np.array(each) for group, each in names.items()}


def _contests(lexicon: Lexicon, names: Names, example: Example) -> list[tuple[Array, ...]]:
    """A hard clue is solved again with crossers, or an answer that never reaches the finalists would teach nothing."""
    clue = example.clue
    if len(clue.text) % 4 == 0:  # many clues come without case or direction
        clue = replace(clue, text=clue.text.lower(), direction=None)
    searches = [search(Analysis(clue, lexicon))]
    if searches[0].costs.min(initial=np.inf) > HARD:
        crossed = replace(clue, letters=_crossers(example.letters, Random(clue.text)))
        searches.append(search(Analysis(crossed, lexicon), effort=CROSSED_EFFORT))
    return [_contest(found, names, example.letters) for found in searches]


def _crossers(answer: str, random: Random) -> str:
    """Some of the alternate letters."""
    checked = random.sample(range(random.randrange(2), len(answer), 2), min(len(answer) // 2, random.randint(2, 3)))
    return "".join(letter if place in checked else UNKNOWN_LETTER for place, letter in enumerate(answer))


def _contest(found: Search, names: Names, answer: str) -> tuple[Array, ...]:
    letters = found.finalists.letters()
    in_vocabulary = found.analysis.model.vocabulary.number(answer) in found.field.words
    winner = letters.index(answer) if answer in letters else REST if in_vocabulary else OUTSIDER
    features = features_of(found, names)
    padded = [np.pad(array, [(0, FINALISTS - len(letters))] + [(0, 0)] * (array.ndim - 1)) for array in features[2:]]
    padded[0][len(letters) :] = ABSENT
    padded[-1] = padded[-1].astype(np.float16)  # the steps are most of the table
    return features.clue, features.rest, *padded, np.array(winner)


def _initial_weights(features: Features) -> dict[str, torch.Tensor]:
    def random(rows: int, columns: int) -> torch.Tensor:
        return torch.randn(rows, columns) * 0.5 / rows**0.5

    clue, answers, steps = (array.shape[-1] for array in (features.clue, features.answers, features.steps))
    return {
        "kinds": torch.randn(len(step_kinds()), STEP_WIDTH) * 0.3,
        "steps": random(steps, STEP_WIDTH),
        "pooled": random(STEP_WIDTH, HIDDEN) / 2,
        "answers": random(answers, HIDDEN),
        "clue": random(clue, HIDDEN),
        "bias": torch.zeros(HIDDEN),
        "hidden": random(HIDDEN, HIDDEN // 2),
        "hidden_bias": torch.zeros(HIDDEN // 2),
        "output": torch.randn(HIDDEN // 2) * 0.1,
        "direct": torch.zeros(answers),
        "scale": torch.tensor([0.7]),
        "outsiders": torch.zeros(clue),
        "outsider_bias": torch.tensor(-3.0),
    }


def logits_of(weights: dict[str, torch.Tensor], features: Features) -> torch.Tensor:
    kind_vectors = torch.nn.functional.embedding(features.step_kinds.int(), weights["kinds"])  # type: ignore[attr-defined]
    finalists, rest, outsiders = score(weights, features, kind_vectors)
    return torch.cat([finalists, rest[:, None], outsiders[:, None]], dim=1)


def train_ranker(table: dict[str, Array], model: Store, member_count: int, epochs: int) -> None:
    features = Features(*(torch.tensor(table[name]) for name in Features._fields))
    names = {name.split()[0]: array.tolist() for name, array in table.items() if name.endswith(" names")}
    torch.manual_seed(0)
    members = [_initial_weights(features) for _ in range(member_count)]
    for weights in members:
        _train_member(weights, features, torch.tensor(table["winners"]), epochs)
    model.save(
        "ranker", {name: np.stack([weights[name].detach().numpy() for weights in members]) for name in members[0]}
    )
    Manifest.update(model.folder, features=names, step_kinds=step_kinds())


def _train_member(weights: dict[str, torch.Tensor], features: Features, winners: torch.Tensor, epochs: int) -> None:
    batches = [batch for _ in range(epochs) for batch in torch.randperm(len(winners)).split(BATCH)]
    losses = []
    optimiser = Optimiser(weights, ["answers", "pooled", "hidden"], RATES, len(batches))
    for batch in track(batches, "Training the ranker"):
        logits = logits_of(
            weights, Features(*(array[batch] for array in features))._replace(steps=features.steps[batch].float())
        )
        loss = torch.nn.functional.cross_entropy(logits, winners[batch])
        optimiser.step(loss)
        losses.append(loss.item())
    console.log(f"Ranker: loss {np.mean(losses[-len(batches) // epochs :]):.3f}")
