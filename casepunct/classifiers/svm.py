"""The linear SVM."""

import threading
from typing import Any, Self

import numpy as np
from joblib import Parallel, delayed, effective_n_jobs
from sklearn.svm import LinearSVC

from casepunct.classifiers.scoring import ScoringClassifier

SCHEMES = ("ovr", "crammer_singer")
# liblinear has one random generator a process, so two threads would disturb each other.
_liblinear_lock = threading.Lock()


class LinearSVM(ScoringClassifier):
    """`LinearSVC`, one class against the rest in parallel or by Crammer and Singer's scheme."""

    _learned = ("coef_", "intercept_")

    def __init__(
        self,
        C: float = 0.07,
        scheme: str = "ovr",
        offset: float | str = 0.0,
        min_class_count: int = 1,
        random_state: int = 0,
        n_jobs: int | None = None,
    ) -> None:
        self.C = C
        self.scheme = scheme
        self.offset = offset
        self.min_class_count = min_class_count
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any) -> Self:
        X, codes = self._start_fit(X, y)
        # liblinear's own default tolerance; scikit-learn's is far slower and no better on dev.
        svm = LinearSVC(
            C=self.C, multi_class=self.scheme, dual=True, tol=0.1, random_state=self.random_state
        )
        classes = range(len(self.classes_))
        weights = np.zeros((len(classes), X.shape[1] + 1), np.float32, order="F")
        if len(classes) > 2 and self.scheme != "ovr":
            weights[:] = _fit(svm, X[codes >= 0], codes[codes >= 0])
        elif len(classes) > 1:
            jobs = min(effective_n_jobs(self.n_jobs), len(classes))
            shares = Parallel(jobs)(
                delayed(_fit_each)(svm, X, codes, classes[job::jobs]) for job in range(jobs)
            )
            for job, share in enumerate(shares):
                weights[job::jobs] = share
        self.coef_, self.intercept_ = weights[:, :-1], weights[:, -1]
        return self

    def class_scores(self, X: Any) -> np.ndarray:
        return self._checked(X) @ self.coef_.T + self.intercept_


def _fit_each(svm: LinearSVC, X: Any, codes: np.ndarray, classes: range) -> np.ndarray:
    return np.vstack([_fit(svm, X, codes == code) for code in classes])


def _fit(svm: LinearSVC, X: Any, y: np.ndarray) -> np.ndarray:
    """The weights, with the intercept as a last column."""
    with _liblinear_lock:
        svm.fit(X, y)
        return np.column_stack([svm.coef_, svm.intercept_]).astype(np.float32)
