"""What `restore` does to one file, in a form that another process can be sent."""

from dataclasses import dataclass

from casepunct.resources.encodings import Encoding, decode
from casepunct.restorer import Restorer, load_once


@dataclass(frozen=True)
class Task:
    """`model_checksum` keeps a long-lived worker from using a model that has since changed."""

    model: str | None
    model_checksum: str
    vocabulary: tuple[str, ...]
    format: str
    lines: bool
    strip_first: bool
    field: str
    column: str
    to: str | None

    def restorer(self) -> Restorer:
        return load_once(self.model, self.model_checksum, self.vocabulary)

    def restore(self, raw: bytes, name: str) -> bytes:
        """The same encoding comes back, except that `--to json` always writes UTF-8."""
        text, encoding = decode(raw)
        options = self.format, self.lines, self.strip_first, self.field, self.column, self.to
        restored = self.restorer()._rewrite(text, name, *options)
        if self.to == "text" and "\r\n" in text:
            restored = restored.replace("\n", "\r\n")
        if self.to == "json" or (
            self.to and restored.encode(encoding.name, "ignore").decode(encoding.name) != restored
        ):
            encoding = Encoding("utf-8")
        return encoding.encode(restored)
