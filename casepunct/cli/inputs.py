"""Reading a command's input, and naming it in errors."""

import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from casepunct.errors import CasepunctError
from casepunct.storage.files import WriteError
from casepunct.terminal.progress import note

LARGEST_FILE = 200_000_000  # In bytes. That is some 4,000 hours of speech.
_HELD_IN_MEMORY = 1 << 20  # More of a pipe's bytes than this go to a temporary file.


@contextmanager
def naming(path: Path | None) -> Iterator[None]:
    """Put the input's name before any error about it that is raised inside."""
    try:
        yield
    except WriteError:
        raise
    except CasepunctError as error:
        raise type(error)(f"{path or 'standard input'}: {error}") from None


@contextmanager
def open_input(path: Path | None) -> Iterator[tuple[IO[bytes], int]]:
    """A file, or with `None` standard input, in a form that can be read again, and its size."""
    if path is None and sys.stdin.isatty():
        keys = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        note(f"Reading standard input; end it with {keys}")
    with ExitStack() as stack:
        try:
            file: IO[bytes] = stack.enter_context(path.open("rb")) if path else sys.stdin.buffer
            if not (path and path.is_file()):
                file = _spooled(file, stack)
        except OSError as error:
            raise CasepunctError(f"{error.strerror}; check the path") from None
        size = file.seek(0, io.SEEK_END)
        if size > LARGEST_FILE:
            raise CasepunctError(f"is over {LARGEST_FILE // 10**6} MB; split it, or use --stream")
        yield file, size


def read_whole(file: IO[bytes], size: int) -> bytes:
    """All of an input that `open_input` gave."""
    file.seek(0)
    return file.read(size)


def read_bytes(path: Path | None) -> bytes:
    """All of a file, or with `None` of standard input."""
    with open_input(path) as opened:
        return read_whole(*opened)


def print_bytes(raw: bytes) -> None:
    """Write to standard output at once."""
    try:
        sys.stdout.buffer.write(raw)
        sys.stdout.buffer.flush()
    except OSError as error:
        error.filename = "standard output"
        raise


def _spooled(pipe: IO[bytes], stack: ExitStack) -> IO[bytes]:
    block = pipe.read(_HELD_IN_MEMORY)
    if len(block) < _HELD_IN_MEMORY:
        return io.BytesIO(block)
    import tempfile

    file = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    while block and file.tell() <= LARGEST_FILE:
        file.write(block)
        block = pipe.read(_HELD_IN_MEMORY)
    return file
