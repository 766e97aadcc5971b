"""The report's charts as SVG and PDF files, in a paper's size and readable without colour."""

import io
import math
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle
from typing import Any

from casepunct.experiment.reports.charts import Bar, LineChart

_WIDTH = 5.5  # In inches, which is the text's width in a paper of one column.
# Text stays text, so that it can be searched, and a title's `$` is no formula.
_STYLE = {
    "font.size": 9,
    "svg.fonttype": "none",
    "svg.hashsalt": "casepunct",
    "pdf.fonttype": 42,
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
}
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def figure_files(
    bar_charts: Mapping[str, tuple[str, Sequence[Bar]]], line_charts: Mapping[str, LineChart]
) -> dict[str, bytes]:
    """Both files of each chart. A bar chart comes with the title of its axis."""
    import matplotlib

    with matplotlib.rc_context(_STYLE):  # type: ignore[arg-type]
        figures = {name: _bars(*chart) for name, chart in bar_charts.items()}
        figures |= {name: _lines(chart) for name, chart in line_charts.items()}
        return dict(file for name, one in figures.items() for file in _saved(name, one))


def _axes(height: float) -> Any:
    from matplotlib.figure import Figure

    return Figure((_WIDTH, height), layout="constrained").subplots()


def _bars(measure: str, bars: Sequence[Bar]) -> Any:
    axes = _axes(0.7 + 0.24 * len(bars))
    for at, bar in enumerate(bars):
        value, low, high = bar.interval
        colour = "0.8" if bar.kind in ("flat", "gold") else "#5b8fd0"
        errors = None if math.isnan(low) else [[max(0, value - low)], [max(0, high - value)]]
        axes.barh(at, value, 0.65, color=colour, xerr=errors, capsize=2)
    axes.set_yticks(range(len(bars)), [textwrap.shorten(bar.title, 45) for bar in bars])
    axes.axvline(0, color="black", linewidth=0.8)
    axes.set_xlabel(measure)
    axes.invert_yaxis()
    return axes.figure


def _lines(chart: LineChart) -> Any:
    axes = _axes(3.2)
    lines = [
        axes.plot(*zip(*sorted(points), strict=True), marker=marker, markersize=4)[0]
        for points, marker in zip(chart.series.values(), cycle("os^vD"), strict=False)
    ]
    axes.set(xlabel=chart.x_title.capitalize(), ylabel=chart.title.rpartition(": ")[2])
    if chart.logarithmic:
        axes.set_xscale("log")
    axes.set_xticks(list(chart.x_labels), list(chart.x_labels.values()))
    axes.minorticks_off()
    axes.legend(lines, list(chart.series), frameon=False)
    return axes.figure


def _saved(name: str, figure: Any) -> Iterator[tuple[str, bytes]]:
    for suffix, metadata in _UNDATED.items():
        figure.savefig(file := io.BytesIO(), format=suffix, metadata=metadata)
        yield f"figure-{name}.{suffix}", file.getvalue()
