"""TTML and DFXP: XML whose speech is the text of each `p`. It is read by position, not rebuilt."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from casepunct.formats.transcript import (
    Cue,
    FormatError,
    Phrase,
    Span,
    Transcript,
    Unrecognised,
    line_number,
)
from casepunct.formats.ttml_times import Clock

_START = re.compile(
    r"(?:[\s\ufeff]++|<\?[^>]*+>|<!--.*?-->|<!DOCTYPE[^>]*+>){0,20}+<(?:\w+:)?tt(?:\s|>\s*<)", re.S
)
_ITEM = re.compile(
    r"""<!--.*?(?:-->|\Z)|<!\[CDATA\[(?P<literal>.*?)(?:\]\]>|\Z)|<[?!][^<>]*+>|(?P<text>[^<]++)
    |<(?P<closes>/?)(?:[\w.-]++:)?(?P<name>[\w.-]++)(?P<attributes>(?:"[^<"]*+"|'[^<']*+'|[^<>"'])*+)>|<""",
    re.S | re.X,
)
_ATTRIBUTE = re.compile(r"""(?<!\S)(?:[\w.-]++:)?([\w.-]++)\s*+=\s*+(?:"([^"]*)"|'([^']*)')""")
_LINE = re.compile(r"[^\r\n]+")


@dataclass
class _Element:
    """An open element, with what it has inherited."""

    name: str = ""
    begin: float | None = None
    end: float | None = None
    agent: str | None = None
    language: str = ""
    is_speech: bool = False
    is_sequence: bool = False  # Each child's times count from the end of the one before.
    origin: float = 0  # The next child's times count from this.
    has_timed_child: bool = False


def looks_like(text: str) -> bool:
    """Whether the text is XML whose root is `tt`."""
    return bool(_START.match(text))


def read(text: str, key: str = "") -> Transcript:
    """A cue for each `p`. A `span` with times of its own gives them to its words."""
    if text.strip() and not looks_like(text):
        raise Unrecognised(
            "is XML or other text, but not TTML; pass --format text to take it as prose"
        )
    reader = _Reader()
    for item in _ITEM.finditer(text):
        reader.take(item)
    return reader.transcript(text)


class _Reader:
    """Takes a file's tags and texts in turn."""

    def __init__(self) -> None:
        self._open, self._cues = [_Element()], list[Cue]()
        self._root, self._clock = dict[str, str](), Clock({})
        self._names, self._agent = dict[str, str](), ""  # Each agent's name, and the last one's id.
        self._gap, self._track = "", ""  # The track is the language of the last paragraph's `div`.

    def take(self, item: re.Match[str]) -> None:
        """One tag, comment or run of text."""
        inner = self._open[-1]
        if item[0] == "<" or (item["closes"] and item["name"] != inner.name):
            line = line_number(item.string, item.start())
            raise FormatError("broken XML; mend it, or save it again", line)
        if item["closes"]:
            self._leave()
        elif item["name"]:
            found = _ATTRIBUTE.findall(item["attributes"])
            self._enter(item["name"], {name: one or other for name, one, other in found})
            if item["attributes"].endswith("/"):
                self._leave()
        elif inner.name == "name" and item["text"]:
            self._names.setdefault(self._agent, html.unescape(item["text"]).strip())
        elif inner.is_speech and item.lastgroup in ("text", "literal"):
            self._add_text(item, inner)

    def transcript(self, text: str) -> Transcript:
        """All that has been taken."""
        if len(self._open) > 1:
            raise FormatError(f"ends inside <{self._open[-1].name}>; copy the file again")
        cues = [
            cue._replace(speaker=self._names.get(cue.speaker or "") or cue.speaker)
            for cue in self._cues
            if cue.phrases or cue.opens
        ]
        return Transcript(text, cues, language=self._root.get("lang", ""), has_markup=True)

    def _enter(self, name: str, attributes: dict[str, str]) -> None:
        parent = self._open[-1]
        if len(self._open) == 1:
            self._root, self._clock = attributes, Clock(attributes)
        begin, end = self._interval(name, attributes, parent)
        is_reading = attributes.get("ruby", "").startswith(("text", "delimiter"))
        element = _Element(
            name,
            begin,
            end,
            attributes.get("agent", parent.agent),
            attributes.get("lang", parent.language),
            is_speech=name == "p" or (parent.is_speech and name == "span" and not is_reading),
            is_sequence=attributes.get("timeContainer") == "seq",
            # Apple's files, whose root has `itunes:timing`, count every time from the start of all.
            origin=0 if "timing" in self._root else begin or 0,
        )
        self._open.append(element)
        if name == "agent":
            self._agent = attributes.get("id", "")
        if name in ("p", "br"):
            self._gap = "\n"
        if name == "p":
            self._add_cue(element, opens=bool(self._cues) and parent.language != self._track)
            self._track = parent.language

    def _interval(
        self, name: str, attributes: dict[str, str], parent: _Element
    ) -> tuple[float | None, float | None]:
        begin, end = self._clock.interval(attributes, parent.origin)
        if name == "span" and begin is not None and not parent.has_timed_child:
            # Times count from the parent's, but many files give a span's from the start of all.
            parent.has_timed_child, own = True, round(begin - parent.origin, 6)
            is_too_late = parent.end is not None and begin >= parent.end
            if own == parent.origin or (own > parent.origin and is_too_late):
                parent.origin = 0
                begin, end = self._clock.interval(attributes, 0)
        if begin is None:
            is_timed_here = parent.is_sequence or (end is not None and parent.begin is None)
            begin = parent.origin if is_timed_here else parent.begin
        return begin, parent.end if end is None else end

    def _leave(self) -> None:
        """An element with no end of its own lasts as long as its children in sequence do."""
        element, parent = self._open.pop(), self._open[-1]
        if parent.is_sequence and element.name in ("div", "p", "span"):
            parent.origin = (
                element.origin if element.end in (None, parent.end) else element.end or 0
            )

    def _add_cue(self, element: _Element, opens: bool = False) -> None:
        times = element.begin, element.end
        self._cues.append(Cue([], *times, element.agent, opens, language=element.language))

    def _add_text(self, item: re.Match[str], element: _Element) -> None:
        """Add each line of some character data without its indentation."""
        start, end = item.span(item.lastgroup or 0)
        if element.agent != self._cues[-1].speaker and item.string[start:end].strip():
            self._add_cue(element)
        cue, times = self._cues[-1], (element.begin, element.end)
        own_times = (None, None) if times == (cue.start, cue.end) else times
        for span in _trimmed_lines(item.string, start, end):
            gap = self._gap or (" " if span.start > start else "")
            if item.lastgroup == "literal":  # Here it is written as markup would have it.
                span = span._replace(text=html.escape(span.text, False), encode=html.unescape)
            cue.phrases.append(Phrase(span, gap, *own_times))
            self._gap, start = "", span.end
        if end > start:
            self._gap = self._gap or " "


def _trimmed_lines(text: str, start: int, end: int) -> Iterator[Span]:
    for line in _LINE.finditer(text, start, end):
        if said := line[0].strip():
            first = line.start() + line[0].index(said[0])
            yield Span(first, first + len(said), said)
