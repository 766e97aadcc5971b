"""FunASR, which times each Chinese character or other word of a text in milliseconds."""

import json
import re

from casepunct.formats.json_nodes import Node
from casepunct.formats.recognisers.speech import (
    Repeat,
    Segment,
    Speech,
    Word,
)
from casepunct.formats.times import MILLISECOND

_TIMED = re.compile(r"[a-zA-Z0-9']+|\w")


def result(document: Node) -> Speech | None:
    """One item of the list that `generate` returns. Each is a recording of its own."""
    if not {"key", "text"} <= document.fields.keys() or not (
        len(document.fields) == 2 or document.first("timestamp", "sentence_info")
    ):
        return None
    sentences = [
        Segment(
            sentence.first("text", "sentence").string,
            _words(sentence.first("text", "sentence"), sentence["timestamp"]),
            sentence["start"].seconds(MILLISECOND),
            sentence["end"].seconds(MILLISECOND),
            sentence["spk"].name,
        )
        for sentence in document["sentence_info"]
    ]
    if any(sentence.text for sentence in sentences):
        return Speech(sentences, [Repeat([document["text"].string])])
    words = _words(document["text"], document["timestamp"])
    return Speech([Segment(document["text"].string, words)])


def message(document: Node) -> Speech | None:
    """In two passes, the first sends only what is new, and the second then replaces all that."""
    if not {"mode", "text"} <= document.fields.keys() or not (
        "wav_name" in document or "is_final" in document
    ):
        return None
    try:
        times = Node(json.loads(document["timestamp"].name))  # The server sends them in a string.
    except (ValueError, RecursionError):
        times = document["timestamp"]
    is_final = document["mode"].name != "2pass-online"
    segment = Segment(document["text"].string, _words(document["text"], times), is_final=is_final)
    return Speech([segment], is_live=True, adds_to_guess=True)


def _words(text: Node, times: Node) -> list[Word]:
    said, pairs = _TIMED.findall(text.name), list(times)
    if len(said) != len(pairs):
        return []
    return [
        Word(word, pair[0].seconds(MILLISECOND), pair[1].seconds(MILLISECOND))
        for word, pair in zip(said, pairs, strict=True)
    ]
