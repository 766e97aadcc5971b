"""A token table seen through a feature set: its columns, each computed once and on demand."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from casepunct.storage.data_files import DataFiles

T = TypeVar("T")


@dataclass(frozen=True)
class ColumnOptions:
    """A feature set's settings that change how a column is computed."""

    ersatz: bool = False
    tag: int | str = 1
    fold_names: bool = False
    verbs_as_dates: bool = False
    lang: str = "en"


@dataclass(frozen=True)
class Column:
    """How to compute a column, and which data files that reads."""

    compute: Callable[["TokenColumns"], Any]
    files: tuple[str, ...] = ()


class TokenColumns(dict[str, Any]):
    """The columns of a token table, by name."""

    def __init__(
        self,
        table: pd.DataFrame,
        definitions: Mapping[str, Column],
        options: ColumnOptions,
        data: DataFiles,
    ) -> None:
        self.table = table
        self.segments: np.ndarray = table["doc"].to_numpy()
        self.options = options
        self.data = data
        self._definitions = definitions
        self._shared: dict[Any, Any] = {}

    def shared(self, compute: Callable[["TokenColumns"], T]) -> T:
        """Work that several columns need, done once."""
        if compute not in self._shared:
            self._shared[compute] = compute(self)
        return self._shared[compute]

    def __missing__(self, name: str) -> Any:
        self[name] = self._definitions[name].compute(self)
        return self[name]


def per_type(values: Any, function: Callable[[str], str]) -> pd.Categorical:
    """Apply `function` once to each distinct value."""
    codes, distinct = pd.factorize(values)
    results = pd.Categorical(np.array(list(map(function, distinct.tolist())), object))
    return results.take(codes)
