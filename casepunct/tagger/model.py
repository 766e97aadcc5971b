"""A tagger in ONNX Runtime: words in, guesses out."""

import os
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, groupby, pairwise
from typing import Self

import numpy as np
import onnxruntime

from casepunct.errors import CasepunctError
from casepunct.resources.model_folder import SavedModel
from casepunct.tagger.heads import COMMA, HEADS, MARK_TEXTS, NONE, QUESTION, SCORES_A_WORD, STOP
from casepunct.tagger.lexicon import Lexicon
from casepunct.tagger.pauses import evidence
from casepunct.tagger.pieces import Pieces
from casepunct.tagger.windows import Window, windows
from casepunct.text.abbreviations import is_abbreviation
from casepunct.text.guesses import Guesses, Reading

KIND = "tagger"
NETWORK_FILE, TOKENIZER_FILE = "network.onnx", "tokenizer.json"
_MOST_PIECES = 500  # an encoder has positions for 512
_BATCH_WORDS = 3000  # more would not stay in the processor's cache
_MARK_TEXTS = np.array(MARK_TEXTS, object)


class Tagger:
    cased = False

    def __init__(self, saved: SavedModel) -> None:
        self._state = saved.state
        self._recurrent = saved.state["network"]["kind"] == "lstm"
        self._pieces = Pieces(saved.files[TOKENIZER_FILE].decode())
        self._lexicon = Lexicon(**saved.state["lexicon"])
        self.abbreviations = self._lexicon.abbreviation_set
        options = onnxruntime.SessionOptions()
        # A recurrent network's steps are too small to share among threads.
        options.intra_op_num_threads = 1 if self._recurrent else _allowed_threads()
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

    def scores(self, readings: Sequence[Reading]) -> np.ndarray:
        """(words, scores) from the network, for one reading after another."""
        rows = [0, *accumulate(len(reading.words) for reading in readings)]
        size, margin = self._state["window"]
        found = [
            window
            for reading, row in zip(readings, rows, strict=False)
            for window in windows(reading, row, size, margin, self._fits)
        ]
        scores = np.empty((rows[-1], SCORES_A_WORD), np.float32)
        for window, kept in (self._run_together if self._recurrent else self._run_alone)(found):
            scores[window.row : window.row + len(kept)] = kept
        return scores

    def guess(self, readings: Sequence[Reading]) -> list[Guesses]:
        bounds = [0, *accumulate(len(reading.words) for reading in readings)]
        words = list(chain.from_iterable(reading.words for reading in readings))
        # NumPy sums and compares fastest with each score's words side by side.
        scores, temperatures = np.asfortranarray(self.scores(readings)), self._state["temperatures"]
        scaled = {head: scores[:, at] / temperatures[head] for head, at in HEADS.items()}
        if any(any(reading.pauses) for reading in readings):
            scaled["mark"] += evidence(np.concatenate([reading.pauses for reading in readings]))
        by_mark, by_case, by_stop = (_softmax(scaled[head]) for head in HEADS)
        last = [end - 1 for end, one in zip(bounds[1:], readings, strict=True) if one.closes]
        marks, cases = choose_marks(by_mark, self._state["mark_threshold"], last), by_case.argmax(1)
        forms = self._lexicon.spell_all(words, cases.tolist())
        afters = _MARK_TEXTS[marks].tolist()
        for at in np.flatnonzero((by_stop[:, 1] > 0.5) & (marks != STOP)):
            if is_abbreviation(forms[at], self.abbreviations):
                afters[at] = "." + afters[at]
        guesses = Guesses(
            forms,
            afters,
            ends=(marks >= STOP).tolist(),
            end_chances=(by_mark[:, STOP] + by_mark[:, QUESTION]).tolist(),
            closings=_MARK_TEXTS[_closing_marks(by_mark)].tolist(),
            befores=[""] * len(words),
            case_confidences=by_case.max(axis=1).tolist(),
            mark_confidences=by_mark[np.arange(len(words)), marks].tolist(),
        )
        return [guesses.between(start, end) for start, end in pairwise(bounds)]

    def _fits(self, words: Sequence[str]) -> bool:
        return self._recurrent or sum(map(len, map(self._pieces.of, words))) <= _MOST_PIECES

    def _run_alone(self, found: Sequence[Window]) -> Iterator[tuple[Window, np.ndarray]]:
        """An encoder's int8 activations are scaled by all that shares their batch."""
        for window in found:
            ids, places = self._pieces.encode(window.reading)
            yield window, self._session.run(None, {"pieces": ids, "places": places[window.kept]})[0]

    def _run_together(self, found: Sequence[Window]) -> Iterator[tuple[Window, np.ndarray]]:
        """The LSTM's graph pins its scales, so windows of one length can share a batch."""
        for length, group in groupby(sorted(found, key=_length), _length):
            alike = list(group)
            count = min(len(alike), -(-len(alike) * length // _BATCH_WORDS))
            for batch in (alike[at::count] for at in range(count)):
                ids = self._pieces.encode_by_word([window.reading for window in batch])
                (scores,) = self._session.run(None, {"pieces": ids})
                for at, window in enumerate(batch):
                    yield window, scores[window.kept.start : window.kept.stop, at]


def choose_marks(chances: np.ndarray, threshold: float, last: Sequence[int] = ()) -> np.ndarray:
    """A mark where the chance of one passes `threshold`, and a closing one at the `last` places.

    The two closing marks vote together.
    """
    ending = _closing_marks(chances)
    best = np.where(chances[:, STOP] + chances[:, QUESTION] > chances[:, COMMA], ending, COMMA)
    marks = np.where(1 - chances[:, NONE] > threshold, best, NONE)
    marks[list(last)] = ending[list(last)]
    return marks


def _closing_marks(chances: np.ndarray) -> np.ndarray:
    return np.where(chances[:, QUESTION] > chances[:, STOP], QUESTION, STOP)


def _allowed_threads() -> int:
    """joblib and Dask set this in their workers. 0 means one a core."""
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return int(limit) if limit.isdecimal() else 0


def _length(window: Window) -> int:
    return len(window.reading.words)


def _softmax(scores: np.ndarray) -> np.ndarray:
    raised = np.exp(scores - scores.max(axis=1, keepdims=True))
    return raised / raised.sum(axis=1, keepdims=True)
