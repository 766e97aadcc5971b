"""The four convolutions of spaCy's small model, with each distinct context worked out once.

Through spaCy's own `pipe`, the sliding window takes 1.5 times as long.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

_ROWS_AT_ONCE = 400  # This many keep the activations in the processor's cache.
_EPSILON = 1e-8  # This is thinc's own.


class Convolution(NamedTuple):
    """A residual layer over three neighbouring rows: a maxout, and then a normalisation."""

    weights: np.ndarray  # (3 × width, pieces × width)
    bias: np.ndarray
    gain: np.ndarray
    shift: np.ndarray

    @classmethod
    def of(cls, block: Any) -> "Convolution":
        """The weights of one block of thinc's `MaxoutWindowEncoder`."""
        layers = {layer.name: layer for layer in block.walk()}
        weights, bias = map(layers["maxout"].get_param, "Wb")
        by_piece = weights.transpose(2, 1, 0).reshape(weights.shape[2], -1)
        return cls(by_piece, bias.T.ravel(), *map(layers["layernorm"].get_param, "Gb"))

    def apply(self, windows: np.ndarray) -> np.ndarray:
        """The new middle row of each window, where `windows` is (windows, 3, width)."""
        count, _, width = windows.shape
        pieces = windows.reshape(count, -1) @ self.weights + self.bias
        best = pieces.reshape(count, -1, width).max(axis=1)
        best -= best.mean(axis=1, keepdims=True)
        best /= np.sqrt(np.einsum("ij,ij->i", best, best) / width + _EPSILON)[:, None]
        return windows[:, 1] + best * self.gain + self.shift


def encode(
    layers: Sequence[Convolution], vectors: np.ndarray, sequences: Sequence[Sequence[int]]
) -> np.ndarray:
    """The state of every token of the sequences, end to end. Each token is a row of `vectors`.

    Row 0 is the padding that keeps one sequence out of the next one's sight. Sliding windows share
    most of their contexts, and the padding far from a token is needed only in the first layers.
    """
    padding = [0] * len(layers)
    rows = np.array([*padding, *(row for one in sequences for row in (*one, *padding))])
    is_token = rows > 0
    for reach, layer in zip(reversed(range(len(layers))), layers, strict=True):
        needed = np.flatnonzero(np.convolve(is_token, np.ones(2 * reach + 1), "same"))
        contexts = rows[needed[:, None] + np.arange(-1, 2)]
        keys = np.ravel_multi_index(contexts.T, [len(vectors)] * 3)
        _, first, rows[needed] = np.unique(keys, return_index=True, return_inverse=True)
        blocks = np.array_split(contexts[first], -(-len(first) // _ROWS_AT_ONCE))
        vectors = np.concatenate([layer.apply(vectors[block]) for block in blocks])
    return vectors[rows[is_token]]
