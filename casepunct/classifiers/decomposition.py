"""Class decomposition (section 5.1): acronym, case and punctuation, learned apart and combined."""

from functools import cache
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils.validation import check_is_fitted

from casepunct.classifiers.stored import revive, store
from casepunct.classifiers.svm import LinearSVM
from casepunct.evaluation.scores import f_score
from casepunct.features.encoder import TemplateEncoder
from casepunct.storage.archive import State
from casepunct.text import ALLCAPS, CAP1, NOCHANGE, Label

GOLD_PARTS = {"punctuation": ("punctuation",), "case": ("acronym", "case")}

# The paper's meta-classifier is given a word's three parts. Ours, `meta`, is also given their
# conjunction and the neighbours' parts, since a stop tells of the next capital and the reverse.
_META_TEMPLATES = {
    "paper-meta": ["acronym", "case", "punctuation"],
    "meta": [
        *("acronym", "case", "punctuation", "acronym case punctuation"),
        *("punctuation[-1] case", "acronym[-1] punctuation[-1] acronym case punctuation"),
        *("punctuation case[1]", "acronym case punctuation case[1]"),
    ],
}
_PART_OFFSETS = (0.0, 0.2, 0.4, 0.6)


class Parts(NamedTuple):
    """Each part is itself a label's name."""

    acronym: str
    case: str
    punctuation: str


def decompose(name: str) -> Parts:
    """A class as its acronym, case and punctuation parts."""
    label = Label.parse(name)
    marks = Label(after=label.after).name
    if label.case in (ALLCAPS, CAP1) and label.after[:1] == (".",):
        case = NOCHANGE if label.case == ALLCAPS else CAP1
        return Parts(Label(label.case, (".",)).name, case, marks)
    return Parts(NOCHANGE, label.case, marks)


@cache
def recombine(parts: Parts) -> str:
    """The heuristic: an acronym gives the case and the first stop, which is never doubled."""
    marks = Label.parse(parts.punctuation).after
    if parts.acronym == NOCHANGE:
        return Label(parts.case, marks).name
    return Label(
        Label.parse(parts.acronym).case, marks if marks[:1] == (".",) else (".", *marks)
    ).name


class Decomposition(ClassifierMixin, BaseEstimator):
    """Three clones of `classifier`. Any meta-classifier is trained by `fit_dev`.

    `gold` names the parts (a key of `GOLD_PARTS`) that come from the gold labels, which `predict`
    then needs: such a model measures a bound, and cannot restore text.
    """

    reads_sequences = True

    def __init__(
        self, classifier: Any, combine: str = "heuristic", gold: str | None = None
    ) -> None:
        self.classifier = classifier
        self.combine = combine
        self.gold = gold

    def fit(self, X: Any, y: Any, docs: Any = None, tune: bool = True) -> Self:
        """Train a classifier for each part that is not given as gold."""
        wanted = _decomposed(y)
        self.classifiers_ = {
            part: clone(self.classifier).fit(X, wanted[part], tune)
            for part in Parts._fields
            if part not in self._given
        }
        return self

    def fit_dev(self, X: Any, y: Any, docs: Any = None) -> Self:
        """Train any meta-classifier on development data, and choose any open offset there.

        The parts share the offset that is best for the whole class. What is best for a part alone
        can be worse than none.
        """

        def f_with(offset: float) -> float:
            for classifier in self.classifiers_.values():
                classifier.offset_ = offset
            self._fit_meta(X, y, docs)
            return f_score(y, self.predict(X, y, docs))

        offset = self.classifier.offset
        f_with(max(_PART_OFFSETS, key=f_with) if offset == "dev" else offset)
        return self

    def predict(self, X: Any, gold: Any = None, docs: Any = None) -> np.ndarray:
        """Each row's class, combined from its parts."""
        check_is_fitted(self)
        outputs = self._outputs(X, gold)
        if self.combine != "heuristic":
            check_is_fitted(self, "meta_", msg="the meta-classifier needs development data")
            return self.meta_.predict(self.encoder_.transform(outputs, _segments(X, docs)))
        rows = zip(*(outputs[part] for part in Parts._fields), strict=True)
        return np.array([recombine(Parts(*row)) for row in rows], object)

    def to_state(self) -> State:
        """What has been learned, as plain data to store."""
        state: State = {"parts": {part: store(one) for part, one in self.classifiers_.items()}}
        if self.combine != "heuristic":
            state |= {"encoder": self.encoder_.to_state(), "meta": store(self.meta_)}
        return state

    @classmethod
    def from_state(cls, state: State) -> Self:
        """The object that a stored state describes."""
        classifiers = {part: revive(stored) for part, stored in state["parts"].items()}
        model = cls(classifiers["case"], "meta" if "meta" in state else "heuristic")
        model.classifiers_ = classifiers
        if "meta" in state:
            model.encoder_ = TemplateEncoder.from_state(state["encoder"])
            model.meta_ = revive(state["meta"])
        return model

    @property
    def _given(self) -> tuple[str, ...]:
        return GOLD_PARTS[self.gold] if self.gold else ()

    def _fit_meta(self, X: Any, y: Any, docs: Any) -> None:
        if self.combine != "heuristic":
            outputs, segments = self._outputs(X, y), _segments(X, docs)
            self.encoder_ = TemplateEncoder(_META_TEMPLATES[self.combine]).fit(outputs, segments)
            self.meta_ = LinearSVM(C=1, offset=self.classifier.offset, min_class_count=2)
            encoded = self.encoder_.transform(outputs, segments)
            self.meta_.fit(encoded, y, tune=False).fit_dev(encoded, y)

    def _outputs(self, X: Any, gold: Any) -> dict[str, np.ndarray]:
        given = _decomposed(gold) if self.gold else {}
        return given | {part: one.predict(X) for part, one in self.classifiers_.items()}


def _segments(X: Any, docs: Any) -> np.ndarray:
    return np.zeros(X.shape[0]) if docs is None else docs


def _decomposed(labels: Any) -> dict[str, np.ndarray]:
    codes, names = pd.factorize(np.asarray(labels, object))
    table = np.array(list(map(decompose, names)), object)[codes]
    return dict(zip(Parts._fields, table.T, strict=True))
