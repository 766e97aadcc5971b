"""What a linear classifier's weights say: of a class as a whole, and of one word's label."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from casepunct.classifiers.token_classifier import TokenClassifier
from casepunct.features.wording import in_words
from casepunct.text import NOCHANGE, Label


class Contribution(NamedTuple):
    """What one feature adds to the scores of a word's label and of the runner-up."""

    feature: str
    meaning: str
    label: float
    runner_up: float

    @property
    def lead(self) -> float:
        """How far the feature favours the label. It is negative if it favours the runner-up."""
        return self.label - self.runner_up


@dataclass(frozen=True)
class Choice:
    """One word's best two classes. The `contributions` add up to both scores, the largest first."""

    word: str
    label: str
    score: float
    runner_up: str
    runner_up_score: float
    contributions: list[Contribution]


def choices(model: TokenClassifier, table: pd.DataFrame) -> list[Choice]:
    """How the classifier chose each word's class."""
    svm, encoder = model.classifier_, model.vectorizer_.encoder_
    matrix, offsets = model.vectorizer_.transform(table), svm.offsets(svm.offset_)
    found = []
    for word, row, scores in zip(table["word"], matrix, svm.offset_scores(matrix), strict=True):
        pair = np.argsort(-scores, kind="stable")[:2]
        weights = (svm.coef_[np.ix_(pair, row.indices)] * row.data).T.tolist()
        contributions = [
            Contribution(name, in_words(name), *both)
            for name, both in zip(encoder.feature_names(row.indices), weights, strict=True)
        ]
        constants = {
            ("intercept", "the class's starting score, whatever the word"): svm.intercept_[pair],
            ("offset", "the offset against leaving a word as it is"): 0 - offsets[pair],
        }
        contributions += [
            Contribution(*named, *both.tolist()) for named, both in constants.items() if both.any()
        ]
        contributions.sort(key=lambda one: -abs(one.lead))
        (label, runner_up), (score, second) = svm.classes_[pair], scores[pair].tolist()
        found.append(Choice(word, label, score, runner_up, second, contributions))
    return found


def telling_features(
    model: TokenClassifier, names: list[str], count: int
) -> dict[str, list[tuple[str, float]]]:
    """For some classes, the features that most favour each over `NOCHANGE`, and by how much.

    Under `parts`, a class shares its weights with every class of its case or of its marks. So only
    the classes that differ from `NOCHANGE` in one part are given, where the other part cancels out.
    """
    svm, encoder = model.classifier_, model.vectorizer_.encoder_
    weights, found = dict(zip(svm.classes_, svm.coef_, strict=True)), {}
    for name in names:
        label = Label.parse(name)
        has_both = svm.scheme == "parts" and label.case != NOCHANGE and label.after
        if name != NOCHANGE and {name, NOCHANGE} <= weights.keys() and not has_both:
            leads = weights[name] - weights[NOCHANGE]
            top = np.argsort(-leads, kind="stable")[:count]
            found[name] = list(zip(encoder.feature_names(top), leads[top].tolist(), strict=True))
    return found
