"""SRT and WebVTT, read so that everything outside a cue's text stays as it is."""

import html
import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from casepunct.formats.cue_blocks import TIMING, Block, blocks_in, plain
from casepunct.formats.repeated_lines import Caption, captions_of
from casepunct.formats.transcript import (
    Copy,
    Cue,
    FormatError,
    Span,
    Transcript,
    lines_of,
    stamped_phrases,
)
from casepunct.text.scanner import HARD_END

_HEADER = re.compile(r"[\s\ufeff]*WEBVTT")
_LANGUAGE = re.compile(r"Language:\s*(\S+)")
# A picture's address in a track of thumbnails, or JSON in a track of metadata.
_NOT_SPEECH = re.compile(
    r"""\S+\.(?i:jpe?g|png|webp|gif|avif)(?:[?\#]\S*)? | \S+\#xywh=\S+
    | (?:\[\s*)?\{\s*".*[}\]] | \[\s*".*\]""",
    re.X,
)
_ASIDE = re.compile(r"\([^()]*\)")
_LABEL = re.compile(r"([^\s:<>&\[{-][^:<>]{0,79}):(?:\s+|$)")


def looks_like(text: str) -> bool:
    """Whether the text has WebVTT's header, or a cue's times near its start."""
    lines = islice((line.text for line in lines_of(text) if line.text.strip()), 20)
    return bool(_HEADER.match(text)) or any(map(TIMING.match, lines))


def read(text: str, key: str = "") -> Transcript:
    """The cues that hold speech. A line that a cue only repeats becomes a copy."""
    lines, is_vtt = list(lines_of(text)), bool(_HEADER.match(text))
    blocks = list(blocks_in(lines, is_vtt))
    if not blocks and not is_vtt and text.strip():
        raise FormatError("has no cue times; pass --format text if it is plain text")
    header = (line.text for line in lines[:20] if is_vtt)
    declared = next(filter(None, map(_LANGUAGE.fullmatch, map(str.strip, header))), None)
    language = declared[1] if declared else ""
    transcript = Transcript(text, language=language, has_markup=True, has_blocks=True)
    blocks = [
        one for one in blocks if any(one.said) and not _NOT_SPEECH.fullmatch(" ".join(one.said))
    ]
    captions = captions_of(blocks)
    has_repeats = any(len(places) > 1 for caption in captions for places in caption.lines)
    speakers = set() if has_repeats else _labels(blocks)
    count, closed_voice = 0, False
    for caption in captions:
        shown = "".join(places[0].text for places in caption.lines)
        is_nobodys = closed_voice and "<v" not in shown
        cue, copies = _cue(caption, speakers, HARD_END if is_nobodys else "\n", count)
        if cue.phrases:
            transcript.cues.append(cue)
            transcript.copies += copies
        # Many files name a voice only where it changes, and those never close it.
        count, closed_voice = count + len(cue.phrases), shown.rfind("</v>") > shown.rfind("<v")
    return transcript


def _cue(caption: Caption, speakers: set[str], gap: str, count: int) -> tuple[Cue, list[Copy]]:
    """A cue that follows `count` phrases, and the copies of its lines."""
    lines = [max(places, key=lambda line: len(plain(line))) for places in caption.lines]
    label, speaker = _LABEL.match(lines[0].text), None
    if label and label[1] in speakers:
        speaker = " ".join(html.unescape(label[1]).split())
        lines[0] = Span(lines[0].start + label.end(), lines[0].end, lines[0].text[label.end() :])
    cue, copies = Cue([], caption.start, caption.end, speaker), []
    # As one line, a cue in round brackets is a sound tag.
    line_end = " " if _ASIDE.fullmatch(" ".join(map(plain, lines))) else "\n"
    for line, places in zip(lines, caption.lines, strict=True):
        if phrases := stamped_phrases(line):
            first = count + len(cue.phrases)
            cue.phrases.extend([phrases[0]._replace(gap=gap), *phrases[1:]])
            numbers, gap = range(first, first + len(phrases)), line_end
            copies += [Copy(numbers, [other]) for other in places if other.end != line.end]
    return cue, copies


def _labels(blocks: Sequence[Block]) -> set[str]:
    """The speakers of a file that, like Zoom's, opens most cues with a name in any spelling."""
    counts = Counter(label[1] for block in blocks if (label := _LABEL.match(block.lines[0].text)))
    if counts.total() < max(2, len(blocks) / 2):
        return set()
    all_have_one = counts.total() == len(blocks)
    return {
        name
        for name, count in counts.items()
        if all_have_one or count > 1 or not name.islower() or len(name.split()) <= 2
    }
