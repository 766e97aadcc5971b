"""JSON whose strings remember their place, so that one can change without reformatting."""

import json
import re
import sys
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import accumulate, pairwise
from json.decoder import JSONArray, scanstring  # type: ignore[attr-defined]
from json.scanner import py_make_scanner  # type: ignore[attr-defined]
from typing import Any

from casepunct.formats.transcript import FormatError, Span, line_number

_SPACE = re.compile(r"[\s\ufeff]*")
_CHARACTER = re.compile(r"(?is)\\ud[89ab]..\\ud[c-f]..|\\u....|\\.|.")  # The first is a pair.
_COMPILED = json.JSONDecoder(strict=False)
_LONG_WORD, _SHORT_LIST = 12, 20_000  # In characters.


class Placed(str):
    """A string of the file, which knows where it stands."""

    __slots__ = ("end", "file", "is_escaped", "start")
    file: str
    start: int
    end: int
    is_escaped: bool  # The file writes it in ASCII, and so shall we.

    @property
    def span(self) -> Span:
        """Its place, inside its quotation marks."""
        return self._span(self.start, self.end, self)

    def spans_of(self, pieces: Sequence[str]) -> list[Span]:
        """The places of some pieces that make it up."""
        offsets = list(accumulate(map(len, pieces), initial=0))
        places: Sequence[int] = range(self.start, self.end + 1)
        if len(places) > len(self) + 1:  # Some of its characters are escaped.
            characters = _CHARACTER.finditer(self.file, self.start, self.end)
            places = [*(character.start() for character in characters), self.end]
        return [
            self._span(places[start], places[end], piece)
            for (start, end), piece in zip(pairwise(offsets), pieces, strict=True)
        ]

    def _span(self, start: int, end: int, text: str) -> Span:
        # A long transcript has each word many times, and needs it only once.
        text = sys.intern(str(text)) if len(text) < _LONG_WORD else str(text)
        return Span(start, end, text, _as_ascii if self.is_escaped else _as_it_is)


class Unread(partial[list[Any]]):
    """A short list, such as a segment's words, which is parsed only when this is called.

    Such lists are most of a long transcript, and parsed they take five times the file's size.
    """


def parse(text: str) -> list[tuple[int, Any]]:
    """Each top-level value, with its offset. Values may simply follow each other."""
    whole = _decoder(JSONArray)
    list_at = lru_cache(maxsize=8)(lambda start: _decoded(whole, text, start)[0])
    decoder, values, at = _decoder(partial(_list_or_unread, list_at)), [], 0
    while (at := _SPACE.match(text, at).end()) < len(text):  # type: ignore[union-attr]
        value, end = _decoded(decoder, text, at)
        values.append((at, opened(value)))
        at = end
    return values


def opened(value: Any) -> Any:
    """The value itself, or the list that it stands for."""
    return value() if type(value) is Unread else value


def _decoder(parse_list: Callable[..., tuple[Any, int]]) -> json.JSONDecoder:
    decoder: Any = json.JSONDecoder(strict=False)
    decoder.parse_string, decoder.parse_array = _placed, parse_list
    decoder.scan_once = py_make_scanner(decoder)
    return decoder


def _decoded(decoder: json.JSONDecoder, text: str, at: int) -> tuple[Any, int]:
    try:
        return decoder.raw_decode(text, at)
    except ValueError as error:
        line = line_number(text, getattr(error, "pos", at))
        cause = getattr(error, "msg", "a number is too long")
        raise FormatError(f"broken JSON ({cause}); mend it, or save it again", line) from None
    except RecursionError:
        raise FormatError(
            "JSON nested hundreds deep; check the file", line_number(text, at)
        ) from None


def _list_or_unread(
    list_at: Callable[[int], list[Any]], place: tuple[str, int], scan: Any
) -> tuple[Any, int]:
    """The compiled decoder, which keeps no places, checks a short list and finds its end."""
    text, start = place[0], place[1] - 1
    try:
        items, length = _COMPILED.raw_decode(text[start : start + _SHORT_LIST])
    except ValueError:
        return JSONArray(place, scan)
    return Unread(list_at, start) if items else [], start + length


def _placed(text: str, start: int, strict: bool) -> tuple[Placed, int]:
    value, end = scanstring(text, start, strict)
    placed = Placed(value)
    placed.file, placed.start, placed.end = text, start, end - 1
    placed.is_escaped = not value.isascii() and text[start:end].isascii()
    return placed, end


def _as_ascii(text: str) -> str:
    return json.dumps(text)[1:-1]


def _as_it_is(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]
