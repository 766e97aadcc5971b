"""Runs a command so that every failure, of its own or of its surroundings, ends in one line."""

import atexit
import gc
import io
import os
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress

from casepunct.errors import CasepunctError, not_installed
from casepunct.terminal.progress import note

_STOPS = [one for one in signal.Signals if one.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def exit_status(work: Callable[[], int | None]) -> int:
    """Do a command's work, and give its exit status. A signal to stop lets it tidy up first."""
    atexit.register(gc.freeze)  # Collecting at exit would take a sixth of a short command's time.
    _mend_standard_streams()
    stops = []

    def stop(number: int, frame: object) -> None:
        stops.append(number)
        raise KeyboardInterrupt

    try:
        with ExitStack() as stack:
            for number in _STOPS:
                with suppress(ValueError):  # Only the main thread gets signals.
                    if signal.getsignal(number) != signal.SIG_IGN:
                        stack.callback(signal.signal, number, signal.signal(number, stop))
            status = work()
            sys.stdout.flush()
            return status or 0
    except BaseException as error:
        # A compiled library that is being imported turns an interrupt into another error.
        if stops or isinstance(error, KeyboardInterrupt):
            note("interrupted; finished work is kept for the next run")
            return 128 + (stops[0] if stops else signal.SIGINT)
        if isinstance(error, MemoryError):
            note("error: ran out of memory; free some, or use fewer --jobs or a smaller --model")
            return 1
        if isinstance(error, ModuleNotFoundError) and error.name and "." not in error.name:
            return _reported(not_installed(error.name))
        if not isinstance(error, CasepunctError | OSError):
            raise
        return _reported(error)


def _mend_standard_streams() -> None:
    """A missing stream becomes one that the system refuses to use, so nothing is lost silently."""
    sys.stderr = sys.stderr or io.StringIO()
    sys.stdin = sys.stdin or os.fdopen(os.open(os.devnull, os.O_WRONLY))
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    old = sys.__stdout__
    if old and old is sys.stdout and isinstance(old.buffer, io.FileIO):
        # Unbuffered, Python drops whatever a short write leaves over, and reports nothing.
        sys.stdout = os.fdopen(old.fileno(), "w", 1, old.encoding, old.errors, closefd=False)


def _reported(error: CasepunctError | OSError) -> int:
    name = getattr(error, "filename", None)
    try:
        sys.stdout.flush()
    except OSError:  # Python flushes once more on its way out, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        name = "standard output"
    if isinstance(error, BrokenPipeError):
        return 141
    if isinstance(error, OSError) and name:
        note(f"error: {name}: {error.strerror}; check it, and run again")
    else:
        note(f"error: {error}")
    return 1
