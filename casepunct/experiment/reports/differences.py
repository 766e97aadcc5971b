"""The words on which two systems differ, by the kind of error that each made there."""

from collections.abc import Iterator
from functools import cache

import pandas as pd

from casepunct.evaluation.tables import Table
from casepunct.experiment.reports.comparison import Comparison
from casepunct.text import NOCHANGE, Label

_COLUMNS = ["kind", "wrong", "doc", "before", "wanted", "first", "second", "after"]
_NAMES = {",": "comma", ".": "stop", "?": "question mark", ":": "colon", ";": "semicolon"}
_KINDS, _EXAMPLES = 12, 3  # The page shows so many kinds, and so many of each for each system.


def differences(comparison: Comparison, at: int) -> pd.DataFrame:
    """A row for each error of the first run or of another, where the two disagree."""
    words = comparison.runs[0].analysis(comparison.split)
    words = words.assign(second=comparison.runs[at].predictions[comparison.split]["predicted"])
    rows = []
    for one in words[words["predicted"] != words["second"]].itertuples():
        forms = [
            Label.parse(name).apply(one.word) for name in (one.gold, one.predicted, one.second)
        ]
        for number, label in [(0, one.predicted), (at, one.second)]:
            if label != one.gold:
                kind, system = kind_of_error(one.gold, label), comparison.titles[number]
                rows.append([kind, system, one.doc, one.before, *forms, one.after])
    found = pd.DataFrame(rows, columns=_COLUMNS)
    by_count = found["kind"].map(found["kind"].value_counts())
    return found.assign(count=-by_count).sort_values(["count", "kind", "wrong"])[_COLUMNS]


@cache
def kind_of_error(gold: str, predicted: str) -> str:
    """Such as `missed comma`, `comma for stop` or `added capital`."""
    wanted, given = Label.parse(gold), Label.parse(predicted)
    kinds = []
    if wanted.case != given.case:
        missed, added = given.case == NOCHANGE, wanted.case == NOCHANGE
        kinds.append("missed capital" if missed else "added capital" if added else "wrong capitals")
    right, written = (
        marks and _NAMES.get(marks, "other marks")
        for marks in ("".join(one.before + one.after) for one in (wanted, given))
    )
    if wanted[1:] != given[1:]:
        swapped = f"{written} for {right}"
        kinds.append(
            swapped if right and written else f"missed {right}" if right else f"added {written}"
        )
    return " and ".join(kinds)


def tables(comparison: Comparison, at: int) -> tuple[Table, Table, Table]:
    """The count of each kind, a few examples of each, and the whole list."""
    found, names = differences(comparison, at), [comparison.titles[0], comparison.titles[at]]
    is_common = found["kind"].isin(found["kind"].unique()[:_KINDS])
    counts = [
        [kind, *(int((own["wrong"] == name).sum()) for name in names)]
        for kind, own in found.groupby(found["kind"].where(is_common, "rarer kinds"), sort=False)
    ]
    note = "Each cell counts that system's errors on the words that the two label differently."
    header = ["Kind", "Made by", "Document", "Before", "Wanted", *names, "After"]
    examples = found[is_common].groupby(["kind", "wrong"], sort=False).head(_EXAMPLES)
    return (
        Table(f"Where “{names[1]}” differs from “{names[0]}”", ["Kind", *names], counts, note=note),
        Table("Examples", ["Kind", "Wanted", *names], list(_in_context(examples))),
        Table("Every difference", header, found.to_numpy().tolist()),
    )


def _in_context(found: pd.DataFrame) -> Iterator[list[str]]:
    for one in found.itertuples():
        yield [one.kind, f"{one.before} [{one.wanted}] {one.after}", one.first, one.second]
