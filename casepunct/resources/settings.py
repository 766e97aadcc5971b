"""Settings from TOML files and `--set`, held in a dataclass that checks every value."""

import math
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import MISSING, dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Self

from casepunct.errors import CasepunctError, unknown


def choice(*choices: str) -> Any:
    return field(default=choices[0], metadata={"choices": choices})


def number(default: float, low: float = 0, high: float = math.inf) -> Any:
    return field(default=default, metadata={"range": (low, high)})


@dataclass(frozen=True)
class Settings:
    """A field's type is that of its default."""

    def __post_init__(self) -> None:
        for key in fields(self):
            object.__setattr__(self, key.name, _checked(key, getattr(self, key.name)))

    def updated(self, settings: Mapping[str, Any], where: str = "") -> Self:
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


_KINDS = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "a string",
    tuple: "a list of strings",
    dict: "a table of positive numbers",
}


def _checked(key: Any, value: Any) -> Any:
    kind = dict if key.default is MISSING else type(key.default)
    if hasattr(value, "item"):  # a NumPy scalar, from a notebook's loop
        value = value.item()
    if (kind, type(value)) in ((float, int), (tuple, list)) or isinstance(value, Path):
        value = kind(value) if kind is not tuple or isinstance(value, list) else (str(value),)
    if (
        type(value) is not kind
        or (kind is tuple and not all(isinstance(item, str) for item in value))
        or (kind is dict and not all(type(n) in (int, float) and n > 0 for n in value.values()))
    ):
        raise CasepunctError(f"{key.name} is {value!r}; give {_KINDS[kind]}")
    _check_bounds(key, value)
    return value


def _check_bounds(key: Any, value: Any) -> None:
    if "choices" in key.metadata and value not in key.metadata["choices"]:
        raise unknown(key.name, value, key.metadata["choices"])
    if "range" in key.metadata:
        low, high = key.metadata["range"]
        if not (low <= value <= high and math.isfinite(value)):
            wanted = f"{low:g} or more" if high == math.inf else f"from {low:g} to {high}"
            raise CasepunctError(f"{key.name} is {value}; give {_KINDS[type(value)]}, {wanted}")
