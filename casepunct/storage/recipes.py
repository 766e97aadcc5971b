"""Recipes: settings from TOML files and from `--set`, in a dataclass that checks every value."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self, get_args, get_origin

import msgspec
from msgspec import Meta

from casepunct.errors import CasepunctError, unknown
from casepunct.storage.files import read_toml
from casepunct.storage.locations import Bundle, find_toml

Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]
Seed = Annotated[int, Meta(ge=0, le=2**31 - 1)]
Share = Annotated[float, Meta(ge=0, le=1)]
Dropout = Annotated[float, Meta(ge=0, le=0.9)]
Weight = Annotated[float, Meta(gt=0, le=1e12)]

_TYPE_NAMES = {
    "int": "a whole number",
    "float": "a number",
    "str": "a string",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
}
_FILE_AND_VARIANT = re.compile(r"(.*?)(?::([\w+-]+))?", re.S)
_NOT_INHERITED = ("name", "title", "paper", "variants")  # These describe the parent's own result.


@dataclass(frozen=True)
class Settings:
    """The base of each kind of recipe. `folder` holds the bundled ones."""

    folder: ClassVar[Bundle]
    name: str = "run"

    def __post_init__(self) -> None:
        for key in fields(self):
            value = _checked(key.name, key.type, getattr(self, key.name))
            object.__setattr__(self, key.name, value)

    def updated(self, settings: Mapping[str, Any], where: str = "") -> Self:
        """A copy with some settings changed. An error begins with `where`."""
        keys = [key.name for key in fields(self)]
        for key in sorted(settings.keys() - set(keys)):
            raise unknown("setting", key, keys, where)
        try:
            return replace(self, **settings)
        except CasepunctError as error:
            raise CasepunctError(f"{where}: {error}" if where else str(error)) from None

    @classmethod
    def parse(cls, assignments: Iterable[str]) -> dict[str, Any]:
        """Read `KEY=VALUE` pairs. A value is TOML, with quotes and brackets optional."""
        defaults = {key.name: key.default for key in fields(cls)}
        settings: dict[str, Any] = {}
        for assignment in assignments:
            key, equals, text = (part.strip() for part in assignment.partition("="))
            if not equals:
                raise CasepunctError(f"--set {assignment}: no value; write KEY=VALUE, as in seed=1")
            try:
                value = tomllib.loads(f"value = {text}")["value"]
            except tomllib.TOMLDecodeError:
                value = text
            if isinstance(defaults.get(key), str) and not isinstance(value, str):
                value = text
            if isinstance(defaults.get(key), tuple) and isinstance(value, str):
                value = [item.strip() for item in value.split(",") if item.strip()]
            settings[key] = value
        return settings

    @classmethod
    def load_variants(cls, name: str | Path) -> list[Self]:
        """A recipe's variants, or the recipe alone if it has none. `NAME:VARIANT` picks one."""
        file, chosen = _FILE_AND_VARIANT.fullmatch(str(name)).groups()  # type: ignore[union-attr]
        path = find_toml(file, cls.folder, "recipe")
        own = read_toml(path)
        variants = own.pop("variants", None) or {path.stem: {}}
        variants = _checked(f"{path}: variants", dict[str, dict], variants)
        if chosen and chosen not in variants:
            raise unknown("variant", chosen, variants, str(path))
        return [
            cls().updated({"name": key, **cls._inherited(own | variant, path, ())}, str(path))
            for key, variant in variants.items()
            if chosen in (None, key)
        ]

    @classmethod
    def load(cls, name: str | Path) -> Self:
        """One recipe: a bundled one by its name, or a file by its path."""
        first, *others = variants = cls.load_variants(name)
        if others:
            names = ", ".join(f"{name}:{variant.name}" for variant in variants)
            raise CasepunctError(f"{name}: has several variants; choose from {names}")
        return first

    @classmethod
    def _inherited(
        cls, own: dict[str, Any], path: Path, children: tuple[Path, ...]
    ) -> dict[str, Any]:
        if path.resolve() in children:
            raise CasepunctError(f"{path}: extends itself; remove an `extends` line")
        if str(own.get("features", "")).lower().endswith(".toml"):
            own["features"] = str(path.parent / own["features"])
        if "extends" not in own:
            return own
        parent = find_toml(str(own.pop("extends")), cls.folder, "recipe", path.parent)
        inherited = cls._inherited(read_toml(parent), parent, (*children, path.resolve()))
        return {key: value for key, value in inherited.items() if key not in _NOT_INHERITED} | own


def _checked(name: str, kind: Any, value: Any) -> Any:
    if hasattr(value, "item"):  # A notebook's loop gives NumPy scalars.
        value = value.item()
    if isinstance(value, Path):
        value = [str(value)] if get_origin(kind) is tuple else str(value)
    if get_origin(kind) is Literal and value not in get_args(kind):
        raise unknown(name, str(value), get_args(kind))
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        wanted = str(error).partition(", got")[0].replace("Expected", "give", 1)
        wanted = re.sub(r"`(\w+)`", lambda name: _TYPE_NAMES.get(name[1], name[1]), wanted)
        raise CasepunctError(f"{name} is {value!r}; {wanted}") from None
