"""What `restore` does to one file, in a form that another process can be sent."""

import warnings
from typing import Any, NamedTuple

from casepunct import Restored, Restorer, Stream, UnrestoredWarning
from casepunct.restoring.options import Options
from casepunct.restoring.restorer import load_once


class Outcome(NamedTuple):
    """How many words were read and changed, and anything else that the user should hear."""

    words: int = 0
    changed: int = 0
    remark: str = ""
    is_complete: bool = True

    @classmethod
    def of(cls, done: Restored | Stream) -> "Outcome":
        """The outcome of a file or a stream."""
        return cls(done.word_count, done.changed, "; ".join(done.notices), done.is_complete)

    def line(self, name: object) -> str:
        """The remark, as a line about the input of this name."""
        return f"{'note' if self.is_complete else 'error'}: {name}: {self.remark}"


class Task(NamedTuple):
    """`model_checksum` keeps a long-lived worker from using a model that has since changed."""

    model: str | None
    model_checksum: str
    vocabulary: tuple[str, ...]
    options: Options
    encoding: str | None = None
    device: str = "cpu"

    def restorer(self) -> Restorer:
        """The restorer, which each process opens once."""
        warnings.simplefilter("ignore", UnrestoredWarning)  # The outcome has the same line.
        arguments = self.model, self.model_checksum, self.vocabulary, self.options.lang, self.device
        return load_once(*arguments)

    @property
    def keywords(self) -> dict[str, Any]:
        """The keywords of `Restorer.restore_file`."""
        return {"encoding": self.encoding, **self.options._asdict()}

    def restore(self, raw: bytes, name: str) -> tuple[bytes, Outcome]:
        """The output for a file. It has the file's encoding, unless `--to` needs UTF-8."""
        restored = self.restorer().restore_bytes(raw, name, **self.keywords)
        return restored.to_bytes(), Outcome.of(restored)
