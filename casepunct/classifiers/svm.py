"""The linear SVM."""

import threading
import warnings
from typing import Any

import numpy as np
from joblib import Parallel, delayed, effective_n_jobs
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from casepunct.classifiers.scoring import ScoringClassifier
from casepunct.text import Label

SCHEMES = ("ovr", "parts", "crammer_singer")
_TOLERANCE = 0.1  # This is liblinear's own. scikit-learn's is far slower, and no better on dev.
_FIRST_SAMPLE, _OTHERS_FOR_EACH, _MOST_REFITS = 2000, 20, 5
# More rows need fewer passes to predict as well (Shalev-Shwartz and Srebro 2008).
_VISITS, _FEWEST_PASSES = 2_000_000, 7
# liblinear has one random generator a process, so two threads would disturb each other.
_liblinear_lock = threading.Lock()


class LinearSVM(ScoringClassifier):
    """A multi-class `LinearSVC`: one weight vector a class, learned under one of three schemes.

    `ovr` sets each class against the rest, and `crammer_singer` trains all of them jointly.
    `parts` is an output code: one SVM for each case and each run of marks, and a class scores
    the mean of its two, so that `CAP1+COMMA` learns from every capital and every comma.
    """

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

    def _learn(self, X: Any, y: np.ndarray, codes: np.ndarray) -> None:
        if self.scheme not in SCHEMES:
            raise ValueError(f"scheme is {self.scheme!r}; choose from {SCHEMES}")
        svm = LinearSVC(C=self.C, dual=True, tol=_TOLERANCE, random_state=self.random_state)
        if self.scheme == "crammer_singer" and len(self.classes_) > 2:
            weights = _fit(
                svm.set_params(multi_class=self.scheme), X[codes >= 0], codes[codes >= 0]
            )
        else:
            targets, shares = self._binary_problems(np.asarray(y).ravel())
            jobs = min(effective_n_jobs(self.n_jobs), len(targets))
            fitted = Parallel(jobs)(delayed(_fit_binary)(svm, X, target) for target in targets)
            weights = shares @ np.vstack(fitted)
        weights = np.asfortranarray(weights, np.float32)
        self.coef_, self.intercept_ = weights[:, :-1], weights[:, -1]

    def class_scores(self, X: Any) -> np.ndarray:
        """One column for each class, before the offset."""
        return self._checked(X) @ self.coef_.T + self.intercept_

    def _binary_problems(self, y: np.ndarray) -> tuple[np.ndarray, sparse.csr_matrix]:
        """Each problem's targets (problems, rows), and its share in each class's score."""
        names, rows = np.unique(y, return_inverse=True)
        codes = [_parts(name) if self.scheme == "parts" else (name,) for name in names]
        kept = [codes[at] for at in np.searchsorted(names, self.classes_)]
        problems = list(dict.fromkeys(part for code in kept for part in code))
        targets = np.array([[part in code for code in codes] for part in problems])[:, rows]
        shares = [[1 / len(code) if part in code else 0 for part in problems] for code in kept]
        return targets, sparse.csr_matrix(shares, dtype=np.float32)


def _parts(name: str) -> tuple[Any, ...]:
    label = Label.parse(name)
    return label.case, (label.before, label.after)


def _fit_binary(svm: LinearSVC, X: Any, target: np.ndarray) -> np.ndarray:
    """One class against the rest. For a rare class, the SVM never sees most of the rest.

    An example outside the margin has no effect on an SVM. So it is trained on a sample, and again
    with those inside its margin, until there are hardly any more of them.
    """
    if target.all():  # A part that every row has, such as lower case, decides nothing.
        return np.zeros((1, X.shape[1] + 1), np.float32)
    count = _FIRST_SAMPLE + _OTHERS_FOR_EACH * target.sum()
    if count > len(target) / 2:
        return _fit(svm, X, target)
    rows = target | (
        np.random.default_rng(svm.random_state).random(len(target)) * len(target) < count
    )
    for _ in range(_MOST_REFITS):
        weights = _fit(svm, X[rows], target[rows])
        scores = X @ weights[0, :-1] + weights[0, -1]
        inside = ~rows & (scores > _TOLERANCE / 2 - 1)
        if inside.sum() <= rows.sum() / 200:
            break
        rows = inside | target | (rows & (scores > -1 - _TOLERANCE))
    return weights


def _fit(svm: LinearSVC, X: Any, y: np.ndarray) -> np.ndarray:
    """The weights, with the intercept as a last column."""
    passes = max(_FEWEST_PASSES, _VISITS // len(y))
    with _liblinear_lock, warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        svm.set_params(max_iter=min(passes, 1000)).fit(X, y)
        return np.column_stack([svm.coef_, svm.intercept_]).astype(np.float32)
