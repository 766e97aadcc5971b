"""Iterative retagging (section 5.2): classify, restore, split, tag again, train again."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.model_selection import GroupKFold
from sklearn.utils.validation import check_is_fitted

from casepunct.annotation import penn
from casepunct.annotation.annotator import DATA_FILES, Annotator, by_document
from casepunct.classifiers.token_classifier import Labelled, TokenClassifier
from casepunct.errors import CasepunctError
from casepunct.features.vectorizer import data_files_of
from casepunct.resources.data_files import DataFiles
from casepunct.resources.model_folder import SavedModel
from casepunct.resources.progress import Timings

KIND = "retagger"


class Retagger(ClassifierMixin, BaseEstimator):
    """One classifier a round; round 0 reads the sliding window's tags, and `iters=0` ends there.

    Rounds stop early once less than the share `tol` of the development predictions change.
    The training text is restored from predictions on itself, as in the paper, or with
    `folds` of 2 or more from classifiers that did not see it.
    """

    def __init__(
        self,
        classifier: TokenClassifier,
        annotator: Annotator | None = None,
        iters: int = 3,
        tol: float = 0.0,
        folds: int = 0,
    ) -> None:
        self.classifier = classifier
        self.annotator = annotator
        self.iters = iters
        self.tol = tol
        self.folds = folds

    def fit(self, X: pd.DataFrame, y: Any, dev: Labelled | None = None) -> Self:
        """Without `dev`, the training predictions decide when to stop."""
        y = np.asarray(y, object)
        self.rounds_: list[TokenClassifier] = []
        self.dev_predictions_: list[np.ndarray] = []
        self.timings_ = Timings()
        previous = None
        while True:
            with self.timings_.stage("train"):
                model = clone(self.classifier).fit(X, y, dev)
                self.rounds_.append(model)
                watched = model.predict(dev[0] if dev else X)
            if dev:
                self.dev_predictions_.append(watched)
            settled = previous is not None and np.mean(watched != previous) < self.tol
            if settled or len(self.rounds_) > self.iters:
                return self
            with self.timings_.stage("train"):
                restored = self._training_predictions(model, X, y, dev)
            with self.timings_.stage("retag"):
                X = self._annotator.retag(X, restored)
                dev = dev and (self._annotator.retag(dev[0], watched), dev[1])
            previous = watched

    def staged_predict(self, X: pd.DataFrame) -> Iterator[np.ndarray]:
        """The predictions of each round."""
        check_is_fitted(self)
        labels = None
        for model in self.rounds_:
            labels = model.predict(X if labels is None else self._annotator.retag(X, labels))
            yield labels

    def predict(self, X: pd.DataFrame) -> np.ndarray:
        return list(self.staged_predict(X))[-1]

    def label(self, documents: Sequence[Sequence[str]]) -> list[list[str]]:
        """The labels of documents of bare words."""
        table = self._annotator.windows(documents)
        return by_document(table, self.predict(table))

    def to_saved(self) -> SavedModel:
        names = [*DATA_FILES, *data_files_of(self.rounds_[0].vectorizer_.features_)]
        return SavedModel(
            KIND,
            {"rounds": [model.to_state() for model in self.rounds_]},
            {name: self._annotator.data.read(name) for name in names},
            {"spacy_model": _SPACY_MODEL, "rounds": len(self.rounds_)},
        )

    @classmethod
    def from_saved(cls, saved: SavedModel) -> Self:
        if saved.about["spacy_model"] != _SPACY_MODEL:
            raise CasepunctError(
                f"the model wants spaCy's {saved.about['spacy_model']}, and this release has "
                f"{_SPACY_MODEL}; upgrade casepunct"
            )
        data = DataFiles(saved.files)
        rounds = [TokenClassifier.from_state(state, data) for state in saved.state["rounds"]]
        retagger = cls(rounds[0], Annotator(data), iters=len(rounds) - 1)
        retagger.rounds_ = rounds
        return retagger

    @property
    def _annotator(self) -> Annotator:
        return self.annotator or Annotator()

    def _training_predictions(
        self, model: TokenClassifier, X: pd.DataFrame, y: np.ndarray, dev: Labelled | None
    ) -> np.ndarray:
        folds = min(self.folds, X["doc"].nunique())
        if folds < 2:
            return model.predict(X)
        labels = np.empty(len(X), object)
        for seen, unseen in GroupKFold(folds).split(X, groups=X["doc"]):
            labels[unseen] = clone(model).fit(X.iloc[seen], y[seen], dev).predict(X.iloc[unseen])
        return labels


_SPACY_MODEL = f"{penn.SPACY_MODEL}-{penn.SPACY_MODEL_VERSION}"
