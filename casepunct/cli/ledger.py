"""An output folder's record of finished files, which lets a rerun skip them and spare edits."""

import time
from pathlib import Path

import casepunct
from casepunct.cli.task import Task
from casepunct.errors import CasepunctError
from casepunct.storage.files import digest, file_sha256, read_json, write_json

LEDGER = ".casepunct-done.json"
FORMAT_VERSION = 1
_SECONDS_BETWEEN_SAVES = 5


class Ledger:
    """The checksums of the settings and the source that each output came from, and its own."""

    def __init__(self, folder: Path | None, task: Task) -> None:
        self._folder, self._saved_at, self._changed = folder, time.monotonic(), False
        self.path = folder / LEDGER if folder else None
        language = Path(task.options.lang or "")
        own_language = file_sha256(language) if language.is_file() else None
        self._settings = digest([casepunct.__version__, task, own_language])
        try:
            stored = read_json(self.path) if self.path else {}
            self._done = dict(stored["files"]) if stored["format_version"] == FORMAT_VERSION else {}
        except (CasepunctError, KeyError, TypeError, ValueError):
            self._done = {}

    def is_done(self, source: Path, target: Path) -> bool:
        """Whether the target is what these settings made of the source as it is now."""
        try:
            stored = self._done.get(self._key(target))
            return bool(stored) and stored == [self._settings, *map(file_sha256, (source, target))]
        except OSError:
            return False

    def wrote(self, target: Path) -> bool:
        """Whether the target is still as some run left it, so that replacing it loses nothing."""
        stored = self._done.get(self._key(target))
        return isinstance(stored, list) and stored[2:] == [file_sha256(target)]

    def record(self, target: Path, source_checksum: str) -> None:
        """Note that a target has been made. The ledger is saved every few seconds."""
        self._done[self._key(target)] = [self._settings, source_checksum, file_sha256(target)]
        self._changed = True
        if time.monotonic() - self._saved_at > _SECONDS_BETWEEN_SAVES:
            self.save()

    def save(self) -> None:
        """Write the ledger into the output folder, if it has changed."""
        if self.path and self._changed:
            write_json(self.path, {"format_version": FORMAT_VERSION, "files": self._done})
        self._saved_at = time.monotonic()

    def _key(self, target: Path) -> str:
        name = target.relative_to(self._folder) if self._folder else target
        return ascii(name.as_posix())[1:-1]  # A name need not be valid Unicode.
