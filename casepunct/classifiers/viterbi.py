"""The best sequence of classes under scores for single words and for neighbouring pairs."""

import numpy as np


def best_path(scores: np.ndarray, transitions: np.ndarray, docs: np.ndarray) -> np.ndarray:
    """Each row's class. `scores` is (rows, classes), and `transitions` is (previous, next)."""
    path = np.empty(len(scores), int)
    incoming, classes = np.ascontiguousarray(transitions.T), np.arange(scores.shape[1])
    for rows in np.split(np.arange(len(scores)), np.flatnonzero(np.diff(docs)) + 1):
        totals, came_from = scores[rows[0]].astype(float), []
        for row in rows[1:]:
            options = incoming + totals
            came_from.append(options.argmax(axis=1))
            totals = options[classes, came_from[-1]] + scores[row]
        path[rows[-1]] = totals.argmax()
        for row, previous in zip(rows[:0:-1], reversed(came_from), strict=True):
            path[row - 1] = previous[path[row]]
    return path
