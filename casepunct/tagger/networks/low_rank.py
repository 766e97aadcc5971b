"""A frozen linear layer with a low-rank update that is learned (Hu et al. 2021)."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn

from casepunct.tagger.networks.hardware import int8_instructions

_Product = Callable[[Tensor, torch.dtype], Tensor]  # Multiplies its inputs by a frozen matrix.
# The sums of AVX2 would overflow with weights of eight bits.
_WEIGHT_LEVELS = {"avx512_vnni": 126, "avx2": 63}


class LowRank(nn.Module):
    """Computes `x Wᵀ + x downᵀ upᵀ + b`. The frozen product is in int8 where that is faster.

    A few of an encoder's channels are tens of times larger than the rest, and would leave them
    few bits. So inputs are multiplied by `shrink` and the matrix is divided by it, here and in the
    exported network (Xiao et al. 2023). It is measured on the first batch after `remeasure`.
    """

    shrink: Tensor
    weight: Tensor

    def __init__(self, layer: nn.Linear, rank: int) -> None:
        super().__init__()
        self.register_buffer("weight", layer.weight.data, persistent=False)
        self.register_buffer("shrink", torch.ones(layer.in_features))
        self.bias = layer.bias
        bound = layer.in_features**-0.5
        self.down = nn.Parameter(torch.empty(rank, layer.in_features).uniform_(-bound, bound))
        self.up = nn.Parameter(torch.zeros(layer.out_features, rank))
        self._is_measured = True
        self._int8: tuple[_Product, _Product] | None = None

    def remeasure(self) -> None:
        """Have the next batch set `shrink`."""
        self._is_measured = False

    def merged(self) -> nn.Linear:
        """An ordinary layer that computes the same."""
        layer = nn.Linear(self.weight.shape[1], self.weight.shape[0])
        layer.weight.data, layer.bias = (self.weight + self.up @ self.down).detach(), self.bias
        return layer

    def forward(self, inputs: Tensor) -> Tensor:
        """The layer's output."""
        flat = inputs.flatten(0, -2)
        if not self._is_measured:
            self.shrink = flat.detach().float().abs().amax(dim=0).clamp(min=1).rsqrt()
            self._is_measured, self._int8 = True, None
        if not self._int8 and (levels := _WEIGHT_LEVELS.get(int8_instructions(flat.device))):
            self._int8 = (
                _int8_product(self.weight / self.shrink, levels),
                _int8_product(self.weight.T.contiguous(), levels),
            )
        update = nn.functional.linear(flat @ self.down.T, self.up, self.bias)
        if self._int8:
            outputs = _FrozenProduct.apply(flat, update, self.shrink, *self._int8)
        else:
            outputs = torch.addmm(update, flat, self.weight.T)
        return outputs.unflatten(0, inputs.shape[:-1])


class _FrozenProduct(torch.autograd.Function):
    """Adds a frozen layer's product to `update`, in int8 both forward and backward."""

    @staticmethod
    def forward(
        context: Any,
        inputs: Tensor,
        update: Tensor,
        shrink: Tensor,
        ahead: _Product,
        back: _Product,
    ) -> Tensor:
        context.back = back
        return ahead(inputs * shrink.to(inputs.dtype), update.dtype).add_(update)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        return context.back(gradient, gradient.dtype), gradient, None, None, None


def _rounded(matrix: Tensor, levels: int = 126) -> tuple[Tensor, Tensor]:
    """The matrix in int8, and the scale of each of its rows."""
    # These steps avoid whole copies in 32 bits, which would take as long as the product does.
    largest = torch.maximum(matrix.amax(dim=1, keepdim=True), -matrix.amin(dim=1, keepdim=True))
    factor = levels / largest.clamp(min=1e-20)
    return (matrix * factor).round_().to(torch.int8), 1 / factor.float()


def _int8_product(weight: Tensor, levels: int) -> _Product:
    """The matrix is packed once, for instructions that take unsigned inputs."""
    matrix, scale = _rounded(weight, levels)
    zeros = torch.zeros(len(matrix), dtype=torch.int64)
    packed = torch.ops.onednn.qlinear_prepack(matrix, None), scale[:, 0], zeros

    def multiply(inputs: Tensor, dtype: torch.dtype) -> Tensor:
        rounded, own_scale = _rounded(inputs)
        unsigned = rounded.view(torch.uint8).bitwise_xor_(128), 1.0, 128
        plain_output = None, 1.0, 0, dtype, "none", (), ""
        product = torch.ops.onednn.qlinear_pointwise(*unsigned, *packed, *plain_output)
        return product.mul_(own_scale.to(dtype))

    return multiply
