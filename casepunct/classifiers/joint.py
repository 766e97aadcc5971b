"""Chooses a text's marks and capitals together, so that they agree."""

from collections.abc import Sequence

import numpy as np

from casepunct.languages import Language
from casepunct.text import CLOSING_MARKS, NOCHANGE, Label

# What a word's label leaves before the next word.
_NO_MARK, _MARK, _END = range(3)


def decode_jointly(
    scores: np.ndarray,
    classes: Sequence[str],
    words: Sequence[str],
    is_common: np.ndarray,
    language: Language,
) -> np.ndarray:
    """The classes of one text that have the highest sum of `scores`, under two constraints.

    A sentence's end is followed by a capital. A word that `is_common`, and so is no name, has a
    capital only after a mark.
    """
    labels = list(map(Label.parse, classes))
    has_capital = np.array([label.case != NOCHANGE for label in labels])
    has_letter = np.array([word[0].islower() for word in words])
    forbidden = {
        _NO_MARK: is_common[:, None] & has_capital,
        _MARK: np.zeros(scores.shape, bool),
        _END: has_letter[:, None] & ~has_capital,
    }
    leaves = _states(labels, has_capital, words, language)
    # (words, the state before, the state after, classes)
    options = np.stack(
        [
            np.stack([np.where(ruled_out | (leaves != s), -np.inf, scores) for s in forbidden], 1)
            for ruled_out in forbidden.values()
        ],
        axis=1,
    )
    states = _best_states(options.max(axis=3))
    chosen = options[np.arange(len(words)), states[:-1], states[1:]].argmax(axis=1)
    return np.asarray(classes, object)[chosen]


def _states(
    labels: Sequence[Label], has_capital: np.ndarray, words: Sequence[str], language: Language
) -> np.ndarray:
    """(words, classes): the state that each class leaves. An abbreviation's stop ends nothing."""
    usual = [
        _NO_MARK if not label.after else _END if label.after[-1] in CLOSING_MARKS else _MARK
        for label in labels
    ]
    is_stop = np.array([label.after == (".",) for label in labels])
    small, raised = (
        np.array([language.is_abbreviation(form) for form in forms])[:, None]
        for forms in (words, map(str.capitalize, words))
    )
    return np.where(is_stop & np.where(has_capital, raised, small), _MARK, usual)


def _best_states(steps: np.ndarray) -> list[int]:
    """The states before the first word and after each, by Viterbi's algorithm."""
    totals, came_from = np.array([-np.inf, 0, -np.inf]), []
    for step in steps:
        reached = totals[:, None] + step
        came_from.append(reached.argmax(axis=0))
        totals = reached.max(axis=0)
    states = [int(totals.argmax())]
    for previous in reversed(came_from):
        states.append(previous[states[-1]])
    return states[::-1]
