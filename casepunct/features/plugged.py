"""Columns that a researcher writes in Python, outside the package."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from casepunct.errors import CasepunctError
from casepunct.features.columns import COLUMNS
from casepunct.features.tokens import Column, TokenColumns
from casepunct.registry import Registry

ColumnFunction = Callable[[pd.DataFrame], Iterable[Any]]
PLUGGED: Registry[ColumnFunction] = Registry("casepunct.columns", {})


def register_column(name: str, function: ColumnFunction) -> None:
    """Let feature sets name a new column.

    `function` is given one document's token table, and gives a value for each row. Floats are
    amounts, and any other values are categories.
    """
    if name in COLUMNS or not (name.isascii() and name.isidentifier()):
        raise CasepunctError(f"{name!r} is built in or cannot name a column; choose another name")
    PLUGGED.register(name, function)


def plugged_column(name: str) -> Column:
    """A column that has been registered, or that an installed package offers."""
    if name not in PLUGGED:
        raise CasepunctError(
            f"the model needs the column {name!r}, which is not here; install the package that "
            "has it, or call casepunct.features.register_column first"
        )
    return Column(partial(_computed, name))


def _computed(name: str, tokens: TokenColumns) -> np.ndarray:
    values: list[Any] = []
    texts = dict.fromkeys(tokens.table.columns.drop("doc"), object)
    for _, document in tokens.table.astype(texts).groupby("doc", sort=False):
        own = list(PLUGGED[name](document.reset_index(drop=True)))
        if len(own) != len(document):
            raise CasepunctError(
                f"the column {name!r} gave {len(own)} values for {len(document)} words; "
                "give one for each"
            )
        values += own
    if pd.api.types.infer_dtype(values) in ("floating", "mixed-integer-float"):
        return np.nan_to_num(np.array(values, float))
    return np.array(list(map(str, values)), object)
