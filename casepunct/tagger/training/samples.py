"""Draws what users bring: windows of long streams, lone utterances, errors and partial marks."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from casepunct.models import Passage
from casepunct.parallel.batching import batches_by_length
from casepunct.tagger.context import CONTEXT_WIDTH, by_subword
from casepunct.tagger.heads import HEADS, NONE, PLAIN_SCORES
from casepunct.tagger.subwords import Subwords
from casepunct.tagger.training.partial_text import partly_kept
from casepunct.tagger.training.targets import UNKNOWN, WORD_LABELS, Targets
from casepunct.text.recognition_errors import misheard

_SHORTEST_WINDOW, _LONGEST_WINDOW = 40, 90  # In words. A recipe's `window` may be longer.
_UTTERANCE_SHARE = 0.2  # Of the words. The next two are shares of the samples.
_NOISY_SHARE, _CONTEXT_SHARE = 0.2, 0.25
_MOST_ERRORS = 0.15
_UNMARKED = [NONE] + [UNKNOWN] * (len(HEADS) - 1)
_MOST_SUBWORDS = 500


class Sample(NamedTuple):
    """A passage and its targets. `taught` is all zeros wherever no teacher has spoken."""

    passage: Passage
    labels: np.ndarray  # (words, heads)
    taught: np.ndarray  # (words, PLAIN_SCORES)
    context: np.ndarray | None = None  # (words, CONTEXT_WIDTH)


class Batch(NamedTuple):
    """Samples of like length, as tensors."""

    subwords: torch.Tensor  # (samples, steps), or by word (samples, steps, 2)
    context: torch.Tensor  # (samples, steps, CONTEXT_WIDTH)
    places: torch.Tensor  # (words, places), into the flattened steps
    labels: torch.Tensor  # (words, heads)
    taught: torch.Tensor  # (words, PLAIN_SCORES)


class Source:
    """One corpus to draw from, with its share of the words."""

    def __init__(self, targets: Targets, weight: float, taught: np.ndarray | None = None) -> None:
        self.targets, self.weight = targets, weight
        shape = len(targets.words), PLAIN_SCORES
        self.taught = np.zeros(shape, np.float16) if taught is None else taught
        self._bounds = np.unique([0, *targets.sentence_ends(), len(targets.words)])

    def window(self, start: int, longest: int, rng: random.Random) -> Sample:
        """A stretch of the stream, which now and then begins or ends with a sentence."""
        end = min(start + rng.randint(_SHORTEST_WINDOW, longest), len(self.targets.words))
        before = self._bounds[np.searchsorted(self._bounds, start, "right") - 1]
        after = self._bounds[np.searchsorted(self._bounds, end)]
        opens = rng.random() < 0.15 and start - before < 30
        closes = rng.random() < 0.15 and after - end < 30
        return self._sample(before if opens else start, after if closes else end, opens, closes)

    def utterance(self, rng: random.Random) -> Sample:
        """One to three whole sentences."""
        first, longest = rng.randrange(len(self._bounds) - 1), _LONGEST_WINDOW
        last = min(first + rng.choice((1, 1, 1, 2, 2, 3)), len(self._bounds) - 1)
        start, end = self._bounds[first], self._bounds[last]
        return self._sample(start, min(end, start + longest), True, end - start <= longest)

    def _sample(self, start: int, end: int, opens: bool, closes: bool) -> Sample:
        passage = Passage(self.targets.words[start:end], self.targets.language, opens, closes)
        taught = self.taught[start:end].copy()
        if closes:
            taught[-1] = 0  # The teacher was not told that the text ends there.
        return Sample(passage, self.targets.labels[start:end], taught)


def draw(
    sources: Sequence[Source], words: int, round: int, seed: int, window: int = 0
) -> list[Sample]:
    """About `words` words. Windows visit all of a source before they come back to any of it."""
    rng = random.Random(f"{seed} {round}")
    longest = max(window, _LONGEST_WINDOW)
    total, stride = sum(source.weight for source in sources), (_SHORTEST_WINDOW + longest) // 2
    samples: list[Sample] = []
    for source in sources:
        share, own = words * source.weight / total, []
        starts = np.random.default_rng(seed).permutation(-(-len(source.targets.words) // stride))
        count = max(1, int(share * (1 - _UTTERANCE_SHARE) / stride))
        for start in starts.take(range(round * count, (round + 1) * count), mode="wrap"):
            own.append(source.window(max(0, start * stride - rng.randrange(8)), longest, rng))
        wanted = share * _UTTERANCE_SHARE
        while wanted > 0:
            own.append(source.utterance(rng))
            wanted -= len(own[-1].labels)
        common = [word for sample in rng.choices(own, k=100) for word in sample.passage.words]
        samples += (_varied(sample, common, rng) for sample in own)
    return samples


def batches(
    samples: Sequence[Sample], subwords: Subwords, size: int, seed: int, by_word: bool
) -> list[Batch]:
    """Rows of nearly one length. A shorter one repeats its end token, so none needs a mask."""
    encoded = [_encoded(sample, subwords, by_word) for sample in samples]
    lengths = [len(ids) if len(ids) <= _MOST_SUBWORDS else 0 for ids, _, _ in encoded]
    made = []
    for rows in batches_by_length(lengths, size):
        steps = np.arange(lengths[rows[-1]])
        parts = (
            *(
                np.stack([encoded[at][n].take(steps, 0, mode="clip") for at in rows])
                for n in (0, 1)
            ),
            np.concatenate([encoded[at][2] + row * len(steps) for row, at in enumerate(rows)]),
            np.concatenate([samples[at].labels for at in rows]).astype(np.int64),
            np.concatenate([samples[at].taught for at in rows]).astype(np.float32),
        )
        made.append(Batch(*map(torch.from_numpy, parts)))
    random.Random(seed).shuffle(made)
    return made


def _varied(sample: Sample, common: Sequence[str], rng: random.Random) -> Sample:
    """The teacher read bare words, so it has nothing to say about a sample that keeps its marks."""
    if rng.random() < _NOISY_SHARE:
        sample = _with_errors(sample, common, rng)
    if rng.random() < _CONTEXT_SHARE:
        context = partly_kept(sample.labels, sample.passage.opens, rng)
        sample = sample._replace(context=context, taught=np.zeros_like(sample.taught))
    return sample


def _with_errors(sample: Sample, common: Sequence[str], rng: random.Random) -> Sample:
    """The sample as a poor recogniser would hear it. A wrong word's case is unknown."""
    words, rate = sample.passage.words, rng.random() * _MOST_ERRORS
    heard = misheard(words, rate, rng, lambda word: rng.choice(common), common)
    labels, given = [], sample.labels.tolist()
    taught = np.zeros((len(heard), PLAIN_SCORES), np.float16)
    for row, (word, places) in enumerate(heard):
        is_right = places and word == words[places[0]]
        if is_right and len(places) == 1:
            taught[row] = sample.taught[places[0]]
        label = [*next((given[at] for at in reversed(places) if given[at][0]), _UNMARKED)]
        label[WORD_LABELS] = given[places[0]][WORD_LABELS] if is_right else (UNKNOWN, UNKNOWN)
        labels.append(label)
    passage = sample.passage._replace(words=[one.word for one in heard])
    return Sample(passage, np.array(labels, np.int8), taught)


def _encoded(
    sample: Sample, subwords: Subwords, by_word: bool
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The subwords, the context and the places. An LSTM reads a word at its step and the next."""
    context = np.zeros((len(sample.labels) + 2, CONTEXT_WIDTH), np.float32)
    if sample.context is not None:
        context[1:-1] = sample.context
    if by_word:
        places = np.arange(len(sample.labels))[:, None] + [1, 2]
        return subwords.encode_by_word([sample.passage])[0], context, places
    ids, places = subwords.encode(sample.passage)
    return ids, by_subword(context, places), places
