"""What restoring a file or a text gives."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from casepunct.formats.writers.words import Row
from casepunct.restoring.rows import Word, words_of
from casepunct.restoring.table import Source
from casepunct.storage.encodings import Encoding
from casepunct.storage.files import write_blocks

UTF_8 = Encoding("utf-8")


class Restored:
    """An output. `changed` of its `word_count` words were changed, and `notices` are for its user.

    It `is_complete` unless a passage was left as it came for want of a model. It is put together
    only when it is asked for, so a long one can be saved without being held.
    """

    def __init__(
        self,
        sources: Sequence[Source],
        pieces: Callable[[], Iterable[str]],
        rows: Callable[[], Iterable[Row]],
    ) -> None:
        self._pieces, self._rows = pieces, rows
        self.word_count = sum(source.word_count for source in sources)
        self.changed = sum(source.changed for source in sources)
        lines = (line for source in sources for line in (*source.unrestored, *source.notices))
        self.notices = list(dict.fromkeys(lines))
        self.is_complete = not any(source.unrestored for source in sources)
        self.encoding = UTF_8

    def __repr__(self) -> str:
        return f"<Restored: {self.changed} of {self.word_count} words changed>"

    @cached_property
    def text(self) -> str:
        """The whole output."""
        return "".join(self._pieces())

    @cached_property
    def words(self) -> list[Word]:
        """Each word once, with its times and its speaker."""
        return words_of(self._rows())

    def blocks(self) -> Iterator[bytes]:
        """The output's bytes, a block at a time. Any error comes before the first of them."""
        if not self.encoding.name.startswith("utf"):  # It may lack a mark that we have added.
            for _ in self.encoding.encode_in_blocks(self._pieces()):
                pass
        return self.encoding.encode_in_blocks(self._pieces())

    def to_bytes(self) -> bytes:
        """All that `save` would write."""
        return b"".join(self.blocks())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the output atomically, in the input's encoding unless `to` needs UTF-8."""
        write_blocks(Path(path), self.blocks())
