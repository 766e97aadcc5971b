"""An HTTP connection that a stalled client cannot hold for ever."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

LONGEST_STALL = 30  # The seconds for which a client may send nothing of a request that it owes.
_LARGEST_HEAD = 1 << 16


class Connection(HttpToolsProtocol):
    """uvicorn would wait for a request without end, and hold headers of any size."""

    _timer: asyncio.TimerHandle | None = None
    _is_arriving = False
    _head: int | None = 0  # The bytes that have come of headers that are not yet whole.

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        """Wait for the first request."""
        super().connection_made(transport)
        self._timer = self.loop.call_later(LONGEST_STALL, transport.close)

    def connection_lost(self, exc: Exception | None) -> None:
        """Stop waiting."""
        self._stop_timer()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        """Parse some of a request, and wait for any more of it."""
        self._stop_timer()
        self._is_arriving = True
        super().data_received(data)
        if not self._is_arriving or self.transport.is_closing():
            return
        self._timer = self.loop.call_later(LONGEST_STALL, self.transport.close)
        if self._head is not None:
            self._head += len(data)
            if self._head > _LARGEST_HEAD:
                self.send_400_response("the headers are over 64 kB; send the text in the body")

    def on_headers_complete(self) -> None:
        """The parser calls this before the body."""
        self._head = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        """The parser calls this after the body."""
        self._is_arriving, self._head = False, 0
        super().on_message_complete()

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
