"""First-run downloads, verified by checksum and kept in the cache."""

import logging
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from casepunct.errors import CasepunctError
from casepunct.storage.files import file_sha256, replacing
from casepunct.storage.locations import cache_dir
from casepunct.terminal.progress import note

TIMEOUT = 30  # Seconds of silence after which a connection is given up.
RETRIES = 2
_CONDA_CLIENT = "py-rattler==0.30.0"
# Its wheels for Linux, macOS and Windows, on the processors of Intel and of ARM.
_CONDA_CLIENT_SHA256 = {
    "01f325df4a174af9f7ebdc286f2c8dcda71f9719d2c3a96c8d6768aa76714a6d",
    "30b3a85d4b722cf4337834ccc6d614484de10ae95cb84e00582531f09147ed0a",
    "2f5377658a17acd0051a7b554bffd0eeac962604803ff21b2cf9e16d9a4f8d7e",
    "61109958a5f0ae70bb4c94d71f7ebd72108661e35422b4bd4a823758aaaff138",
    "ccac06505f0d1bcfa75448e42171346912ca3a31ca9a97deebda0ce3dbb960cc",
    "b739deec5184c151b61c8cbe54da28c847c8b30377f3468b5658032353aeb629",
}
_CONDA_SECONDS = 900


def download(url: str, target: Path, sha256: str | None) -> Path:
    """The file at `url`, as `target`. A copy that is already there is kept if it is whole."""

    def fetch() -> None:
        import pooch

        note(f"Downloading {url.rpartition('/')[2]} (first use only)")
        pooch.get_logger().setLevel(logging.ERROR)
        name = target.name
        downloader = pooch.HTTPDownloader(progressbar=sys.stderr.isatty(), timeout=TIMEOUT)
        files = pooch.Pooch(target.parent, "", {name: sha256}, {name: url}, RETRIES)
        files.fetch(name, downloader=_copy if url.startswith("file:") else downloader)

    return _fetched(target, sha256, fetch)


def wheel(name: str, version: str, sha256: str) -> Path:
    """A wheel from the Python package index, or from `$PIP_INDEX_URL`. It is never installed."""
    target = cache_dir() / "downloads" / f"{name}-{version}.whl"
    return _fetched(target, sha256, lambda: _wheel(f"{name}=={version}", target, sha256))


def conda_package(name: str, version: str, sha256: str) -> Path:
    """The unpacked folder of a platform-independent conda-forge package.

    The conda client takes 86 MB and is needed once, so it is fetched for the job and then deleted.
    """

    def fetch() -> None:
        note(f"Downloading {folder.name} (first use only)")
        with replacing(folder) as draft, tempfile.TemporaryDirectory() as scratch:
            client = _wheel(_CONDA_CLIENT, Path(scratch, "client"))
            if file_sha256(client) not in _CONDA_CLIENT_SHA256:
                raise RuntimeError(f"{_CONDA_CLIENT} does not match the known hash")
            shutil.unpack_archive(client, scratch, "zip")
            script = Path(__file__).with_name("conda_fetch.py")
            command = [sys.executable, "-P", str(script), f"{name}=={version}", sha256, str(draft)]
            environment = {**os.environ, "PYTHONPATH": scratch}
            done = subprocess.run(
                command, cwd=scratch, env=environment, capture_output=True, timeout=_CONDA_SECONDS
            )
            if done.returncode:
                raise RuntimeError(done.stderr.decode(errors="replace").strip().rpartition("\n")[2])

    folder = cache_dir() / "downloads" / f"{name}-{version}"
    return _fetched(folder, None, fetch)


def _wheel(requirement: str, target: Path, sha256: str | None = None) -> Path:
    from unearth import PackageFinder

    logging.getLogger("unearth").setLevel(logging.ERROR)
    index = os.environ.get("PIP_INDEX_URL")
    finder = PackageFinder(
        index_urls=[index] if index else [],
        only_binary=[":all:"],
        ignore_compatibility=bool(sha256),
    )
    attempts = (finder.find_best_match(requirement).best for _ in range(1 + RETRIES))
    if not (package := next(filter(None, attempts), None)):
        raise LookupError(f"the package index does not list {requirement}")
    listed = (package.link.hash_option or {}).get("sha256", [None])[0]
    return download(package.link.url_without_fragment, target, sha256 or listed)


def _copy(url: str, target: str, files: object) -> None:
    shutil.copyfile(url2pathname(urlparse(url).path), target)


def _fetched(target: Path, sha256: str | None, fetch: Callable[[], object]) -> Path:
    if target.exists() and (not sha256 or file_sha256(target) == sha256):
        return target
    try:
        fetch()
    except CasepunctError:
        raise
    except Exception as error:  # The clients' errors share no narrower base class.
        if "does not match the known hash" in str(error):
            problem = "the download is corrupt (wrong checksum); run again to retry"
        else:
            cause = str(error)[:200] or type(error).__name__
            problem = f"the download failed ({cause}); check the network and run again"
        raise CasepunctError(f"{target.name}: {problem}, or copy it to {target}") from None
    return target
