"""Progress and notes, always on standard error."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from casepunct.errors import printable

T = TypeVar("T")


def note(message: str) -> None:
    """Tell the user something, on a line of its own even while a progress bar is shown."""
    bars = sys.modules.get("tqdm")
    write = bars.tqdm.write if bars else print
    write(printable(message), file=sys.stderr)


def progress(
    items: Iterable[T], title: str, total: int | None = None, unit: str = "it", show: bool = True
) -> Iterable[T]:
    """A progress bar that redraws seldom when it goes to a log."""
    from tqdm import tqdm

    interval = 0.1 if sys.stderr.isatty() else 30
    return tqdm(items, desc=title, total=total, unit=unit, disable=not show, mininterval=interval)


class Timings(dict[str, float]):
    """Seconds spent, by the name of the stage."""

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        """Add the time spent inside to a stage."""
        start = time.perf_counter()
        yield
        self[name] = round(self.get(name, 0) + time.perf_counter() - start, 2)
