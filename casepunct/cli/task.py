"""What `restore` does to one file, in a form that another process can be sent."""

from typing import NamedTuple

from casepunct.engine import Engine, open_once
from casepunct.resources.encodings import Encoding
from casepunct.rewriting import Options, rewrite


class Task(NamedTuple):
    """`model_checksum` keeps a long-lived worker from using a model that has since changed."""

    model: str | None
    model_checksum: str
    vocabulary: tuple[str, ...]
    options: Options

    def engine(self) -> Engine:
        return open_once(self.model, self.model_checksum, self.vocabulary)

    def restore(self, text: str, encoding: Encoding, name: str) -> bytes:
        """The same encoding comes back, except that `--to json` always writes UTF-8."""
        (restored,), to = rewrite(self.engine(), [text], self.options, name), self.options.to
        if to == "text" and "\r\n" in text:
            restored = restored.replace("\n", "\r\n")
        if to == "json" or (
            to and restored.encode(encoding.name, "ignore").decode(encoding.name) != restored
        ):
            encoding = Encoding("utf-8")
        return encoding.encode(restored)
