"""Finds the public encoder that an adapter is laid over, and checks that it is the right one."""

import os
import shutil
from pathlib import Path
from typing import TypedDict

from casepunct.errors import CasepunctError
from casepunct.storage.files import file_sha256
from casepunct.storage.locations import cache_dir
from casepunct.terminal.progress import note

WEIGHTS_FILE, TOKENIZER_FILE = "model.safetensors", "tokenizer.json"
OFFLINE_FOLDER = "CASEPUNCT_BASE_WEIGHTS"  # This environment variable names a folder to look in.


class Base(TypedDict):
    """An encoder's name on the Hugging Face hub, its commit, and the SHA-256 of each file."""

    name: str
    revision: str
    files: dict[str, str]


def base_file(base: Base, file: str) -> Path:
    """One of the encoder's files: from the user's folder, from a cache, or else downloaded."""
    name, root = base["name"], os.environ.get(OFFLINE_FOLDER)
    if root or not base["revision"]:
        folders = (
            [Path(root, name), Path(root, Path(name).name), Path(root)] if root else [Path(name)]
        )
        for path in (folder / file for folder in folders):
            if path.is_file() and file_sha256(path) == base["files"][file]:
                return path
        raise CasepunctError(
            f"{root or name}: holds no whole copy of {name}'s {file}; "
            f"copy it to {folders[0]}, or set {OFFLINE_FOLDER} to the folder that has it"
        )
    for revision in (base["revision"], "main"):
        if (own := _in_hub_cache(name, file, revision)) and file_sha256(own) == base["files"][file]:
            return own
    path = _downloaded(base, file)
    if file_sha256(path) != base["files"][file]:
        path.resolve().unlink()
        path.unlink(missing_ok=True)
        raise CasepunctError(f"{name}: {file} is corrupt (wrong checksum); run again to retry")
    return path


def pinned(name: str) -> Base:
    """The encoder of this name or in this folder, as it is today."""
    files = (WEIGHTS_FILE, TOKENIZER_FILE)
    if Path(name).is_dir():
        paths, name, revision = [Path(name, file) for file in files], str(Path(name).resolve()), ""
    else:
        paths, revision = [], "main"
        for file in files:
            base = Base(name=name, revision=revision, files={})
            paths.append(_in_hub_cache(name, file, revision) or _downloaded(base, file))
            revision = paths[0].parent.name
    return Base(name=name, revision=revision, files={one.name: file_sha256(one) for one in paths})


def download_folder(base: Base) -> Path:
    """Where the cache keeps an encoder's files."""
    return cache_dir() / "downloads" / "encoders" / base["name"].replace("/", "--")


def remove_download(base: Base) -> None:
    """Delete an encoder's files from the cache."""
    shutil.rmtree(download_folder(base), ignore_errors=True)


def _in_hub_cache(name: str, file: str, revision: str) -> Path | None:
    """The copy that another program has downloaded. It is only ever read."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import try_to_load_from_cache

    found = try_to_load_from_cache(name, file, revision=revision)
    return Path(found) if isinstance(found, str) else None


def _downloaded(base: Base, file: str) -> Path:
    import huggingface_hub as hub

    hub.logging.set_verbosity_error()
    name, revision, folder = base["name"], base["revision"], download_folder(base)
    try:
        if not hub.try_to_load_from_cache(name, file, folder, revision):
            # Without a network this fails at once, before anything has been announced.
            size = hub.get_hf_file_metadata(hub.hf_hub_url(name, file, revision=revision)).size
            note(f"Downloading {file} of {name}, {(size or 0) / 1e6:,.0f} MB (first use only)")
        return Path(hub.hf_hub_download(name, file, revision=revision, cache_dir=folder))
    except Exception as error:  # The client's errors share no narrower base class.
        cause = str(error.__cause__ or error).strip().partition("\n")[0][:200]
        raise CasepunctError(
            f"{name}: the download of {file} failed ({cause or type(error).__name__}); check the "
            f"network and run again, or set {OFFLINE_FOLDER} to a folder that has the file"
        ) from None
