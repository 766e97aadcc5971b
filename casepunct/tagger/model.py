"""A tagger in ONNX Runtime: words in, guesses out."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Self

import numpy as np
import onnxruntime

from casepunct.errors import CasepunctError
from casepunct.resources.model_folder import SavedModel
from casepunct.tagger.heads import COMMA, HEADS, MARK_TEXTS, NONE, QUESTION, STOP
from casepunct.tagger.lexicon import Lexicon
from casepunct.tagger.pieces import Pieces
from casepunct.text.abbreviations import is_abbreviation
from casepunct.text.rules import Guess

KIND = "tagger"
NETWORK_FILE, TOKENIZER_FILE = "network.onnx", "tokenizer.json"
_MOST_PIECES = 500  # an encoder has positions for 512


class Tagger:
    """Each window runs alone: int8 activations are scaled by all that shares their batch."""

    cased = False

    def __init__(self, saved: SavedModel, threads: int = 0) -> None:
        self.saved = saved
        self.pieces = Pieces(saved.files[TOKENIZER_FILE].decode())
        self.lexicon = Lexicon(**saved.state["lexicon"])
        self.abbreviations = self.lexicon.abbreviation_set
        self._spell = lru_cache(maxsize=1 << 16)(self.lexicon.spell)
        options = onnxruntime.SessionOptions()
        # A recurrent network's steps are too small to share among threads.
        options.intra_op_num_threads = 1 if saved.state["network"]["kind"] == "lstm" else threads
        options.log_severity_level = 4
        try:
            self._session = onnxruntime.InferenceSession(
                saved.files[NETWORK_FILE], options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # ONNX Runtime's errors share no narrower base class
            raise CasepunctError(
                f"{NETWORK_FILE}: cannot be run ({error}); train it again"
            ) from None

    @classmethod
    def from_saved(cls, saved: SavedModel) -> Self:
        return cls(saved)

    def scores(self, words: Sequence[str], opens: bool = True, closes: bool = True) -> np.ndarray:
        """(words, scores) from the network. Each word is scored far from a window's edges."""
        rows = []
        for window, kept in self._windows(words):
            edges = opens and window.start == 0, closes and window.stop >= len(words)
            ids, places = self.pieces.encode(words[window], *edges)
            rows.append(self._session.run(None, {"pieces": ids, "places": places[kept]})[0])
        return np.concatenate(rows)

    def guess(self, words: Sequence[str], opens: bool = True, closes: bool = True) -> list[Guess]:
        state, scores = self.saved.state, self.scores(words, opens, closes)
        chances = {
            head: _softmax(scores[:, columns] / state["temperatures"][head])
            for head, columns in HEADS.items()
        }
        by_mark, by_case = chances["mark"], chances["case"]
        marks, cases = (
            choose_marks(by_mark, state["mark_threshold"], closes),
            by_case.argmax(axis=1),
        )
        rows = np.arange(len(words))
        forms = list(map(self._spell, words, cases.tolist()))
        afters = [MARK_TEXTS[mark] for mark in marks.tolist()]
        for at in np.flatnonzero((chances["abbreviation"][:, 1] > 0.5) & (marks != STOP)):
            if is_abbreviation(forms[at], self.abbreviations):
                afters[at] = "." + afters[at]
        columns = (
            marks >= STOP,
            by_mark[:, STOP] + by_mark[:, QUESTION],
            np.where(by_mark[:, QUESTION] > by_mark[:, STOP], "?", "."),
            by_case[rows, cases],
            by_mark[rows, marks],
        )
        return list(map(Guess, forms, afters, *(column.tolist() for column in columns)))

    def _windows(self, words: Sequence[str]) -> Iterator[tuple[slice, slice]]:
        """The words that each window reads, and which of those it answers for."""
        size, margin = self.saved.state["window"]
        start = 0
        while start < len(words):
            keep, context = size - 2 * margin, margin
            while True:
                end = len(words) if len(words) - start <= keep + context else start + keep
                window = slice(max(0, start - context), end + context)
                if keep == 1 or sum(map(len, map(self.pieces.of, words[window]))) <= _MOST_PIECES:
                    break
                keep, context = max(1, keep // 2), context // 2
            yield window, slice(start - window.start, end - window.start)
            start = end


def choose_marks(chances: np.ndarray, threshold: float, closes: bool = False) -> np.ndarray:
    """A mark where the chance of one passes `threshold`. The two closing marks vote together."""
    ending = np.where(chances[:, QUESTION] > chances[:, STOP], QUESTION, STOP)
    best = np.where(chances[:, STOP] + chances[:, QUESTION] > chances[:, COMMA], ending, COMMA)
    marks = np.where(1 - chances[:, NONE] > threshold, best, NONE)
    if closes:
        marks[-1] = ending[-1]
    return marks


def _softmax(scores: np.ndarray) -> np.ndarray:
    raised = np.exp(scores - scores.max(axis=1, keepdims=True))
    return raised / raised.sum(axis=1, keepdims=True)
