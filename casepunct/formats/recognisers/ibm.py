"""IBM Watson, which matches speakers to words by their times."""

from collections.abc import Iterator

from casepunct.formats.json_nodes import Node
from casepunct.formats.recognisers.speech import (
    NOTHING,
    Segment,
    Speech,
    rivals_in,
    words_in,
)


def results(document: Node) -> Speech | None:
    """A reply, the asynchronous job around one, or a message of a stream."""
    if "result_index" in document["results"][0]:
        replies = list(document["results"])
    elif "result_index" in document:
        replies = [document]
    else:
        has_no_words = document["state"].name == "listening" or "speaker_labels" in document
        return NOTHING if has_no_words and len(document.fields) == 1 else None
    return Speech([segment for reply in replies for segment in _segments(reply)], is_live=True)


def _segments(reply: Node) -> Iterator[Segment]:
    speakers = {one["from"].seconds(): one["speaker"].name for one in reply["speaker_labels"]}
    for result in reply["results"]:
        alternatives = result["alternatives"]
        best = alternatives[0]
        words = words_in(best["timestamps"], text=0, start=1, end=2)
        yield Segment(
            best["transcript"].string,
            [word._replace(speaker=speakers.get(word.start, "")) for word in words],
            copies=[best["word_confidence"].strings(0), *rivals_in(alternatives, "transcript")],
            is_final=result["final"].value is not False,
        )
