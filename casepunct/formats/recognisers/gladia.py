"""Gladia, whose words bring their own spaces."""

from casepunct.formats.json_nodes import Node
from casepunct.formats.recognisers.speech import NOTHING, Repeat, Segment, Speech, words_in


def transcript(document: Node) -> Speech | None:
    """A job, its result, or only the transcription in that."""
    result = document["result"] or document
    transcription = result["transcription"] or result
    if "full_transcript" not in transcription:
        return None
    segments, whole = (
        list(map(_segment, transcription["utterances"])),
        transcription["full_transcript"],
    )
    language = transcription["languages"][0].name
    if not segments:
        return Speech([Segment(whole.string)], language=language)
    return Speech(segments, [Repeat([whole.string])], language)


def message(document: Node) -> Speech | None:
    """Only one kind of a session's messages has new words."""
    if not {"session_id", "type", "created_at"} <= document.fields.keys():
        return None
    if document["type"].name != "transcript":
        return NOTHING
    utterance, is_final = document["data"]["utterance"], document["data"]["is_final"].value is True
    segment = _segment(utterance)._replace(is_final=is_final)
    return Speech([segment], language=utterance["language"].name, is_live=True)


def _segment(utterance: Node) -> Segment:
    return Segment(
        utterance["text"].string,
        words_in(utterance["words"]),
        utterance["start"].seconds(),
        utterance["end"].seconds(),
        utterance["speaker"].name,
        utterance["channel"].name,
    )
