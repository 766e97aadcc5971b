import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from casepunct.evaluation.scores import counts_by_document, rates, score
from casepunct.evaluation.significance import Bootstrap

CLASSES = np.array(["NOCHANGE", "CAP1", "NOCHANGE+COMMA"], object)


def system(error_rate, seed, documents=60):
    gold = np.random.default_rng(0).choice(CLASSES, documents * 50)
    rng = np.random.default_rng(seed)
    predicted = np.where(rng.random(len(gold)) < error_rate, rng.choice(CLASSES, len(gold)), gold)
    return pd.DataFrame({"doc": np.arange(len(gold)) // 50, "gold": gold, "predicted": predicted})


def test_identical_systems_never_differ():
    difference = Bootstrap(system(0.3, 1)).minus(Bootstrap(system(0.3, 1)))
    assert difference == (0, 0, 0) and not difference.significant


def test_a_clear_gain_is_significant_and_chance_seldom_is():
    assert Bootstrap(system(0.2, 1)).minus(Bootstrap(system(0.4, 2))).low > 0
    pairs = [(Bootstrap(system(0.3, n)), Bootstrap(system(0.3, n + 100))) for n in range(1, 31)]
    assert sum(one.minus(other).significant for one, other in pairs) <= 5


def test_the_interval_agrees_with_scipys_paired_bootstrap():
    one, other = system(0.3, 1), system(0.35, 2)
    a, b = (counts_by_document(table) for table in (one, other))

    def gain(documents):
        return rates(*a[documents].sum(axis=0))["f"] - rates(*b[documents].sum(axis=0))["f"]

    theirs = stats.bootstrap((np.arange(60),), gain, n_resamples=3000, method="percentile")
    ours = Bootstrap(one).minus(Bootstrap(other))
    assert ours.value == pytest.approx(score(one)["f"] - score(other)["f"])
    assert ours[1:] == pytest.approx(tuple(theirs.confidence_interval), abs=0.003)


def test_one_document_gives_no_interval():
    difference = Bootstrap(system(0.1, 1, 1)).minus(Bootstrap(system(0.6, 2, 1)))
    assert math.isnan(difference.low) and not difference.significant


def test_marks_are_scored_by_gap():
    table = {"doc": [0], "gold": ["QUOTATION_MARK+NOCHANGE+COMMA"]}
    table["predicted"] = ["NOCHANGE+COMMA+QUOTATION_MARK"]
    assert score(pd.DataFrame(table), "punctuation")["f"] == 0.5
