import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from casepunct.evaluation.scores import per_class, score

CLASSES = ["NOCHANGE", "CAP1", "CAP1+COMMA", "NOCHANGE+COMMA", "ALLCAPS+FULLSTOP", "CAP2"]


def table(gold, predicted):
    return pd.DataFrame({"doc": np.arange(len(gold)) // 50, "gold": gold, "predicted": predicted})


@pytest.mark.parametrize("seed", range(3))
def test_scores_agree_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    gold = rng.choice(CLASSES[:5], 500, p=[0.6, 0.1, 0.1, 0.1, 0.1])
    predicted = np.where(rng.random(500) < 0.6, gold, rng.choice(CLASSES, 500))
    options = {"labels": CLASSES[1:], "zero_division": 0}
    micro = metrics.precision_recall_fscore_support(gold, predicted, average="micro", **options)
    expected = [metrics.accuracy_score(gold, predicted), *micro[:3]]
    assert list(score(table(gold, predicted)).values()) == pytest.approx(expected)

    each = metrics.precision_recall_fscore_support(gold, predicted, **options)
    jaccard = metrics.jaccard_score(gold, predicted, average=None, **options)
    ours = pd.DataFrame(per_class(table(gold, predicted))).T.loc[CLASSES[1:]]
    assert ours.to_numpy() == pytest.approx(np.column_stack([jaccard, *each]))


def test_case_and_punctuation_apart():
    predictions = table(["CAP1+FULLSTOP+COMMA", "CAP1"], ["CAP1+COMMA", "CAP1"])
    measures = ("classes", "case", "punctuation")
    assert [score(predictions, m)["f"] for m in measures] == pytest.approx([1 / 2, 1, 2 / 3])


def test_nothing_to_find_scores_zero():
    assert list(score(table(["NOCHANGE"], ["NOCHANGE"])).values()) == [1, 0, 0, 0]
