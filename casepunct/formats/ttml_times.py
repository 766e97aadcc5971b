"""TTML's timing model: its ways of writing a time, and what each time counts from."""

import re
from collections.abc import Mapping

from casepunct.formats.transcript import clock_seconds

_OFFSET = re.compile(r"(\d{1,15}(?:\.\d+)?)(h|ms|m|s|f|t|)")
_WITH_FRAMES = re.compile(r"(\d+:\d\d:\d\d)[:;](\d{1,3})(?:\.\d+)?")
_USUAL_FRAME_RATE = 30


class Clock:
    """Reads times at the rates that the attributes of a file's root give."""

    def __init__(self, root: Mapping[str, str]) -> None:
        (frames,), (ticks,) = (_numbers(root.get(key, ""), 1) for key in ("frameRate", "tickRate"))
        faster, slower = _numbers(root.get("frameRateMultiplier", ""), 2)
        stretch = slower / faster if faster and slower else 1
        frame = stretch / (frames or _USUAL_FRAME_RATE)
        tick = 1 / ticks if ticks else frame if frames else 1
        self._units = {"h": 3600, "m": 60, "s": 1, "": 1, "ms": 0.001, "f": frame, "t": tick}
        # A time code counts frames, and only one that drops some keeps up with the clock.
        counts_frames = (
            root.get("timeBase") == "smpte" and root.get("dropMode", "nonDrop") == "nonDrop"
        )
        self._second = stretch if counts_frames else 1

    def seconds(self, time: str) -> float | None:
        """A clock time, with or without frames, or an offset such as `1.5s`, `1.5` or `900t`."""
        if offset := _OFFSET.fullmatch(time):
            return round(float(offset[1]) * self._units[offset[2]], 6)
        if code := _WITH_FRAMES.fullmatch(time):
            whole = (clock_seconds(code[1]) or 0) * self._second
            return round(whole + int(code[2]) * self._units["f"], 6)
        return clock_seconds(time)

    def interval(
        self, attributes: Mapping[str, str], origin: float
    ) -> tuple[float | None, float | None]:
        """The begin and the end that an element gives, counted from `origin`."""
        begin, end, duration = (
            self.seconds(attributes.get(key, "").strip()) for key in ("begin", "end", "dur")
        )
        ends = [] if end is None else [end]
        if duration is not None:
            ends.append((begin or 0) + duration)
        return (
            None if begin is None else round(origin + begin, 6),
            round(origin + min(ends), 6) if ends else None,
        )


def _numbers(text: str, count: int) -> list[int]:
    """So many whole numbers, or as many zeros if the text is anything else."""
    parts = text.split()
    is_valid = len(parts) == count and all(re.fullmatch("[0-9]{1,12}", part) for part in parts)
    return list(map(int, parts)) if is_valid else [0] * count
