"""A table of named things that another package can add to."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Generic, TypeVar

T = TypeVar("T")


class Registry(Generic[T]):
    """An entry is an object, or a `module:name` string that is imported on first use.

    The entry points of `group` are searched only for a missing name, since the search is slow.
    """

    def __init__(self, group: str, entries: Mapping[str, T | str]) -> None:
        self._group, self._entries, self._searched = group, dict(entries), False

    def register(self, name: str, entry: T) -> None:
        """Add an entry, or replace the one of that name."""
        self._entries[name] = entry

    def names(self, installed: bool = True) -> list[str]:
        """Every name, with those of the installed plug-ins unless `installed` is false."""
        if installed and not self._searched:
            from importlib.metadata import entry_points

            for point in entry_points(group=self._group):
                self._entries.setdefault(point.name, point.value)
            self._searched = True
        return list(self._entries)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and (name in self._entries or name in self.names())

    def __getitem__(self, name: str) -> T:
        if name not in self:
            raise KeyError(name)
        entry = self._entries[name]
        return resolve_name(entry) if isinstance(entry, str) else entry
