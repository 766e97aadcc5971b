"""JSON replies, and refusals of one line."""

import json
from typing import Any

from fastapi import Response
from pydantic import ValidationError

from casepunct import CasepunctError

_LONGEST_MESSAGE = 400  # A message may quote the request, which can be of any length.


class Refusal(CasepunctError):
    """A request that the service turns down, with the HTTP status that says why."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def as_json(content: Any) -> bytes:
    """UTF-8, in which a file's undecodable byte becomes a question mark."""
    return json.dumps(content, ensure_ascii=False).encode(errors="replace")


def json_reply(content: Any, status: int = 200) -> Response:
    """A reply of JSON."""
    return Response(as_json(content), status, media_type="application/json")


def described(error: Exception) -> dict[str, str]:
    """What a client is told of its mistake."""
    message = str(error)
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        name = first["loc"][0] if first["loc"] else "the body"
        message = f"{name}: {first['msg']}; see /docs for what a request may hold"
    return {"error": " ".join(message.split())[:_LONGEST_MESSAGE]}


def refusal_reply(error: Exception) -> Response:
    """Bad input has the status 422, unless its error names another."""
    status = error.status if isinstance(error, Refusal) else 422
    reply = json_reply(described(error), status)
    if status == 401:
        reply.headers["WWW-Authenticate"] = "Bearer"
    elif status == 503:
        reply.headers["Retry-After"] = "1"
    return reply
