"""ElevenLabs, whose words have the spaces and the sounds among them."""

from casepunct.formats.json_nodes import Node
from casepunct.formats.recognisers.speech import NOTHING, Segment, Speech, Word


def transcript(document: Node) -> Speech | None:
    """One transcript, or one for each channel."""
    channels = list(document["transcripts"]) or [document]
    if "message_type" in document or not all(
        {"language_code", "text", "words"} <= channel.fields.keys() for channel in channels
    ):
        return None
    return Speech(map(_segment, channels), language=channels[0]["language_code"].name)


def message(document: Node) -> Speech | None:
    """What was committed may be sent again with its times."""
    kind = document["message_type"].name
    if kind == "partial_transcript":
        return Speech([_segment(document)._replace(is_final=False)], is_live=True)
    if kind in ("committed_transcript", "committed_transcript_with_timestamps", "final_transcript"):
        return Speech(
            [_segment(document)],
            language=document["language_code"].name,
            is_live=True,
            utterance=document["text"].name,
            revises=kind.endswith("with_timestamps"),
        )
    return NOTHING if kind in ("session_started", "committed_transcript_entities") else None


def _segment(part: Node) -> Segment:
    words = [
        Word(
            item["text"].string or "",
            item["start"].seconds(),
            item["end"].seconds(),
            item["speaker_id"].name,
            item["channel_index"].name,
        )
        for item in part["words"]
    ]
    return Segment(part["text"].string, words, channel=part["channel_index"].name)
