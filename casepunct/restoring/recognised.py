"""What recognisers return in Python, such as Whisper's dict and faster-whisper's segments."""

import copy
import json
from collections.abc import Callable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any

from casepunct.formats.times import seconds
from casepunct.formats.transcript import Unrecognised

_PLAIN = (str, bool, type(None))


def is_segment(item: Any) -> bool:
    """Whether an item is a mapping or an object with a `text`."""
    return isinstance(_fields(item).get("text"), str)


def is_result(item: Any) -> bool:
    """Whether an item is a whole result, or faster-whisper's pair of segments and information."""
    return isinstance(item, Mapping) or is_segment(item) or _is_pair(item)


def restored(result: Any, restore_json: Callable[[str], str], is_converted: bool) -> Any:
    """A copy of a result or of a list of segments with its texts restored, or what `to` makes."""
    if _is_pair(result):
        segments, information = result
        whole = {"segments": list(segments), "language": information.language}
        done = restored(whole, restore_json, is_converted)
        return done if is_converted else (done["segments"], information)
    if isinstance(result, list):
        done = restored({"segments": result}, restore_json, is_converted)
        return done if is_converted else done["segments"]
    try:
        output = restore_json(json.dumps(_as_json(result), ensure_ascii=False))
    except Unrecognised:
        raise wrong_type(result) from None
    return output if is_converted else _with_texts(result, json.loads(output))


def wrong_type(item: Any) -> TypeError:
    """The error for something that is neither a text nor a result."""
    return TypeError(
        "restore takes a string or a list of them, or a recogniser's result, "
        f"and this {type(item).__name__} is none of those"
    )


def timed_word(word: Any) -> tuple[str, float | None, float | None]:
    """A word's text, start and end, from a sequence, a mapping or an object that has the three."""
    parts = word
    if isinstance(word, Mapping):
        parts = word.get("word", word.get("text")), word.get("start"), word.get("end")
    elif hasattr(word, "word"):
        parts = word.word, getattr(word, "start", None), getattr(word, "end", None)
    is_whole = isinstance(parts, Sequence) and not isinstance(parts, str) and len(parts) >= 3
    if not (is_whole and isinstance(parts[0], str)):
        raise TypeError(f"a timed word is (word, start, end), not {word!r}")
    start, end = (seconds(float(time)) if isinstance(time, Real) else None for time in parts[1:3])
    return parts[0], start, end


def _is_pair(item: Any) -> bool:
    return isinstance(item, tuple) and len(item) == 2 and hasattr(item[1], "language")


def _fields(item: Any) -> Mapping[str, Any]:
    """The named parts of a mapping, a named tuple or an object."""
    if isinstance(item, Mapping):
        return item
    if hasattr(item, "_asdict"):
        return dict(item._asdict())
    return {name: part for name, part in getattr(item, "__dict__", {}).items() if name[0] != "_"}


def _as_json(item: Any) -> Any:
    if isinstance(item, _PLAIN):
        return item
    if isinstance(item, Real):  # Times are often NumPy's numbers.
        return int(item) if isinstance(item, Integral) else float(item)
    if fields := _fields(item):
        return {str(name): _as_json(part) for name, part in fields.items()}
    return list(map(_as_json, item)) if isinstance(item, Sequence) else None


def _with_texts(item: Any, done: Any) -> Any:
    """A copy of an item, with the strings of its restored JSON."""
    if isinstance(done, str):
        return item if item == done else done
    if isinstance(done, list) and isinstance(item, list | tuple):
        return type(item)(map(_with_texts, item, done))
    if not isinstance(done, dict):
        return item
    parts = {name: _with_texts(part, done[str(name)]) for name, part in _fields(item).items()}
    if isinstance(item, Mapping):
        return parts
    if hasattr(item, "_replace"):
        return item._replace(**parts)
    twin = copy.copy(item)
    vars(twin).update(parts)
    return twin
