"""The capitals and marks that a text already has, as a network's input."""

import numpy as np

from casepunct.models import Passage
from casepunct.tagger.heads import COMMA, QUESTION, STOP

# A word's row says whether it has a first capital or a later one, and which mark follows it.
FIRST_CAPITAL, LATER_CAPITAL = 0, 1
MARK_COLUMNS = {COMMA: 2, STOP: 3, QUESTION: 4}
CONTEXT_WIDTH = 5


def context_of(passage: Passage) -> np.ndarray:
    """A row for each word, and an empty one for each edge: (words + 2, `CONTEXT_WIDTH`)."""
    rows = np.zeros((len(passage.words) + 2, CONTEXT_WIDTH), np.float32)
    for at, (form, word) in enumerate(zip(passage.forms, passage.words, strict=False), 1):
        if form != word and form.lower() != form:
            is_first = passage.language.title(word) == form
            rows[at, FIRST_CAPITAL if is_first else LATER_CAPITAL] = 1
    for at, marks in enumerate(passage.marks, 1):
        if marks:
            rows[at, MARK_COLUMNS[_mark_class(marks)]] = 1
    return rows


def by_subword(rows: np.ndarray, places: np.ndarray) -> np.ndarray:
    """A row for each subword: that of its word, or of the last of the characters that share it."""
    end = places[-1, 1] + 1
    return rows[np.append(places[:, 0], end).searchsorted(np.arange(end + 1), "right")]


def _mark_class(marks: str) -> int:
    """As in training, `!` and `;` count as stops, and colons, dashes and ellipses as commas."""
    if "?" in marks:
        return QUESTION
    return STOP if marks[-1] in ".!;" and not marks.endswith("..") else COMMA
