"""Temporary."""

from typing import NamedTuple


class Restored(NamedTuple):
    text: str
    changed: int = 0
    word_count: int = 0
    notices: tuple = ()

    def to_bytes(self):
        return self.text.encode()


def results(restorer, texts, progress=None, **options):
    return [Restored(t) for t in restorer.restore(texts, **options)]


def restore_bytes(restorer, data, name, progress=None, encoding=None, **options):
    return Restored(restorer.restore(data.decode(), **{"format": "auto", **options}))
