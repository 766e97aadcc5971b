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
        self,
        parts: Sequence[tuple[range, int]],
        predictions: Sequence[Prediction],
        marks: Sequence[str],
    ) -> None:
        """Take some runs of rows from a model with these marks.

        Each of the `parts` is a run, and the number of words that the model read before it.
        """
        rows, by_mark, by_case = list[int](), list[np.ndarray](), list[np.ndarray]()
        for (own, skip), found in zip(parts, predictions, strict=True):
            target, kept = slice(own.start, own.stop), slice(skip, skip + len(own))
            self.label[target], self.ends[target] = found.labels[kept], [False] * len(own)
            for at in found.sentence_ends:
                if kept.start <= at < kept.stop:
                    self.ends[own[at - skip]] = True
            if found.mark_probabilities is not None and found.case_probabilities is not None:
                rows += own
                by_mark.append(found.mark_probabilities[kept])
                by_case.append(found.case_probabilities[kept])
        if rows:
            self._set(np.array(rows), np.concatenate(by_mark), np.concatenate(by_case), marks)

    def _set(
        self, rows: np.ndarray, by_mark: np.ndarray, by_case: np.ndarray, marks: Sequence[str]
    ) -> None:
        if by_mark.shape[1] != 1 + len(marks):
            raise CasepunctError(
                f"the model declares {len(marks)} marks, but has probabilities for "
                f"{by_mark.shape[1] - 1}; give a column for no mark, and then one for each"
            )
        in_order = np.zeros((len(rows), self.by_mark.shape[1]))
        in_order[:, [0, *(1 + self.marks.index(mark) for mark in marks)]] = by_mark
        self.by_case[rows], self.by_mark[rows] = by_case, in_order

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
