"""A neural tagger as a model: its network's scores become labels and probabilities."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache, partial
from itertools import accumulate, chain, compress, islice, pairwise, starmap
from typing import Self

import msgspec
import numpy as np

from casepunct.errors import CasepunctError, require_extra
from casepunct.languages import Language, plain_language
from casepunct.models import CAPITAL, DEVICES, LOWER, Model, Passage, Prediction
from casepunct.storage.archive import State
from casepunct.storage.model_folder import SavedModel, find_model, read_model
from casepunct.tagger import onnx_runner
from casepunct.tagger.heads import HEADS, MARK_TEXTS, STOP
from casepunct.tagger.inference import Scorer
from casepunct.tagger.lexicon import Lexicon
from casepunct.tagger.marks import choose_marks, with_finer_marks
from casepunct.tagger.pauses import evidence
from casepunct.text import Label, case_of
from casepunct.text.labels import UNCHANGED

KIND = "tagger"
_REMEMBERED_LABELS = 1 << 17


class Tagger(Model):
    """Predicts each word's mark, its case inside a sentence, and any abbreviation's stop."""

    devices = DEVICES

    def __init__(self, saved: SavedModel, device: str = "cpu") -> None:
        self._saved, self._state, self.device = saved, saved.state, device
        self.reads_context = saved.state["network"].get("reads_context", False)
        self._finer_thresholds = saved.state.get("finer_thresholds", {})
        self.marks = "".join([*MARK_TEXTS, *self._finer_thresholds])
        self._lexicon = cache(partial(lexicon_of, saved.state))
        self._labeller = cache(partial(_labeller, self._lexicon))

    @classmethod
    def from_saved(cls, saved: SavedModel, device: str = "cpu") -> Self:
        """The tagger that a folder holds."""
        return cls(saved, device)

    @cached_property
    def scorer(self) -> Scorer:
        """The network, which is opened on first use, since it may have to be downloaded."""
        if self.device == "cpu":
            return Scorer(*onnx_runner.open_network(self._saved), self._state)
        for module in ("torch", "onnxscript", "transformers"):
            require_extra(module, "cuda")
        from casepunct.tagger.networks import torch_runner

        return Scorer(*torch_runner.open_network(self._saved, self.device), self._state)

    def prepare(self) -> None:
        """Open the network."""
        _ = self.scorer

    def language(self, code: str) -> Language:
        """One of the tagger's languages, with the abbreviations of its lexicon."""
        return self._lexicon(code).learned_language

    def probabilities(self, passages: Sequence[Passage]) -> dict[str, np.ndarray]:
        """Each head's calibrated probabilities. A pause after a word makes a mark likelier."""
        return self._calibrated(passages, self.scorer.scores(passages))

    def predict(self, passages: Sequence[Passage]) -> list[Prediction]:
        """The likeliest case of each word, and a mark wherever one is likely enough."""
        return self.start(passages)()

    def start(self, passages: Sequence[Passage]) -> Callable[[], list[Prediction]]:
        """Begin to `predict` in other threads, and give a function that waits for the result."""
        scores = self.scorer.start(passages)
        return lambda: self._chosen(passages, self._calibrated(passages, scores()))

    def _calibrated(self, passages: Sequence[Passage], scores: np.ndarray) -> dict[str, np.ndarray]:
        bounds = [0, *accumulate(len(passage.words) for passage in passages)]
        temperatures = self._state["temperatures"].items()
        scaled = {head: scores[:, HEADS[head]] / temperature for head, temperature in temperatures}
        for passage, start in zip(passages, bounds, strict=False):
            if passage.pauses:
                scaled["mark"][start : start + len(passage.words)] += evidence(passage.pauses)
        return {head: _softmax(own) for head, own in scaled.items()}

    def _chosen(
        self, passages: Sequence[Passage], heads: dict[str, np.ndarray]
    ) -> list[Prediction]:
        bounds = [0, *accumulate(len(passage.words) for passage in passages)]
        last = [end - 1 for end, one in zip(bounds[1:], passages, strict=True) if one.closes]
        plain = choose_marks(heads["mark"], self._state["mark_threshold"], last)
        marks, by_mark = with_finer_marks(plain, heads, self._finer_thresholds)
        texts, cases = np.array(["", *self.marks], object)[marks], heads["case"].argmax(axis=1)
        if ":" in self.marks:
            raises_next = (texts == ":") & (heads["capital after colon"][:, 1] > 0.5)
            raised = np.setdiff1d(np.flatnonzero(raises_next) + 1, bounds)
            cases[raised[cases[raised] == LOWER]] = CAPITAL
        has_own_stop = heads["abbreviation"][:, 1] > 0.5
        words = chain.from_iterable(passage.words for passage in passages)
        choices = zip(words, cases.tolist(), texts.tolist(), has_own_stop.tolist(), strict=True)
        is_end, by_case, predictions = (plain >= STOP).tolist(), heads["case"], []
        for passage, (start, end) in zip(passages, pairwise(bounds), strict=True):
            label, count = self._labeller(passage.language.code), end - start
            labels = list(starmap(label, islice(choices, count)))
            ends = set(compress(range(count), is_end[start:end]))
            predictions.append(Prediction(labels, by_mark[start:end], by_case[start:end], ends))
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


def _labeller(lexicons: Callable[[str], Lexicon], code: str) -> Callable[..., Label]:
    return lru_cache(_REMEMBERED_LABELS)(partial(_label, lexicons(code)))


def _label(lexicon: Lexicon, word: str, case: int, mark: str, own_stop: bool) -> Label:
    form, marks = lexicon.spell(word, case), mark
    if own_stop and mark != "." and lexicon.learned_language.is_abbreviation(form):
        marks = "." + mark
    return _shared_label(case_of(form, word), marks) if marks or form != word else UNCHANGED


@lru_cache(maxsize=4096)
def _shared_label(case: str, marks: str) -> Label:
    """Most words have one of a few labels, which need not be held thousands of times."""
    return Label(case, tuple(marks))


def _softmax(scores: np.ndarray) -> np.ndarray:
    raised = np.exp(scores - scores.max(axis=1, keepdims=True))
    return raised / raised.sum(axis=1, keepdims=True)
