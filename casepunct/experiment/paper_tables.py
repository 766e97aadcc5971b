"""Baldwin & Joseph's Table 3 and their conclusions, from our runs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from casepunct.evaluation.scores import lenient_score
from casepunct.evaluation.tables import Table
from casepunct.experiment.papers import LENIENT_NOTE, TABLE_3
from casepunct.experiment.recipe import Recipe, load_recipe
from casepunct.experiment.reports.comparison import SCORE_TITLES, Comparison
from casepunct.experiment.run_folder import Run

# Each is a system, the one that it is measured from, the measure, and the paper's sign.
_CONCLUSIONS = {
    "The SVM with the first tag is below IB1": ("first-tag", "ib1", "classes", -1),
    "Lexical features help": ("lexical", "first-tag", "classes", 1),
    "Context features help": ("all", "lexical", "classes", 1),
    "The heuristic combination is below one classifier": ("heuristic", "all", "classes", -1),
    "The meta-classifier is below one classifier": ("meta", "all", "classes", -1),
    "Retagging helps": ("iterative", "all", "classes", 1),
    "Retagging helps punctuation": ("iterative", "all", "punctuation", 1),
    "Retagging harms case": ("iterative", "all", "case", -1),
    "Tags from the original text help more": ("gold-tags", "iterative", "classes", 1),
    "Gold punctuation makes case easier": ("gold-punctuation", "meta", "case", 1),
    "Gold case makes punctuation easier": ("gold-case", "meta", "punctuation", 1),
}


def table_recipes(settings: Mapping[str, Any]) -> list[Recipe]:
    """The ten rows, then each SVM again with an offset.

    A setting applies only where it leaves a row what it is: `features` replaces `all`, and
    `iters` goes to the row that retags.
    """
    rows = []
    for row in map(load_recipe, TABLE_3):
        fixed = ([] if row.features == "all" else ["features"]) + ([] if row.iters else ["iters"])
        rows.append(row.updated({key: settings[key] for key in settings.keys() - set(fixed)}))
    return rows + [
        replace(row, name=_offset_name(row.name), title=f"{row.title}, with an offset", offset=True)
        for row in rows
        if row.model != "ib1"
    ]


def table_3(rows: Comparison, runs: Sequence[Run]) -> Table:
    """Our scores beside the paper's, row by row."""
    f_of = {run.name: run.record["scores"]["test"]["f"] for run in runs}
    lines = [
        [
            rows.titles[at],
            rows.bootstrap(at).f,
            *(run.record["scores"]["test"][name] for name in list(SCORE_TITLES)[:3]),
            *map(lenient_score(run.predictions["test"]).get, ["recall", "f"]),
            f_of.get(_offset_name(run.name)),
            *TABLE_3[run.record["settings"]["paper"]].values(),
            rows.learned[at],
        ]
        for at, run in enumerate(rows.runs)
    ]
    header = ["System", "F", "Acc", "P", "R", "Lenient R", "Lenient F", "F with offset"]
    header += ["Paper: Acc", "P", "R", "F", "Learned from"]
    note = f"The offset on NOCHANGE is chosen on dev; the paper has none. {LENIENT_NOTE}"
    return Table("The paper's Table 3, on test", header, lines, note=note)


def conclusions(rows: Comparison) -> Table:
    """Each of the paper's conclusions, with our paired test of it."""
    place = {run.record["settings"]["paper"]: at for at, run in enumerate(rows.runs)}
    lines = []
    for claim, (system, other, measure, sign) in _CONCLUSIONS.items():
        gain = rows.gain(place[system], place[other], measure)
        verdict = ("holds" if gain.value * sign > 0 else "fails") if gain.significant else "unclear"
        published = TABLE_3[system]["f"] - TABLE_3[other]["f"]
        lines.append([claim, measure, gain, published if measure == "classes" else None, verdict])
    header = ["Conclusion", "F of", "Our difference", "Paper's", "Verdict"]
    return Table("The paper's conclusions, on test", header, lines)


def _offset_name(name: str) -> str:
    return f"{name}+offset"
