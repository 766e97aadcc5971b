"""The report: one self-contained page, with its tables as Markdown, LaTeX and CSV beside it."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import casepunct
from casepunct.errors import CasepunctError
from casepunct.evaluation.significance import RESAMPLES, Interval
from casepunct.evaluation.tables import Table
from casepunct.experiment.reports import details, differences
from casepunct.experiment.reports.ablation_table import STEPS, Ablation
from casepunct.experiment.reports.charts import Bar, LineChart, Point, bars, direction
from casepunct.experiment.reports.comparison import Comparison
from casepunct.experiment.reports.figures import figure_files
from casepunct.experiment.run_data import RECORD, REPORT
from casepunct.storage.files import check_writable, updating, write_bytes

_OUR_MARK = b'<meta name="generator" content="casepunct'
_NUMBERED = ("differences-[0-9]*.csv", "figure-*.svg", "figure-*.pdf")  # Their number varies.


def render(
    comparison: Comparison,
    ablations: Sequence[Ablation] = (),
    more_tables: Sequence[Table] = (),
    quote_text: bool = True,
) -> str:
    """Without `quote_text`, the page holds nothing of the corpus's text and can be published."""
    runs, split = comparison.runs, comparison.split
    listed = [differences.tables(comparison, at) for at in range(1, len(runs))]
    return _template().render(
        version=casepunct.__version__,
        resamples=RESAMPLES,
        comparison=comparison,
        signature=runs[0].record["signature"],
        score_bars=_score_bars(comparison),
        gain_bars=_gain_bars(comparison),
        differences=[(counts, quote_text and examples) for counts, examples, _ in listed],
        tables=[*comparison.tables().values(), *more_tables],
        curves=list(_curves(comparison, ablations).values()),
        ablations=[
            (one, {STEPS[step]: rows for step, rows in _ablation_bars(one).items()})
            for one in ablations
        ],
        systems=[
            {
                "title": comparison.titles[at],
                "record": runs[at].record,
                "learned": comparison.learned[at],
                "features": details.telling_features(runs[at]),
                "classes": details.commonest_classes(runs[at], split),
                "confusions": details.confusions(runs[at], split),
                "errors": quote_text and details.commonest_errors(runs[at], split),
                "sample": quote_text and details.restored_sample(runs[at], split),
            }
            for at in comparison.ranking
        ],
    )


def write_report(
    folder: Path,
    comparison: Comparison,
    tables: Mapping[str, Table],
    ablations: Sequence[Ablation] = (),
    quote_text: bool = True,
) -> None:
    """Write the page, its figures and some tables, and leave the folder's other files alone."""
    usual = comparison.tables()
    more = [one for name, one in tables.items() if name not in usual and "ablation" not in name]
    texts = {
        **{f"{name}.csv": table.csv() for name, table in tables.items()},
        "tables.md": "\n\n".join(table.markdown() for table in tables.values()) + "\n",
        "tables.tex": "\n\n".join(table.latex() for table in tables.values()) + "\n",
        REPORT: render(comparison, ablations, more, quote_text),
    }
    for at in range(1, len(comparison.runs)) if quote_text else ():
        texts[f"differences-{at + 1}.csv"] = differences.tables(comparison, at)[2].csv()
    files = {name: text.encode(errors="replace") for name, text in texts.items()}
    files |= _figures(comparison, ablations)
    outdated = [path.name for pattern in _NUMBERED for path in folder.glob(pattern)]
    with updating(folder, list(dict.fromkeys([*outdated, *files]))) as draft:
        for name, content in files.items():
            write_bytes(draft / name, content)


def check_free_for_report(folder: Path) -> None:
    """An earlier report may be replaced, but nothing of the user's own."""
    check_writable(folder)
    if (folder / RECORD).exists():
        raise CasepunctError(f"{folder}: is a run's own folder; choose another --out")
    ours = (folder / REPORT).is_file() and _OUR_MARK in (folder / REPORT).read_bytes()
    taken = [*folder.glob(REPORT), *folder.glob("tables.*"), *folder.glob("*.csv")]
    taken += folder.glob("figure-*")
    if taken and not ours:
        raise CasepunctError(f"{folder}: holds {taken[0].name} but no report; choose another --out")


def _score_bars(comparison: Comparison) -> list[Bar]:
    kinds = ["gold" if run.uses_gold else "" for run in comparison.runs]
    rows = [
        (comparison.titles[at], comparison.bootstrap(at).f, kinds[at]) for at in comparison.ranking
    ]
    return bars(rows, reach=1)


def _gain_bars(comparison: Comparison) -> list[Bar]:
    gains = {comparison.titles[at]: comparison.gain(at, 0) for at in comparison.ranking if at}
    return bars([(title, gain, direction(gain)) for title, gain in gains.items()])


def _figures(comparison: Comparison, ablations: Sequence[Ablation]) -> dict[str, bytes]:
    charts = {"scores": (f"F on {comparison.split}", _score_bars(comparison))}
    if gains := _gain_bars(comparison):
        charts["differences"] = f"Difference in F from {comparison.titles[0]}", gains
    for at, ablation in enumerate(ablations, 1):
        for step, rows in _ablation_bars(ablation).items():
            charts[f"ablation-{at}-{step}"] = f"Change in F on {ablation.split}", rows
    return figure_files(charts, _curves(comparison, ablations))


def _curves(comparison: Comparison, ablations: Sequence[Ablation]) -> dict[str, LineChart]:
    split = comparison.split
    rounds: dict[str, list[Point]] = {}
    epochs: dict[str, list[Point]] = {}
    sizes: dict[str, list[Point]] = {}
    for title, run in zip(comparison.titles, comparison.runs, strict=True):
        record = run.record
        rounds[title] = list(enumerate(round[split]["f"] for round in record["rounds"]))
        if not record["settings"]["series"]:
            learned = record["details"].get("epochs", [])
            epochs[title] = list(enumerate((epoch["dev_f"] for epoch in learned), 1))
        else:
            point = (record["signature"]["split"]["train"]["words"], record["scores"][split]["f"])
            sizes.setdefault(record["settings"]["series"], []).append(point)
    wanted = {
        "sizes": (f"Learning curves: F on {split}", "training words", sizes, True),
        "rounds": (f"Retagging: F on {split}", "round", rounds, False),
        "epochs": ("Training: F on dev", "epoch", epochs, False),
    }
    for at, one in enumerate(ablations, 1):
        title, series = f"Learning curve: F on {one.split}", {one.title: one.curve}
        wanted[f"ablation-{at}-size"] = title, "training words", series, True
    return {
        key: LineChart(title, x_title, lines, logarithmic)
        for key, (title, x_title, series, logarithmic) in wanted.items()
        if (lines := {name: points for name, points in series.items() if len(points) > 1})
    }


def _ablation_bars(ablation: Ablation) -> dict[str, list[Bar]]:
    return {
        step: bars([(row.name, row.difference, direction(row.difference)) for row in rows])
        for step in STEPS
        if step != "size" and (rows := [row for row in ablation.rows if row.step == step])
    }


@cache
def _template() -> Any:
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.tests["interval"] = lambda value: isinstance(value, Interval)
    environment.globals["plain"] = Table("", [], [])
    return environment.get_template("page.html")
