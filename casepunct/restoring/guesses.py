"""The columns that the models fill."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from casepunct.errors import CasepunctError
from casepunct.models import LOWER, Prediction
from casepunct.text import CLOSING_MARKS, Label
from casepunct.text.labels import UNCHANGED


@dataclass
class Guesses:
    """What the models make of each row of a table. A probability that none has given is NaN.

    `by_mark` has a column for no mark, and then one for each of `marks`, which are those of all
    the table's models. Read `end`, `comma` and `capital` only once every row has been filled.
    """

    marks: Sequence[str]
    label: list[Label]
    ends: list[bool]  # A stop here ends the sentence, even after an abbreviation.
    by_mark: np.ndarray
    by_case: np.ndarray

    @classmethod
    def blank(cls, rows: int, marks: Sequence[str] = ()) -> "Guesses":
        """No guess for any row."""
        by_mark, by_case = np.full((rows, 1 + len(marks)), np.nan), np.full((rows, 4), np.nan)
        return cls(marks, [UNCHANGED] * rows, [False] * rows, by_mark, by_case)

    def copy(self) -> "Guesses":
        """The same guesses, in columns of their own."""
        columns = self.label.copy(), self.ends.copy(), self.by_mark.copy(), self.by_case.copy()
        return Guesses(self.marks, *columns)

    def fill(
        self, rows: range, prediction: Prediction, marks: Sequence[str], skip: int = 0
    ) -> None:
        """Take some rows from a model with these marks. It read `skip` more words before them."""
        labels, by_mark, by_case, ends = prediction
        target, own = slice(rows.start, rows.stop), slice(skip, skip + len(rows))
        self.label[target], self.ends[target] = labels[own], [False] * len(rows)
        for at in ends:
            if own.start <= at < own.stop:
                self.ends[rows[at - skip]] = True
        if by_mark is None or by_case is None:
            return
        if by_mark.shape[1] != 1 + len(marks):
            raise CasepunctError(
                f"the model declares {len(marks)} marks, but has probabilities for "
                f"{by_mark.shape[1] - 1}; give a column for no mark, and then one for each"
            )
        self.by_case[target], self.by_mark[target] = by_case[own], 0
        self.by_mark[target, [0, *(1 + self.marks.index(mark) for mark in marks)]] = by_mark[own]

    @cached_property
    def end(self) -> np.ndarray:
        """The probability of a mark that ends the sentence."""
        return self.by_mark @ [0.0, *(mark in CLOSING_MARKS for mark in self.marks)]

    @cached_property
    def comma(self) -> np.ndarray:
        """The probability of a comma, or of any other mark that does not end the sentence."""
        return self.by_mark @ [0.0, *(mark not in CLOSING_MARKS for mark in self.marks)]

    @cached_property
    def capital(self) -> np.ndarray:
        """The probability that the word has a capital inside a sentence."""
        return 1 - self.by_case[:, LOWER]

    def has_probabilities(self, at: int) -> bool:
        """Whether a row's model gave any."""
        return not np.isnan(self.by_case[at, LOWER])

    def of_mark(self, at: int, mark: str) -> float:
        """The probability of one mark, or with an empty string of none."""
        if mark and mark not in self.marks:
            return 0.0
        return float(self.by_mark[at, 1 + self.marks.index(mark) if mark else 0])

    def closing_mark(self, at: int) -> str:
        """The mark for a sentence that has to end here."""
        return "?" if self.of_mark(at, "?") > self.end[at] / 2 else "."
