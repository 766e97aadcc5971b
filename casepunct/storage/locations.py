"""Where bundled files and the user's cache are."""

import os
from pathlib import Path
from typing import Literal

from casepunct.errors import CasepunctError, unknown

Bundle = Literal["data", "experiments", "experiments/models", "features"]
_PACKAGE = Path(__file__).resolve().parents[1]


def bundled(folder: Bundle) -> Path:
    """A top-level folder of the project, in an installed wheel or in a checkout."""
    installed = _PACKAGE / "bundled" / folder
    return installed if installed.is_dir() else _PACKAGE.parent / folder


def find_toml(name: str, folder: Bundle, kind: str, beside: Path | None = None) -> Path:
    """A bundled TOML file by its name, or a user's by its path (relative to `beside`)."""
    if name.lower().endswith(".toml") or Path(name).name != name:
        path = (beside or Path()) / name
        if not path.is_file():
            raise CasepunctError(f"{path}: no such {kind} file; check the path")
        return path
    choices = {path.stem: path for path in bundled(folder).glob("*.toml")}
    if name not in choices:
        raise unknown(kind, name, choices)
    return choices[name]


def cache_dir() -> Path:
    """`$CASEPUNCT_CACHE`, or else the platform's cache folder."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("CASEPUNCT_CACHE") or user_cache_path("casepunct"))
