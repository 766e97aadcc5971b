"""Finds a language by its code, its name or the path of its file."""

from functools import lru_cache
from pathlib import Path

import msgspec

from casepunct.errors import CasepunctError
from casepunct.languages.language import Language
from casepunct.storage.files import read_toml

_FOLDER = Path(__file__).parent
_MOST_REMEMBERED = 256  # A service is asked for any names that its clients think of.


def bundled_languages() -> list[str]:
    """The codes of the languages that have a file here."""
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


def english() -> Language:
    """The language of Baldwin & Joseph's pipeline, and of a model that declares none."""
    return _bundled("en")


def plain_language(name: str) -> Language:
    """The language that a model declares. One that has no file here gets no special treatment."""
    return _bundled(language_code(name) or name)


def find_language(name: str) -> Language:
    """The language `de`, `deu`, `de-AT`, `German` or `mine.toml`."""
    if name.lower().endswith(".toml"):
        return _read(Path(name))
    if code := language_code(name):
        return _bundled(code)
    raise CasepunctError(f"unknown language {name!r}; give a code such as de, or a TOML file")


@lru_cache(_MOST_REMEMBERED)
def language_code(name: str) -> str:
    """The short code of a language's code or name, or an empty string if it is neither."""
    codes, name = bundled_languages(), name.strip().lower().replace("_", "-")
    if (primary := name.partition("-")[0]) in codes:
        return primary
    import langcodes  # Importing it takes as long as restoring a page, so plain codes skip it.

    standard = langcodes.Language.get(name).language if langcodes.tag_is_valid(name) else ""
    for language in map(_bundled, codes):
        if standard in (language.code, *language.other_codes) or name in map(
            str.lower, language.names
        ):
            return language.code
    return standard or ""


@lru_cache(_MOST_REMEMBERED)
def _bundled(code: str) -> Language:
    path = _FOLDER / f"{code}.toml"
    return _read(path) if path.is_file() else Language(code)


def _read(path: Path) -> Language:
    try:
        return msgspec.convert({"code": path.stem, **read_toml(path)}, Language)
    except msgspec.ValidationError as error:
        raise CasepunctError(f"{path}: {error}; see docs/languages.md for the keys") from None
