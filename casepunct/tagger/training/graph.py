"""Builds an ONNX graph over named weights, quantising them as they are used."""

from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper

MICROSOFT = "com.microsoft"
_RUNTIME_OPERATORS = {"DynamicQuantizeMatMul", "DynamicQuantizeLSTM", "Gelu"}
SCALE = ":scale"
# Seven bits: on processors without VNNI, products of eight overflow and the result would differ.
_LARGEST, _LARGEST_LOOKED_UP = 63, 127


class Graph:
    """Nodes that only rearrange weights are folded away when the file is opened."""

    def __init__(self, weights: dict[str, np.ndarray]) -> None:
        self._weights, self._numbers = weights, count()
        self.nodes: list[onnx.NodeProto] = []
        self.constants: dict[str, np.ndarray] = {}

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        output = f":{next(self._numbers)}"
        domain = MICROSOFT if kind in _RUNTIME_OPERATORS else ""
        self.nodes.append(helper.make_node(kind, inputs, [output], domain=domain, **attributes))
        return output

    def constant(self, value: Any, dtype: Any = np.int64) -> str:
        name = f":{next(self._numbers)}"
        self.constants[name] = np.asarray(value, dtype)
        return name

    def exact(self, name: str) -> str:
        self.constants[name] = self._weights[name]
        return name

    def quantised(self, name: str, largest: int = _LARGEST) -> tuple[str, str]:
        """A matrix as int8, and the scale of each row."""
        scale = np.abs(self._weights[name]).max(axis=1).clip(1e-8) / largest
        self.constants[name] = (self._weights[name] / scale[:, None]).round().astype(np.int8)
        self.constants[name + SCALE] = scale.astype(np.float32)
        return name, name + SCALE

    def largest(self, name: str) -> float:
        return float(np.abs(self._weights[name]).max())

    def reshape(self, value: str, *shape: int) -> str:
        return self.op("Reshape", value, self.constant(shape))

    def padded(self, value: str, ends: Sequence[int], filling: Any, dtype: Any = np.float32) -> str:
        """With that many more places at the end of each axis."""
        pads = self.constant([*[0] * len(ends), *ends])
        return self.op("Pad", value, pads, self.constant(filling, dtype))

    def look_up(self, name: str, rows: str) -> str:
        table, scale = self.quantised(name, _LARGEST_LOOKED_UP)
        found = self.op("Cast", self.op("Gather", table, rows), to=TensorProto.FLOAT)
        return self.op("Mul", found, self.op("Gather", self.reshape(scale, -1, 1), rows))

    def linear(self, value: str, name: str) -> str:
        return self.product(value, *self.quantised(f"{name}.weight"), self.exact(f"{name}.bias"))

    def product(self, value: str, matrix: str, scale: str, bias: str) -> str:
        return self.op(
            "DynamicQuantizeMatMul", value, self.op("Transpose", matrix), scale, "", bias
        )

    def output(self, head: str) -> str:
        """The last layer is small enough to stay exact."""
        matrix = self.op("Transpose", self.exact("output.weight"))
        product = self.op("MatMul", self.op("Relu", head), matrix)
        return self.op("Add", product, self.exact("output.bias"))

    def normalised(self, value: str, name: str) -> str:
        parts = (self.exact(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return self.op("LayerNormalization", value, *parts, epsilon=1e-12)
