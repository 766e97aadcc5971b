"""Says what stands between words that a file lists one by one."""

import re
from collections.abc import Sequence

from casepunct.text.tokens import UNSPACED

_NEEDS_NO_SPACE = re.compile(f"[{UNSPACED}\u3000-\u303f\uff01-\uff65]")  # With their marks.


def gap_between(before: str, after: str) -> str:
    """A space, unless either word is in a script that is written without any."""
    return "" if _NEEDS_NO_SPACE.search(before[-1:] + after[:1]) else " "


def bring_spaces(strings: Sequence[str]) -> bool:
    """Whether these are pieces like Whisper's, where one with no leading space goes on a word."""
    plain = [string for string in strings[1:] if not string.startswith(" ")]
    has_spaces = any(string.startswith(" ") and not string.isspace() for string in strings)
    return has_spaces and not any(" " in string for string in plain)
