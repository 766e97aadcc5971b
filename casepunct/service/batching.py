"""Restores short requests that arrive together in one call of the library."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import Any, NamedTuple

from casepunct import Restored
from casepunct.service.options import TextRequest
from casepunct.service.restorers import Restorers

_MOST_REQUESTS = 64  # A larger batch would be no faster, and its first request would wait longer.
_Outcome = list[Restored] | Exception


class _Waiting(NamedTuple):
    request: TextRequest
    reply: "asyncio.Future[_Outcome]"


class Batcher:
    """A batch is whatever came while the last one ran, so a lone request never waits."""

    def __init__(self, restorers: Restorers) -> None:
        self._restorers, self._thread = restorers, ThreadPoolExecutor(1)
        self._waiting = deque[_Waiting]()
        self._working: asyncio.Task[None] | None = None

    async def restore(self, request: TextRequest) -> list[Restored]:
        """A result for each of the request's texts."""
        reply = asyncio.get_running_loop().create_future()
        self._waiting.append(_Waiting(request, reply))
        if not self._working or self._working.done():
            self._working = asyncio.create_task(self._work())
        if isinstance(outcome := await reply, Exception):
            raise outcome
        return outcome

    async def _work(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            alike: dict[Any, list[_Waiting]] = defaultdict(list)
            for _ in range(min(len(self._waiting), _MOST_REQUESTS)):
                one = self._waiting.popleft()
                options = frozenset(one.request.for_library().items())
                alike[one.request.model, one.request.vocabulary, options].append(one)
            for batch in alike.values():
                requests = [one.request for one in batch]
                outcomes = await loop.run_in_executor(self._thread, self._outcomes, requests)
                for one, outcome in zip(batch, outcomes, strict=True):
                    if not one.reply.cancelled():
                        one.reply.set_result(outcome)

    def _outcomes(self, requests: Sequence[TextRequest]) -> list[_Outcome]:
        """The requests have the same options. One that fails takes no other with it."""
        first, texts = requests[0], [text for request in requests for text in request.texts]
        try:
            restorer = self._restorers.get(first.model, first.vocabulary)
            found = iter(restorer.restore_each(texts, **first.for_library()))
        except Exception as error:
            if len(requests) == 1:
                return [error]
            return [self._outcomes([request])[0] for request in requests]
        return [list(islice(found, len(request.texts))) for request in requests]
