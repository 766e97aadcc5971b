"""The JSON of recognisers and captioners, with a module for each vendor.

A shape is a function that gives the `Speech` of a document, or `None` if that has another shape.
"""

from casepunct.formats.json_nodes import Node
from casepunct.formats.recognisers import (
    assemblyai,
    aws,
    deepgram,
    elevenlabs,
    funasr,
    gladia,
    google,
    ibm,
    microsoft,
    openai,
    rev,
    segments,
    sherpa,
    soniox,
    speechmatics,
    vosk,
    whisper,
    youtube,
)
from casepunct.formats.recognisers.speech import Speech
from casepunct.formats.transcript import FormatError

# The first that fits is taken, so those that ask least of a document come last.
SHAPES = (
    *(assemblyai.transcript, assemblyai.message),
    *(aws.transcript, aws.message),
    *(deepgram.transcript, deepgram.message),
    *(elevenlabs.transcript, elevenlabs.message),
    *(funasr.result, funasr.message),
    *(gladia.transcript, gladia.message),
    *(speechmatics.transcript, speechmatics.message),
    *(microsoft.batch, microsoft.fast, microsoft.message, microsoft.teams),
    *(ibm.results, google.results, rev.transcript, sherpa.result, soniox.tokens),
    *(youtube.json3, youtube.videos),
    *(whisper.result, whisper.pipeline, whisper.cpp),
    *(openai.reply, openai.event),
    *(vosk.result, vosk.monologues),
    segments.timed_texts,
)
_UNFINISHED = ("queued", "processing", "in_progress", "running", "notstarted", "error", "failed")


def speech_in(document: Node) -> Speech | None:
    """What a document says, if we know its shape."""
    return next(filter(None, (shape(document) for shape in SHAPES)), None)


def check_finished(document: Node) -> None:
    """Raise `FormatError` if a document reports a job that has failed or is not yet done."""
    status = document["status"].name or ("running" if document["done"].value is False else "")
    error = document.first("error", "error_message", "err_msg")
    if document.first("type", "message").name == "Error":
        error = error or document.first("description", "reason")
    cause = (error["message"] or error).name[:200] if error.value else ""
    if cause or status.lower() in _UNFINISHED:
        said = repr(status or "error") + (f" ({cause!r})" if cause else "")
        raise FormatError(f"has no transcript, as its job's status is {said}; get the finished one")
