"""Token table to sparse matrix, as a scikit-learn transformer."""

import os
from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from casepunct.features.columns import COLUMNS, own_column
from casepunct.features.encoder import TemplateEncoder
from casepunct.features.feature_set import FeatureSet, load_feature_set
from casepunct.features.plugged import plugged_column
from casepunct.features.tokens import TokenColumns
from casepunct.storage.archive import State
from casepunct.storage.data_files import DataFiles


def token_columns(table: pd.DataFrame, features: FeatureSet, data: DataFiles) -> TokenColumns:
    """A table's built-in columns, and those that the feature set defines."""
    own = {name: own_column(spec) for name, spec in features.columns.items()}
    own |= {name: plugged_column(name) for name in features.plugged_columns}
    return TokenColumns(table, {**COLUMNS, **own}, features.options, data)


def data_files_of(features: FeatureSet) -> list[str]:
    """The data files that a feature set's columns read."""
    built_in = (COLUMNS[name] for name in features.used_columns if name in COLUMNS)
    return sorted({file for column in built_in for file in column.files})


class FeatureVectorizer(TransformerMixin, BaseEstimator):
    """Expands a feature set (a name, a path or a `FeatureSet`) over a token table.

    Neighbouring rows are each other's context, so split a table by document, never by row.
    With `one_hot=False` the result has one column of integer codes a template.
    """

    def __init__(
        self,
        features: str | os.PathLike[str] | FeatureSet = "all",
        data: DataFiles | None = None,
        one_hot: bool = True,
    ) -> None:
        self.features = features
        self.data = data
        self.one_hot = one_hot

    def fit(self, X: pd.DataFrame, y: Any = None) -> "FeatureVectorizer":
        """Learn the features that the table has."""
        self.fit_transform(X)
        return self

    def fit_transform(self, X: pd.DataFrame, y: Any = None) -> Any:
        """Learn the features that the table has, and give its matrix."""
        given = self.features
        self.features_ = given if isinstance(given, FeatureSet) else load_feature_set(given)
        columns = self.columns(X)
        self.encoder_ = TemplateEncoder(self.features_.templates, self.features_.min_count)
        self.encoder_.fit(columns, columns.segments)
        return self._encode(columns)

    def transform(self, X: pd.DataFrame) -> Any:
        """The table's matrix."""
        check_is_fitted(self)
        return self._encode(self.columns(X))

    def columns(self, X: pd.DataFrame) -> TokenColumns:
        """The table's columns, as the templates read them."""
        return token_columns(X, self.features_, self.data or DataFiles())

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """Names such as `word[0]=new word[1]=york`."""
        check_is_fitted(self)
        return np.array(self.encoder_.feature_names(range(self.encoder_.n_features)), object)

    def to_state(self) -> State:
        """What has been learned, as plain data to store."""
        encoder = self.encoder_.to_state()
        return {"features": asdict(self.features_), "encoder": encoder, "one_hot": self.one_hot}

    @classmethod
    def from_state(cls, state: State, data: DataFiles) -> "FeatureVectorizer":
        """The object that a stored state describes."""
        features = FeatureSet(**{"verbs_as_dates": True, **state["features"]})
        for name in features.plugged_columns:
            plugged_column(name)  # A missing one is reported when the model is opened.
        vectorizer = cls(features, data, state["one_hot"])
        vectorizer.features_ = features
        vectorizer.encoder_ = TemplateEncoder.from_state(state["encoder"])
        return vectorizer

    def _encode(self, columns: TokenColumns) -> Any:
        encode = self.encoder_.transform if self.one_hot else self.encoder_.codes
        return encode(columns, columns.segments)
