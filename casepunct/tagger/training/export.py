"""A network as an int8 ONNX graph, and back.

The graph is written directly, and keeps every weight under its torch name and in its torch layout.
So a shipped file is also a checkpoint: `train --from` needs no second copy in floating point.
"""

from itertools import count
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from casepunct.tagger.training.networks import Network

_MICROSOFT = "com.microsoft"
_RUNTIME_OPERATORS = {"DynamicQuantizeMatMul", "DynamicQuantizeLSTM", "Gelu"}
_SCALE = ":scale"
# Seven bits: on processors without VNNI, products of eight overflow and the result would differ.
_LARGEST, _LARGEST_LOOKED_UP = 63, 127


def to_onnx(network: Network) -> bytes:
    graph = _Graph({name: value.numpy() for name, value in network.state_dict().items()})
    encode = _lstm if network.shape["kind"] == "lstm" else _bert
    read = graph.reshape(graph.op("Gather", encode(graph, network.shape), "places"), 0, -1)
    scores = graph.linear(graph.op("Relu", graph.linear(read, "head")), "output")
    inputs: dict[str, Any] = {"pieces": ["pieces"], "places": ["words", 3]}
    body = helper.make_graph(
        graph.nodes,
        "tagger",
        [
            helper.make_tensor_value_info(name, TensorProto.INT64, dims)
            for name, dims in inputs.items()
        ],
        [helper.make_tensor_value_info(scores, TensorProto.FLOAT, ["words", None])],
        [numpy_helper.from_array(value, name) for name, value in graph.constants.items()],
    )
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_MICROSOFT, 1)]
    return helper.make_model(body, opset_imports=opsets, ir_version=8).SerializeToString()


def weights_of(raw: bytes) -> dict[str, torch.Tensor]:
    """The state of the network that `to_onnx` wrote, as nearly as its bits allow."""
    tensors = onnx.load_from_string(raw).graph.initializer
    stored = {tensor.name: numpy_helper.to_array(tensor) for tensor in tensors}
    return {
        name: torch.tensor(
            value * stored[name + _SCALE][:, None] if name + _SCALE in stored else value
        )
        for name, value in stored.items()
        if ":" not in name
    }


class _Graph:
    """Nodes that only rearrange weights are folded away when the file is opened."""

    def __init__(self, weights: dict[str, np.ndarray]) -> None:
        self._weights, self._numbers = weights, count()
        self.nodes: list[onnx.NodeProto] = []
        self.constants: dict[str, np.ndarray] = {}

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        output = f":{next(self._numbers)}"
        domain = _MICROSOFT if kind in _RUNTIME_OPERATORS else ""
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
        self.constants[name + _SCALE] = scale.astype(np.float32)
        return name, name + _SCALE

    def reshape(self, value: str, *shape: int) -> str:
        return self.op("Reshape", value, self.constant(shape))

    def look_up(self, name: str, rows: str) -> str:
        table, scale = self.quantised(name, _LARGEST_LOOKED_UP)
        found = self.op("Cast", self.op("Gather", table, rows), to=TensorProto.FLOAT)
        return self.op("Mul", found, self.reshape(self.op("Gather", scale, rows), -1, 1))

    def linear(self, value: str, name: str) -> str:
        matrix, scale = self.quantised(f"{name}.weight")
        bias = self.exact(f"{name}.bias")
        return self.op(
            "DynamicQuantizeMatMul", value, self.op("Transpose", matrix), scale, "", bias
        )

    def normalised(self, value: str, name: str) -> str:
        parts = (self.exact(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return self.op("LayerNormalization", value, *parts, epsilon=1e-12)


def _lstm(graph: _Graph, shape: dict[str, Any]) -> str:
    hidden = shape["hidden"]
    # torch orders the gates i, f, c, o, and ONNX i, o, f, c.
    gates = graph.constant(np.arange(4 * hidden).reshape(4, -1)[[0, 3, 1, 2]].ravel())
    zero = graph.constant(np.zeros((2, 4 * hidden)), np.int8)

    def stacked(directions: tuple[str, ...]) -> str:
        ordered = (graph.op("Gather", one, gates) for one in directions)
        return graph.op(
            "Concat", *(graph.op("Unsqueeze", one, graph.constant([0])) for one in ordered), axis=0
        )

    states = graph.look_up("embedding.weight", "pieces")
    for layer in range(shape["layers"]):
        matrices, scales, biases = [], [], []
        for source in ("ih", "hh"):
            names = [f"{source}_l{layer}{suffix}" for suffix in ("", "_reverse")]
            matrix, scale = zip(*(graph.quantised(f"lstm.weight_{n}") for n in names), strict=True)
            matrices.append(graph.op("Transpose", stacked(matrix), perm=[0, 2, 1]))
            scales += [stacked(scale), zero]
            biases.append(stacked(tuple(graph.exact(f"lstm.bias_{n}") for n in names)))
        inputs = [graph.reshape(states, 0, 1, -1), *matrices, graph.op("Concat", *biases, axis=1)]
        both = graph.op(
            "DynamicQuantizeLSTM",
            *inputs,
            *[""] * 4,
            *scales,
            direction="bidirectional",
            hidden_size=hidden,
        )
        states = graph.reshape(both, 0, -1)
    return states


def _bert(graph: _Graph, shape: dict[str, Any]) -> str:
    heads, name = shape["num_attention_heads"], "bert.embeddings"
    length = graph.op("Squeeze", graph.op("Shape", "pieces"))
    positions = graph.op("Range", graph.constant(0), length, graph.constant(1))
    summed = graph.op(
        "Sum",
        graph.look_up(f"{name}.word_embeddings.weight", "pieces"),
        graph.look_up(f"{name}.position_embeddings.weight", positions),
        graph.op(
            "Gather", graph.exact(f"{name}.token_type_embeddings.weight"), graph.constant([0])
        ),
    )
    states = graph.normalised(summed, name)
    sharpness = graph.constant((shape["hidden_size"] / heads) ** -0.5, np.float32)
    for layer in range(shape["num_hidden_layers"]):
        name = f"bert.encoder.layer.{layer}"
        query, key, value = (
            graph.op(
                "Transpose",
                graph.reshape(graph.linear(states, f"{name}.attention.self.{part}"), 0, heads, -1),
                perm=order,
            )
            for part, order in (("query", [1, 0, 2]), ("key", [1, 2, 0]), ("value", [1, 0, 2]))
        )
        weights = graph.op("Softmax", graph.op("Mul", graph.op("MatMul", query, key), sharpness))
        attended = graph.op("Transpose", graph.op("MatMul", weights, value), perm=[1, 0, 2])
        mixed = graph.linear(graph.reshape(attended, 0, -1), f"{name}.attention.output.dense")
        states = graph.normalised(graph.op("Add", states, mixed), f"{name}.attention.output")
        inner = graph.op("Gelu", graph.linear(states, f"{name}.intermediate.dense"))
        mixed = graph.linear(inner, f"{name}.output.dense")
        states = graph.normalised(graph.op("Add", states, mixed), f"{name}.output")
    return states
