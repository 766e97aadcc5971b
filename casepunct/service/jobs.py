"""Restores a file or a long text apart from the short requests, which need not wait for it."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import CancelledError, Executor
from typing import Generic, TypeVar

T = TypeVar("T")
Progress = Callable[[float], None]
_SECONDS_A_REPORT = 0.25


class Job(Generic[T]):
    """Work that tells a callback what share of it is done, and stops if nobody waits for it."""

    def __init__(self, work: Callable[[Progress], T], threads: Executor) -> None:
        self._work: Callable[[Progress], T] | None = work
        self._threads, self._done = threads, 0.0

    async def progress(self) -> AsyncGenerator[float]:
        """Do the work, and meanwhile give the share that is done. Closing this drops the work."""
        self._future = asyncio.get_running_loop().run_in_executor(self._threads, self._run)
        try:
            while not self._future.done():
                yield self._done
                await asyncio.wait([self._future], timeout=_SECONDS_A_REPORT)
        finally:
            self._work = None  # This frees its text, though it may still be in the threads' queue.
            self._future.cancel()

    def result(self) -> T:
        """What the work gave or raised, once `progress` has ended."""
        return self._future.result()

    def _run(self) -> T:
        return self._wanted_work()(self._report)

    def _report(self, done: float) -> None:
        self._wanted_work()
        self._done = done

    def _wanted_work(self) -> Callable[[Progress], T]:
        if (work := self._work) is None:
            raise CancelledError
        return work
