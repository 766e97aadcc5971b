"""Gives every word a start and an end, whatever times its file has."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from casepunct.formats.transcript import FormatError
from casepunct.formats.writers.words import Row

# Where no end is given, speech is taken to go at the usual pace, and never slower than the other.
_USUAL_SECONDS, _MOST_SECONDS = 0.07, 0.2  # These are for one character.
_JITTER = 1500  # A word timed up to this many milliseconds before the last still comes after it.


class Timed(NamedTuple):
    """A word and the milliseconds at which it is said."""

    row: Row
    start: int
    end: int


def timed(words: Iterable[Row]) -> Iterator[Timed]:
    """The words with their own times, or else with their cue's shared out by length."""
    words = list(words)
    if not words:
        return
    lengths = np.array([len(word.text) for word in words])
    ends = (lengths + 1).cumsum()
    places = np.stack([ends - lengths, ends], axis=1).ravel()  # Each word's start and then its end.
    known = dict(_known_times(words, places))
    if not known:
        raise FormatError(
            "has no times, which subtitles need; pass --to text, or a timed transcript"
        )
    indices = sorted(known)
    times = np.interp(places, places[indices], [known[at] for at in indices])
    times += _USUAL_SECONDS * (places - places.clip(places[indices[0]], places[indices[-1]]))
    previous = 0
    for word, (start, end) in zip(words, times.clip(0).reshape(-1, 2).tolist(), strict=True):
        if word.end is None and word.start is not None:  # The silence after it is not part of it.
            end = min(end, start + 1 + _MOST_SECONDS * len(word.text))
        start = round(1000 * start)
        is_jitter = not word.opens_turn and 0 < previous - start <= _JITTER
        previous = previous if is_jitter else start
        yield Timed(word, previous, max(previous, round(1000 * end)))


def clock(milliseconds: int) -> str:
    """A time as WebVTT writes it."""
    minutes, rest = divmod(milliseconds, 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{rest / 1000:06.3f}"


def _known_times(words: Sequence[Row], places: np.ndarray) -> Iterator[tuple[int, float]]:
    """Each time that the file gives, under its index in `places`. A later one is the more exact."""
    cues = [list(own) for _, own in groupby(range(len(words)), lambda at: id(words[at].cue))]
    for own, following in pairwise([*cues, []]):
        cue, first, last = words[own[0]].cue, 2 * own[0], 2 * own[-1] + 1
        next_start = words[following[0]].cue.start if following else None
        end, length = cue.end, places[last] - places[first]
        if cue.start is not None:
            yield first, cue.start
            is_interrupted = following and words[following[0]].cue.speaker != cue.speaker
            if next_start is not None and next_start > cue.start and not (is_interrupted and end):
                # Automatic captions stay on the screen while the next ones are being said.
                end = min(
                    next_start, cue.start + 1 + _MOST_SECONDS * length if end is None else end
                )
            elif end is None:
                end = cue.start + _USUAL_SECONDS * length
        if end is not None:
            yield last, end
    for (start, end), group in groupby(
        range(len(words)), lambda at: (words[at].start, words[at].end)
    ):
        own = list(group)
        if start is not None:
            yield 2 * own[0], start
        if end is not None:
            yield 2 * own[-1] + 1, end
