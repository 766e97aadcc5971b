"""Iterative retagging (section 5.2): classify, restore, split, tag again, train again."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.model_selection import GroupKFold
from sklearn.utils.validation import check_is_fitted, has_fit_parameter

from casepunct.annotation.annotator import Annotator
from casepunct.classifiers.token_classifier import Labelled, TokenClassifier
from casepunct.terminal.progress import Timings


class Retagger(ClassifierMixin, BaseEstimator):
    """One classifier a round; round 0 reads the sliding window's tags, and `iters=0` ends there.

    The classifier is any estimator over token tables, such as a `Pipeline`.
    Rounds stop early once less than the share `tol` of the development predictions change.
    The training text is restored from predictions on itself, as in the paper, or with
    `cross_fit` of 2 or more from classifiers that did not see it.
    """

    def __init__(
        self,
        classifier: Any,
        annotator: Annotator | None = None,
        iters: int = 3,
        tol: float = 0.0,
        cross_fit: int = 0,
    ) -> None:
        self.classifier = classifier
        self.annotator = annotator
        self.iters = iters
        self.tol = tol
        self.cross_fit = cross_fit

    def fit(self, X: pd.DataFrame, y: Any, dev: Labelled | None = None) -> Self:
        """Without `dev`, the training predictions decide when to stop."""
        y = np.asarray(y, object)
        self.rounds_: list[TokenClassifier] = []
        self.dev_predictions_: list[np.ndarray] = []
        self.timings_ = Timings()
        previous = None
        while True:
            with self.timings_.stage("train"):
                model = self._fitted(X, y, dev)
                self.rounds_.append(model)
                watched = model.predict(dev[0] if dev else X)
            if dev:
                self.dev_predictions_.append(watched)
                self.dev_table_ = dev[0]
            settled = previous is not None and np.mean(watched != previous) < self.tol
            if settled or len(self.rounds_) > self.iters:
                return self
            with self.timings_.stage("train"):
                restored = self._training_predictions(model, X, y, dev)
            with self.timings_.stage("retag"):
                X = self._annotator.retag(X, restored)
                dev = dev and (self._annotator.retag(dev[0], watched), dev[1])
            previous = watched

    def stages(self, X: pd.DataFrame) -> Iterator[tuple[pd.DataFrame, np.ndarray]]:
        """The token table that each round reads, and its predictions."""
        check_is_fitted(self)
        labels = None
        for model in self.rounds_:
            table = X if labels is None else self._annotator.retag(X, labels)
            yield table, (labels := model.predict(table))

    def staged_predict(self, X: pd.DataFrame) -> Iterator[np.ndarray]:
        """The predictions of each round."""
        return (labels for _, labels in self.stages(X))

    def predict(self, X: pd.DataFrame) -> np.ndarray:
        """The predictions of the last round."""
        return list(self.staged_predict(X))[-1]

    @property
    def _annotator(self) -> Annotator:
        return self.annotator or Annotator()

    def _fitted(self, X: pd.DataFrame, y: np.ndarray, dev: Labelled | None) -> Any:
        takes_dev = has_fit_parameter(self.classifier, "dev")
        return clone(self.classifier).fit(X, y, **({"dev": dev} if takes_dev else {}))

    def _training_predictions(
        self, model: TokenClassifier, X: pd.DataFrame, y: np.ndarray, dev: Labelled | None
    ) -> np.ndarray:
        folds = min(self.cross_fit, X["doc"].nunique())
        if folds < 2:
            return model.predict(X)
        labels = np.empty(len(X), object)
        for seen, unseen in GroupKFold(folds).split(X, groups=X["doc"]):
            labels[unseen] = self._fitted(X.iloc[seen], y[seen], dev).predict(X.iloc[unseen])
        return labels
