"""The geometry of the report's charts; `page.html` draws them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from casepunct.evaluation.significance import Difference, Interval

Point = tuple[float, float]
_LEFT, _RIGHT, _TOP, _BOTTOM = 46, 404, 12, 208  # The view box is 420 × 250.


class Bar(NamedTuple):
    """Positions are percentages of the track."""

    title: str
    interval: Interval
    kind: str
    zero: float
    end: float
    low: float
    high: float


def bars(rows: Sequence[tuple[str, Interval, str]], reach: float = 0) -> list[Bar]:
    """Bars from zero to at least `reach`. Each row is a title, an interval and a style."""
    numbers = [0, reach, *(x for _, interval, _ in rows for x in interval if not math.isnan(x))]
    least, span = min(numbers), (max(numbers) - min(numbers)) or 1

    def place(interval: Interval) -> list[float]:
        known = (interval.value if math.isnan(x) else x for x in (0, *interval))
        return [round(100 * (x - least) / span, 2) for x in known]

    return [Bar(title, interval, kind, *place(interval)) for title, interval, kind in rows]


def direction(difference: Difference) -> str:
    """The style of a difference's bar. One that is not significant is flat."""
    return ("up" if difference.value > 0 else "down") if difference.significant else "flat"


@dataclass(frozen=True)
class LineChart:
    """Series of F scores, placed within a view box."""

    title: str
    x_title: str
    series: Mapping[str, Sequence[Point]]
    logarithmic: bool = False

    @property
    def x_ticks(self) -> list[tuple[float, str]]:
        """The position and the text of each of the `x_labels`."""
        return [(self._x(x), text) for x, text in self.x_labels.items()]

    @property
    def x_labels(self) -> dict[float, str]:
        """The points' own values, less any that would crowd the one before."""
        kept: list[float] = []
        for x in self._values(0):
            if not kept or self._x(x) - self._x(kept[-1]) > 34:
                kept.append(x)
        return {x: _short(x) for x in kept}

    @property
    def y_ticks(self) -> list[tuple[float, str]]:
        """The position and the text of each grid line."""
        grid = self._y_grid
        digits = 3 if grid[1] - grid[0] < 0.009 else 2
        return [(self._y(y), f"{y:.{digits}f}") for y in grid]

    @property
    def lines(self) -> dict[str, list[tuple[float, float, str]]]:
        """Each series' points, with the text to show on hovering."""
        return {
            name: [(self._x(x), self._y(y), f"{x:,.0f}: F {y:.3f}") for x, y in sorted(points)]
            for name, points in self.series.items()
        }

    def _values(self, axis: int) -> list[float]:
        return sorted({point[axis] for points in self.series.values() for point in points})

    @property
    def _y_grid(self) -> list[float]:
        low, high = self._values(1)[0], self._values(1)[-1]
        step = next(s for s in (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2) if high - low <= 5 * s)
        return [step * n for n in range(math.floor(low / step), math.floor(high / step) + 2)]

    def _x(self, x: float) -> float:
        scale = math.log if self.logarithmic else float
        low, high = scale(self._values(0)[0]), scale(self._values(0)[-1])
        return round(_LEFT + (_RIGHT - _LEFT) * (scale(x) - low) / ((high - low) or 1), 1)

    def _y(self, y: float) -> float:
        grid = self._y_grid
        return round(_BOTTOM - (_BOTTOM - _TOP) * (y - grid[0]) / (grid[-1] - grid[0]), 1)


def _short(number: float) -> str:
    if number >= 995_000:
        return f"{number / 1e6:.1f}M"
    return f"{number / 1e3:.0f}k" if number >= 2000 else f"{number:.0f}"
