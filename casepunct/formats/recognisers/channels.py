"""Puts the speech of several channels in turns, as a listener would hear it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

from casepunct.formats.recognisers.phrases import Said

Times = tuple[float | None, float | None]
_TURN_SILENCE = 0.5  # Whoever pauses for fewer seconds than this has talked over the other.


def in_turns(said: Sequence[Said], times: Sequence[Times]) -> list[int]:
    """The order of the phrases. A turn ends at a silence in which another channel speaks."""
    channels = defaultdict(list)
    for number, one in enumerate(said):
        channels[one.channel].append(number)
    starts = sorted(start for start, _ in times if start is not None)
    turns: list[tuple[float, list[int]]] = []
    for numbers in channels.values():
        silent_from = None
        for number in numbers:
            start, end = times[number]
            if number == numbers[0] or _is_interrupted(silent_from, start, end, starts):
                turns.append((start if start is not None else end or 0, []))
            turns[-1][1].append(number)
            if end is not None or start is not None:
                silent_from = start if end is None else end
    return [number for _, numbers in sorted(turns) for number in numbers]


def labelled(said: Sequence[Said]) -> list[Said]:
    """The phrases, with the channel for a speaker where the speakers do not tell channels apart."""
    speakers = defaultdict(set)
    for one in said:
        speakers[one.channel].add(one.speaker)
    names = [name for own in speakers.values() for name in own]
    are_distinct = len(set(names)) == len(names)

    def label(one: Said) -> str:
        if are_distinct or len(speakers[one.channel]) == 1:
            return (one.speaker if are_distinct else "") or one.channel
        return f"{one.channel}-{one.speaker}".rstrip("-")

    return [one._replace(speaker=label(one)) for one in said]


def _is_interrupted(
    silent_from: float | None, start: float | None, end: float | None, starts: Sequence[float]
) -> bool:
    if start is None or silent_from is None:
        return start is None and end is not None  # Only its end can tell where it belongs.
    others = bisect_left(starts, start) - bisect_left(starts, silent_from + 0.001)
    return start - silent_from >= _TURN_SILENCE and others > 0
