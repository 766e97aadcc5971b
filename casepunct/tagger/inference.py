"""Runs a tagger's network over passages, window by window and on every core."""

from collections.abc import Callable, Sequence
from itertools import accumulate, groupby

import numpy as np

from casepunct.models import Passage
from casepunct.parallel.workers import in_threads
from casepunct.storage.archive import State
from casepunct.tagger.context import CONTEXT_WIDTH, by_subword, context_of
from casepunct.tagger.heads import PLAIN_SCORES
from casepunct.tagger.subwords import Subwords
from casepunct.tagger.windows import Window, windows

# An LSTM takes subwords and context. An encoder takes subwords, places and context.
Runner = Callable[[Sequence[np.ndarray]], np.ndarray]
_MOST_SUBWORDS = 500  # An encoder has positions for 512.
_BATCH_WORDS = 1500  # More would take more memory in each thread, and hardly less time.


class Scorer:
    """A network and its tokeniser. A window scores the same whatever else is being scored."""

    def __init__(self, runner: Runner, subwords: Subwords, state: State) -> None:
        self._runner, self._subwords, self._window = runner, subwords, state["window"]
        self._recurrent = state["network"]["kind"] == "lstm"
        self._width = state["network"].get("scores", PLAIN_SCORES)

    def scores(self, passages: Sequence[Passage]) -> np.ndarray:
        """The scores of one passage after another, as (words, scores)."""
        return self.start(passages)()

    def start(self, passages: Sequence[Passage]) -> Callable[[], np.ndarray]:
        """Set the network going in other threads, and give a function that waits for `scores`."""
        rows = [0, *accumulate(len(passage.words) for passage in passages)]
        size, margin = self._window
        batches = self._batches(
            [
                window
                for passage, row in zip(passages, rows, strict=False)
                for window in windows(passage, row, size, margin, self._fits)
            ]
        )
        results = in_threads(self._runner, map(self._inputs, batches), len(batches))

        def gathered() -> np.ndarray:
            # NumPy sums and compares fastest with each score's words side by side.
            scores = np.empty((rows[-1], self._width), np.float32, "F")
            for batch, found in zip(batches, results, strict=True):
                for at, window in enumerate(batch):
                    kept = found[window.kept, at] if self._recurrent else found
                    scores[window.row : window.row + len(kept)] = kept
            return scores

        return gathered

    def _fits(self, words: Sequence[str]) -> bool:
        return self._recurrent or sum(map(len, map(self._subwords.of, words))) <= _MOST_SUBWORDS

    def _batches(self, found: list[Window]) -> list[list[Window]]:
        """An encoder's int8 activations are scaled by all in their batch, so each runs alone.

        The LSTM's graph pins its scales, so its windows of one length can share a batch.
        """
        if not self._recurrent:
            return [[window] for window in found]
        batches = []
        for length, group in groupby(sorted(found, key=_length), _length):
            alike = list(group)
            count = min(len(alike), -(-len(alike) * length // _BATCH_WORDS))
            batches += [alike[at::count] for at in range(count)]
        return batches

    def _inputs(self, batch: Sequence[Window]) -> Sequence[np.ndarray]:
        passages = [window.passage for window in batch]
        if self._recurrent:
            shape = _length(batch[0]) + 2, len(batch), CONTEXT_WIDTH
            context = np.zeros(shape, np.float32)
            for at, passage in enumerate(passages):
                if passage.forms or passage.marks:
                    context[:, at] = context_of(passage)
            return self._subwords.encode_by_word(passages), context
        ids, places = self._subwords.encode(passages[0])
        return ids, places[batch[0].kept], by_subword(context_of(passages[0]), places)


def _length(window: Window) -> int:
    return len(window.passage.words)
