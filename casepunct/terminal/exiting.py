"""Runs a command so that every failure, of its own or of its surroundings, ends in one line."""

import atexit
import gc
import io
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from casepunct.errors import CasepunctError


class _Closed(io.RawIOBase):
    """Stands in for a standard stream that the command was started without."""

    def __init__(self, problem: str) -> None:
        self._problem = problem

    def _refuse(self, buffer: Any) -> Any:
        raise CasepunctError(self._problem)

    def _can(self) -> bool:
        return True

    readinto = write = _refuse
    readable = writable = _can


def exit_status(work: Callable[[], int | None]) -> int:
    """Do a command's work, and give its exit status."""
    atexit.register(gc.freeze)  # Collecting at exit would take a sixth of a short command's time.
    try:
        with _interrupts_kept():
            _mend_standard_streams()
            status = work()
            sys.stdout.flush()
    except BrokenPipeError:
        _discard_output()
        return 141
    except (CasepunctError, OSError) as error:
        print(f"error: {_described(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("interrupted; finished work is kept for the next run", file=sys.stderr)
        return 130
    return status or 0


@contextmanager
def _interrupts_kept() -> Iterator[None]:
    """A compiled library that is being imported turns Ctrl-C into an error of another kind."""
    interrupts = []

    def interrupt(*details: object) -> None:
        interrupts.append(details)
        raise KeyboardInterrupt

    before = signal.getsignal(signal.SIGINT)
    with suppress(ValueError):  # Only the main thread gets signals.
        if before is signal.default_int_handler:
            signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    except Exception:
        if not interrupts:
            raise
    finally:
        if signal.getsignal(signal.SIGINT) is interrupt:
            signal.signal(signal.SIGINT, before)
    if interrupts:
        raise KeyboardInterrupt


def _mend_standard_streams() -> None:
    if sys.stderr is None:
        sys.stderr = io.StringIO()
    if sys.stdin is None:
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_Closed("is closed; name a file to read")))
    if sys.stdout is None:
        closed = _Closed("standard output is closed; name a file to write with -o")
        sys.stdout = io.TextIOWrapper(closed, write_through=True)
    elif (
        isinstance(getattr(sys.stdout, "buffer", None), io.FileIO) and sys.stdout is sys.__stdout__
    ):
        # Unbuffered, Python drops whatever a short write leaves over, and reports nothing.
        old: Any = sys.stdout
        sys.stdout = os.fdopen(old.fileno(), "w", 1, old.encoding, old.errors, closefd=False)


def _described(error: Exception) -> str:
    """An error of the system's names no file if it came from standard output."""
    if not isinstance(error, OSError) or not error.strerror:
        return str(error)
    try:
        sys.stdout.flush()
    except OSError:
        _discard_output()
        error.filename = "standard output"
    return (
        f"{error.filename}: {error.strerror}; check it, and run again"
        if error.filename
        else str(error)
    )


def _discard_output() -> None:
    """Python flushes once more on its way out, and would complain again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
