"""A way to walk JSON that nobody has checked, in which anything may be missing or mistyped."""

from collections.abc import Iterator
from typing import Any

from casepunct.formats.json_spans import Placed, opened
from casepunct.formats.times import seconds


class Node:
    """A JSON value. A key that leads nowhere gives a node of `null`, and only that is false."""

    __slots__ = ("value",)

    def __init__(self, value: Any = None) -> None:
        self.value = opened(value)

    def __getitem__(self, key: str | int) -> "Node":
        value = self.value
        if isinstance(value, dict):
            return Node(value.get(key))
        if isinstance(value, list) and isinstance(key, int) and -len(value) <= key < len(value):
            return Node(value[key])
        return Node()

    def __iter__(self) -> Iterator["Node"]:
        return map(Node, self.value if self.is_list else ())

    def __contains__(self, key: str) -> bool:
        return key in self.fields

    def __bool__(self) -> bool:
        return self.value is not None

    @property
    def is_list(self) -> bool:
        """Whether it is a list."""
        return isinstance(self.value, list)

    @property
    def fields(self) -> dict[str, Any]:
        """Its keys and their values, if it is an object."""
        return self.value if isinstance(self.value, dict) else {}

    @property
    def string(self) -> Placed | None:
        """The string with its place in the file, if it is one."""
        return self.value if isinstance(self.value, Placed) else None

    @property
    def name(self) -> str:
        """A string or a whole number, such as a speaker or a status, as text."""
        if isinstance(self.value, float) and self.value.is_integer():
            return str(int(self.value))
        return str(self.value) if isinstance(self.value, str | int) else ""

    def first(self, *keys: str) -> "Node":
        """The value of the first of these keys that has one."""
        return next(filter(None, map(self.__getitem__, keys)), Node())

    def each(self, key: str | int) -> "Node":
        """The list of what each of its items has under a key."""
        return Node([item[key].value for item in self])

    def flat(self, key: str) -> "Node":
        """The same where each item has a list there, with those lists joined."""
        return Node([inner.value for item in self for inner in item[key]])

    def strings(self, key: str | int | None = None) -> list[Placed]:
        """The strings that its items are, or that they have under a key."""
        items = self if key is None else self.each(key)
        return [item.value for item in items if isinstance(item.value, Placed)]

    def seconds(self, unit: float = 1) -> float | None:
        """The time that it stands for, where a number counts in `unit` seconds."""
        return seconds(self.value, unit)
