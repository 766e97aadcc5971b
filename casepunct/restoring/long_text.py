"""A long plain text, kept in a temporary file so that memory does not grow with its length."""

import tempfile
import threading
import weakref
from collections.abc import Iterable, Iterator

from casepunct.text import edits


class LongText:
    """It stands in for a `Record` that has no phrases and no times."""

    def __init__(self, pieces: Iterable[str]) -> None:
        self._file, self._lock = tempfile.TemporaryFile(), threading.Lock()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._sizes: list[int] = []
        self.length = 0
        for piece in pieces:
            self._sizes.append(self._file.write(piece.encode(errors="surrogatepass")))
            self.length += len(piece)

    def pieces(self) -> Iterator[str]:
        """The text, a little at a time. Several readers can each go at their own pace."""
        offset = 0
        for size in self._sizes:
            with self._lock:
                self._file.seek(offset)
                raw = self._file.read(size)
            yield raw.decode(errors="surrogatepass")
            offset += size

    @property
    def text(self) -> str:
        """The whole text."""
        return "".join(self.pieces())

    def edited(self, changes: Iterable[edits.Edit]) -> "LongText":
        """The text after some edits, which are in order."""
        return LongText(edits.apply(self.pieces(), changes))

    def rewritten(self, pieces: Iterable[str]) -> "LongText":
        """A text with other `pieces` in place of these."""
        return LongText(pieces)
