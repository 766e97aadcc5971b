"""Speechmatics, in which a mark is a result of its own."""

from bisect import bisect_right
from collections.abc import Iterator

from casepunct.formats.json_nodes import Node
from casepunct.formats.recognisers.speech import (
    NOTHING,
    SILENCE,
    Segment,
    Speech,
    Word,
)
from casepunct.formats.times import added

_NAME = "Speechmatics' JSON"
_WITHOUT_WORDS = {
    **dict.fromkeys(("RecognitionStarted", "AudioAdded", "Info", "Warning"), NOTHING),
    **dict.fromkeys(("AudioEventStarted", "AudioEventEnded", "ChannelAudioAdded"), NOTHING),
    **dict.fromkeys(("AddTranslation", "AddPartialTranslation"), NOTHING),
    **dict.fromkeys(("SpeakersResult", "LanguageInfo"), NOTHING),
    **dict.fromkeys(("EndOfUtterance", "EndOfTranscript"), SILENCE),
}


def transcript(document: Node) -> Speech | None:
    """A job's results, or its words in the first version of the format."""
    if "format" not in document or "message" in document or not document.first("job", "metadata"):
        return None
    if not document.first("results", "words"):
        return None
    words = list(_words(document["results"]) if document["results"] else _old_words(document))
    language = document["metadata"]["transcription_config"]["language"] or document["job"]["lang"]
    return Speech([Segment(words=words)], language=language.name, read_only=_NAME)


def message(document: Node) -> Speech | None:
    """A message of a session. Its first mark may close the words of the message before."""
    kind = document["message"].name
    if kind not in ("AddTranscript", "AddPartialTranscript"):
        return _WITHOUT_WORDS.get(kind)
    words = list(_words(document["results"]))
    segment = Segment(
        words=words,
        channel=document["channel"].name,
        is_final=kind == "AddTranscript",
        gap="" if words and words[0].gap == "" else "\n",
    )
    return Speech([segment] if words else [], read_only=_NAME, is_live=True)


def _words(results: Node) -> Iterator[Word]:
    joins_next = False
    for result in results:
        best, is_mark = result["alternatives"][0], result["type"].name == "punctuation"
        attaches = result["attaches_to"].name or ("previous" if is_mark else "none")
        times = result["start_time"].seconds(), result["end_time"].seconds()
        joins = joins_next or attaches in ("previous", "both")
        yield Word(
            best["content"].string or "",
            *((None, None) if is_mark else times),
            speaker="" if is_mark and joins else best["speaker"].name,
            channel=result["channel"].name,
            gap="" if joins else None,
        )
        joins_next = attaches in ("next", "both")


def _old_words(document: Node) -> Iterator[Word]:
    turns = sorted(
        (turn["time"].seconds() or 0, turn["name"].name) for turn in document["speakers"]
    )
    for item in document["words"]:
        text, start = item["name"].string or "", item["time"].seconds()
        if text in (".", ",", "?", "!"):
            yield Word(text, gap="")
        else:
            begun = bisect_right(turns, start or 0, key=lambda turn: turn[0])
            speaker = turns[begun - 1][1] if begun else ""
            yield Word(text, start, added(start, item["duration"].seconds()), speaker)
