"""A network as an int8 ONNX graph, and back.

The graph is written directly, and keeps every weight under its torch name and in its torch layout.
So a shipped file is also a checkpoint: `train --from` needs no second copy in floating point.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from casepunct.tagger.training.graph import MICROSOFT, SCALE, Graph
from casepunct.tagger.training.networks import HEAD_WIDTH, Network

_SATURATED = 30.0  # a gate or cell with this value gives 1
_LSTM_INPUTS: dict[str, Any] = {"pieces": ["windows", "steps", 2]}
_BERT_INPUTS: dict[str, Any] = {"pieces": ["pieces"], "places": ["words", 3]}


def to_onnx(network: Network) -> bytes:
    graph = Graph({name: value.numpy() for name, value in network.state_dict().items()})
    recurrent = network.shape["kind"] == "lstm"
    scores = (_lstm if recurrent else _bert)(graph, network.shape)
    inputs = _LSTM_INPUTS if recurrent else _BERT_INPUTS
    body = helper.make_graph(
        graph.nodes,
        "tagger",
        [
            helper.make_tensor_value_info(name, TensorProto.INT64, dims)
            for name, dims in inputs.items()
        ],
        [helper.make_tensor_value_info(scores, TensorProto.FLOAT, None)],
        [numpy_helper.from_array(value, name) for name, value in graph.constants.items()],
    )
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(MICROSOFT, 1)]
    return helper.make_model(body, opset_imports=opsets, ir_version=8).SerializeToString()


def weights_of(raw: bytes) -> dict[str, torch.Tensor]:
    """The state of the network that `to_onnx` wrote, as nearly as its bits allow."""
    tensors = onnx.load_from_string(raw).graph.initializer
    stored = {tensor.name: numpy_helper.to_array(tensor) for tensor in tensors}
    return {
        name: torch.tensor(
            value * stored[name + SCALE][:, None] if name + SCALE in stored else value
        )
        for name, value in stored.items()
        if ":" not in name
    }


def _lstm(graph: Graph, shape: dict[str, Any]) -> str:
    """(words, windows, scores).

    ONNX Runtime scales each int8 product by the extremes of its whole batch. Two more inputs, and
    two more units a layer, always hold the extremes and weigh nothing: so no window sways another.
    """
    steps = graph.op("Transpose", "pieces", perm=[2, 1, 0])
    first, last = (
        graph.look_up("embedding.weight", graph.op("Gather", steps, graph.constant(end)))
        for end in (0, 1)
    )
    states = graph.op("Mean", first, last)
    bound = 1.01 * graph.largest("embedding.weight")
    for extreme in (bound, -bound):
        states = graph.padded(states, [0, 0, 1], extreme)
    for layer in range(shape["layers"]):
        states = _lstm_layer(graph, states, layer, shape["hidden"])
    return graph.output(_lstm_head(graph, states))


def _lstm_head(graph: Graph, states: str) -> str:
    """A word is read at its step and the next. One product serves both, so no state is copied."""
    matrix, scale = graph.quantised("head.weight")
    halves = graph.reshape(_blind_to_pins(graph, matrix, 4), HEAD_WIDTH, 2, -1)
    stacked = graph.reshape(graph.op("Transpose", halves, perm=[1, 0, 2]), 2 * HEAD_WIDTH, -1)
    bias = graph.padded(graph.exact("head.bias"), [HEAD_WIDTH], 0)
    both = graph.product(states, stacked, graph.op("Concat", scale, scale, axis=0), bias)
    here, following = (
        graph.op("Slice", both, *map(graph.constant, (starts, ends, [0, 2])))
        for starts, ends in (([1, 0], [-1, HEAD_WIDTH]), ([2, HEAD_WIDTH], [2**31, 2**31]))
    )
    return graph.op("Add", here, following)


def _lstm_layer(graph: Graph, states: str, layer: int, hidden: int) -> str:
    """(steps, windows, units), with two pinned units after each direction's own."""

    def by_gate(directions: Sequence[str], filling: float, dtype: Any = np.float32) -> str:
        both = graph.reshape(graph.op("Concat", *directions, axis=0), 2, 4, hidden, -1)
        # torch orders the gates i, f, c, o, and ONNX i, o, f, c.
        ordered = graph.op("Gather", both, graph.constant([0, 3, 1, 2]), axis=1)
        pinned = graph.padded(ordered, [0, 0, 2, 0], filling, dtype)
        return graph.reshape(pinned, 2, 4 * (hidden + 2), -1)

    pins = np.zeros((2, 1, hidden + 2))
    pins[..., -2:] = 1, -1
    held_open = _SATURATED * np.concatenate([abs(pins)] * 3 + [pins], axis=2)[:, 0]
    matrices, scales, biases = [], [], []
    for source in ("ih", "hh"):
        names = [f"{source}_l{layer}{suffix}" for suffix in ("", "_reverse")]
        own, scale = zip(*(graph.quantised(f"lstm.weight_{name}") for name in names), strict=True)
        groups = 2 if layer and source == "ih" else 1
        matrix = by_gate([_blind_to_pins(graph, one, groups) for one in own], 0, np.int8)
        matrices.append(graph.op("Transpose", matrix, perm=[0, 2, 1]))
        scales += [graph.reshape(by_gate(scale, 1), 2, -1), graph.constant(0 * held_open, np.int8)]
        bias = graph.reshape(
            by_gate([graph.exact(f"lstm.bias_{name}") for name in names], 0), 2, -1
        )
        biases.append(graph.op("Add", bias, graph.constant(held_open, np.float32)))
    windows = graph.op("Shape", "pieces", end=1)
    each = graph.op("Concat", graph.constant([1]), windows, graph.constant([1]), axis=0)
    starts = [
        graph.op("Expand", graph.constant(start, np.float32), each)
        for start in (pins, _SATURATED * pins)
    ]
    inputs = [states, *matrices, graph.op("Concat", *biases, axis=1), "", *starts, "", *scales]
    both = graph.op(
        "DynamicQuantizeLSTM", *inputs, direction="bidirectional", hidden_size=hidden + 2
    )
    return graph.reshape(graph.op("Transpose", both, perm=[0, 2, 1, 3]), 0, 0, -1)


def _blind_to_pins(graph: Graph, matrix: str, groups: int) -> str:
    """With two columns of zeros after each group of its columns."""
    padded = graph.padded(graph.reshape(matrix, 0, groups, -1), [0, 0, 2], 0, np.int8)
    return graph.reshape(padded, 0, -1)


def _bert(graph: Graph, shape: dict[str, Any]) -> str:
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
    read = graph.reshape(graph.op("Gather", states, "places"), 0, -1)
    return graph.output(graph.linear(read, "head"))
