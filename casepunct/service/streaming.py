"""`/v1/stream`: words or a recogniser's messages come in, and final and provisional text go out."""

import asyncio
from contextlib import suppress
from typing import Any

from fastapi import WebSocket, WebSocketDisconnect, status

from casepunct import CasepunctError
from casepunct.service.options import StreamOptions
from casepunct.service.replies import as_json, described
from casepunct.service.restorers import Restorers

LARGEST_MESSAGE = 1 << 18
_SECONDS_TO_FINISH = 10


class Streaming:
    def __init__(self, restorers):
        pass

    async def stream(self, socket: WebSocket) -> None:
        pass

    async def finish(self):
        pass
