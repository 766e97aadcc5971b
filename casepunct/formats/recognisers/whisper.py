"""Whisper, and the tools that run it: WhisperX, the `transformers` pipeline and whisper.cpp."""

from casepunct.formats.json_nodes import Node
from casepunct.formats.recognisers.openai import language_of
from casepunct.formats.recognisers.segments import segments_in
from casepunct.formats.recognisers.speech import Repeat, Segment, Speech, Word, has_texts, words_in
from casepunct.formats.recognisers.word_times import share_out
from casepunct.formats.times import MILLISECOND
from casepunct.text.scanner import HARD_END


def result(document: Node) -> Speech | None:
    """Whisper's own result, WhisperX's, and the verbose reply of OpenAI's service."""
    items = document["segments"]
    if not has_texts(items, "text") or (not items[0] and document["text"].name):
        return None
    segments = segments_in(items)
    repeats = [Repeat([document["text"].string]), Repeat(document["word_segments"].strings("word"))]
    if words := words_in(document["words"]):  # The service lists them apart from the segments.
        segments = iter(share_out(words, segments))
    language = language_of(document)
    if "word_segments" in document and language == "en":  # WhisperX says so of any language.
        language = ""
    return Speech(segments, repeats, language)


def pipeline(document: Node) -> Speech | None:
    """Chunks of any size. insanely-fast-whisper repeats them with their speakers."""
    chunks, speakers = document["chunks"], document["speakers"]
    if not chunks[0] or not has_texts(chunks, "text"):
        return None
    has_speakers = bool(speakers[0]["text"])
    words = [
        Word(
            chunk["text"].string or "",
            chunk["timestamp"][0].seconds(),
            chunk["timestamp"][1].seconds(),
            chunk["speaker"].name,
        )
        for chunk in (speakers if has_speakers else chunks)
    ]
    copies = [chunks.strings("text")] if has_speakers else []
    segment = Segment(document["text"].string, words, copies=copies)
    return Speech([segment], language=language_of(document))


def cpp(document: Node) -> Speech | None:
    """A segment that lacks its leading space goes on with the word before."""
    items = document["transcription"]
    if not has_texts(items, "text"):
        return None
    are_spaced = any(text.startswith(" ") for text in items.strings("text"))
    segments, gap = [], "\n"
    for item in items:
        segments.append(
            Segment(
                item["text"].string,
                start=item["offsets"]["from"].seconds(MILLISECOND),
                end=item["offsets"]["to"].seconds(MILLISECOND),
                speaker=item["speaker"].name,
                copies=[item["tokens"].strings("text")],
                gap="" if are_spaced and " " not in item["text"].name else gap,
            )
        )
        gap = HARD_END if item["speaker_turn_next"].value is True else "\n"
    is_translated = document["params"]["translate"].value is True
    return Speech(segments, language="en" if is_translated else document["result"]["language"].name)
