"""How a tagger's weights are updated."""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

from casepunct.tagger.networks.hardware import quick_products
from casepunct.tagger.networks.network import Network

_MOMENTUM = 0.9
_QUINTIC = (3.4445, -4.775, 2.0315)  # This polynomial pulls singular values toward 1.
_ADAMS_STEP = 0.2  # Updates are scaled to the root mean square of a usual Adam update.


def optimisers_for(network: Network, rate: float) -> list[torch.optim.Optimizer]:
    """Muon for the matrices inside the LSTM, the encoder or the adapter, and AdamW for the rest."""
    learned = {name: one for name, one in network.named_parameters() if one.requires_grad}
    inner = [name for name in learned if name.startswith(("lstm.", "bert.encoder."))]
    matrices = [learned.pop(name) for name in inner if learned[name].ndim == 2]
    is_lstm = network.shape["kind"] == "lstm"
    # An encoder's norms and biases were learned at far lower rates, and are easily upset.
    adams_rate = rate if is_lstm else 0.3 * rate
    adam = torch.optim.AdamW(
        learned.values(), adams_rate, (0.9, 0.98), weight_decay=0.01, fused=True
    )
    return [adam, Muon(matrices, rate, weight_decay=0.05 if is_lstm else 0.01)]


def schedule(done: float, warm_up: float) -> float:
    """The share of the peak rate. It warms up, holds, and falls to nothing over the last 70%."""
    return min(done / warm_up + 0.02, 1.0, (1 - done) / 0.7)


class Muon(torch.optim.Optimizer):
    """Momentum, made nearly orthogonal before it is applied (Jordan et al. 2024).

    torch's own works in bfloat16, which most CPUs only emulate.
    """

    def __init__(self, matrices: Iterable[Tensor], rate: float, weight_decay: float) -> None:
        super().__init__(matrices, {"lr": rate, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        """Update every matrix from its gradient. Those of one shape are worked out together."""
        (group,) = self.param_groups
        for shape in dict.fromkeys(matrix.shape for matrix in group["params"]):
            matrices = [matrix for matrix in group["params"] if matrix.shape == shape]
            gradients = torch.stack([matrix.grad for matrix in matrices])
            averages = self.state[matrices[0]].setdefault("averages", torch.zeros_like(gradients))
            averages.lerp_(gradients, 1 - _MOMENTUM)
            with quick_products(gradients.device):
                updates = _orthogonal(gradients.lerp(averages, _MOMENTUM))
            for matrix, update in zip(matrices, updates, strict=True):
                matrix.mul_(1 - group["lr"] * group["weight_decay"])
                matrix.sub_(update, alpha=group["lr"] * _ADAMS_STEP * max(shape) ** 0.5)


def _orthogonal(matrices: Tensor) -> Tensor:
    if matrices.shape[1] > matrices.shape[2]:
        return _orthogonal(matrices.mT).mT
    first, third, fifth = _QUINTIC
    matrices = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    for _ in range(5):
        squares = matrices @ matrices.mT
        factors = torch.baddbmm(squares, squares, squares, beta=third, alpha=fifth)
        matrices = torch.baddbmm(matrices, factors, matrices, beta=first)
    return matrices
