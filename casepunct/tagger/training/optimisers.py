"""How a tagger's weights are updated."""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

from casepunct.tagger.training.networks import Network

_MOMENTUM = 0.9
_QUINTIC = (3.4445, -4.775, 2.0315)  # the paper's: it pulls singular values toward 1
_ADAMS_STEP = 0.2  # the root mean square of a usual Adam update, so that one rate serves both


def quick_products() -> torch.autocast:
    """bfloat16 for matrix products, on a processor that has it. Others would emulate it, slowly."""
    abilities = torch.cpu.get_capabilities() if hasattr(torch.cpu, "get_capabilities") else {}
    return torch.autocast("cpu", enabled=bool(abilities.get("avx512_bf16")))


def optimisers_for(network: Network, rate: float) -> list[torch.optim.Optimizer]:
    """Muon for the LSTM's matrices. On an encoder's, it would double a step's cost."""
    learned = {name: one for name, one in network.named_parameters() if one.requires_grad}
    matrices = [learned.pop(name) for name in list(learned) if name.startswith("lstm.weight")]
    adam = torch.optim.AdamW(learned.values(), rate, (0.9, 0.98), weight_decay=0.01, fused=True)
    return [adam, Muon(matrices, rate, weight_decay=0.05)] if matrices else [adam]


def schedule(done: float) -> float:
    """Warm up, hold, and fall to nothing over the last half."""
    return min(done / 0.02 + 0.02, 1.0, 2 * (1 - done))


class Muon(torch.optim.Optimizer):
    """Momentum, made nearly orthogonal before it is applied (Jordan et al. 2024).

    torch's own works in bfloat16, which most CPUs only emulate.
    """

    def __init__(self, matrices: Iterable[Tensor], rate: float, weight_decay: float) -> None:
        super().__init__(matrices, {"lr": rate, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        for matrix in group["params"]:
            average = self.state[matrix].setdefault("average", torch.zeros_like(matrix))
            average.lerp_(matrix.grad, 1 - _MOMENTUM)
            with quick_products():
                update = _orthogonal(matrix.grad.lerp(average, _MOMENTUM))
            matrix.mul_(1 - group["lr"] * group["weight_decay"])
            matrix.sub_(update, alpha=group["lr"] * _ADAMS_STEP * max(matrix.shape) ** 0.5)


def _orthogonal(matrix: Tensor) -> Tensor:
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    first, third, fifth = _QUINTIC
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(5):
        square = matrix @ matrix.T
        factor = torch.addmm(square, square, square, beta=third, alpha=fifth)
        matrix = torch.addmm(matrix, factor, matrix, beta=first)
    return matrix
