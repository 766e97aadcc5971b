"""OpenAI's replies that have no segments, and the events of its streams."""

from casepunct.formats.json_nodes import Node
from casepunct.formats.recognisers.speech import NOTHING, Segment, Speech, words_in

_BESIDE_THE_TEXT = {"usage", "logprobs", "x_groq", "task", "segments", "chunks", "words"}


def reply(document: Node) -> Speech | None:
    """A text with or without timed words, as the default reply has it."""
    keys = document.fields.keys()
    if document["text"].string is None or "type" in keys or not keys & _BESIDE_THE_TEXT:
        return None
    words = document["words"]
    segment = Segment(document["text"].string, words_in(words) or words_in(words, "text"))
    return Speech([segment], language=language_of(document))


def event(document: Node) -> Speech | None:
    """Each delta adds to a guess, until the whole text comes."""
    kind = document["type"].name
    if kind.startswith(("transcript.text.", "conversation.item.input_audio_transcription.")):
        if kind.endswith(".delta"):
            guess = Segment(document["delta"].string, is_final=False, gap="")
            return Speech([guess], is_live=True, adds_to_guess=True)
        if kind.endswith((".done", ".completed")):
            return Speech([Segment(document.first("text", "transcript").string)], is_live=True)
        return NOTHING
    return NOTHING if "event_id" in document and "." in kind else None


def language_of(document: Node) -> str:
    """A translation declares the language that was spoken, and is in English itself."""
    return "en" if document["task"].name == "translate" else document["language"].name
