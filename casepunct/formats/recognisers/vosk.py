"""Vosk's results, and the file that `vosk-transcriber` writes."""

from casepunct.formats.json_nodes import Node
from casepunct.formats.recognisers.speech import Repeat, Segment, Speech, has_texts, words_in

_KEYS = {"text", "result", "partial", "partial_result", "alternatives", "spk", "spk_frames"}


def result(document: Node) -> Speech | None:
    """A result with or without alternatives, or a partial result."""
    keys = document.fields.keys()
    has_words = bool(document["result"][0]) and has_texts(document["result"], "word")
    if not keys or not (keys <= _KEYS or has_words) or document["text"].is_list:
        return None
    best, *rivals = list(document["alternatives"]) or [document]
    copies = [[rival["text"].string] for rival in rivals]
    segment = Segment(
        best.first("text", "partial").string,
        words_in(best.first("result", "partial_result")),
        copies=[*copies, *(rival["result"].strings("word") for rival in rivals)],
        is_final=not document["partial"],
    )
    return Speech([segment], is_live=True)


def monologues(document: Node) -> Speech | None:
    """Its `text` is a list."""
    items, text = document["monologues"], document["text"]
    if not has_texts(items, "terms"):
        return None
    segments = [
        Segment(
            words=words_in(item["terms"], "text"),
            start=item["start"].seconds(),
            end=item["end"].seconds(),
            speaker=(item["speaker"].first("name", "id") or item["speaker"]).name,
        )
        for item in items
    ]
    return Speech(segments, [Repeat(text.strings() or [text.string])])
