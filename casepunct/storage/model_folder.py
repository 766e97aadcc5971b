"""A model folder: `manifest.json`, the model's arrays, and copies of the data files it uses."""

import hashlib
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from casepunct.errors import CasepunctError
from casepunct.storage.archive import State, pack, unpack
from casepunct.storage.files import file_sha256, read_json, updating, write_json
from casepunct.storage.locations import bundled

FORMAT_VERSION = 3
DEFAULT_MODEL = "accurate"
_MANIFEST = "manifest.json"
_STATE = "state.npz"


@dataclass(frozen=True)
class SavedModel:
    """A model folder in memory. `kind` picks the code that opens it, and `about` describes it."""

    kind: str
    state: State
    files: Mapping[str, bytes] = field(default_factory=dict)
    about: Mapping[str, Any] = field(default_factory=dict)


def shipped_models() -> dict[str, Path]:
    """The folder of each model that comes with casepunct."""
    manifests = sorted(bundled("data").glob(f"models/*/{_MANIFEST}"))
    return {path.parent.name: path.parent for path in manifests}


def find_model(name: str | os.PathLike[str] | None) -> Path:
    """A shipped model by its name, or any other by its path."""
    shipped = shipped_models()
    name = DEFAULT_MODEL if name is None else name
    if isinstance(name, str) and name in shipped:
        return shipped[name]
    if not Path(name).exists():
        raise CasepunctError(f"{name}: no such model; give {', '.join(shipped)} or a model folder")
    return Path(name)


def model_checksum(name: str | os.PathLike[str] | None) -> str:
    """The checksum of a model's manifest, which holds those of its other files."""
    return file_sha256(_manifest_of(find_model(name)))


def _manifest_of(folder: Path) -> Path:
    for path in (folder / "model" / _MANIFEST, folder / _MANIFEST):
        if path.is_file():
            return path
    raise CasepunctError(f"{folder}: no {_MANIFEST} here; pass the folder of a model or of a run")


def check_free_for_model(folder: Path) -> None:
    """Saving replaces a model's own files, so the folder must hold a model or be empty."""
    taken = [path.name for path in folder.glob("*")]
    if taken and not {_MANIFEST, _STATE} <= set(taken):
        raise CasepunctError(f"{folder}: holds {taken[0]} but is no model; choose an empty folder")


def write_model(folder: Path, model: SavedModel) -> None:
    """Save a model atomically. Other files in the folder are left alone."""
    files = {_STATE: pack(model.state), **model.files}
    manifest = {
        "format_version": FORMAT_VERSION,
        "kind": model.kind,
        "about": model.about,
        "files": {name: hashlib.sha256(raw).hexdigest() for name, raw in files.items()},
    }
    with updating(folder, [*files, _MANIFEST]) as draft:
        write_json(draft / _MANIFEST, manifest)
        for name, raw in files.items():
            (draft / name).write_bytes(raw)


def read_model(folder: Path) -> SavedModel:
    """Open a model folder, or the model of a run folder, checking every file's checksum."""
    folder = _manifest_of(folder).parent
    manifest = read_json(folder / _MANIFEST)
    try:
        if manifest["format_version"] > FORMAT_VERSION:
            raise CasepunctError(
                f"{folder}: model format {manifest['format_version']} is newer than this "
                f"release reads ({FORMAT_VERSION}); upgrade casepunct"
            )
        files = {name: _checked(folder, name, sha) for name, sha in manifest["files"].items()}
        saved = SavedModel(manifest["kind"], unpack(files.pop(_STATE)), files, manifest["about"])
        return _from_version_1(saved) if manifest["format_version"] == 1 else saved
    except (AttributeError, KeyError, TypeError, ValueError):
        raise CasepunctError(f"{folder}: not a casepunct model; copy the folder again") from None


def _from_version_1(saved: SavedModel) -> SavedModel:
    """Such a model has one language, as the user typed it, and a tagger has one lexicon."""
    about, state = dict(saved.about), dict(saved.state)
    language = about.pop("language", "")
    if "lexicon" in state:
        state["lexicons"] = {"": state.pop("lexicon")}
    about["languages"] = [language] if language else []
    return SavedModel(saved.kind, state, saved.files, about)


def _checked(folder: Path, name: str, sha256: str) -> bytes:
    path = folder / Path(name).name
    raw = path.read_bytes() if path.is_file() else b""
    if hashlib.sha256(raw).hexdigest() != sha256:
        raise CasepunctError(f"{path}: missing or damaged; copy the model folder again")
    return raw


@cache
def shipped_languages(name: str) -> list[str]:
    """The languages of a shipped model, which need not be opened to tell."""
    return read_json(shipped_models()[name] / _MANIFEST)["about"]["languages"]
