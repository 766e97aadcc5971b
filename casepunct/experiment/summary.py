"""What a run prints."""

import textwrap
from collections.abc import Sequence

import pandas as pd

from casepunct.evaluation.scores import per_class
from casepunct.experiment import papers
from casepunct.experiment.run_folder import Run
from casepunct.experiment.tables import Table
from casepunct.text import render

SCORE_TITLES = {"accuracy": "Accuracy", "precision": "Precision", "recall": "Recall", "f": "F"}
_SAMPLE_WORDS = 70


def rounds_table(run: Run) -> Table:
    rows = [
        [f"Round {at}", round["dev"]["f"], *map(round["test"].get, SCORE_TITLES), round["changed"]]
        for at, round in enumerate(run.record["rounds"])
    ]
    row = run.record["settings"]["paper"]
    if row == "iterative":
        changed = papers.CHANGED_IN_ROUND_3
        rows.append(["Paper, round 0", None, *papers.TABLE_3["all"].values(), None])
        rows.append(["Paper, round 3", None, *papers.TABLE_3[row].values(), changed])
    elif row in papers.TABLE_3:
        rows.append(["Paper", None, *papers.TABLE_3[row].values(), None])
    header = ["", "Dev F", *SCORE_TITLES.values(), "Changed"]
    return Table(f"{run.title}: test scores", header, rows)


def best_classes(run: Run) -> Table:
    best = per_class(run.predictions["test"]).query("gold > 0").head(10)
    rows = [
        [name, int(row["gold"]), *row[list(SCORE_TITLES)], papers.TABLE_4.get(name, {}).get("f")]
        for name, row in best.iterrows()
    ]
    header = ["Class", "Words", *SCORE_TITLES.values(), "Paper's F"]
    return Table("The ten best classes on test (the paper's Table 4)", header, rows)


def spread_table(runs: Sequence[Run]) -> Table:
    """The scores of one recipe under several seeds."""
    scores = pd.DataFrame(
        {"Dev F": run.scores.loc["dev", "f"], **run.scores.loc["test"].rename(SCORE_TITLES)}
        for run in runs
    )
    seeds = [f"Seed {run.record['settings']['seed']}" for run in runs]
    rows = [[seed, *row] for seed, row in zip(seeds, scores.to_numpy().tolist(), strict=True)]
    rows += [["Mean", *scores.mean()], ["Standard deviation", *scores.std()]]
    return Table("Spread over seeds", ["", *scores.columns], rows, digits=4)


def notes_text(notes: Sequence[str]) -> str:
    lines = (textwrap.fill(note, 96, initial_indent="- ", subsequent_indent="  ") for note in notes)
    return "\n".join(["Notes", *lines])


def describe(run: Run) -> str:
    test = run.predictions["test"]
    start = test[test["doc"] == test["doc"].iloc[0]].head(_SAMPLE_WORDS)
    restored = render(list(start["word"]), list(start["predicted"]))
    parts = [
        rounds_table(run).text(),
        best_classes(run).text(),
        "Restored test text\n" + textwrap.indent(textwrap.fill(restored, 94), "  "),
        notes_text(run.record["notes"]),
    ]
    return "\n\n".join(parts)
