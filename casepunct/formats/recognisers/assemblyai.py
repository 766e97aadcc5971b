"""AssemblyAI, whose times are in milliseconds."""

from casepunct.formats.json_nodes import Node
from casepunct.formats.recognisers.speech import NOTHING, SILENCE, Repeat, Segment, Speech, words_in
from casepunct.formats.times import MILLISECOND

_WITHOUT_WORDS = {
    **dict.fromkeys(("Begin", "SpeechStarted", "Heartbeat", "Silence", "Warning"), NOTHING),
    **dict.fromkeys(("SpeakerRevision", "LLMGatewayResponse"), NOTHING),
    "Termination": SILENCE,
}


def transcript(document: Node) -> Speech | None:
    """Its utterances repeat its words, each on its own channel if there are several."""
    if "status" not in document or not document.first("audio_url", "acoustic_model"):
        return None
    words, repeats = words_in(document["words"], "text", unit=MILLISECOND), []
    for channel in {word.channel for word in words} or {""}:
        for parts in document["utterances"], document["segments"]:
            own = Node([part.value for part in parts if channel in ("", _channel(part))])
            repeats.append(Repeat(own.strings("text"), channel))
            repeats.append(Repeat(own.flat("words").strings("text"), channel))
    segment = Segment(document["text"].string, words)
    return Speech([segment], repeats, document["language_code"].name)


def message(document: Node) -> Speech | None:
    """A turn is final at its end, and may then be sent again, formatted."""
    kind = document["type"].name
    if kind != "Turn":
        return _WITHOUT_WORDS.get(kind)
    is_final = document["end_of_turn"].value is True
    segment = Segment(
        document["transcript"].string,
        words_in(document["words"], "text", unit=MILLISECOND),
        speaker=document["speaker_label"].name,
        is_final=is_final,
    )
    return Speech(
        [segment],
        language=document["language_code"].name,
        is_live=True,
        ends_speech=is_final,
        utterance=document["turn_order"].name,
        revises=document["turn_is_formatted"].value is True,
    )


def _channel(utterance: Node) -> str:
    return utterance.first("channel", "speaker").name
