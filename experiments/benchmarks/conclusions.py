"""A closer look at some of Baldwin & Joseph's conclusions.

python -m experiments.benchmarks.conclusions TABLE_FOLDER
"""

import sys
from pathlib import Path
from unittest.mock import patch

from casepunct.classifiers import decomposition
from casepunct.evaluation.significance import Bootstrap
from casepunct.evaluation.tables import Table
from casepunct.experiment import Run, run
from casepunct.text import CLOSING_MARKS, NOCHANGE, Label

OUR_HEURISTIC = decomposition.recombine


def literal_heuristic(parts):
    """An acronym overrides the other parts only if the case part also asks for a change."""
    return OUR_HEURISTIC(parts._replace(acronym=NOCHANGE) if parts.case == NOCHANGE else parts)


def main(folder):
    plain, retagged = (
        Run.open(Path(folder, name)).predictions["test"] for name in ("all", "iterative")
    )

    def gain(predictions, measure="classes", rows=slice(None), only=()):
        own, other = (Bootstrap(one[rows], measure, only) for one in (predictions, plain))
        return own.minus(other)

    with patch.object(decomposition, "recombine", literal_heuristic):
        literal = run("heuristic", jobs=1).predictions["test"]
    wider_meta = run("meta-context", jobs=1).predictions["test"]
    given_marks = run("gold-punctuation", combine="meta", jobs=1).predictions["test"]
    ends = plain["gold"].map(lambda name: not CLOSING_MARKS.isdisjoint(Label.parse(name).after))
    starts = ends.groupby(plain["doc"]).shift(fill_value=True).astype(bool)
    rows = [
        ["The heuristic, taken literally", gain(literal)],
        ["The meta-classifier, also given the neighbours' parts", gain(wider_meta)],
        ["That meta-classifier, with gold punctuation: case", gain(given_marks, "case")],
        ["Retagging: case at sentence starts", gain(retagged, "case", starts)],
        ["Retagging: case inside sentences", gain(retagged, "case", ~starts)],
        ["Retagging: ALLCAPS+FULLSTOP", gain(retagged, only="ALLCAPS+FULLSTOP")],
    ]
    print(Table("On test", ["", "F, less that of `all`"], rows).markdown())


if __name__ == "__main__":
    main(*sys.argv[1:])
