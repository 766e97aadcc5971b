"""The one way to score: count what is right, predicted and wanted, by document and class.

Predictions are a table with a row a word: `doc`, `word`, `gold` and `predicted`. It may be a
DataFrame or a dictionary of lists, since the slim package scores without pandas.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

import numpy as np

from casepunct.text import NOCHANGE, Label
from casepunct.text.labels import mark_name

SCORES = ["precision", "recall", "f"]

Predictions = Any
Counts = np.ndarray  # How many are correct, predicted and gold.
Items = list[tuple[str, str]]  # Each is a place in the label, and a class.


def _whole_class(name: str) -> Items:
    return [] if name == NOCHANGE else [("word", name)]


def _case(name: str) -> Items:
    return _whole_class(Label.parse(name).case)


def _marks(name: str) -> Items:
    label = Label.parse(name)
    gaps = {"before": label.before, "after": label.after}
    return [(gap, mark_name(mark)) for gap, marks in gaps.items() for mark in marks]


# What each measure counts in a label. `classes` is Baldwin & Joseph's, and `punctuation`, by gap,
# Ballesteros & Wanner's.
MEASURES: dict[str, Callable[[str], Items]] = {
    "classes": _whole_class,
    "case": _case,
    "punctuation": _marks,
}


def counts_by_document(
    predictions: Predictions, measure: str = "classes", only: Collection[str] = ()
) -> np.ndarray:
    """A row of counts for each document. With `only`, no other class is counted."""
    found = {doc: np.zeros(3, int) for doc in dict.fromkeys(predictions["doc"])}
    for doc, name, counts in _counted(predictions, measure):
        if not only or name in only:
            found[doc] += counts
    return np.array(list(found.values())).reshape(-1, 3)


def counts_by_class(predictions: Predictions, measure: str = "classes") -> dict[str, Counts]:
    """The counts of each class, and first those of the commonest."""
    found = defaultdict[str, Counts](lambda: np.zeros(3, int))
    for _, name, counts in _counted(predictions, measure):
        found[name] += counts
    return dict(sorted(found.items(), key=lambda item: (-item[1][2], item[0])))


def _counted(predictions: Predictions, measure: str) -> Iterator[tuple[Any, str, list[int]]]:
    columns = (list(predictions[name]) for name in ("doc", "gold", "predicted"))
    for (doc, gold, predicted), times in Counter(zip(*columns, strict=True)).items():
        wanted, given = (Counter(MEASURES[measure](name)) for name in (gold, predicted))
        for item in wanted | given:
            found = (min(wanted[item], given[item]), given[item], wanted[item])
            yield doc, item[1], [times * number for number in found]


def rates(correct: Any, predicted: Any, gold: Any) -> dict[str, Any]:
    """Precision, recall and F of counts, or of arrays of them. An empty denominator gives 0."""
    return {
        "precision": correct / np.maximum(predicted, 1),
        "recall": correct / np.maximum(gold, 1),
        "f": 2 * correct / np.maximum(predicted + gold, 1),
    }


def score(predictions: Predictions, measure: str = "classes") -> dict[str, float]:
    """Accuracy over all words, and micro-averaged precision, recall and F."""
    gold, predicted = (np.asarray(predictions[name], object) for name in ("gold", "predicted"))
    # Counting the words as one document is quicker, and gives the same sums.
    pooled = {"doc": [0] * len(gold), "gold": gold, "predicted": predicted}
    scores = rates(*counts_by_document(pooled, measure).sum(axis=0))
    return _floats({"accuracy": np.mean(gold == predicted), **scores})


def lenient_score(predictions: Predictions) -> dict[str, float]:
    """Precision, recall and F when a wrong class is only a false positive, and no miss as well.

    Baldwin & Joseph do not define their average. Their Tables 2 and 4 suggest that it is this.
    """
    gold, predicted = (np.asarray(predictions[name], object) for name in ("gold", "predicted"))
    changes, is_right = predicted != NOCHANGE, gold == predicted
    correct, missed = (changes & is_right).sum(), (~changes & ~is_right).sum()
    return _floats(rates(correct, changes.sum(), correct + missed))


def per_class(predictions: Predictions, measure: str = "classes") -> dict[str, dict[str, Any]]:
    """Each class's scores, the commonest first. Accuracy is TP / (TP + FP + FN), as in Table 4."""
    return {
        name: {
            **_floats({"accuracy": correct / (predicted + gold - correct)}),
            **_floats(rates(correct, predicted, gold)),
            "gold": int(gold),
        }
        for name, (correct, predicted, gold) in counts_by_class(predictions, measure).items()
    }


def f_score(gold: Iterable[str], predicted: Iterable[str]) -> float:
    """Baldwin & Joseph's F of two sequences of labels; fits `sklearn.metrics.make_scorer`."""
    return score({"gold": list(gold), "predicted": list(predicted)})["f"]


def _floats(scores: dict[str, Any]) -> dict[str, float]:
    return {name: float(value) for name, value in scores.items()}
