"""`/v1/stream`: words or a recogniser's messages come in, and final and provisional text go out."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from fastapi import WebSocket, WebSocketDisconnect, status
from pydantic import ValidationError

from casepunct import CasepunctError
from casepunct.service.captions import Captions
from casepunct.service.options import StreamOptions
from casepunct.service.replies import as_json, described
from casepunct.service.restorers import Restorers

LARGEST_MESSAGE = 1 << 17
_SECONDS_TO_FINISH = 10
_THREADS = 4  # A long message holds up its own stream, and no other.


class Streaming:
    """The open streams of one worker."""

    def __init__(self, restorers: Restorers) -> None:
        self._restorers, self._threads = restorers, ThreadPoolExecutor(_THREADS)
        self._stopping, self._open = asyncio.Event(), set[Any]()

    async def stream(self, socket: WebSocket) -> None:
        """Answer each message, until the client has finished or gone, or the service stops."""
        self._open.add(task := asyncio.current_task())
        try:
            with suppress(WebSocketDisconnect):
                await socket.accept()
                await self._serve(socket)
        finally:
            self._open.discard(task)

    async def finish(self) -> None:
        """Give every stream its held words, and close it."""
        self._stopping.set()
        if self._open:
            await asyncio.wait(self._open, timeout=_SECONDS_TO_FINISH)

    async def _serve(self, socket: WebSocket) -> None:
        query = socket.query_params
        try:
            options = StreamOptions.model_validate(
                {**query, "vocabulary": query.getlist("vocabulary")}
            )
            captions = Captions(self._restorers.get(options.model, options.vocabulary), options)
        except (CasepunctError, ValidationError) as error:
            await _send(socket, described(error))
            return await socket.close(status.WS_1008_POLICY_VIOLATION)
        await self._converse(socket, captions)
        is_over = captions.is_over
        await socket.close(
            status.WS_1000_NORMAL_CLOSURE if is_over else status.WS_1012_SERVICE_RESTART
        )

    async def _converse(self, socket: WebSocket, captions: Captions) -> None:
        stopping: asyncio.Task[Any] = asyncio.create_task(self._stopping.wait())
        receiving = asyncio.create_task(socket.receive())
        try:
            while not captions.is_over:
                await asyncio.wait(
                    [receiving, stopping],
                    timeout=captions.seconds_left(),
                    return_when=asyncio.FIRST_COMPLETED,
                )
                if receiving.done():
                    if (frame := receiving.result())["type"] == "websocket.disconnect":
                        raise WebSocketDisconnect
                    await self._reply(socket, captions.answer, frame.get("text"))
                    receiving = asyncio.create_task(socket.receive())
                elif stopping.done():
                    return await self._reply(socket, captions.finish)
                else:
                    await self._reply(socket, captions.release)
        finally:
            stopping.cancel()
            receiving.cancel()

    async def _reply(self, socket: WebSocket, work: Callable[..., Any], *arguments: Any) -> None:
        """A bad message gets an error, and the stream goes on."""
        loop = asyncio.get_running_loop()
        try:
            reply = await loop.run_in_executor(self._threads, work, *arguments)
        except (CasepunctError, ValidationError) as error:
            reply = described(error)
        await _send(socket, reply)


async def _send(socket: WebSocket, reply: dict[str, Any]) -> None:
    await socket.send_text(as_json(reply).decode())
