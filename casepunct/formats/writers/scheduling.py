"""Chooses when each subtitle is shown: with its speech, and for long enough to be read.

All times here are whole milliseconds, so that no rounding can break a limit.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

GAP, SHORTEST = 84, 835  # These are 2 frames and 20 frames at the slowest usual rate, 23.976.
LONGEST = 7000
DRIFT = 500  # For the sake of reading speed, a subtitle may appear this much early or late.
WAIT = 1500  # It may be this far off in a silence, or to neither flash by nor hide another's.
_FLICKER = 500  # A shorter gap than this is closed.
_LEAST, _LEAST_FOR_A_CHARACTER = 100, 25  # Nobody speaks faster, whatever a file's times say.
_NEVER = 10**18


class Speech(NamedTuple):
    """When a subtitle's words are said, how long they take to read, and their characters."""

    start: int
    end: int
    reading: int
    length: int

    @property
    def wanted(self) -> int:
        """How long the subtitle should be shown, at the least."""
        return min(max(self.reading, SHORTEST), LONGEST)

    @property
    def least(self) -> int:
        """How long it is shown even where everyone talks at once, so that others have to wait."""
        return min(max(_LEAST, _LEAST_FOR_A_CHARACTER * self.length), SHORTEST)


class _Try(NamedTuple):
    """How far a start may move, how far back into a silence, and whether any gain will do."""

    drift: int
    lead: int = 0
    partly: bool = False


# Small shifts are tried first, so that no subtitle moves much further than it must.
_FOR_DURATION = [*map(_Try, (DRIFT // 2, DRIFT, 2 * DRIFT, WAIT)), _Try(WAIT, partly=True)]
_FOR_READING = [
    *map(_Try, (DRIFT // 4, DRIFT // 2, DRIFT)),
    *(_Try(DRIFT, 2 * DRIFT), _Try(DRIFT, WAIT), _Try(DRIFT, WAIT, partly=True)),
]


def schedule(
    speech: Sequence[Speech], earliest: int = 0, following: int | None = None
) -> list[tuple[int, int]]:
    """A start and an end for each subtitle. They are given in the order of their starts.

    None begins before `earliest`. `following` is when any speech after these may begin.
    """
    last = _NEVER if following is None else following
    speech = [*speech, Speech(last, last, 0, 0)]
    starts = _queued(speech, earliest)
    silences = [earliest, *accumulate((one.end + GAP for one in speech[:-1]), max)]
    for lengths, tries in (
        ([SHORTEST] * len(speech), _FOR_DURATION),
        ([one.wanted for one in speech], _FOR_READING),
    ):
        for drift, lead, partly in tries:
            windows = [
                (
                    max(earliest, min(start, one.start - drift, max(one.start - lead, silence))),
                    max(start, one.start + drift),
                )
                for one, start, silence in zip(speech, starts, silences, strict=True)
            ]
            starts = _spread(starts, windows, lengths, partly)
    return [
        (start, _end(one, start, next_start))
        for one, (start, next_start) in zip(speech, pairwise(starts), strict=False)
    ]


def _queued(speech: Sequence[Speech], earliest: int) -> list[int]:
    """The starts of the speech, except that one who interrupts waits for the other to be read."""
    starts = [max(speech[0].start, earliest)]
    for before, one in pairwise(speech):
        turn = min(before.end, starts[-1] + before.wanted + GAP, one.start + WAIT)
        starts.append(max(one.start, turn, starts[-1] + before.least + GAP))
    return starts


def _spread(
    starts: list[int], windows: list[tuple[int, int]], wanted: list[int], partly: bool
) -> list[int]:
    """The starts, moved inside their windows to give more subtitles their wanted length.

    No subtitle loses time that it wants. With `partly`, one that cannot have all gets what it can.
    """
    lengths = [min(wanted[at], b - a - GAP) for at, (a, b) in enumerate(pairwise(starts))]
    latest, soonest = _latest(windows, lengths), 0
    for at in range(len(lengths)):
        soonest = max(soonest, windows[at][0])
        room = latest[at + 1] - GAP - soonest
        if partly or room >= wanted[at]:
            lengths[at] = min(wanted[at], room)
        soonest += lengths[at] + GAP
    moved, soonest = [], 0
    for start, limit, length in zip(starts, _latest(windows, lengths), [*lengths, 0], strict=True):
        moved.append(min(max(start, soonest), limit))
        soonest = moved[-1] + length + GAP
    return moved


def _latest(windows: list[tuple[int, int]], lengths: list[int]) -> list[int]:
    """The latest start of each subtitle that leaves those after it their lengths."""
    latest = [late for _, late in windows]
    for at in reversed(range(len(lengths))):
        latest[at] = min(latest[at], latest[at + 1] - GAP - lengths[at])
    return latest


def _end(speech: Speech, start: int, next_start: int) -> int:
    end = max(speech.end, start + speech.wanted)
    return min(next_start - GAP if next_start - end < _FLICKER else end, start + LONGEST)
