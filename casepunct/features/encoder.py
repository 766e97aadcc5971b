"""Expands templates over columns into a sparse matrix with readable feature names."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from casepunct.features.base_columns import PAD
from casepunct.features.templates import Part, parse_template
from casepunct.storage.archive import State

Columns = Mapping[str, Any]
_MIX = np.uint64(0x9E3779B97F4A7C15)


def shift(values: np.ndarray, segments: np.ndarray, offset: int, fill: Any) -> np.ndarray:
    """Each token's neighbour at `offset`, or `fill` past the edge of the token's segment."""
    if offset == 0:
        return values
    source = np.arange(len(values)) + offset
    clipped = source.clip(0, max(len(values) - 1, 0))
    return np.where((source == clipped) & (segments[clipped] == segments), values[clipped], fill)


def combine(codes: Sequence[np.ndarray]) -> np.ndarray:
    """One 64-bit key for each row of integer codes; a collision is vanishingly unlikely."""
    keys = np.zeros(len(codes[0]), np.uint64)
    for part in codes:
        keys = (keys + part.astype(np.uint64) + np.uint64(2)) * _MIX
        keys ^= keys >> np.uint64(29)
    return keys


class TemplateEncoder:
    """One binary feature for each value that a template took in training.

    A template may hold one column of floats; its feature then has that value instead of 1.
    `segments` numbers each token's document or sentence, and context stops at its edges.
    """

    def __init__(self, templates: Iterable[str], min_count: int = 1) -> None:
        self.templates = list(dict.fromkeys(map(parse_template, templates)))
        self.min_count = min_count
        self.vocabularies: dict[str, pd.Index] = {}
        # For each template, the vocabulary codes of each of its features: (features, parts).
        self.values: list[np.ndarray] = []
        self._keys: list[pd.Index] = []

    @property
    def columns(self) -> list[str]:
        """The columns that the templates read."""
        return sorted({part.column for template in self.templates for part in template})

    @property
    def n_features(self) -> int:
        """The width of the matrix."""
        return sum(map(len, self.values))

    def fit(self, columns: Columns, segments: np.ndarray) -> "TemplateEncoder":
        """Learn the values that each template takes at least `min_count` times."""
        self.vocabularies = {
            name: pd.Index(sorted({PAD, *pd.unique(columns[name])}), dtype=object)
            for name in self.columns
            if columns[name].dtype.kind != "f"
        }
        self.values = []
        for codes, _ in self._expand(columns, segments):
            _, first, counts = np.unique(combine(codes), return_index=True, return_counts=True)
            kept = np.sort(first[counts >= self.min_count])
            self.values.append(np.column_stack([part[kept] for part in codes]))
        self._index()
        return self

    def transform(self, columns: Columns, segments: np.ndarray) -> sparse.csr_matrix:
        """A row for each token, and a column for each feature."""
        shape = (len(segments), len(self.templates))
        indices, data = np.empty(shape, np.int32, "F"), np.empty(shape, np.float32, "F")
        start = 0
        for at, (codes, amounts) in enumerate(self._expand(columns, segments)):
            found = self._keys[at].get_indexer(combine(codes))
            indices[:, at] = found + start
            data[:, at] = np.where(found >= 0, amounts, 0)
            start += len(self._keys[at])
        present = data != 0
        row_ends = np.concatenate([[0], present.sum(axis=1).cumsum()])
        return sparse.csr_matrix(
            (data[present], indices[present], row_ends), shape=(len(segments), start)
        )

    def codes(self, columns: Columns, segments: np.ndarray) -> np.ndarray:
        """(tokens, templates): which value each template has, or -1 for an unseen one."""
        expanded = zip(self._keys, self._expand(columns, segments), strict=True)
        return np.column_stack([keys.get_indexer(combine(codes)) for keys, (codes, _) in expanded])

    def feature_names(self, features: Iterable[int]) -> list[str]:
        """Names such as `word[0]=new word[1]=york`. A column of amounts has no value to show."""
        starts, names = np.cumsum([0, *map(len, self.values)]), []
        for feature in features:
            at = int(np.searchsorted(starts, feature, side="right")) - 1
            parts = zip(self.templates[at], self.values[at][feature - starts[at]], strict=True)
            names.append(" ".join(self._named(part, code) for part, code in parts))
        return names

    def to_state(self) -> State:
        """What has been learned, as plain data to store."""
        return {
            "templates": [" ".join(map(str, template)) for template in self.templates],
            "vocabularies": {name: list(values) for name, values in self.vocabularies.items()},
            "values": self.values,
        }

    @classmethod
    def from_state(cls, state: State) -> "TemplateEncoder":
        """The object that a stored state describes."""
        encoder = cls(state["templates"])
        encoder.vocabularies = {
            name: pd.Index(values, dtype=object) for name, values in state["vocabularies"].items()
        }
        encoder.values = state["values"]
        encoder._index()
        return encoder

    def _named(self, part: Part, code: int) -> str:
        values = self.vocabularies.get(part.column)
        return str(part) if values is None else f"{part}={values[code]}"

    def _index(self) -> None:
        self._keys = [pd.Index(combine(list(values.T))) for values in self.values]

    def _expand(
        self, columns: Columns, segments: np.ndarray
    ) -> Iterator[tuple[list[np.ndarray], Any]]:
        """For each template, every token's codes (-1 if unseen) and its feature's value."""
        coded = {}
        for name, vocabulary in self.vocabularies.items():
            codes, distinct = pd.factorize(columns[name])
            known = vocabulary.get_indexer(pd.Index(np.asarray(distinct), dtype=object))
            coded[name] = known.astype(np.int32)[codes]
        for template in self.templates:
            parts, amounts = [], 1.0
            for column, offset in template:
                if column in coded:
                    padding = np.int32(self.vocabularies[column].get_loc(PAD))
                    parts.append(shift(coded[column], segments, offset, padding))
                else:
                    parts.append(np.zeros(len(segments), np.int32))
                    amounts = amounts * shift(np.asarray(columns[column]), segments, offset, 0)
            yield parts, amounts
