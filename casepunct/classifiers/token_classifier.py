"""Features and a classifier as one estimator from token table to labels."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils.validation import check_is_fitted, has_fit_parameter

from casepunct.classifiers.joint import decode_jointly
from casepunct.classifiers.scoring import ScoringClassifier
from casepunct.classifiers.stored import revive, store
from casepunct.features.base_columns import TAG_SETS
from casepunct.features.priors import PRIORS_FILE
from casepunct.features.vectorizer import FeatureVectorizer, data_files_of
from casepunct.languages import plain_language
from casepunct.storage.archive import State
from casepunct.storage.data_files import DataFiles
from casepunct.text import NOCHANGE

Labelled = tuple[pd.DataFrame, np.ndarray]


class TokenClassifier(ClassifierMixin, BaseEstimator):
    """Like a two-step `Pipeline`, but `fit` can pass development data on to the classifier.

    It trains on a random share `keep_nochange` of the `NOCHANGE` words; the rest are only context.
    """

    def __init__(
        self,
        vectorizer: FeatureVectorizer,
        classifier: Any,
        keep_nochange: float = 1.0,
        random_state: int = 0,
    ) -> None:
        self.vectorizer = vectorizer
        self.classifier = classifier
        self.keep_nochange = keep_nochange
        self.random_state = random_state

    def fit(self, X: pd.DataFrame, y: Any, dev: Labelled | None = None) -> Self:
        """Fit the features and the classifier, and tune the classifier on `dev` if it can be."""
        self.vectorizer_, self.classifier_ = clone(self.vectorizer), clone(self.classifier)
        matrix, y = self.vectorizer_.fit_transform(X), np.asarray(y, object)
        if self.keep_nochange < 1:
            draws = np.random.default_rng(self.random_state).random(len(y))
            kept = (y != NOCHANGE) | (draws < self.keep_nochange)
            X, matrix, y = X[kept], matrix[kept], y[kept]
        tuned = dev is not None and has_fit_parameter(self.classifier_, "tune")
        self.classifier_.fit(matrix, y, **self._documents(X), **({"tune": False} if tuned else {}))
        if dev is not None and hasattr(self.classifier_, "fit_dev"):
            matrix = self.vectorizer_.transform(dev[0])
            self.classifier_.fit_dev(matrix, dev[1], **self._documents(dev[0]))
        return self

    def predict(self, X: pd.DataFrame, **given: Any) -> np.ndarray:
        """The name of each word's label."""
        check_is_fitted(self)
        return self.classifier_.predict(
            self.vectorizer_.transform(X), **self._documents(X), **given
        )

    def predict_jointly(self, X: pd.DataFrame) -> np.ndarray:
        """The labels whose marks and capitals agree, if the classifier scores every class."""
        if not isinstance(self.classifier_, ScoringClassifier):
            return self.predict(X)
        return self._decoded(X, self.classifier_.offset_scores(self.vectorizer_.transform(X)))

    def evidence(self, X: pd.DataFrame) -> pd.DataFrame:
        """Each word's lemma and tags, and any score and lead over the runner-up."""
        columns = self.vectorizer_.columns(X)
        found = {name: np.asarray(columns[name], object) for name in ("lemma", *TAG_SETS)}
        if isinstance(self.classifier_, ScoringClassifier):
            scores = self.classifier_.offset_scores(self.vectorizer_.transform(X))
            best, second = np.argsort(-scores, axis=1, kind="stable").T[:2]
            rows = np.arange(len(X))
            found |= {
                "score": scores[rows, best],
                "runner_up": self.classifier_.classes_[second],
                "margin": scores[rows, best] - scores[rows, second],
            }
        return pd.DataFrame(found)

    def to_state(self) -> State:
        """What has been learned, as plain data to store."""
        return {"vectorizer": self.vectorizer_.to_state(), "classifier": store(self.classifier_)}

    @classmethod
    def from_state(cls, state: State, data: DataFiles) -> Self:
        """The object that a stored state describes."""
        vectorizer = FeatureVectorizer.from_state(state["vectorizer"], data)
        model = cls(vectorizer, revive(state["classifier"]))
        model.vectorizer_, model.classifier_ = model.vectorizer, model.classifier
        return model

    def _decoded(self, X: pd.DataFrame, scores: np.ndarray) -> np.ndarray:
        features, words = self.vectorizer_.features_, X["word"].to_numpy(object)
        is_common = np.zeros(len(X), bool)
        if PRIORS_FILE in data_files_of(features):
            is_common = np.asarray(self.vectorizer_.columns(X)["word_p_lower"] == "high")
        classes, language = self.classifier_.classes_, plain_language(features.lang)
        documents = np.split(np.arange(len(X)), np.flatnonzero(np.diff(X["doc"])) + 1)
        return np.concatenate(
            [
                decode_jointly(
                    scores[rows], classes, words[rows].tolist(), is_common[rows], language
                )
                for rows in documents
            ]
        )

    def _documents(self, X: pd.DataFrame) -> dict[str, np.ndarray]:
        reads_sequences = getattr(self.classifier_, "reads_sequences", False)
        return {"docs": X["doc"].to_numpy()} if reads_sequences else {}
