"""Cuts a long passage into overlapping windows, so that every word is scored far from an edge."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from casepunct.models import Passage


class Window(NamedTuple):
    """A window answers for its words in `kept`, whose scores begin at `row` among those of all."""

    passage: Passage
    kept: slice
    row: int


def windows(
    passage: Passage, row: int, size: int, margin: int, fits: Callable[[Sequence[str]], bool]
) -> Iterator[Window]:
    """As few windows as will do, all of one length so that they can share a batch."""
    words = passage.words
    if len(words) <= size and fits(words):
        yield Window(passage, slice(0, len(words)), row)
        return
    count = max(1, -((2 * margin - len(words)) // (size - 2 * margin)))
    length = -(-(len(words) + 2 * margin * (count - 1)) // count)
    starts = [(len(words) - length) * n // max(1, count - 1) for n in range(count)]
    if not all(fits(words[start : start + length]) for start in starts):
        yield from windows(passage, row, size * 3 // 4, margin * 3 // 4, fits)
        return
    done = 0
    for start, following in zip(starts, [*starts[1:], len(words)], strict=True):
        stop = (start + length + following) // 2
        window = passage.between(start, start + length)
        yield Window(window, slice(done - start, stop - start), row + done)
        done = stop
