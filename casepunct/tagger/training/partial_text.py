"""Leaves a training sample some of its capitals and marks, as real transcripts have them."""

import random

import numpy as np

from casepunct.models import CAPITAL, MIXED, UPPER
from casepunct.tagger.context import CONTEXT_WIDTH, FIRST_CAPITAL, LATER_CAPITAL, MARK_COLUMNS
from casepunct.tagger.heads import COMMA, NONE, QUESTION, STOP
from casepunct.tagger.training.targets import OPENING_CAPITAL

_WHOLE_SHARE, _RUN_SHARE = 0.15, 0.4  # The other samples lose capitals and marks at random.
_RUN_WORDS = (8, 80)


def partly_kept(labels: np.ndarray, opens: bool, rng: random.Random) -> np.ndarray:
    """A sample's context: all of it, all but one run of words, or a random share of each kind."""
    context, choice = _written(labels, opens), rng.random()
    if choice < _WHOLE_SHARE:
        return context
    if choice < _WHOLE_SHARE + _RUN_SHARE:
        length = rng.randint(*_RUN_WORDS)
        start = rng.randint(-length // 2, len(labels) - 1)
        context[max(0, start) : start + length] = 0
        return context
    capitals, commas, ends = (
        rng.choice([0, 1, rng.random(), rng.uniform(0.6, 1)]) for _ in range(3)
    )
    if rng.random() < 0.5:
        commas = ends
    draws = np.random.default_rng(rng.getrandbits(32)).random(context.shape)
    return context * (draws < [capitals, capitals, commas, ends, ends])


def _written(labels: np.ndarray, opens: bool) -> np.ndarray:
    """The context that the edited text itself would give."""
    marks, cases, own_stops = labels.T[:3]
    context = np.zeros((len(labels), CONTEXT_WIDTH), np.float32)
    starts = np.append(opens, marks[:-1] >= STOP)
    context[:, LATER_CAPITAL] = (cases == UPPER) | (cases == MIXED)
    is_first = starts | (cases == CAPITAL) | (cases == OPENING_CAPITAL)
    context[:, FIRST_CAPITAL] = is_first & (context[:, LATER_CAPITAL] == 0)
    for mark in (COMMA, STOP, QUESTION):
        context[:, MARK_COLUMNS[mark]] = marks == mark
    context[(marks == NONE) & (own_stops == 1), MARK_COLUMNS[STOP]] = 1
    return context
