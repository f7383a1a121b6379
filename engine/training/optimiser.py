"""How the tagger and the ranker descend."""

from collections.abc import Collection, Mapping

import torch

WEIGHT_DECAY = 0.03
WARM_UP = 60  # steps
MOMENTUM = 0.9
# Half-width floats are quicker on a processor that has them, and eight times slower on one that does not.
IS_HALVED = any(have for name, have in torch.cpu.get_capabilities().items() if name.endswith("bf16"))
FAST_FLOAT = torch.bfloat16 if IS_HALVED else torch.float32


def fast_floats() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=IS_HALVED)


class _Muon(torch.optim.Optimizer):
    """As `torch.optim.Muon`, which always works in half-width floats."""

    @torch.no_grad()
    def step(self, closure: None = None) -> None:
        for matrix in self.param_groups[0]["params"]:
            mean = self.state[matrix].setdefault("mean", torch.zeros_like(matrix)).lerp_(matrix.grad, 1 - MOMENTUM)
            rate, tallness = self.param_groups[0]["lr"], max(1, matrix.shape[0] / matrix.shape[1])
            update = matrix.grad.lerp(mean, MOMENTUM).to(FAST_FLOAT)
            update /= update.norm() + 1e-7
            for _ in range(4):  # Newton-Schulz steps towards an orthogonal matrix
                gram = update.T @ update
                update = 3.4445 * update + update @ (2.0315 * gram @ gram - 4.775 * gram)
            matrix.mul_(1 - rate * WEIGHT_DECAY).sub_(update, alpha=rate * tallness**0.5)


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
            _Muon([weights[name] for name in inner], {"lr": rates[1]}),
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
