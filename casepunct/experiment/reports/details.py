"""A closer look at one run: its classes, confusions, features and mistakes."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import pandas as pd

from casepunct.evaluation.scores import per_class
from casepunct.evaluation.tables import Table
from casepunct.experiment import papers
from casepunct.experiment.reports.comparison import SCORE_TITLES
from casepunct.experiment.run_data import RunData
from casepunct.features.wording import in_words
from casepunct.text import Label

_CONFUSED_CLASSES = 10
_SAMPLE_WORDS = 260
_Classes = list[tuple[str, dict[str, Any]]]


class Restored(NamedTuple):
    """A word as the model wrote it, and as it should be."""

    written: str
    wanted: str


def best_classes(run: RunData, split: str = "test") -> Table:
    """As in the paper's Table 4, a class of very few words can come first."""
    best = sorted(_classes(run, split), key=lambda item: -item[1]["f"])[:10]
    return Table(f"The ten best classes on {split} (the paper's Table 4)", *_class_table(run, best))


def commonest_classes(run: RunData, split: str) -> Table:
    """The scores of the classes that occur most often."""
    return Table("The commonest classes", *_class_table(run, _classes(run, split)[:16]))


def _classes(run: RunData, split: str) -> _Classes:
    classes = per_class(run.predictions[split], run.record["measure"])
    return [(name, scores) for name, scores in classes.items() if scores["gold"]]


def _class_table(run: RunData, classes: _Classes) -> tuple[list[str], list[list[object]]]:
    titles = {"f": "F", "gold": "Count"} | SCORE_TITLES
    header = ["Class", *titles.values()]
    rows = [[name, *map(scores.get, titles)] for name, scores in classes]
    if papers.table_3_row(run.record["settings"]) == "iterative":
        header.append("Paper's F")
        for row in rows:
            row.append(papers.TABLE_4.get(str(row[0]), {}).get("f"))
    return header, rows


def confusions(run: RunData, split: str) -> Table:
    """A row a gold class and a column a predicted one, each shown as it would write `word`."""
    table = run.predictions[split]
    common = [name for name, _ in Counter(table["gold"]).most_common(_CONFUSED_CLASSES)]
    gold, predicted = (
        table[side].where(table[side].isin(common), "") for side in ("gold", "predicted")
    )
    pairs = Counter(zip(gold, predicted, strict=True))
    del pairs["", ""]  # Two rare classes may or may not be the same one, so this cell says nothing.
    shown = {name: Label.parse(name).apply("word") for name in common} | {"": "other"}
    rows = [[title, *(pairs[wanted, given] for given in shown)] for wanted, title in shown.items()]
    return Table("Confusion matrix", ["Gold \\ predicted", *shown.values()], rows)


def telling_features(run: RunData) -> dict[str, list[tuple[str, str, float]]]:
    """For some classes, each feature's name, its meaning and its weight."""
    details = run.record["details"]
    # Before 0.3.0, a run kept each class's own weights. Under `parts` those are shared by many.
    is_plain = run.record["settings"]["scheme"] != "parts"
    stored = details.get("telling_features", details.get("heaviest", {}) if is_plain else {})
    return {
        Label.parse(name).apply("word"): [(one, in_words(one), weight) for one, weight in features]
        for name, features in stored.items()
    }


def commonest_errors(run: RunData, split: str) -> Table:
    """The words that are most often written wrongly."""
    wrong = run.predictions[split].query("gold != predicted")
    counts = Counter(_restored(run, wrong)).most_common(10)
    rows = [[word.written, word.wanted, times] for word, times in counts]
    return Table("The commonest errors", ["Written", "Wanted", "Times"], rows)


def restored_sample(run: RunData, split: str) -> list[list[Restored]]:
    """The start of the split, a paragraph a document."""
    start = run.predictions[split].head(_SAMPLE_WORDS)
    return [list(_restored(run, rows)) for _, rows in start.groupby("doc", sort=False)]


def _restored(run: RunData, table: pd.DataFrame) -> Iterator[Restored]:
    # In a sentence any mark can occur, and it is a token that leans to neither neighbour.
    space = " " if run.record["settings"]["task"] == "sentences" else ""
    for word, *labels in zip(table["word"], table["predicted"], table["gold"], strict=True):
        yield Restored(*(Label.parse(label).apply(word, space) for label in labels))
