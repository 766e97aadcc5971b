"""First-run downloads from the package indexes, verified by checksum and kept in the cache."""

import logging
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from casepunct.errors import CasepunctError
from casepunct.resources.files import file_sha256, replacing
from casepunct.resources.locations import cache_dir
from casepunct.resources.progress import note


def wheel(name: str, version: str, sha256: str) -> Path:
    """A wheel from the Python package index (or `$PIP_INDEX_URL`). It is never installed."""

    def fetch(scratch: Path) -> Path:
        from unearth import PackageFinder

        logging.getLogger("unearth").setLevel(logging.ERROR)
        index = os.environ.get("PIP_INDEX_URL")
        finder = PackageFinder(
            index_urls=[index] if index else [], only_binary=[name], ignore_compatibility=True
        )
        package = finder.find_best_match(f"{name}=={version}").best
        if package is None:
            raise LookupError("the index does not list it")
        return finder.download_and_unpack(package.link, scratch, scratch)

    return _verified(f"{name}-{version}.whl", sha256, fetch)


def conda_package(name: str, version: str, sha256: str) -> Path:
    """The unpacked folder of a platform-independent conda-forge package."""

    def fetch(scratch: Path) -> Path:
        import asyncio
        from concurrent.futures import ThreadPoolExecutor

        # A notebook already runs an event loop in this thread.
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, _fetch_conda(name, version, sha256, scratch)).result()

    folder = cache_dir() / "downloads" / f"{name}-{version}"
    if not folder.is_dir():
        from rattler.package_streaming import extract

        archive = _verified(f"{name}-{version}.conda", sha256, fetch)
        with replacing(folder) as draft:
            extract(archive, draft)
        archive.unlink(missing_ok=True)
    return folder


async def _fetch_conda(name: str, version: str, sha256: str, scratch: Path) -> Path:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_to_path

    gateway = Gateway(cache_dir=scratch / "index")
    found = await gateway.query(["conda-forge"], ["noarch"], [f"{name}=={version}"], False)
    for record in (record for records in found for record in records):
        if record.sha256 and record.sha256.hex() == sha256:
            await download_to_path(Client(), record.url, scratch / record.file_name)
            return scratch / record.file_name
    raise LookupError("the channel does not list it")


def _verified(file_name: str, sha256: str, fetch: Callable[[Path], Path]) -> Path:
    target = cache_dir() / "downloads" / file_name
    if target.is_file() and file_sha256(target) == sha256:
        return target
    with replacing(target) as draft, tempfile.TemporaryDirectory(dir=draft.parent) as scratch:
        note(f"Downloading {file_name} (first use only)")
        try:
            fetched = fetch(Path(scratch))
        except Exception as error:  # the clients share no narrower base class
            raise CasepunctError(
                f"{file_name}: the download failed ({error or type(error).__name__}); "
                f"check the network and run again, or copy the file to {target}"
            ) from None
        if file_sha256(fetched) != sha256:
            raise CasepunctError(
                f"{file_name}: the download is corrupt (wrong checksum); run again to retry"
            )
        fetched.replace(draft)
    return target
