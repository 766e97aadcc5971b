"""Rev.ai, in which each mark and each space is an element of its own."""

from casepunct.formats.json_nodes import Node
from casepunct.formats.recognisers.speech import Segment, Speech, Word


def transcript(document: Node) -> Speech | None:
    """A segment for each monologue."""
    monologues = document["monologues"]
    if not any("elements" in monologue for monologue in monologues):
        return None
    segments = [
        Segment(
            words=list(map(_word, monologue["elements"])),
            speaker=(monologue["speaker_info"]["display_name"] or monologue["speaker"]).name,
        )
        for monologue in monologues
    ]
    return Speech(segments, read_only="Rev.ai's JSON")


def _word(element: Node) -> Word:
    text = element["value"].string or ""
    if element["type"].name == "punct":
        return Word(text, gap="")
    return Word(text, element["ts"].seconds(), element["end_ts"].seconds())
