"""Soniox, whose tokens are pieces of words that bring their own spaces."""

from casepunct.formats.json_nodes import Node
from casepunct.formats.recognisers.speech import Segment, Speech, Word, has_texts
from casepunct.formats.times import MILLISECOND

_ENDS = ("<end>", "<fin>")


def tokens(document: Node) -> Speech | None:
    """A transcript, or a message that has each final token once and then a guess at the rest."""
    items = document["tokens"]
    is_live = "final_audio_proc_ms" in document or "finished" in document
    if not has_texts(items, "text") or not (
        is_live or items[0].fields.keys() & {"start_ms", "is_final"}
    ):
        return None
    final, guess = list[Word](), list[Word]()
    for item in items:
        text = item["text"].string
        if text and text not in _ENDS and item["translation_status"].name != "translation":
            times = item["start_ms"].seconds(MILLISECOND), item["end_ms"].seconds(MILLISECOND)
            word = Word(text, *times, item["speaker"].name, gap="")
            (guess if item["is_final"].value is False else final).append(word)
    language = items[0]["language"].name
    if "text" in document:
        return Speech([Segment(document["text"].string, final + guess)], language=language)
    segments = [Segment(words=final, gap="")] if final else []
    segments.append(Segment(words=guess, is_final=False, gap=""))
    has_ended = document["finished"].value is True or any(
        text in _ENDS for text in items.strings("text")
    )
    return Speech(segments, language=language, is_live=True, ends_speech=has_ended)
