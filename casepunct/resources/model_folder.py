"""A model folder: `manifest.json`, the model's arrays, and copies of the data files it uses."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from casepunct.errors import CasepunctError
from casepunct.resources.archive import State, pack, unpack
from casepunct.resources.files import read_json, replacing, write_json

FORMAT_VERSION = 1
_MANIFEST = "manifest.json"
_STATE = "state.npz"


@dataclass(frozen=True)
class SavedModel:
    """`kind` picks the code that opens it; `about` is for people to read."""

    kind: str
    state: State
    files: Mapping[str, bytes] = field(default_factory=dict)
    about: Mapping[str, Any] = field(default_factory=dict)


def write_model(folder: Path, model: SavedModel) -> None:
    files = {_STATE: pack(model.state), **model.files}
    manifest = {
        "format_version": FORMAT_VERSION,
        "kind": model.kind,
        "about": model.about,
        "files": {name: hashlib.sha256(raw).hexdigest() for name, raw in files.items()},
    }
    with replacing(folder) as draft:
        draft.mkdir()
        write_json(draft / _MANIFEST, manifest)
        for name, raw in files.items():
            (draft / name).write_bytes(raw)


def read_model(folder: Path) -> SavedModel:
    """Open a model folder, or the model of a run folder, checking every file's checksum."""
    if (folder / "model" / _MANIFEST).is_file():
        folder = folder / "model"
    if not (folder / _MANIFEST).is_file():
        raise CasepunctError(f"{folder}: no {_MANIFEST} here; pass the model folder of a run")
    manifest = read_json(folder / _MANIFEST)
    try:
        if manifest["format_version"] > FORMAT_VERSION:
            raise CasepunctError(
                f"{folder}: model format {manifest['format_version']} is newer than this "
                f"release reads ({FORMAT_VERSION}); upgrade casepunct"
            )
        files = {name: _checked(folder, name, sha) for name, sha in manifest["files"].items()}
        return SavedModel(manifest["kind"], unpack(files.pop(_STATE)), files, manifest["about"])
    except (AttributeError, KeyError, TypeError, ValueError):
        raise CasepunctError(f"{folder}: not a casepunct model; copy the folder again") from None


def _checked(folder: Path, name: str, sha256: str) -> bytes:
    path = folder / Path(name).name
    raw = path.read_bytes() if path.is_file() else b""
    if hashlib.sha256(raw).hexdigest() != sha256:
        raise CasepunctError(f"{path}: missing or damaged; copy the model folder again")
    return raw
