"""A feature set: named groups of templates, read from a TOML file."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from casepunct.errors import CasepunctError, unknown
from casepunct.features.base_columns import TAG_COLUMNS
from casepunct.features.columns import COLUMNS, TAG_CHOICES
from casepunct.features.plugged import PLUGGED
from casepunct.features.templates import parse_template
from casepunct.features.tokens import ColumnOptions
from casepunct.storage.files import read_text, read_toml
from casepunct.storage.locations import find_toml
from casepunct.text import WORD, lower
from casepunct.text.case import straighten

_KEYS = ("extends", "drop", "ersatz", "tag", "min_count", "columns", "groups")
_FROM_TAGGERS = {
    *("lemma", *TAG_COLUMNS, "verb_before", "verb_after"),
    *("schema", "p_lower", "p_allcaps", "p_cap1", "p_cap13"),  # These are keyed by lemma.
}
_COLUMN_KEYS = ("words", "file", "regex", "source")


@dataclass(frozen=True)
class FeatureSet:
    """Self-contained: parents are merged in and word lists are read, so a model can store it."""

    groups: Mapping[str, list[str]] = field(default_factory=dict)
    columns: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    ersatz: bool = False
    tag: int | str = 1
    min_count: int = 1
    fold_names: bool = False
    verbs_as_dates: bool = False  # Only a model from the first release takes `may` for a month.
    lang: str = "en"

    @property
    def templates(self) -> list[str]:
        """The templates of every group."""
        return [template for templates in self.groups.values() for template in templates]

    @property
    def used_columns(self) -> list[str]:
        """In order of first use. The five positions of a tag count as one column."""
        return list(dict.fromkeys(name for t in self.templates for name in _families(t)))

    @property
    def reads_tags(self) -> bool:
        """Whether any feature depends on the taggers. A column in Python is given their tags."""
        columns = {self.columns.get(name, {}).get("source", name) for name in self.used_columns}
        return bool(columns & _FROM_TAGGERS or self.plugged_columns)

    @property
    def options(self) -> ColumnOptions:
        """The settings that change how a column is computed."""
        return ColumnOptions(self.ersatz, self.tag, self.fold_names, self.verbs_as_dates, self.lang)

    @property
    def plugged_columns(self) -> list[str]:
        """The columns that come from outside the package, as Python."""
        names = {name for template in self.templates for name in _exact(template)}
        return sorted(names - COLUMNS.keys() - self.columns.keys())

    def with_templates(self, templates: Iterable[str]) -> "FeatureSet":
        """These features, and some more templates as the group `added`."""
        try:
            return _extend(self, {"groups": {"added": list(templates)}}, Path())
        except ValueError as error:
            raise CasepunctError(str(error)) from None

    def without(self, names: Iterable[str]) -> "FeatureSet":
        """Drop groups, and every template that reads one of the named columns."""
        names = set(names)
        exact = {part.column for t in self.templates for part in parse_template(t)}
        choices = {*self.groups, *self.used_columns, *exact}
        for name in sorted(names - choices):
            raise unknown("feature group or column", name, choices)
        groups = {
            group: [t for t in templates if names.isdisjoint(_families(t) + _exact(t))]
            for group, templates in self.groups.items()
            if group not in names
        }
        return replace(self, groups={group: kept for group, kept in groups.items() if kept})


def load_feature_set(name: str | os.PathLike[str]) -> FeatureSet:
    """A bundled feature set by name, or a file by its path."""
    path = find_toml(os.fspath(name), "features", "feature set")
    features = _read(path, ())
    if not features.templates:
        raise CasepunctError(f"{path}: defines no template; add some under [groups]")
    return features


def _read(path: Path, children: tuple[Path, ...]) -> FeatureSet:
    if path.resolve() in children:
        raise CasepunctError(f"{path}: extends itself; remove an `extends` line")
    table = read_toml(path)
    for key in table.keys() - set(_KEYS):
        raise unknown("key", key, _KEYS, str(path))
    parent = FeatureSet()
    if "extends" in table:
        parent_path = find_toml(str(table["extends"]), "features", "feature set", path.parent)
        parent = _read(parent_path, (*children, path.resolve()))
    try:
        return _extend(parent, table, path.parent)
    except (ValueError, CasepunctError) as error:
        raise CasepunctError(f"{path}: {error}") from None


def _extend(parent: FeatureSet, table: dict[str, Any], folder: Path) -> FeatureSet:
    parent = parent.without(_strings(table.get("drop", []), "drop"))
    own = {name: _column(name, spec, folder) for name, spec in _table(table, "columns").items()}
    groups = {name: _strings(group, name) for name, group in _table(table, "groups").items()}
    features = replace(
        parent,
        groups={**parent.groups, **groups},
        columns={**parent.columns, **own},
        **{key: table[key] for key in ("ersatz", "tag", "min_count") if key in table},
    )
    if features.tag not in TAG_CHOICES:
        raise ValueError(f'tag is {features.tag!r}; give a position from 1 to 5, or "vote"')
    if not isinstance(features.ersatz, bool):
        raise ValueError("ersatz must be true or false")
    if not isinstance(features.min_count, int) or features.min_count < 1:
        raise ValueError("min_count must be a whole number, 1 or more")
    known = {*COLUMNS, *features.columns}
    for column in features.plugged_columns:
        if column not in PLUGGED:
            raise unknown("column", column, {*known, *PLUGGED.names()})
    for name in features.groups.keys() & {*known, *features.plugged_columns}:
        raise ValueError(f"{name!r} names both a group and a column; rename the group")
    return features


def _column(name: str, spec: Any, folder: Path) -> dict[str, Any]:
    if name in COLUMNS:
        raise ValueError(f"column {name!r} is built in; choose another name")
    if not isinstance(spec, dict) or len(spec.keys() & {"words", "file", "regex"}) != 1:
        raise ValueError(f"column {name!r} needs exactly one of words, file and regex")
    for key in spec.keys() - set(_COLUMN_KEYS):
        raise unknown("key", key, _COLUMN_KEYS, f"column {name!r}")
    source = spec.get("source", "word")
    if source not in ("word", "lemma"):
        raise unknown("source", str(source), ["word", "lemma"], f"column {name!r}")
    if "regex" in spec:
        try:
            re.compile(spec["regex"])
        except (re.error, TypeError) as error:
            raise ValueError(f"column {name!r} has a bad regex ({error}); correct it") from None
        return {"source": source, "regex": spec["regex"]}
    if "file" in spec:
        lines = read_text(folder / str(spec["file"])).split("\n")
        entries = [line for line in lines if not line.lstrip().startswith("#")]
    else:
        entries = _strings(spec["words"], f"column {name!r}")
    phrases = {" ".join(WORD.findall(straighten(lower(entry)))) for entry in entries}
    return {"source": source, "words": sorted(phrases - {""})}


def _table(table: dict[str, Any], key: str) -> dict[str, Any]:
    if not isinstance(table.get(key, {}), dict):
        raise ValueError(f"{key} must be a table; write [{key}] above its entries")
    return table.get(key, {})


def _strings(value: Any, name: str) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise ValueError(f"{name} must be a list of strings")
    return value


def _exact(template: str) -> list[str]:
    return [part.column for part in parse_template(template)]


def _families(template: str) -> list[str]:
    family = {name: tags for tags, names in TAG_COLUMNS.items() for name in names}
    return [family.get(column, column) for column in _exact(template)]
