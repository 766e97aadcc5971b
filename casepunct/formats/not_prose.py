"""Tells lists, logs, columns and codes from prose, by the look of their lines."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise

from casepunct.formats.transcript import lines_of

_NUMBER = r"-?\d++(?:[.,]\d++)?"
_STAMP = r"[\[(]?\d{1,2}(?::\d\d){1,2}(?:[.,]\d+)?"
_CELL = r"[A-Za-z\d_./-]"
# A text is of one of these kinds if most of its lines, and at least so many, fit the pattern.
_KINDS = [
    ("captions in broadcast codes", 1, r"Scenarist_SCC.*|[\d:;]{11}(?:\s++[\da-f]{4})++"),
    ("labels or columns of numbers", 1, rf"(?:\\\t)?{_NUMBER}\t{_NUMBER}(?:\t.*)?"),
    ("labels or columns of numbers", 2, r"(?:\S++\s++){0,3}(?:\d++\.\d++(?:\s++|$)){2}.*"),
    ("labels or columns of numbers", 2, rf"{_NUMBER}[\s,;]++{_NUMBER}[\s,;]++\S++"),
    ("a table", 2, rf"(?!(?:[^\t]*+\t)?{_STAMP})(?:[^\t]++\t){{2}}.*|{_NUMBER}\t.*|\S++\t\S++"),
    ("a table", 2, rf"(?={_CELL}*?\d){_CELL}++[,;|](?!\d{{3}}\b)\S.*|(?:{_CELL}++[,;|]){{2}}.*"),
    ("a list of packages", 1, r"[\w.\[\],-]{2,} ?[=~<>]= ?\d[\w.*+!]*+(?: *+[,;#\\].*)?"),
    ("a log", 2, r".{0,40}?\b(?:DEBUG|INFO|WARN(?:ING)?|ERROR|TRACE)[\]:| -].*[a-z].*"),
]
_MOST = 0.6
_LINES = 60  # Only so many lines are looked at.
_LONG_LIST = 40  # Nobody says so many words without saying one of them again.
_NOT_SAID = re.compile(rf"\[[^\[\]]*\]|<[^<>]*>|\{{[^{{}}]*\}}|^[^:]{{1,40}}:(?=\s)|{_STAMP}")
_CODE = re.compile(r"\w[_/@#]\w|[a-z]\.[a-z]{2}|[=\\{}^]|^/|^--[a-z]|\d[a-zA-Z]++\d|[a-z]\d++[a-z]")

_VALUE = re.compile(
    r"""(?i:n/a|n\.a\.|nan|null|undefined) | NA | NaT | None | <NA> | \\N  # A missing value.
    | TRUE | FALSE | True | False | =.* | \#[A-Z/0\ ]++[!?]?  # A spreadsheet's formula or error.
    | [\W\d_]*+ | \d{4}-\d\d-\d\dT[\d:.+-]++Z?  # A number or a date.
    | (?=[a-zA-Z-]*+[\d_])[a-zA-Z\d_-]{5,}+  # An id.
    | [\[{]\s*+["{].*[\]}]  # JSON.
    """,
    re.X | re.S,
)


def data_kind(text: str) -> str:
    """What a text seems to be if it is data, or an empty string if it may be prose."""
    shown = (line.text.strip()[:300] for line in lines_of(text[:20_000]))
    lines = list(islice((line for line in shown if line and not line.startswith("#")), _LINES))
    for kind, fewest, pattern in _KINDS:
        needed = max(fewest, _MOST * len(lines))
        if (
            len(lines) >= needed
            and sum(bool(re.fullmatch(pattern, one)) for one in lines) >= needed
        ):
            return kind
    if _is_list(lines):
        return "a list of words"
    items = [item for line in lines for item in _NOT_SAID.sub(" ", line).split()]
    codes = sum(bool(_CODE.search(item)) for item in items if item.isascii())
    return "a list of names or codes" if len(lines) > 1 and codes > len(items) / 2 else ""


def is_value(cell: str) -> bool:
    """Whether a cell is a missing value, a number, a date, a formula or an id, and not a text."""
    return bool(_VALUE.fullmatch(cell.strip()))


def _is_list(lines: Sequence[str]) -> bool:
    """A transcript may have a word on each line too, but it repeats some, and is not sorted."""
    # Only an alphabet up to Cyrillic counts, since a line of Chinese or Thai is no single word.
    found = [re.fullmatch(r"([!-\u052f]++)(?:\s\d++)?", line.lower()) for line in lines]
    words = [word[1] for word in found if word]
    if len(words) < len(lines):
        return False
    is_sorted = len(words) >= 6 and all(before < after for before, after in pairwise(words))
    return is_sorted or (len(words) >= _LONG_LIST and len(set(words)) == len(words))
