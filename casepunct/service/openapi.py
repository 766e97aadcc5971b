"""What `/docs` says of the service, beyond what FastAPI can see for itself."""

from typing import Any

from pydantic import BaseModel, Field

from casepunct.service.options import FileOptions, TextRequest
from casepunct.service.restoring import BYTES, JSON_LINES

DESCRIPTION = """Gives case and punctuation back to text that lost them.

Live text goes to the WebSocket `/v1/stream`, whose query takes `model`, `lang`, `vocabulary`,
`numbers`, `dictation`, `clean`, `lookahead`, `flush_after`, `provisional` and `words`. Send it
words or a recogniser's JSON messages, and `{"eof": true}` at the end. Each reply has `final`, which
is text to append, and `provisional`, which replaces the last such text.
"""


class Reply(BaseModel):
    """What the library gives."""

    text: str | list[str]
    word_count: int = Field(description="How many words were read.")
    changed: int = Field(description="How many of them were changed.")
    notices: list[str] = Field(description="Such as why a passage came back unchanged.")


class Error(BaseModel):
    """One line with the cause and the remedy."""

    error: str


def restore_operation(needs_key: bool) -> dict[str, Any]:
    """The keywords that describe the route, which reads a body of either kind for itself."""
    form = FileOptions.model_json_schema()
    for field in form["properties"].values():
        field["example"] = ""  # Or the page would fill each in with a word of its own.
    form["properties"] = {"file": {"type": "string", "format": "binary"}, **form["properties"]}
    form["properties"]["vocabulary"] |= {"type": "string", "default": ""}
    bodies = {
        "application/json": {
            "schema": TextRequest.model_json_schema(),
            "example": {"text": "did you call mckenzie"},
        },
        "multipart/form-data": {"schema": form | {"required": ["file"]}},
    }
    refusals = {
        401: "The API key is missing or wrong.",
        413: "The body is too large.",
        422: "The text, the file or an option is at fault.",
        503: "The queue is full.",
    }
    restored = f"With `Accept: {BYTES}` the file itself, and with `{JSON_LINES}` progress first."
    return {
        "responses": {
            200: {"model": Reply, "description": restored, "content": {BYTES: {}, JSON_LINES: {}}},
            **{status: {"model": Error, "description": why} for status, why in refusals.items()},
        },
        "openapi_extra": {
            "requestBody": {"required": True, "content": bodies},
            "security": [{"key": []}] if needs_key else [],
        },
    }


SECURITY_SCHEMES = {"key": {"type": "http", "scheme": "bearer"}}
