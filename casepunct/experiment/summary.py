"""What a run prints."""

import textwrap
from collections.abc import Sequence

import pandas as pd

from casepunct.evaluation.tables import Table
from casepunct.experiment import papers
from casepunct.experiment.reports.comparison import SCORE_TITLES, Comparison, describe_splits
from casepunct.experiment.reports.details import best_classes, restored_sample
from casepunct.experiment.reports.systems import learned_from
from casepunct.experiment.run_folder import Run

_SAMPLE_WORDS = 70


def rounds_table(run: Run) -> Table:
    """The scores after each round of retagging, with the paper's below them."""
    row, rows = run.record["settings"]["paper"], list[list[object]]()
    beside = ["recall", "f"] if row in papers.TABLE_3 else []
    for at, round in enumerate(run.record["rounds"]):
        ours = [*map(round["test"].get, SCORE_TITLES), *map(round["test_lenient"].get, beside)]
        rows.append([f"Round {at}", round["dev"]["f"], *ours, round["changed"]])
    published: dict[str, tuple[str, int | None]] = {"Paper": (row, None)} if beside else {}
    if row == "iterative":
        published = {"Paper, round 0": ("all", None)}
        if len(rows) > 3:
            published["Paper, round 3"] = row, papers.CHANGED_IN_ROUND_3
    for title, (name, changed) in published.items():
        rows.append([title, None, *papers.TABLE_3[name].values(), None, None, changed])
    lenient = ["Lenient R", "Lenient F"] if beside else []
    header = ["", "Dev F", *SCORE_TITLES.values(), *lenient, "Changed"]
    learned = f"Every round learned from {learned_from(run.record, in_full=True)}."
    notes = [describe_splits(run), learned, *([papers.LENIENT_NOTE] if beside else [])]
    title = f"{run.title}{(' [gold data]' if run.uses_gold else '')}: test scores"
    return Table(title, header, rows, note="\n".join(notes))


def spread_table(f_by_seed: dict[int, dict[str, float]], split: str) -> Table:
    """Each system's F under several seeds."""
    scores = pd.DataFrame(f_by_seed)
    rows = [[name, *row, row.mean(), row.std()] for name, row in scores.iterrows()]
    header = ["System", *(f"Seed {seed}" for seed in f_by_seed), "Mean", "Standard deviation"]
    return Table(f"Spread of F on {split} over seeds", header, rows, digits=4)


def notes_text(notes: Sequence[str]) -> str:
    """The notes as a list for a terminal."""
    lines = (textwrap.fill(note, 96, initial_indent="- ", subsequent_indent="  ") for note in notes)
    return "\n".join(["Notes", *lines]) if notes else ""


def describe(run: Run) -> str:
    """A run's tables, a sample of its output and its notes, for a terminal."""
    comparison = Comparison([run], split := list(run.predictions)[-1])
    words = [word.written for words in restored_sample(run, split) for word in words]
    restored = textwrap.fill(" ".join(words[:_SAMPLE_WORDS]), 94)
    if run.record["measure"] == "punctuation" or run.record["settings"]["source"] or split == "dev":
        tables = list(comparison.tables().values())
    else:
        tables = [rounds_table(run), best_classes(run)]
    parts = [
        *(table.text() for table in tables),
        f"Restored {split} text\n" + textwrap.indent(restored, "  "),
        notes_text(comparison.notes()),
    ]
    return "\n\n".join(filter(None, parts))
