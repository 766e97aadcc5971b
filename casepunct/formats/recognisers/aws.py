"""AWS Transcribe, in which a mark is an item of its own."""

from casepunct.formats.json_nodes import Node
from casepunct.formats.recognisers.speech import Segment, Speech, Word, words_in

_NAME = "AWS Transcribe's JSON"


def transcript(document: Node) -> Speech | None:
    """Older files name the speakers and the channels only in lists apart."""
    results = document["results"]
    if "transcripts" not in results:
        return None
    labelled = results["speaker_labels"]["segments"].flat("items")
    speakers = {item["start_time"].seconds(): item["speaker_label"].name for item in labelled}
    words = [
        _word(item, speakers, channel["channel_label"])
        for channel in list(results["channel_labels"]["channels"]) or [results]
        for item in channel["items"]
    ]
    text = None if words else results["transcripts"][0]["transcript"].string
    return Speech([Segment(text, words)], language=results["language_code"].name, read_only=_NAME)


def message(document: Node) -> Speech | None:
    """An event of a stream."""
    results = (document["TranscriptEvent"] or document)["Transcript"]["Results"]
    if not results:
        return None
    segments = [
        Segment(
            result["Alternatives"][0]["Transcript"].string,
            words_in(
                result["Alternatives"][0]["Items"], "Content", "StartTime", "EndTime", "Speaker"
            ),
            channel=result["ChannelId"].name,
            is_final=result["IsPartial"].value is not True,
        )
        for result in results
    ]
    return Speech(segments, language=results[0]["LanguageCode"].name, read_only=_NAME, is_live=True)


def _word(item: Node, speakers: dict[float | None, str], channel: Node) -> Word:
    text, start = item["alternatives"][0]["content"].string or "", item["start_time"].seconds()
    own_channel = (item["channel_label"] or channel).name
    if item["type"].name == "punctuation":
        return Word(text, channel=own_channel, gap="")
    speaker = item["speaker_label"].name or speakers.get(start, "")
    return Word(text, start, item["end_time"].seconds(), speaker, own_channel)
