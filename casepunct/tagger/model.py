"""A neural tagger as a model: its network's scores become labels and probabilities."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from itertools import accumulate, pairwise, product
from operator import getitem
from typing import Self

import msgspec
import numpy as np

from casepunct.errors import CasepunctError, require_extra
from casepunct.languages import Language, plain_language
from casepunct.memo import Memo
from casepunct.models import (
    COMMA,
    DEVICES,
    MARK_TEXTS,
    NONE,
    QUESTION,
    STOP,
    Model,
    Passage,
    Prediction,
)
from casepunct.storage.archive import State
from casepunct.storage.model_folder import SavedModel, find_model, read_model
from casepunct.tagger import onnx_runner
from casepunct.tagger.heads import HEADS
from casepunct.tagger.inference import Scorer
from casepunct.tagger.lexicon import Lexicon
from casepunct.tagger.pauses import evidence
from casepunct.text import Label, case_of
from casepunct.text.labels import UNCHANGED

KIND = "tagger"
_CHOICES = (4, 4, 2)  # The cases, the marks, and whether a word has a stop of its own.


class Tagger(Model):
    """Predicts each word's mark, its case inside a sentence, and any abbreviation's stop."""

    devices = DEVICES

    def __init__(self, saved: SavedModel, device: str = "cpu") -> None:
        self._state = saved.state
        self.reads_context = saved.state["network"].get("reads_context", False)
        if device == "cpu":
            self.scorer = Scorer(*onnx_runner.open_network(saved), saved.state)
        else:
            for module in ("torch", "onnxscript", "transformers"):
                require_extra(module, "cuda")
            from casepunct.tagger.networks import torch_runner

            self.scorer = Scorer(*torch_runner.open_network(saved, device), saved.state)
        self._lexicon = cache(partial(lexicon_of, saved.state))
        self._labels = cache(partial(_labels_by_choice, self._lexicon))

    @classmethod
    def from_saved(cls, saved: SavedModel, device: str = "cpu") -> Self:
        """The tagger that a folder holds."""
        return cls(saved, device)

    def language(self, code: str) -> Language:
        """One of the tagger's languages, with the abbreviations of its lexicon."""
        return self._lexicon(code).learned_language

    def probabilities(self, passages: Sequence[Passage]) -> list[np.ndarray]:
        """Each head's calibrated probabilities. A pause after a word makes a mark likelier."""
        return self._calibrated(passages, self.scorer.scores(passages))

    def predict(self, passages: Sequence[Passage]) -> list[Prediction]:
        """The likeliest case of each word, and a mark wherever one is likely enough."""
        return self.start(passages)()

    def start(self, passages: Sequence[Passage]) -> Callable[[], list[Prediction]]:
        """Begin to `predict` in other threads, and give a function that waits for the result."""
        scores = self.scorer.start(passages)
        return lambda: self._chosen(passages, scores())

    def _calibrated(self, passages: Sequence[Passage], scores: np.ndarray) -> list[np.ndarray]:
        bounds = [0, *accumulate(len(passage.words) for passage in passages)]
        temperatures = self._state["temperatures"]
        scaled = {head: scores[:, at] / temperatures[head] for head, at in HEADS.items()}
        for passage, start in zip(passages, bounds, strict=False):
            if any(passage.pauses):
                scaled["mark"][start : start + len(passage.words)] += evidence(passage.pauses)
        return [_softmax(scaled[head]) for head in HEADS]

    def _chosen(self, passages: Sequence[Passage], scores: np.ndarray) -> list[Prediction]:
        bounds = [0, *accumulate(len(passage.words) for passage in passages)]
        by_mark, by_case, by_stop = self._calibrated(passages, scores)
        last = [end - 1 for end, one in zip(bounds[1:], passages, strict=True) if one.closes]
        marks = choose_marks(by_mark, self._state["mark_threshold"], last)
        chosen = by_case.argmax(axis=1), marks, by_stop[:, 1] > 0.5
        choices = np.ravel_multi_index(chosen, _CHOICES).tolist()
        predictions = []
        for passage, (start, end) in zip(passages, pairwise(bounds), strict=True):
            own = slice(start, end)
            memos = map(self._labels(passage.language.code).__getitem__, choices[own])
            labels = list(map(getitem, memos, passage.words))
            ends = set(np.flatnonzero(marks[own] >= STOP).tolist())
            predictions.append(Prediction(labels, by_mark[own], by_case[own], ends))
        return predictions


def read_tagger(name: str) -> SavedModel:
    """A shipped tagger by its name, or a user's by its folder."""
    saved = read_model(find_model(name))
    if saved.kind != KIND:
        raise CasepunctError(f"{name}: is a {saved.kind} model; name one that `train` made")
    return saved


def lexicon_of(state: State, code: str) -> Lexicon:
    """A stored tagger's lexicon for a language. It is empty for one that it was not trained on."""
    lists = state["lexicons"].get(code) or state["lexicons"].get("", {})
    own = state.get("language_files", {}).get(code)
    return Lexicon(msgspec.convert(own, Language) if own else plain_language(code or "en"), **lists)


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


def _labels_by_choice(lexicons: Callable[[str], Lexicon], code: str) -> list[Memo[Label]]:
    """For each of the network's choices, the label that it gives each word of a language."""
    choices, lexicon = product(*map(range, _CHOICES)), lexicons(code)
    return [Memo(partial(_label, lexicon, case, mark, stop)) for case, mark, stop in choices]


def _label(lexicon: Lexicon, case: int, mark: int, own_stop: int, word: str) -> Label:
    form, marks = lexicon.spell(word, case), MARK_TEXTS[mark]
    if own_stop and mark != STOP and lexicon.learned_language.is_abbreviation(form):
        marks = "." + marks
    return _shared_label(case_of(form, word), marks) if marks or form != word else UNCHANGED


@lru_cache(maxsize=4096)
def _shared_label(case: str, marks: str) -> Label:
    """Most words have one of a few labels, which need not be held thousands of times."""
    return Label(case, tuple(marks))


def _softmax(scores: np.ndarray) -> np.ndarray:
    raised = np.exp(scores - scores.max(axis=1, keepdims=True))
    return raised / raised.sum(axis=1, keepdims=True)
