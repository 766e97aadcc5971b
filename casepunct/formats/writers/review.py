"""A self-contained page on which to check what was restored."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path, PurePath
from typing import Any

from casepunct.formats.writers.subtitle_files import clock
from casepunct.formats.writers.words import Layout, Row, paragraphs_of

DOUBT = 0.6  # A choice of which the model is less sure than this stands out.


def as_html(words: Iterable[Row], layout: Layout) -> str:
    """The text by speaker and time, with every change marked and the doubtful ones standing out."""
    import jinja2

    paragraphs = list(map(_paragraph, paragraphs_of(words)))
    shown = [word for paragraph in paragraphs for word in paragraph["words"]]
    source = Path(__file__).with_name("review.html").read_text("utf-8")
    template = jinja2.Template(
        source, autoescape=True, trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True
    )
    return template.render(
        title=PurePath(layout.title).name or "Transcript",
        paragraphs=paragraphs,
        count=len(shown),
        changed=sum(word["is_changed"] for word in shown),
        doubts=sum(bool(word["doubt"]) for word in shown),
        has_margin=any(one["speaker"] or one["time"] for one in paragraphs),
    )


def _paragraph(words: list[Row]) -> dict[str, Any]:
    start, opens = words[0].times[0], [True, *(word.ends_sentence for word in words)]
    return {
        "speaker": words[0].label if words[0].opens_turn else "",
        "time": "" if start is None else clock(max(0, start))[:-4].removeprefix("00:"),
        "words": [
            {
                "runs": list(_runs(word)),
                "is_changed": word.text != word.original,
                "doubt": _doubt(word, first),
            }
            for word, first in zip(words, opens, strict=False)
        ],
    }


def _runs(word: Row) -> Iterator[tuple[str, str]]:
    """The word's text in runs that are `kept`, `recased` or `added`."""
    kinds, at = [], 0
    for character in word.text:
        old = word.original[at : at + 1]
        kind = "kept" if character == old else "recased" if character.isalpha() and old else "added"
        kinds.append((kind, character))
        at += kind != "added"
    for kind, own in groupby(kinds, itemgetter(0)):
        yield kind, "".join(character for _, character in own)


def _doubt(word: Row, opens_sentence: bool) -> str:
    """What the model is unsure of. The case of a sentence's first word is never in doubt."""
    doubts = []
    if word.mark_confidence is not None and word.mark_confidence < DOUBT:
        mark = f"“{word.marks.strip()}”" if word.marks else "no mark"
        doubts.append(f"{word.mark_confidence:.0%} sure of {mark} after it")
    if word.case_confidence is not None and word.case_confidence < DOUBT and not opens_sentence:
        doubts.append(f"{word.case_confidence:.0%} sure of its case")
    return "; ".join(doubts)
