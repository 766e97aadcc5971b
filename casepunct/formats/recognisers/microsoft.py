"""Azure's batch, fast and live transcription, and the transcripts of Teams."""

from casepunct.formats.json_nodes import Node
from casepunct.formats.recognisers.speech import Repeat, Segment, Speech, Word
from casepunct.formats.times import MILLISECOND, added

_NAME = "Azure's JSON"  # Its lexical forms and their words are bare by design.
_TICK = 1e-7


def batch(document: Node) -> Speech | None:
    """Only the display form is read, with the times of any words that it shares with the rest."""
    phrases = document["recognizedPhrases"]
    if not phrases:
        return None
    keys, segments = ("offsetInTicks", "durationInTicks"), []
    for phrase in phrases:
        best = phrase["nBest"][0]
        words = [
            Word(item.first("displayText", "word").name, *_times(item, *keys, _TICK))
            for item in best.first("displayWords", "words")
        ]
        who = phrase["speaker"].name, phrase["channel"].name
        segments.append(Segment(best["display"].string, words, *_times(phrase, *keys, _TICK), *who))
    segments.sort(key=lambda segment: segment.start or 0)
    return Speech(segments, language=phrases[0]["locale"].name, read_only=_NAME)


def fast(document: Node) -> Speech | None:
    """The combined phrases repeat the others, channel by channel."""
    if "combinedPhrases" not in document:
        return None
    keys, segments = ("offsetMilliseconds", "durationMilliseconds"), []
    for phrase in document["phrases"]:
        words = [
            Word(item["text"].string or "", *_times(item, *keys, MILLISECOND))
            for item in phrase["words"]
        ]
        times, who = (
            _times(phrase, *keys, MILLISECOND),
            (phrase["speaker"].name, phrase["channel"].name),
        )
        segments.append(Segment(phrase["text"].string, words, *times, *who))
    repeats = [
        Repeat([whole["text"].string], whole["channel"].name)
        for whole in document["combinedPhrases"]
    ]
    return Speech(segments, repeats, document["phrases"][0]["locale"].name)


def message(document: Node) -> Speech | None:
    """A phrase that the Speech SDK has recognised, or its hypothesis while it is recognising."""
    is_final = "RecognitionStatus" in document
    if not is_final and not {"Text", "Offset", "Duration"} <= document.fields.keys():
        return None
    keys, best = ("Offset", "Duration"), document["NBest"][0]
    segment = Segment(
        (document.first("DisplayText", "Text") or best["Display"]).string,
        [Word(item["Word"].name, *_times(item, *keys, _TICK)) for item in best["Words"]],
        *_times(document, *keys, _TICK),
        speaker=document["SpeakerId"].name,
        is_final=is_final,
    )
    return Speech([segment], read_only=_NAME if best else "", is_live=True)


def teams(document: Node) -> Speech | None:
    """A meeting's transcript, as Stream and SharePoint give it."""
    entries = document["entries"]
    if not any("text" in entry and "startOffset" in entry for entry in entries):
        return None
    segments = [
        Segment(
            entry["text"].string,
            start=entry["startOffset"].seconds(),
            end=entry["endOffset"].seconds(),
            speaker=entry["speakerDisplayName"].name,
        )
        for entry in entries
    ]
    return Speech(segments, language=entries[0]["spokenLanguageTag"].name)


def _times(
    item: Node, offset: str, duration: str, unit: float
) -> tuple[float | None, float | None]:
    start = item[offset].seconds(unit)
    return start, added(start, item[duration].seconds(unit))
