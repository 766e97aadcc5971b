"""A transcript in Markdown. Its front matter, headings and list of notes are not speech."""

import re

from casepunct.formats.transcript import Cue, Phrase, Transcript, lines_of
from casepunct.text.scanner import HARD_END

_FRONT_MATTER = re.compile(r"(?s)\ufeff?---\s*[\r\n].*?[\r\n](?:---|\.\.\.)[ \t]*(?:[\r\n]|\Z)")
# A heading, a picture, a tag, a link's definition, or a list's item that opens with no bold label.
_NOT_SAID = re.compile(r"\s*(?:#|!\[|<|\[[^\]]+\]: \S+\s*$|(?:[-*+]|\d+[.)]) (?![*_]{2}))")
_UNDERLINE = re.compile(r"\s*(?:={3,}|-{3,}|\*{3,})\s*")
_OF_A_MANUAL = re.compile(r"(?m)^\s*(?:```|~~~|\| ?:?-{3})|`[^`\n]+`")


def is_transcript(text: str, name: str) -> bool:
    """Whether a file is Markdown with no code and no table in it, which a manual would have."""
    return name.lower().endswith((".md", ".markdown")) and not _OF_A_MANUAL.search(text)


def read(text: str, key: str = "") -> Transcript:
    """The paragraphs as speech, and every other line as it is."""
    front = _FRONT_MATTER.match(text)
    lines = [line for line in lines_of(text) if line.start >= (front.end() if front else 0)]
    cues, gap = list[Cue](), "\n"
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if not line.text.strip() or _UNDERLINE.fullmatch(line.text):
            gap = HARD_END
            continue
        is_heading = following and _UNDERLINE.fullmatch(following.text)
        is_fixed = bool(is_heading or _NOT_SAID.match(line.text))
        opens = is_fixed or bool(cues and cues[-1].is_fixed)
        cues.append(Cue([Phrase(line, gap)], opens=opens, is_fixed=is_fixed))
        gap = "\n"
    return Transcript(text, cues)
