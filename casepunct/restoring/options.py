"""The options of `casepunct restore`, which the library takes as keywords."""

import math
from typing import NamedTuple

from casepunct.errors import CasepunctError
from casepunct.formats.writers.words import Layout


class Options(NamedTuple):
    """`docs/restoring.md` explains each."""

    format: str = "auto"
    lines: bool = False
    strip_first: bool = False
    field: str = ""
    column: str = ""
    to: str | None = None
    lang: str | None = None
    repair: bool = False
    numbers: bool = False
    dictation: bool = False
    max_line_width: int | None = None
    max_line_count: int | None = None
    max_cps: float | None = None
    clean: bool = False

    @property
    def changes_words(self) -> bool:
        """Whether the reword stage has anything to do."""
        return self.clean or self.numbers or self.dictation

    def layout(self) -> Layout:
        """What a writer is to keep to."""
        limits = {"width": self.max_line_width, "lines": self.max_line_count}
        for name, limit in limits.items():
            if limit is not None and (not isinstance(limit, int) or limit < 1):
                raise CasepunctError(
                    f"the most {name} is {limit!r}; give a whole number, 1 or more"
                )
        speed = self.max_cps
        if speed is not None and not (isinstance(speed, int | float) and 1 <= speed < math.inf):
            raise CasepunctError(f"the reading speed is {speed!r}; give a number, 1 or more")
        return Layout(self.max_line_count or Layout().lines, self.max_line_width, speed)
