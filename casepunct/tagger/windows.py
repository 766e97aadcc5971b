"""Cuts a long reading into overlapping windows, so that every word is scored far from an edge."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from casepunct.text.guesses import Reading


class Window(NamedTuple):
    """It answers for the words in `kept`, whose scores begin at `row` among those of all."""

    reading: Reading
    kept: range
    row: int


def windows(
    reading: Reading, row: int, size: int, margin: int, fits: Callable[[Sequence[str]], bool]
) -> Iterator[Window]:
    """As few as will do, all of one length so that they can share a batch."""
    words = reading.words
    count = max(1, -((2 * margin - len(words)) // (size - 2 * margin)))
    length = -(-(len(words) + 2 * margin * (count - 1)) // count)
    starts = [(len(words) - length) * n // max(1, count - 1) for n in range(count)]
    if not all(fits(words[start : start + length]) for start in starts):
        yield from windows(reading, row, size * 3 // 4, margin * 3 // 4, fits)
        return
    done = 0
    for start, following in zip(starts, [*starts[1:], len(words)], strict=True):
        end = start + length
        stop = (end + following) // 2
        edges = reading.opens and start == 0, reading.closes and end == len(words)
        yield Window(
            Reading(words[start:end], *edges), range(done - start, stop - start), row + done
        )
        done = stop
