"""Bounds the requests, the bytes and the streams that the service holds at one time."""

from contextlib import suppress
from dataclasses import dataclass

from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Receive, Scope, Send

from casepunct.service.replies import Refusal, refusal_reply
from casepunct.service.settings import MEGABYTE, Settings

_LARGEST_BODIES = 4  # The queue holds no more bytes than so many of the largest bodies have.
_BUSY = "the service's queue is full; try again shortly"


@dataclass
class Load:
    """What has been let in and is not yet finished. Only the event loop changes it."""

    requests: int = 0
    bytes: int = 0
    streams: int = 0


class Admission:
    """Refuses what is past a limit. The application finds a POST's body in `scope["body"]`."""

    def __init__(self, app: ASGIApp, settings: Settings, load: Load) -> None:
        self._app, self._settings, self._load = app, settings, load
        self._max_body = settings.max_body * MEGABYTE

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Hold a place for a request or a stream until the application has finished with it."""
        try:
            if scope["type"] == "websocket":
                await self._stream(scope, receive, send)
            elif scope.get("method") == "POST":
                with suppress(ClientDisconnect):
                    await self._request(scope, receive, send)
            else:
                await self._app(scope, receive, send)
        except Refusal as refusal:
            await refusal_reply(refusal)(scope, receive, send)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, load, body = Request(scope, receive), self._load, bytearray()
        self._check_size(int(request.headers.get("content-length", 0)))
        if load.requests >= self._settings.max_queue:
            raise Refusal(503, _BUSY)
        load.requests += 1
        try:
            async for block in request.stream():
                self._check_size(len(body) + len(block))
                if load.bytes + len(block) > _LARGEST_BODIES * self._max_body:
                    raise Refusal(503, _BUSY)
                body += block
                load.bytes += len(block)
            scope["body"] = body
            await self._app(scope, receive, send)
        finally:
            load.requests -= 1
            load.bytes -= len(body)
            body.clear()  # An idle connection keeps its last scope.

    async def _stream(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._load.streams >= self._settings.max_streams:
            raise Refusal(503, "the service has as many streams as it may; try again shortly")
        self._load.streams += 1
        try:
            await self._app(scope, receive, send)
        finally:
            self._load.streams -= 1

    def _check_size(self, size: int) -> None:
        if size > self._max_body:
            raise Refusal(
                413,
                f"the body is over {self._settings.max_body} MB; "
                "send it in parts, or start the service with a higher --max-body",
            )
