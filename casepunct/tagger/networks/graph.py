"""An ONNX graph over named weights, which are quantised as they are used."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from onnxscript import GraphBuilder, ir

from casepunct.tagger.adapters import weight_file
from casepunct.tagger.quantising import stored_form

MICROSOFT = "com.microsoft"


class Graph(GraphBuilder):
    """Nodes that only rearrange weights are folded away when the file is opened.

    With `apart`, the graph holds no weights, but names a file for each. Only their shapes count.
    """

    def __init__(self, weights: Mapping[str, np.ndarray], apart: bool) -> None:
        super().__init__(
            ir.Graph([], [], nodes=[], opset_imports={"": 17, MICROSOFT: 1}, name="tagger")
        )
        self.weights, self.fused, self._apart = weights, self.opset(MICROSOFT), apart

    def exact(self, name: str) -> ir.Value:
        """A weight in floating point."""
        return self._stored(name)[0]

    def quantised(self, name: str) -> tuple[ir.Value, ir.Value]:
        """A matrix as int8, and the scale of each of its rows."""
        matrix, scale = self._stored(name)
        return matrix, scale

    def constant(self, value: Any, dtype: Any = np.float32) -> ir.Value:
        """An array that is no weight."""
        return self.op.Constant(value=ir.tensor(np.asarray(value, dtype)))

    def padded(
        self, value: ir.Value, ends: Sequence[int], filling: float, dtype: Any = np.float32
    ) -> ir.Value:
        """The value with that many more places at the end of each axis."""
        return self.op.Pad(value, [*[0] * len(ends), *ends], self.constant(filling, dtype))

    def look_up(self, name: str, rows: ir.Value) -> ir.Value:
        """Some rows of an int8 table, in floating point."""
        op, (table, scale) = self.op, self.quantised(name)
        found = op.Cast(op.Gather(table, rows), to=ir.DataType.FLOAT)
        return op.Mul(found, op.Gather(op.Reshape(scale, [-1, 1]), rows))

    def linear(self, value: ir.Value, *names: str) -> ir.Value:
        """The outputs of one or more linear layers side by side, from one int8 product."""
        layers = [(*self.quantised(f"{name}.weight"), self.exact(f"{name}.bias")) for name in names]
        if f"{names[0]}.shrink" in self.weights:
            value = self.op.Mul(value, self.exact(f"{names[0]}.shrink"))
        parts = (self.op.Concat(*same, axis=0) for same in zip(*layers, strict=True))
        return self.product(value, *parts)

    def product(
        self, value: ir.Value, matrix: ir.Value, scale: ir.Value, bias: ir.Value
    ) -> ir.Value:
        """A linear layer, given its int8 matrix in torch's layout."""
        return self.fused.DynamicQuantizeMatMul(value, self.op.Transpose(matrix), scale, None, bias)

    def finished(self, head: ir.Value) -> ir.Model:
        """The model whose scores follow from `head`. The last layer is small, so it stays exact."""
        product = self.op.MatMul(self.op.Relu(head), self.op.Transpose(self.exact("output.weight")))
        scores = self.op.Add(product, self.exact("output.bias"))
        scores.dtype = ir.DataType.FLOAT
        self.add_output(scores, "scores")
        for node in self.graph:
            node.metadata_props.clear()
        return ir.Model(self.graph, ir_version=8)

    def _stored(self, name: str) -> list[ir.Value]:
        values, weight = [], self.weights[name]
        # One row shows the form of a weight that is kept apart.
        for part, array in stored_form(name, weight[:1] if self._apart else weight).items():
            tensor: Any = ir.tensor(array, name=part)
            if self._apart:
                size, shape = len(weight) * array.nbytes, ir.Shape([len(weight), *array.shape[1:]])
                tensor = ir.ExternalTensor(
                    weight_file(part), 0, size, tensor.dtype, shape=shape, name=part
                )
            values.append(self.initializer(tensor, part))
        return values
