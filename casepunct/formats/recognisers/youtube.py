"""YouTube's json3, and the lists of several videos that youtube-transcript-api prints."""

from casepunct.formats.json_nodes import Node
from casepunct.formats.recognisers.segments import segments_in, timed_texts
from casepunct.formats.recognisers.speech import Segment, Speech, Word
from casepunct.formats.times import MILLISECOND, added


def json3(document: Node) -> Speech | None:
    """An event's pieces bring their own spaces, and their starts count from the event's."""
    events = document["events"]
    if "wireMagic" not in document and not any("segs" in event for event in events):
        return None
    return Speech(map(_segment, events))


def videos(document: Node) -> Speech | None:
    """A list of captions for each video."""
    if not document[0].is_list or not any(map(timed_texts, document)):
        return None
    return Speech(
        segment._replace(opens=at == 0)
        for video in document
        for at, segment in enumerate(segments_in(video))
    )


def _segment(event: Node) -> Segment:
    start = event["tStartMs"].seconds(MILLISECOND)
    words = [
        Word(
            piece["utf8"].string or "",
            added(start, piece["tOffsetMs"].seconds(MILLISECOND)),
            gap="",
        )
        for piece in event["segs"]
    ]
    end = added(start, event["dDurationMs"].seconds(MILLISECOND))
    return Segment(words=words, start=start, end=end)
