"""A list of timed texts, which is what Podcasting 2.0, faster-whisper and many scripts write."""

from collections.abc import Iterator

from casepunct.formats.json_nodes import Node
from casepunct.formats.recognisers.speech import (
    Repeat,
    Segment,
    Speech,
    words_in,
)
from casepunct.formats.times import MILLISECOND, added

_LISTS = ("segments", "sentences", "paragraphs", "utterances", "transcript", "snippets", "parts")
_TEXTS = ("text", "body", "content", "word")
_STARTS, _ENDS = ("start", "startTime", "start_time"), ("end", "endTime", "end_time")
_SLOWEST = 5  # Seconds for a character. Speech that seems slower is timed in milliseconds.


def timed_texts(document: Node) -> Speech | None:
    """The list itself, or an object that holds it."""
    items = next((one for one in (document, *map(document.first, _LISTS)) if one.is_list), Node())
    if items[0].first(*_TEXTS).string is None or items[0].first(*_STARTS).seconds() is None:
        return None
    if "start_time" in items[0] and "end_time" not in items[0]:  # These are sherpa-onnx's results.
        return None
    language = document.first("language_code", "language").name
    return Speech(segments_in(items), [Repeat([document["text"].string])], language)


def segments_in(items: Node) -> Iterator[Segment]:
    """A segment for each item, with any speaker and words that it has."""
    unit = _unit(items)
    for item in items:
        words = item["words"]
        yield Segment(
            item.first(*_TEXTS).string,
            words_in(words, "word" if "word" in words[0] else "text", unit=unit),
            *_times(item, unit),
            speaker=item.first("speaker", "speaker_id").name,
            channel=item["channel"].name,
        )


def _times(item: Node, unit: float) -> tuple[float | None, float | None]:
    start, end = item.first(*_STARTS).seconds(unit), item.first(*_ENDS).seconds(unit)
    return start, added(start, item["duration"].seconds(unit)) if end is None else end


def _unit(items: Node) -> float:
    """Milliseconds are whole numbers, by which most items would take far too long to say."""
    slow = count = 0
    for item in items:
        (start, end), length = _times(item, 1), len(item.first(*_TEXTS).name)
        if start is not None and end is not None and length:
            if start % 1 or end % 1:
                return 1
            count += 1
            if end - start > max(30, _SLOWEST * length):  # Whisper gives 30 s to one stray word.
                slow += 1
    return MILLISECOND if slow > count / 2 else 1
