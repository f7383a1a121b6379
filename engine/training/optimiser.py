"""How the tagger and the ranker descend."""

from collections.abc import Collection, Mapping

import torch

WEIGHT_DECAY = 0.03
WARM_UP = 60  # steps


class Optimiser:
    """Muon for the inner matrices, where it learns more from each pass, and Adam for the rest. The rates fall to 0."""

    def __init__(
        self, weights: Mapping[str, torch.Tensor], inner: Collection[str], rates: tuple[float, float], steps: int
    ) -> None:
        """`rates` are Adam's and Muon's."""
        self.weights = [array.requires_grad_() for array in weights.values()]
        outer = [array for name, array in weights.items() if name not in inner]
        self.optimisers = [
            torch.optim.AdamW(outer, rates[0], weight_decay=WEIGHT_DECAY, fused=True),
            torch.optim.Muon([weights[name] for name in inner], rates[1], WEIGHT_DECAY, momentum=0.9, ns_steps=4),
        ]
        self.schedules = [
            torch.optim.lr_scheduler.LambdaLR(each, lambda step: min((step + 1) / WARM_UP, 1 - step / steps))
            for each in self.optimisers
        ]

    def step(self, loss: torch.Tensor) -> None:
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self.weights, 3.0)
        for optimiser, schedule in zip(self.optimisers, self.schedules, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
