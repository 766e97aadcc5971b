"""Headwords of GCIDE and WordNet, in the form that Debian installs them."""

import gzip
import re
from collections.abc import Iterator
from pathlib import Path

from casepunct.errors import CasepunctError


def gcide_headwords(path: Path) -> Iterator[str]:
    """From dictd's `gcide.dict.dz`, where an entry's spellings stand between backslashes."""
    _require(path, "dict-gcide")
    with gzip.open(path, "rt", encoding="latin-1") as lines:
        for line in lines:
            if not line[0].isspace():
                yield from re.findall(r"\\([\w.-]+)\\", line)


def wordnet_headwords(folder: Path) -> Iterator[str]:
    """From the `data.*` files; the index files have lost their case."""
    for part_of_speech in ("noun", "verb", "adj", "adv"):
        path = folder / f"data.{part_of_speech}"
        _require(path, "wordnet-base")
        for line in path.read_text(encoding="latin-1").splitlines():
            if not line.startswith(" "):
                fields = line.split()
                yield from fields[4 : 4 + 2 * int(fields[3], 16) : 2]


def _require(path: Path, package: str) -> None:
    if not path.is_file():
        raise CasepunctError(f"{path}: no such file; install Debian's {package}")
