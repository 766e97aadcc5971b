"""Fits one log odds ratio for each value of each context, so that those around a word add up."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit

_FEWEST_SIGHTINGS = 3
_LEAST_EVIDENCE = 1.0  # Evidence is log ratio × (observed - expected). Less only takes up room.
_L1_PENALTY, _LONGEST_STEP = 1.0, 1.0


@dataclass
class Context:
    """One kind of context over a text. Row 0 stands for every value that is too rare to keep."""

    keys: np.ndarray  # The values of the rows from 1 on.
    rows: np.ndarray  # Each word's row.
    smoothing: float
    figures: np.ndarray  # (outcomes, rows)

    @classmethod
    def of(cls, keys: np.ndarray, smoothing: float, outcomes: int) -> "Context":
        """The context that has these keys at the text's words, with no figures yet."""
        rows, distinct = pd.factorize(keys)
        kept = np.bincount(rows) >= _FEWEST_SIGHTINGS
        renumbered = np.where(kept, kept.cumsum(), 0).astype(np.int32)
        figures = np.zeros((outcomes, kept.sum() + 1), np.float32)
        return cls(distinct[kept], renumbered[rows], smoothing, figures)


def fit(contexts: Iterable[Context], outcomes: np.ndarray, base: np.ndarray) -> None:
    """Set the figures, given each word's outcomes (1, 0, or -1 if not counted) and `base` odds.

    The first pass sets each context against what the earlier ones lead us to expect. The second
    takes one Newton step of a penalised logistic regression, which also heeds the later ones.
    """
    contexts = list(contexts)
    for at, outcome in enumerate(outcomes):
        happened, skipped = np.flatnonzero(outcome == 1), np.flatnonzero(outcome < 0)
        odds = np.where(outcome < 0, -np.inf, base[at]).astype(np.float32)
        for is_first in (True, False):
            for context in contexts:
                rows, old = context.rows.astype(np.intp), context.figures[at].copy()
                probabilities = expit(odds)
                observed = np.bincount(rows[happened], minlength=len(old))
                expected = np.bincount(rows, probabilities, len(old))
                if is_first:
                    total = np.bincount(rows, minlength=len(old))
                    total -= np.bincount(rows[skipped], minlength=len(old))
                    new = _ratio(observed, expected, total, context.smoothing)
                else:
                    spread = np.bincount(rows, probabilities * (1 - probabilities), len(old))
                    new = _newton_step(old, observed - expected, spread, 0.7 * context.smoothing)
                context.figures[at, 1:] = new[1:]
                odds += (context.figures[at] - old)[rows]


def _ratio(
    observed: np.ndarray, expected: np.ndarray, total: np.ndarray, smoothing: float
) -> np.ndarray:
    def log_odds(part: np.ndarray) -> np.ndarray:
        return np.log((part + smoothing) / (total - part + smoothing))

    ratio = log_odds(observed) - log_odds(expected)
    return np.where(ratio * (observed - expected) >= _LEAST_EVIDENCE, ratio, 0)


def _newton_step(
    old: np.ndarray, surplus: np.ndarray, spread: np.ndarray, l2_penalty: float
) -> np.ndarray:
    pull = surplus + spread * old
    new = np.sign(pull) * (abs(pull) - _L1_PENALTY).clip(0) / (spread + l2_penalty)
    return old + (new - old).clip(-_LONGEST_STEP, _LONGEST_STEP)
