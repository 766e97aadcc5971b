"""A recipe: everything that decides a run's result, read from TOML and validated."""

import math
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from casepunct.errors import CasepunctError, unknown
from casepunct.resources.files import read_toml
from casepunct.resources.locations import find_toml


def _choice(*choices: str) -> Any:
    return field(default=choices[0], metadata={"choices": choices})


def _number(default: float, low: float = 0, high: float = math.inf) -> Any:
    return field(default=default, metadata={"range": (low, high)})


@dataclass(frozen=True)
class Recipe:
    """`docs/recipes.md` explains each key."""

    name: str = "run"
    title: str = ""
    paper: str = ""

    corpus: str = "news"
    seed: int = _number(0, 0, 2**31 - 1)
    split_seed: int = _number(-1, -1)
    train_words: int = _number(0)

    features: str = "all"
    drop: tuple[str, ...] = ()
    data: str = ""
    bnc: str = ""

    c: float = _number(0.07, 1e-9)
    scheme: str = _choice("ovr", "parts", "crammer_singer")
    offset: bool = False
    min_class_count: int = _number(3, 1)

    iters: int = _number(0)
    tol: float = _number(0.0, 0, 1)
    folds: int = _number(0)

    def __post_init__(self) -> None:
        for key in fields(self):
            object.__setattr__(self, key.name, _checked(key, getattr(self, key.name)))

    def updated(self, settings: Mapping[str, Any], where: str = "") -> "Recipe":
        keys = [key.name for key in fields(self)]
        for key in sorted(settings.keys() - set(keys)):
            raise unknown("setting", key, keys, where)
        try:
            return replace(self, **settings)
        except CasepunctError as error:
            raise CasepunctError(f"{where}: {error}" if where else str(error)) from None


def load_recipe(name: str | Path) -> Recipe:
    """A recipe of `experiments/` by name, or a file by its path."""
    path = find_toml(str(name), "experiments", "recipe")
    return Recipe(name=path.stem).updated(_settings(path, ()), str(path))


def parse_settings(assignments: Iterable[str]) -> dict[str, Any]:
    """Read `KEY=VALUE` pairs. A value is TOML, with quotes and brackets optional."""
    defaults = {key.name: key.default for key in fields(Recipe)}
    settings: dict[str, Any] = {}
    for assignment in assignments:
        key, equals, text = (part.strip() for part in assignment.partition("="))
        if not equals:
            raise CasepunctError(f"--set {assignment}: no value; write KEY=VALUE, such as c=0.1")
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


def _settings(path: Path, children: tuple[Path, ...]) -> dict[str, Any]:
    if path.resolve() in children:
        raise CasepunctError(f"{path}: extends itself; remove an `extends` line")
    own = read_toml(path)
    if str(own.get("features", "")).endswith(".toml"):
        own["features"] = str(path.parent / own["features"])
    if "extends" not in own:
        return own
    parent = find_toml(str(own.pop("extends")), "experiments", "recipe", path.parent)
    inherited = _settings(parent, (*children, path.resolve()))
    # These describe the parent's own result.
    return {key: value for key, value in inherited.items() if key not in _NOT_INHERITED} | own


_NOT_INHERITED = ("name", "title", "paper")
_KINDS = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "a string",
    tuple: "a list of strings",
}


def _checked(key: Any, value: Any) -> Any:
    kind = type(key.default)
    if hasattr(value, "item"):  # a NumPy scalar, from a notebook's loop
        value = value.item()
    if (kind, type(value)) in ((float, int), (tuple, list)) or isinstance(value, Path):
        value = kind(value) if kind is not tuple or isinstance(value, list) else (str(value),)
    if type(value) is not kind or (kind is tuple and not all(isinstance(v, str) for v in value)):
        raise CasepunctError(f"{key.name} is {value!r}; give {_KINDS[kind]}")
    if "choices" in key.metadata and value not in key.metadata["choices"]:
        raise unknown(key.name, value, key.metadata["choices"])
    if "range" in key.metadata:
        low, high = key.metadata["range"]
        if not (low <= value <= high and math.isfinite(value)):
            wanted = f"{low:g} or more" if high == math.inf else f"from {low:g} to {high}"
            raise CasepunctError(f"{key.name} is {value}; give {_KINDS[kind]}, {wanted}")
    return value
