"""Deepgram. Where it has punctuated, `punctuated_word` stands beside a `word` that stays bare."""

from casepunct.formats.json_nodes import Node
from casepunct.formats.recognisers.speech import (
    NOTHING,
    SILENCE,
    Repeat,
    Segment,
    Speech,
    rivals_in,
    words_in,
)

_WITHOUT_WORDS = {
    **dict.fromkeys(("Connected", "SpeechStarted", "Metadata", "Warning"), NOTHING),
    **dict.fromkeys(("ConfigureSuccess", "ConfigureFailure"), NOTHING),
    "UtteranceEnd": SILENCE,
}


def transcript(document: Node) -> Speech | None:
    """Each channel is a segment, which any paragraphs and utterances repeat."""
    results = document["results"]
    if not results["channels"]:
        return None
    segments, repeats = [], []
    for number, channel in enumerate(results["channels"]):
        segments.append(_segment(channel, str(number)))
        paragraphs = channel["alternatives"][0]["paragraphs"]
        utterances = _on_channel(results["utterances"], number)
        all_paragraphs = _on_channel(results["paragraphs"]["paragraphs"], number)
        copies = (
            [paragraphs["transcript"].string],
            paragraphs["paragraphs"].flat("sentences").strings("text"),
            all_paragraphs.flat("sentences").strings("text"),
            utterances.strings("transcript"),
            utterances.flat("words").strings(_word_key(utterances.flat("words"))),
        )
        repeats += [Repeat(strings, str(number)) for strings in copies]
    return Speech(segments, repeats, results["channels"][0]["detected_language"].name)


def message(document: Node) -> Speech | None:
    """A result of `listen`, a turn of Flux, or a message with no words."""
    kind = document["type"].name
    if document["channel"]["alternatives"]:
        segment = _segment(document["channel"], document["channel_index"][0].name)
        is_final = document["is_final"].value is not False
        return Speech([segment._replace(is_final=is_final)], is_live=True)
    if kind == "TurnInfo":
        is_final = document["event"].name == "EndOfTurn"
        times = document["audio_window_start"].seconds(), document["audio_window_end"].seconds()
        segment = Segment(
            document["transcript"].string, words_in(document["words"]), *times, is_final=is_final
        )
        return Speech([segment], is_live=True, ends_speech=is_final)
    return _WITHOUT_WORDS.get(kind)


def _segment(channel: Node, name: str) -> Segment:
    alternatives = channel["alternatives"]
    words = alternatives[0]["words"]
    return Segment(
        alternatives[0]["transcript"].string,
        words_in(words, _word_key(words)),
        channel=name,
        copies=rivals_in(alternatives, "transcript"),
    )


def _word_key(words: Node) -> str:
    return "punctuated_word" if words[0]["punctuated_word"] else "word"


def _on_channel(items: Node, number: int) -> Node:
    return Node([item.value for item in items if (item["channel"].value or 0) == number])
