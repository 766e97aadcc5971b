"""Features and a classifier as one estimator from token table to labels."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils.validation import check_is_fitted

from casepunct.classifiers.stored import revive, store
from casepunct.features.vectorizer import FeatureVectorizer
from casepunct.resources.archive import State
from casepunct.resources.data_files import DataFiles

Labelled = tuple[pd.DataFrame, np.ndarray]


class TokenClassifier(ClassifierMixin, BaseEstimator):
    """Like a two-step `Pipeline`, but `fit` can pass development data on to the classifier."""

    def __init__(self, vectorizer: FeatureVectorizer, classifier: Any) -> None:
        self.vectorizer = vectorizer
        self.classifier = classifier

    def fit(self, X: pd.DataFrame, y: Any, dev: Labelled | None = None) -> Self:
        self.vectorizer_ = clone(self.vectorizer)
        self.classifier_ = clone(self.classifier).fit(self.vectorizer_.fit_transform(X), y)
        if dev is not None and hasattr(self.classifier_, "fit_dev"):
            self.classifier_.fit_dev(self.vectorizer_.transform(dev[0]), dev[1])
        return self

    def predict(self, X: pd.DataFrame) -> np.ndarray:
        check_is_fitted(self)
        return self.classifier_.predict(self.vectorizer_.transform(X))

    def to_state(self) -> State:
        return {"vectorizer": self.vectorizer_.to_state(), "classifier": store(self.classifier_)}

    @classmethod
    def from_state(cls, state: State, data: DataFiles) -> Self:
        vectorizer = FeatureVectorizer.from_state(state["vectorizer"], data)
        model = cls(vectorizer, revive(state["classifier"]))
        model.vectorizer_, model.classifier_ = model.vectorizer, model.classifier
        return model
