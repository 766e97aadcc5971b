"""The outputs of `--to`, which any transcript can be written as."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from casepunct.formats.writers.plain import as_json, as_text
from casepunct.formats.writers.review import as_html
from casepunct.formats.writers.subtitle_files import as_subtitles
from casepunct.formats.writers.words import Layout, Row, Written


class Writer(NamedTuple):
    """How to write an output, the suffix that it gets in a folder, and whether it must be UTF-8."""

    write: Callable[[Iterable[Row], Layout], Written]
    suffix: str
    is_utf_8: bool = True


WRITERS = {
    "text": Writer(as_text, ".txt", is_utf_8=False),
    "json": Writer(as_json, ".json"),
    "srt": Writer(partial(as_subtitles, "srt"), ".srt"),
    "vtt": Writer(partial(as_subtitles, "vtt"), ".vtt"),
    "html": Writer(as_html, ".html"),
}
