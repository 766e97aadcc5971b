"""NeMo manifests and other JSON records. Each is independent."""

from collections.abc import Iterable, Sequence
from typing import Any

from casepunct.formats.json_spans import Placed
from casepunct.formats.not_prose import is_value
from casepunct.formats.transcript import Cue, FormatError, Phrase, Span, Transcript, line_number


def read(text: str, records: Sequence[tuple[int, Any]], key: str = "") -> Transcript:
    """As in NeMo, the key is `pred_text` if the first record has one, and otherwise `text`."""
    first, spans = records[0][1], []
    key = key or ("pred_text" if isinstance(first, dict) and "pred_text" in first else "text")
    for offset, record in records:
        value = record.get(key, ...) if isinstance(record, dict) else ...
        if isinstance(value, Placed):
            spans.append(value.span)
        elif value is not None:
            cause = f"no text under {key!r}; name the text's key with --field"
            raise FormatError(cause, line_number(text, offset))
    return of_records(text, spans)


def of_records(text: str, spans: Iterable[Span]) -> Transcript:
    """A file of independent texts. One that is a value, such as `N/A` or a date, never changes."""
    cues = [Cue([Phrase(span, "")], opens=True, is_fixed=is_value(span.text)) for span in spans]
    return Transcript(text, cues)
