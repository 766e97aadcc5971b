"""Carries out independent calls side by side: in threads, in processes or on a Dask cluster."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

from casepunct.errors import CasepunctError, require_extra

T = TypeVar("T")
_CONNECT_SECONDS = 10
_CALLS_A_THREAD = 8  # This many are sent ahead, so no worker waits and no archive is held whole.


def side_by_side(
    function: Callable[..., T], calls: Iterable[tuple[Any, ...]], jobs: int, scheduler: str = ""
) -> Iterator[T]:
    """Each call's result, in order."""
    if scheduler:
        return _on_cluster(_connect(scheduler), function, calls)
    if jobs == 1:
        return (function(*call) for call in calls)
    from joblib import Parallel, delayed

    watching = {"initializer": _end_with_parent, "initargs": _lifeline()[:1]}
    parallel = Parallel(jobs, return_as="generator", batch_size=1, **watching)
    return parallel(delayed(function)(*call) for call in calls)


@cache
def _lifeline() -> tuple[Any, Any]:
    """A pipe that nothing is sent on. It closes when this process ends, however that happens."""
    from multiprocessing import Pipe

    return Pipe(duplex=False)


def _end_with_parent(lifeline: Any) -> None:
    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def in_threads(function: Callable[[Any], T], arguments: Iterable[Any], count: int) -> Iterator[T]:
    """The results of `count` calls, in order, of a function that lets go of Python's lock.

    With several cores the calls start at once. Dropping the iterator cancels those still waiting.
    """
    if count < 2 or usable_cores() < 2:
        return map(function, arguments)
    pool, futures = _pool(usable_cores(), os.getpid()), deque[Any]()

    def results() -> Iterator[Any]:
        try:
            futures.extend(pool.submit(function, argument) for argument in arguments)
            yield
            while futures:
                yield futures.popleft().result()
        finally:
            for future in futures:
                future.cancel()

    next(started := results())
    return started


def usable_cores() -> int:
    """The cores that affinity and a container allow, or the limit that joblib or Dask has set."""
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return int(limit) if limit.isdecimal() and int(limit) else _counted_cores()


@cache
def _pool(threads: int, process: int) -> Any:
    """One queue for all callers. A forked process needs its own, since it inherits no thread."""
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(threads)


@cache
def _counted_cores() -> int:
    from joblib import cpu_count

    return cpu_count()


def _on_cluster(
    client: Any, function: Callable[..., T], calls: Iterable[tuple[Any, ...]]
) -> Iterator[T]:
    with client:
        ahead, futures = _CALLS_A_THREAD * sum(client.nthreads().values()), deque[Any]()
        for call in calls:
            # One opaque callable, since Dask would take a dataclass argument apart.
            futures.append(client.submit(_Call(function, call), pure=False))
            if len(futures) > ahead:
                yield futures.popleft().result()
        while futures:
            yield futures.popleft().result()


class _Call:
    def __init__(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        self._function, self._arguments = function, arguments

    def __call__(self) -> Any:
        return self._function(*self._arguments)


def _connect(address: str) -> Any:
    require_extra("distributed", "dask")
    from distributed import Client

    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise CasepunctError(
            f"{address}: no Dask scheduler answers ({error}); start one with `dask scheduler`"
        ) from None
    try:
        client.wait_for_workers(1, _CONNECT_SECONDS)
    except TimeoutError:
        client.close()
        raise CasepunctError(
            f"{address}: the cluster has no workers; start some with `dask worker {address}`"
        ) from None
    return client
