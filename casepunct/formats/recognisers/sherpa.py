"""sherpa-onnx, which gives a start to each piece of a word."""

from casepunct.formats.json_nodes import Node
from casepunct.formats.recognisers.speech import Segment, Speech, Word
from casepunct.formats.times import added


def result(document: Node) -> Speech | None:
    """A whole recording's result, or one of a stream, whose times count from its segment's."""
    if not {"text", "tokens", "timestamps"} <= document.fields.keys():
        return None
    origin, words = document["start_time"].seconds() or 0, []
    starts, durations = document["timestamps"], document["durations"]
    for at, token in enumerate(document["tokens"].strings()):
        start = added(origin, starts[at].seconds())
        words.append(Word(token, start, added(start, durations[at].seconds())))
    is_final = document["is_final"]
    return Speech(
        [Segment(document["text"].string, words, is_final=is_final.value is not False)],
        language=document["lang"].name.strip("<|>"),
        is_live=bool(is_final),
        utterance=document["segment"].name,
    )
