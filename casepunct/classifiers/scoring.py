"""What the classifiers that score every class share: the offset on `NOCHANGE`."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from casepunct.evaluation.scores import rates
from casepunct.storage.archive import State
from casepunct.text import NOCHANGE

_OFFSETS = np.linspace(0, 1.5, 31).round(2)


class ScoringClassifier(ClassifierMixin, BaseEstimator):
    """Predicts the best-scoring class after taking `offset` from the score of `NOCHANGE`.

    The offset trades precision for recall. With `offset="dev"`, it is chosen on held-out rows.
    Classes with fewer than `min_class_count` examples serve only as counter-examples.
    """

    offset: float | str
    min_class_count: int
    _learned: tuple[str, ...] = ()

    def class_scores(self, X: Any) -> np.ndarray:
        """One column a class, before the offset."""
        raise NotImplementedError

    def fit(self, X: Any, y: Any, tune: bool = True) -> Self:
        """Train. An open offset is chosen on the last fifth of the rows, unless `tune` is false."""
        X, y = validate_data(self, X, y, accept_sparse="csr", dtype=np.float64)
        check_classification_targets(y)
        self.offset_ = 0.0 if self.offset == "dev" else float(self.offset)
        if self.offset == "dev" and tune:
            cut = len(y) * 4 // 5
            trial = clone(self).fit(X[:cut], y[:cut], tune=False)
            self.offset_ = trial.fit_dev(X[cut:], y[cut:]).offset_
        codes, classes = pd.factorize(y, sort=True)
        kept = np.bincount(codes) >= self.min_class_count
        if kept.sum() < 2:
            kept[:] = True
        self.classes_ = classes[kept]
        self._learn(X, y, np.where(kept, kept.cumsum() - 1, -1)[codes])
        return self

    def offsets(self, offset: float) -> np.ndarray:
        """What an offset takes from each class's score."""
        return np.where(self.classes_.astype(object) == NOCHANGE, offset, 0.0)

    def offset_scores(self, X: Any) -> np.ndarray:
        """One column a class, after the offset."""
        return self.class_scores(X) - self.offsets(self.offset_)

    def decision_function(self, X: Any) -> np.ndarray:
        """The scores after the offset, in scikit-learn's shape."""
        scores = self.offset_scores(X)
        return scores[:, 1] - scores[:, 0] if scores.shape[1] == 2 else scores

    def predict(self, X: Any) -> np.ndarray:
        """Each row's best class after the offset."""
        best = self.offset_scores(X).argmax(axis=1)
        return self.classes_[best]

    def fit_dev(self, X: Any, y: Any) -> Self:
        """Choose the offset that gives the best F on development data, if it is left open."""
        if self.offset == "dev":
            scores, gold = self.class_scores(X), np.asarray(y, object)
            changes = self.classes_ != NOCHANGE

            def f_with(offset: float) -> float:
                best = (scores - self.offsets(offset)).argmax(axis=1)
                correct = (self.classes_[best] == gold) & changes[best]
                return rates(correct.sum(), changes[best].sum(), (gold != NOCHANGE).sum())["f"]

            self.offset_ = float(max(_OFFSETS, key=f_with))
        return self

    def to_state(self) -> State:
        """What has been learned, as plain data to store."""
        names = ("classes_", "offset_", "n_features_in_", *self._learned)
        return {"params": self.get_params(), **{name: getattr(self, name) for name in names}}

    @classmethod
    def from_state(cls, state: State) -> Self:
        """The object that a stored state describes."""
        classifier = cls(**state["params"])
        for name in ("offset_", "n_features_in_", *cls._learned):
            setattr(classifier, name, state[name])
        classifier.classes_ = np.array(state["classes_"], object)
        return classifier

    def _learn(self, X: Any, y: np.ndarray, codes: np.ndarray) -> None:
        """`codes` has each row's index in `classes_`, or -1 for a rare class."""
        raise NotImplementedError

    def _checked(self, X: Any) -> Any:
        check_is_fitted(self)
        return validate_data(self, X, accept_sparse="csr", reset=False)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags
