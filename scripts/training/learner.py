"""How the weights follow the loss. Muon gets further than Adam in minutes of one core."""

from typing import Any

import torch

WARM_UP = 60


def _as_matrix(weights: Any) -> Any:
    """The same memory with a row for each output, since Muon takes only matrices."""
    return (weights.permute(0, 2, 3, 1) if weights.ndim == 4 else weights).view(len(weights), -1)


class Learner:
    """Muon for the inner layers of a network in channels-last order, and Adam for the rest."""

    def __init__(self, network: Any, steps: int) -> None:
        self._network = network
        parameters = list(network.parameters())
        inner = [
            each for each in parameters if each.ndim > 1 and len(each) >= 32 and each.shape[1] > 3
        ]
        self._matrices = [(each, _as_matrix(each.detach())) for each in inner]
        rest = [each for each in parameters if not any(each is other for other in inner)]
        matrices = [matrix for _, matrix in self._matrices]
        self._optimizers = [
            torch.optim.Muon(matrices, 4e-3, 0.05, 0.9, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(rest, 5e-3, weight_decay=0, fused=True),
        ]

        def pace(step: int) -> float:
            return min((step + 1) / WARM_UP, 1, 1.3 * (1 - step / steps))

        self._schedules = [
            torch.optim.lr_scheduler.LambdaLR(each, pace) for each in self._optimizers
        ]

    def learn(self, loss: Any) -> None:
        self._network.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), 3)
        for weights, matrix in self._matrices:
            matrix.grad = _as_matrix(weights.grad)
        for each in (*self._optimizers, *self._schedules):
            each.step()
