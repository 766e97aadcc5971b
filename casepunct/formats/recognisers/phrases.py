"""Cuts a segment into phrases, each with its place in the file, its times and its speaker."""

from collections.abc import Iterator
from typing import NamedTuple

from casepunct.formats.json_spans import Placed
from casepunct.formats.recognisers.speech import Segment
from casepunct.formats.recognisers.word_times import timed_pieces
from casepunct.formats.spacing import bring_spaces, gap_between
from casepunct.formats.transcript import Phrase, Span

_NOBODY = ("unknown", "Unknown", "UNKNOWN", "UU", "?")  # Tools write these if they cannot tell.


class Said(NamedTuple):
    """A phrase, and whose it is."""

    phrase: Phrase
    speaker: str
    channel: str


def phrases_of(segment: Segment) -> Iterator[Said]:
    """A segment's text is what is restored, since it says most. Without one, its words are."""
    if is_blank(segment):
        return
    if segment.text and not segment.text.isspace():
        words = timed_pieces(segment.text, segment.words)
        spans = segment.text.spans_of([word.text for word in words])
    else:
        words = [word for word in segment.words if word.text]
        spans = [_span(word.text) for word in words]
    are_spaced = bring_spaces([word.text for word in words])
    speaker, channel = segment.speaker, segment.channel
    for at, (word, span) in enumerate(zip(words, spans, strict=True)):
        gap = word.gap if at else segment.gap
        if gap is None:
            gap = "" if are_spaced else gap_between(words[at - 1].text, word.text)
        speaker, channel = word.speaker or speaker, word.channel or channel
        name = "" if speaker in _NOBODY else speaker
        yield Said(Phrase(span, gap, word.start, word.end), name, channel)


def is_blank(segment: Segment) -> bool:
    """Whether nothing is said in a segment."""
    return not (segment.text or "").strip() and not any(word.text.strip() for word in segment.words)


def _span(text: str) -> Span:
    return text.span if isinstance(text, Placed) else Span(0, 0, text)
