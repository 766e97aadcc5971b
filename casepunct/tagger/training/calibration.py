"""The loss, and what is fitted to held-out text: temperatures, and thresholds for the marks."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor

from casepunct.evaluation.scores import rates
from casepunct.models import CAPITAL, LOWER
from casepunct.tagger.heads import FINER_MARKS, HEADS
from casepunct.tagger.marks import choose_marks
from casepunct.tagger.training.targets import OPENING_CAPITAL, UNKNOWN

# A finer mark must be right this often, less one standard error. A stop or a comma can always stand
# for `!` or `:`, but a Chinese list needs its own comma, so the likelier of the two is written.
_LEAST_PRECISION = {"!": 0.75, ":": 0.75, "、": 0.5}
_LEAST_SIGHTINGS = 20


def head_loss(scores: Tensor, labels: Tensor) -> Tensor:
    """Each word's negative log-likelihood of whatever the text tells."""
    log_probabilities = scores.log_softmax(dim=1)
    known = log_probabilities.gather(1, labels.clamp(min=0)[:, None])[:, 0]
    either = log_probabilities[:, LOWER : CAPITAL + 1].logsumexp(dim=1)
    return -torch.where(labels == OPENING_CAPITAL, either, known).masked_fill(labels == UNKNOWN, 0)


def calibrate(scores: np.ndarray, labels: np.ndarray) -> tuple[dict[str, Any], dict[str, float]]:
    """The settings that best suit these scores, and the F1 of marks and of case under them."""
    given, wanted = torch.from_numpy(scores), torch.from_numpy(labels).long()
    temperatures = {
        head: min(
            np.geomspace(0.5, 4, 43).round(3).tolist(),
            key=lambda temperature: float(
                head_loss(given[:, columns] / temperature, wanted[:, at]).sum()
            ),
        )
        for at, (head, columns) in enumerate(HEADS.items())
    }
    heads = {
        head: (given[:, HEADS[head]] / temperature).softmax(dim=1).numpy()
        for head, temperature in temperatures.items()
    }
    by_threshold = {
        threshold: _f1(choose_marks(heads["mark"], threshold), labels[:, 0])
        for threshold in (0.5, 0.45, 0.4, 0.35)
    }
    threshold = max(by_threshold, key=by_threshold.__getitem__)
    case = _f1(scores[:, HEADS["case"]].argmax(axis=1), labels[:, 1])
    finer = _finer_thresholds(heads, choose_marks(heads["mark"], threshold), labels)
    settings = {
        "temperatures": temperatures,
        "mark_threshold": threshold,
        "finer_thresholds": finer,
    }
    return settings, {"marks": by_threshold[threshold], "case": case}


def _finer_thresholds(
    heads: Mapping[str, np.ndarray], marks: np.ndarray, labels: np.ndarray
) -> dict[str, float]:
    """For each finer mark, the lowest threshold that makes it right often enough, if any does."""
    found = {}
    for mark, plain in FINER_MARKS.items():
        is_right = labels[:, list(HEADS).index(mark)] == 1
        could_be = (marks == plain) & (labels[:, 0] != UNKNOWN)
        for threshold in (0.5, 0.6, 0.7, 0.8, 0.9, 0.95):
            written = is_right[could_be & (heads[mark][:, 1] > threshold)]
            if len(written) < _LEAST_SIGHTINGS:
                break
            if written.mean() - written.std() / len(written) ** 0.5 >= _LEAST_PRECISION[mark]:
                found[mark] = threshold
                break
    return found


def _f1(predicted: np.ndarray, gold: np.ndarray) -> float:
    predicted, gold = predicted[gold >= 0], gold[gold >= 0]
    correct = (predicted == gold) & (gold > 0)
    return float(rates(correct.sum(), (predicted > 0).sum(), (gold > 0).sum())["f"])
