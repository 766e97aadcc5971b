"""A restored transcript as readable paragraphs, or as a record for each word."""

import html
import json
import re
from collections.abc import Callable, Iterable
from itertools import pairwise

from casepunct.formats.transcript import Transcript
from casepunct.text.edits import pieces_of
from casepunct.text.tokens import Token, scan

_PARAGRAPH = 90  # words, after which the next sentence's end is a break
_VOICE = re.compile(r"<v(?:\.[^\s<>]+)? ([^<>]+)>")
_MARKUP = re.compile(r"</?(?:[biuvc]|font|lang|ruby|rt)\b[^<>]*>|<[\d:.]+>|\{\\[^{}]*\}", re.I)
_LINE_END, _SPACE = re.compile(r"[\r\n\u2029]|<v[ .]|$"), re.compile(r"(?:<[^<>]*>|\S)*")


def paragraphs(restored: str, has_markup: bool, closes: Callable[[Token], bool]) -> str:
    cuts, words = [0], 0
    for token in scan(restored):
        words += 1
        if token.hard_end or (words >= _PARAGRAPH and closes(token) and not token.joined):
            found = _LINE_END.search(restored, token.mark_at) if token.hard_end else None
            cuts.append(found.start() if found else _SPACE.match(restored, token.end).end())  # type: ignore[union-attr]
            words = 0
    texts: Iterable[str] = (restored[start:end] for start, end in pairwise([*cuts, len(restored)]))
    if has_markup:
        texts = (html.unescape(_MARKUP.sub("", _named_once(text))) for text in texts)
    return "\n".join(f"{line}\n" for text in texts if (line := " ".join(text.split())))


def _named_once(paragraph: str) -> str:
    return _VOICE.sub(r"\1: ", paragraph, count=1)


def word_records(transcript: Transcript, pieces: list[str], tokens: list[Token]) -> str:
    """`start` and `end` are the word's own if the file has them, or else those of its cue."""
    rows = []
    for token, piece in zip(tokens, pieces_of(pieces, tokens), strict=True):
        passage = transcript.passages[piece // 2]
        sureness = (None if chance is None else round(chance, 4) for chance in token.confidences)
        row = {
            "word": token.text,
            "form": token.form,
            "marks": token.marks + token.added,
            **dict(zip(("case_confidence", "mark_confidence"), sureness, strict=True)),
            **({"start": passage.start, "end": passage.end} if passage.start is not None else {}),
        }
        rows.append(json.dumps(row, ensure_ascii=False))
    return "[\n" + ",\n".join(rows) + "\n]\n"
