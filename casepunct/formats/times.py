"""Reads a time in any of the ways that recognisers write one."""

from casepunct.formats.transcript import clock_seconds

MILLISECOND = 0.001
_LATEST = 1e15  # This leaves out infinity, NaN, and whole numbers that no float holds.


def seconds(value: object, unit: float = 1) -> float | None:
    """The seconds of a number, of `"1.2s"` or `"0:01.2"`, or of Google's seconds and nanos."""
    if isinstance(value, dict):
        whole, part = seconds(value.get("seconds")), seconds(value.get("nanos"), 1e-9)
        return round((whole or 0) + (part or 0), 6)
    if isinstance(value, str):
        try:
            value = float(value.removesuffix("s"))
        except ValueError:
            return clock_seconds(str(value))
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < _LATEST:
        return None
    return value if unit == 1 else round(value * unit, 6)


def added(start: float | None, duration: float | None) -> float | None:
    """The time that lies a duration after a start, if both are known."""
    return None if start is None or duration is None else round(start + duration, 6)
