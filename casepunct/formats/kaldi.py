"""Kaldi's `text`: an utterance's id, then its words. Each line is independent."""

import re
from itertools import islice

from casepunct.formats.transcript import Field, Passage, Transcript, lines_of
from casepunct.text.tokens import HARD_END

_ID = re.compile(r"\s*\S+")
_LIKELY_ID = re.compile(r"(?=\S*\d)(?=\S*[A-Za-z_]|(?:\d+-){2})[\w.-]{4,}(?<![.])(?=\s|$)")


def read(text: str) -> Transcript:
    passages = [
        Passage(Field(line.start + id.end(), line.end, line.text[id.end() :]), HARD_END)
        for line in lines_of(text)
        if (id := _ID.match(line.text))
    ]
    return Transcript(text, passages)


def looks_like(text: str) -> bool:
    lines = islice((line.text for line in lines_of(text) if line.text.strip()), 50)
    ids = [match and match[0] for match in map(_LIKELY_ID.match, lines)]
    return len(ids) > 1 and all(ids) and len(set(ids)) == len(ids)
