"""95% intervals from a paired bootstrap over documents."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from casepunct.evaluation.scores import Predictions, counts_by_document, rates

RESAMPLES = 2000
FEWEST_DOCUMENTS = 10  # Resamples of fewer give intervals that are far too narrow.


class Interval(NamedTuple):
    """The bounds are NaN when there are too few documents to resample."""

    value: float
    low: float
    high: float


class Difference(Interval):
    """The difference between two systems' scores, with its interval."""

    @property
    def significant(self) -> bool:
        """Identical systems give [0, 0], which holds 0."""
        return self.low > 0 or self.high < 0

    @property
    def verdict(self) -> str:
        """Whether it is significant, in words."""
        return "yes" if self.significant else "too few documents" if np.isnan(self.low) else "no"


class Bootstrap:
    """One system's F under each resample. Systems on the same documents get the same resamples.

    With `only`, the classes of those names are the only ones that count.
    """

    def __init__(
        self, predictions: Predictions, measure: str = "classes", only: Collection[str] = ()
    ) -> None:
        wanted = [only] if isinstance(only, str) else only
        totals = counts_by_document(predictions, measure, wanted).astype(float)
        self.gold = int(totals[:, 2].sum())
        self.scores = {name: float(rate) for name, rate in rates(*totals.sum(axis=0)).items()}
        self._resampled = rates(*(_resamples(len(totals)) @ totals).T)["f"]
        if len(totals) < FEWEST_DOCUMENTS:
            self._resampled[:] = np.nan

    @property
    def f(self) -> Interval:
        """F with its interval."""
        return Interval(self.scores["f"], *_bounds(self._resampled))

    def minus(self, other: "Bootstrap") -> Difference:
        """This system's F less the other's, with an interval from the same resamples."""
        gain = self.scores["f"] - other.scores["f"]
        return Difference(gain, *_bounds(self._resampled - other._resampled))


@lru_cache(maxsize=2)
def _resamples(documents: int) -> np.ndarray:
    """(RESAMPLES, documents): how often each resample draws each document."""
    rng = np.random.default_rng(0)
    draws = (rng.integers(documents, size=documents) for _ in range(RESAMPLES))
    return np.array([np.bincount(drawn, minlength=documents) for drawn in draws], np.uint8)


def _bounds(values: np.ndarray) -> list[float]:
    return np.percentile(values, [2.5, 97.5]).tolist()
