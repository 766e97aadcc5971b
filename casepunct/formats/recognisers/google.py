"""Google Cloud Speech, versions 1 and 2, with its keys in either of protobuf's spellings."""

from collections.abc import Iterator

from casepunct.formats.json_nodes import Node
from casepunct.formats.recognisers.speech import (
    Repeat,
    Segment,
    Speech,
    Word,
    rivals_in,
)

_WITHOUT_RESULTS = (
    *("totalBilledTime", "totalBilledDuration", "speechEventType"),
    *("total_billed_time", "total_billed_duration", "speech_event_type"),
)


def results(document: Node) -> Speech | None:
    """A response, the operation around one, a batch of files, or a message of a stream."""
    response = document["response"] or document
    files = map(Node, response["results"].fields.values())
    recordings = [
        list((file.first("inlineResult", "inline_result") or file)["transcript"]["results"])
        for file in files
    ] or [list(response["results"])]
    every = [result for recording in recordings for result in recording]
    has_text = any("transcript" in result["alternatives"][0] for result in every)
    if not (
        has_text or any(one.first(*_WITHOUT_RESULTS) for one in (response, response["metadata"]))
    ):
        return None
    language = every[0].first("languageCode", "language_code").name if every else ""
    if len(recordings) == 1 and _last_repeats_all(every):
        alternatives = Node([result["alternatives"][0].value for result in every])
        earlier = Node(alternatives.value[:-1]).flat("words")
        repeats = [Repeat(alternatives.strings("transcript")), Repeat(earlier.strings("word"))]
        return Speech([Segment(words=_words(every[-1]))], repeats, language)
    segments = [segment for recording in recordings for segment in _segments(recording)]
    is_live = not every or any(one.first("isFinal", "is_final", "stability") for one in every)
    return Speech(segments, language=language, is_live=is_live)


def _segments(recording: list[Node]) -> Iterator[Segment]:
    reached = None
    for at, result in enumerate(recording):
        channel, words = result.first("channelTag", "channel_tag").name, _words(result)
        end = result.first(
            "resultEndTime", "resultEndOffset", "result_end_time", "result_end_offset"
        ).seconds()
        is_final = result.first("isFinal", "is_final")  # Protobuf's JSON leaves out `false`.
        yield Segment(
            result["alternatives"][0]["transcript"].string,
            words,
            start=None if words or channel else reached,
            end=None if words else end,
            channel=channel,
            copies=rivals_in(result["alternatives"], "transcript"),
            is_final=is_final.value is True or not (is_final or result["stability"]),
            opens=at == 0 and not is_final and not result["stability"],
        )
        reached = end


def _words(result: Node) -> list[Word]:
    return [
        Word(
            item["word"].string or "",
            item.first("startTime", "startOffset", "start_time", "start_offset").seconds(),
            item.first("endTime", "endOffset", "end_time", "end_offset").seconds(),
            item.first("speakerLabel", "speaker_label").name
            or item.first("speakerTag", "speaker_tag").name.lstrip("0"),  # A tag of 0 is nobody's.
        )
        for item in result["alternatives"][0]["words"]
    ]


def _last_repeats_all(every: list[Node]) -> bool:
    """Version 1 names the speakers only in a last result that has every word again."""
    words = [own for result in every if (own := _words(result))]
    if len(every) < 2 or not words or not words[-1][0].speaker or not _words(every[-1]):
        return False
    channels = {result.first("channelTag", "channel_tag").name for result in every[:-1]}
    return len(channels) == 1 and (words[-1][0].start or 0) <= (words[0][0].start or 0)
