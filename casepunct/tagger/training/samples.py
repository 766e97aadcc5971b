"""Draws batches of what users bring: windows of long streams, lone utterances, and errors."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from casepunct.tagger.heads import NONE
from casepunct.tagger.pieces import Pieces
from casepunct.tagger.training.targets import UNKNOWN, Targets
from casepunct.text.batching import batches_by_length
from casepunct.text.guesses import Reading

_LONG = (40, 90)  # words of a window
_UTTERANCE_SHARE = 0.2  # of the words
_NOISY_SHARE, _MOST_ERRORS = 0.25, 0.15
_MOST_PIECES = 400


class Sample(NamedTuple):
    reading: Reading
    labels: np.ndarray


class Batch(NamedTuple):
    readings: list[Reading]
    pieces: torch.Tensor  # (readings, steps), or by word (readings, steps, 2)
    places: torch.Tensor  # (words, places), into the flattened steps
    labels: torch.Tensor  # (words, 3)


class Source:
    def __init__(self, targets: Targets, weight: float) -> None:
        self.targets, self.weight = targets, weight
        self._bounds = np.unique([0, *targets.sentence_ends(), len(targets.words)])

    def window(self, start: int, rng: random.Random) -> Sample:
        end = min(start + rng.randint(*_LONG), len(self.targets.words))
        before = self._bounds[np.searchsorted(self._bounds, start, "right") - 1]
        after = self._bounds[np.searchsorted(self._bounds, end)]
        opens = rng.random() < 0.15 and start - before < 30
        closes = rng.random() < 0.15 and after - end < 30
        return self._sample(before if opens else start, after if closes else end, opens, closes)

    def utterance(self, rng: random.Random) -> Sample:
        first = rng.randrange(len(self._bounds) - 1)
        last = min(first + rng.choice((1, 1, 1, 2, 2, 3)), len(self._bounds) - 1)
        start, end = self._bounds[first], self._bounds[last]
        return self._sample(start, min(end, start + _LONG[1]), True, end - start <= _LONG[1])

    def _sample(self, start: int, end: int, opens: bool, closes: bool) -> Sample:
        reading = Reading(self.targets.words[start:end], opens, closes)
        return Sample(reading, self.targets.labels[start:end])


def draw(sources: Sequence[Source], words: int, round: int, seed: int) -> list[Sample]:
    """About `words` words. Windows visit all of a source before they come back to any of it."""
    rng = random.Random(f"{seed} {round}")
    total, stride = sum(source.weight for source in sources), sum(_LONG) // 2
    samples = []
    for source in sources:
        share = words * source.weight / total
        starts = np.random.default_rng(seed).permutation(-(-len(source.targets.words) // stride))
        count = max(1, int(share * (1 - _UTTERANCE_SHARE) / stride))
        for start in starts.take(range(round * count, (round + 1) * count), mode="wrap"):
            samples.append(source.window(max(0, start * stride - rng.randrange(8)), rng))
        wanted = share * _UTTERANCE_SHARE
        while wanted > 0:
            samples.append(source.utterance(rng))
            wanted -= len(samples[-1].labels)
    heard = [word for sample in rng.choices(samples, k=200) for word in sample.reading.words]
    return [misheard(one, heard, rng) if rng.random() < _NOISY_SHARE else one for one in samples]


def misheard(sample: Sample, heard: Sequence[str], rng: random.Random) -> Sample:
    """Substitutions, insertions and deletions. A deleted word leaves its mark to the one before."""
    rate = rng.random() * _MOST_ERRORS
    words: list[str] = []
    labels: list[list[int]] = []
    for word, label in zip(sample.reading.words, sample.labels.tolist(), strict=True):
        error = rng.random() / (rate or 1e-9)
        if error < 0.3 and labels:
            labels[-1][0] = label[0] or labels[-1][0]
            continue
        if error < 0.5:
            words.append(rng.choice(heard))
            labels.append([NONE, UNKNOWN, UNKNOWN])
        elif error < 1:
            word, label = rng.choice(heard), [label[0], UNKNOWN, UNKNOWN]
        words.append(word)
        labels.append(label)
    return Sample(sample.reading._replace(words=words), np.array(labels, np.int8))


def batches(
    samples: Sequence[Sample], pieces: Pieces, size: int, seed: int, by_word: bool
) -> list[Batch]:
    """Rows of nearly one length; a shorter one repeats its end token, so none needs a mask."""
    encoded = [_encoded(sample.reading, pieces, by_word) for sample in samples]
    lengths = [len(ids) * (len(ids) <= _MOST_PIECES) for ids, _ in encoded]
    made = []
    for rows in batches_by_length(lengths, size):
        width = lengths[rows[-1]]
        parts = (
            np.stack([encoded[at][0].take(np.arange(width), 0, mode="clip") for at in rows]),
            np.concatenate([encoded[at][1] + row * width for row, at in enumerate(rows)]),
            np.concatenate([samples[at].labels for at in rows]).astype(np.int64),
        )
        made.append(Batch([samples[at].reading for at in rows], *map(torch.from_numpy, parts)))
    random.Random(seed).shuffle(made)
    return made


def _encoded(reading: Reading, pieces: Pieces, by_word: bool) -> tuple[np.ndarray, np.ndarray]:
    """A network that steps by word reads each word at its own step and the next."""
    if not by_word:
        return pieces.encode(reading)
    return pieces.encode_by_word([reading])[0], np.arange(len(reading.words))[:, None] + [1, 2]
