"""Reading files as people save them, and writing so that no half-written output is ever seen."""

import gzip
import hashlib
import json
import os
import shutil
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from casepunct.errors import CasepunctError
from casepunct.storage.encodings import decode
from casepunct.terminal.progress import note


class WriteError(CasepunctError):
    """An output cannot be written. The message names it."""


def read_text(path: Path, encoding: str | None = None) -> str:
    """A file's text with `\\n` line ends, whether or not it is gzipped."""
    try:
        raw = path.read_bytes()
        if raw.startswith(b"\x1f\x8b"):
            raw = gzip.decompress(raw)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise CasepunctError(f"{path}: damaged gzip file; fetch or compress it again") from None
    except OSError as error:
        raise CasepunctError(f"{path}: {error.strerror}; check the path") from None
    try:
        text, found = decode(raw, encoding)
    except CasepunctError as error:
        raise CasepunctError(f"{path}: {error}") from None
    if found.doubt:
        note(f"note: {path}: {found.doubt}")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path) -> dict[str, Any]:
    """The table in a TOML file."""
    import tomllib

    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise CasepunctError(f"{path}: not valid TOML: {error}; correct that line") from None


def read_json(path: Path) -> Any:
    """The value in a JSON file."""
    try:
        return json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise CasepunctError(f"{path}: damaged JSON ({error}); copy or make it again") from None


def write_text(path: Path, text: str) -> None:
    """Write UTF-8 atomically; a `.gz` name compresses, to the same bytes every time."""
    raw = text.encode()
    write_bytes(path, gzip.compress(raw, 4, mtime=0) if path.suffix == ".gz" else raw)


def write_bytes(path: Path, raw: bytes) -> None:
    """Write a file atomically, as `write_blocks` does."""
    write_blocks(path, [raw])


def write_blocks(path: Path, blocks: Iterable[bytes]) -> None:
    """Write a file atomically. One that it replaces keeps its permissions, and if it can its owner.

    Other hard links keep the old content, since a kill could tear a file that was written into.
    """
    if path.is_char_device() or path.is_fifo():
        with path.open("wb") as device:
            device.writelines(blocks)
        return
    with replacing(path) as draft, draft.open("wb") as file:
        if replaces := path.exists():
            _take_after(path, draft)
        file.writelines(blocks)
        if replaces:  # Otherwise a power cut could take the old content and the new.
            file.flush()
            os.fsync(file.fileno())


def _take_after(path: Path, draft: Path) -> None:
    """Give the draft the file's attributes, and tell the user of any that it cannot have."""
    old, new = path.stat(), draft.stat()
    shutil.copystat(path, draft)  # The new text is never more open than the old.
    try:
        if old.st_gid != new.st_gid:
            os.chown(draft, -1, old.st_gid)
        if old.st_uid != new.st_uid:
            os.chown(draft, old.st_uid, -1)
    except OSError:
        note(f"note: {path}: its new copy belongs to you, since you cannot give it the old owner")
    if old.st_nlink > 1:
        note(f"note: {path}: had other hard links, which keep the old text; link them again")


def file_identity(path: Path) -> tuple[int, int] | None:
    """What two names have in common if they are one file, or `None` if there is no such file."""
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_dev, found.st_ino


def write_json(path: Path, value: Any) -> None:
    """Write a value atomically."""
    indent = None if path.suffix == ".gz" else 1
    write_text(path, json.dumps(value, ensure_ascii=False, indent=indent) + "\n")


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path to make a file or folder at; it takes `target`'s place only on success."""
    target = target.resolve()
    draft = target.with_name(f".{_tag(target)}.{os.urandom(8).hex()}.partial")
    retired = draft.with_suffix(".old")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        if draft.is_dir() and target.is_dir():
            target.rename(retired)
        draft.replace(target)
    except OSError as error:
        cause = error.strerror or error
        raise WriteError(f"{target}: cannot write ({cause}); choose another place") from None
    finally:
        if os.path.lexists(retired) and not target.exists():
            retired.rename(target)
        for leftover in (draft, retired):
            if os.path.isdir(leftover):  # noqa: PTH112 - unlike Path.is_dir, this never raises
                shutil.rmtree(leftover, ignore_errors=True)
            elif os.path.lexists(leftover):
                leftover.unlink()


def remove_drafts(targets: Iterable[Path]) -> None:
    """Delete the drafts of these files that a command left when it was killed outright."""
    tags = defaultdict(set)
    for target in map(Path, map(os.path.realpath, targets)):
        tags[target.parent].add(_tag(target))
    for folder, own in tags.items():
        for draft in folder.glob(".*.partial"):
            if draft.name.split(".")[1] in own:
                with suppress(OSError):
                    draft.unlink()


def _tag(target: Path) -> str:
    """What a target's drafts are known by. Its own name may be too long to add to."""
    return digest(target.name)[:16]


@contextmanager
def updating(folder: Path, names: Sequence[str]) -> Iterator[Path]:
    """Yield a folder to make `names` in; on success they replace those in `folder`, in order.

    Whatever else `folder` holds is left alone.
    """
    import tempfile

    if not folder.exists():
        with replacing(folder) as draft:
            draft.mkdir()
            yield draft
        return
    with tempfile.TemporaryDirectory(".partial", ".", folder) as scratch:
        draft = Path(scratch)
        yield draft
        for name in reversed(names):
            if os.path.lexists(folder / name):
                (folder / name).rename(draft / f"{name}.old")
        for name in names:
            if (draft / name).exists():
                (draft / name).rename(folder / name)


def file_sha256(path: Path) -> str:
    """The checksum of a file's bytes."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest(value: Any) -> str:
    """The SHA-256 of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def check_writable(folder: Path) -> None:
    """Refuse, before any work is done, a folder that could not be made or written."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise CasepunctError(f"{nearest}: not a folder that can be written; choose another place")
