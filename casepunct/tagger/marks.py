"""Chooses a tagger's marks from their probabilities."""

from collections.abc import Mapping, Sequence

import numpy as np

from casepunct.tagger.heads import COMMA, FINER_MARKS, NONE, QUESTION, STOP


def choose_marks(
    probabilities: np.ndarray, threshold: float, last: Sequence[int] = ()
) -> np.ndarray:
    """A mark wherever the probability of one passes `threshold`, and a closing one at `last`.

    The stop and the question mark vote together against the comma.
    """
    closing = np.where(probabilities[:, QUESTION] > probabilities[:, STOP], QUESTION, STOP)
    ends = probabilities[:, STOP] + probabilities[:, QUESTION] > probabilities[:, COMMA]
    marks = np.where(1 - probabilities[:, NONE] > threshold, np.where(ends, closing, COMMA), NONE)
    marks[list(last)] = closing[list(last)]
    return marks


def with_finer_marks(
    plain: np.ndarray, heads: Mapping[str, np.ndarray], thresholds: Mapping[str, float]
) -> tuple[np.ndarray, np.ndarray]:
    """Each word's mark and the probabilities, with one more column for each of the `thresholds`.

    A finer mark takes its share of the plain mark's probability. It is written in that mark's
    place where the share passes its threshold.
    """
    marks, probabilities = plain.copy(), heads["mark"]
    for mark, threshold in thresholds.items():
        parent, share = FINER_MARKS[mark], heads[mark][:, 1]
        marks[(marks == parent) & (share > threshold)] = probabilities.shape[1]
        probabilities = np.column_stack([probabilities, probabilities[:, parent] * share])
        probabilities[:, parent] *= 1 - share
    return marks, probabilities
