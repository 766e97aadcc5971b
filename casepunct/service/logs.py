"""Logs that hold none of the users' text."""

import logging
import time
import traceback
from typing import Any

from starlette.types import ASGIApp, Message, Receive, Scope, Send

log = logging.getLogger("casepunct.service")


class TextlessFormatter(logging.Formatter):
    """Writes a failure without its message."""

    def formatException(self, details: Any) -> str:
        """An error's message may quote the text, so only its kind and its place are told."""
        kind, _, trace = details
        return "".join(traceback.format_tb(trace)) + kind.__name__


def start_logging() -> None:
    """Log to standard error. Below errors, the libraries would quote addresses and bodies."""
    handler = logging.StreamHandler()
    handler.setFormatter(TextlessFormatter("%(asctime)s %(message)s"))
    logging.basicConfig(level=logging.ERROR, handlers=[handler], force=True)
    logging.captureWarnings(True)
    log.setLevel(logging.INFO)


class RequestLog:
    """Logs each request's route, status and time. Its path and query are the user's own."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Pass the request on, and log it once it has ended."""
        start, status = time.perf_counter(), "-"

        async def noting_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", 101 if message["type"] == "websocket.accept" else status)
            await send(message)

        try:
            await self._app(scope, receive, noting_status)
        finally:
            route = getattr(scope.get("route"), "path", "-")
            log.info("%s %s %.0f ms", route, status, 1000 * (time.perf_counter() - start))
