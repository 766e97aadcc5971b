"""What recognisers' JSON has in common: a segment's text, and beside it perhaps its words."""

from collections.abc import Iterable, Sequence
from typing import Any

from casepunct.formats.json_spans import Placed
from casepunct.formats.transcript import Copy, Field, Passage, Transcript
from casepunct.text.tokens import HARD_END

_LATEST = 1e15  # leaves out infinity, NaN, and whole numbers that no float holds


def fields_of(values: Iterable[Any]) -> list[Field]:
    return [value.field for value in values if isinstance(value, Placed)]


def objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


class Segments:
    """Builds a transcript in which the context runs on until the speaker changes."""

    def __init__(self, text: str) -> None:
        self.transcript = Transcript(text)
        self._speaker: Any = None

    def add(self, segment: dict[str, Any], words: Any = None, key: str = "word") -> range:
        """The words are restored, since they have the times, unless the text has more."""
        words = [word for word in objects(words) if isinstance(word.get(key), Placed)]
        whole, parts = fields_of([segment.get("text")]), fields_of(word[key] for word in words)
        # Whisper's words bring their own spaces, and one without goes on from the word before.
        gap = "" if any(part.text.startswith(" ") for part in parts) else " "
        first = len(self.transcript.passages)
        by_word = bool(parts) and (not whole or _letters(whole) == _letters(parts))
        for at, item in enumerate(words if by_word else [segment] * len(whole)):
            speaker = item.get("speaker") or segment.get("speaker") or self._speaker
            changed, self._speaker = self._speaker not in (None, speaker), speaker
            between = HARD_END if changed else gap if at else "\n"
            times = _time(item.get("start")), _time(item.get("end"))
            self.transcript.passages.append(
                Passage((parts if by_word else whole)[at], between, *times)
            )
        added = range(first, len(self.transcript.passages))
        self.copy(added, whole if by_word else parts, gap)
        return added

    def copy(self, passages: Sequence[int], fields: Sequence[Field], gap: str = " ") -> None:
        if fields:
            self.transcript.copies.append(Copy(passages, fields, gap))

    def copy_all(self, values: Iterable[Any]) -> None:
        self.copy(range(len(self.transcript.passages)), fields_of(values))


def _letters(fields: Sequence[Field]) -> list[str]:
    return [letter for one in fields for letter in one.text.lower() if letter.isalnum()]


def _time(value: Any) -> float | None:
    return value if type(value) in (int, float) and abs(value) < _LATEST else None
