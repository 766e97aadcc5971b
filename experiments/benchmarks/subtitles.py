"""Checks subtitles that are restored and cut from real timed speech, as a broadcaster would.

python -m experiments.benchmarks.subtitles CORPORA dev|test
"""

import json
import math
import subprocess
import sys
import tempfile
import warnings
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import pysubs2
import regex

import casepunct
from casepunct.corpora.texts import json_lines
from casepunct.languages import find_language

CORPORA = {"en_earnings22_timed": "en", "nc_pl_poleval22_timed": "pl"}
SPEED, GAP, SHORTEST = 20, 2000 / 23.976, 20_000 / 23.976  # Times are in milliseconds.
DRIFT, LEAD = 500, 1500


def turns_of(record):
    """Each turn's timed words, as a recogniser would give them. A turn's number is its speaker."""
    for turn, (start, stop) in enumerate(pairwise([*record["turns"], len(record["words"])])):
        words = [
            {"word": word} | ({} if begins is None else {"start": begins, "end": ends})
            for word, begins, ends in record["words"][start:stop]
        ]
        text = " ".join(word["word"] for word in words)
        yield {"text": text, "words": words, "speaker": f"T{turn}"}


def spoken_starts(vtt, cues, turns):
    """When each cue's first word is said, or the cue's own start if that word has no time."""
    words, done = {turn["speaker"]: turn["words"] for turn in turns}, defaultdict(int)
    for speaker, cue in zip(regex.findall(r"<v (\w+)>", vtt), cues, strict=True):
        yield 1000 * words[speaker][done[speaker]].get("start", cue.start / 1000)
        done[speaker] += len(cue.plaintext.split())
    assert done == {speaker: len(own) for speaker, own in words.items()}, "a word is missing"


def could_be_mended(at, cues, needs, starts):
    """Whether some timing gives one cue what it needs, and takes from no other what that needs.

    Any cue may start within half a second of its speech, or where it starts now. The cue itself
    may also take any unused time after it, and up to 1.5 s before its speech.
    """
    free_from = max(cues[at - 1].end + GAP if at else 0, starts[at] - LEAD)
    free_until = cues[at + 1].start - GAP if at + 1 < len(cues) else math.inf
    if free_until - min(free_from, cues[at].start) >= needs[at] + 2:
        return True
    soonest = 0
    for number, (cue, need, start) in enumerate(zip(cues, needs, starts, strict=True)):
        soonest = max(soonest, min(cue.start, start - DRIFT))
        if soonest > max(cue.start, start + DRIFT):
            return False
        soonest += (need if number == at else min(need, cue.duration)) + GAP + 1
    return True


def leans(line, language):
    word, marks = regex.search(r"([\w'’]*)(\W*)$", line).groups()
    if language.bare(word) in language.titles:
        return marks in ("", ".")
    return marks in ("", ",") and language.bare(word) in language.subtitles.lean_on_next


def complaints(text, format):
    """How many warnings ffmpeg and pysubs2 give, with one more if either misses a cue."""
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        (path := Path(folder, f"talk.{format}")).write_text(text, "utf-8")
        command = ["ffmpeg", "-v", "warning", "-i", path, "-f", "srt", "-"]
        ffmpeg = subprocess.run(command, capture_output=True, text=True, check=True)
        counts = {text.count("-->"), ffmpeg.stdout.count("-->"), len(pysubs2.load(path))}
    return len(ffmpeg.stderr.splitlines()) + len(warned) + len(counts) - 1


def counted(record, language):
    turns = list(turns_of(record))
    given = json.dumps({"segments": turns})
    vtt, srt = (
        casepunct.restore(given, format="json", to=to, lang=language.code, strip_first=True)
        for to in ("vtt", "srt")
    )
    cues = pysubs2.SSAFile.from_string(vtt)
    lines = [line for cue in cues for line in cue.plaintext.split("\n")]
    starts = list(spoken_starts(vtt, cues, turns))
    readings = [1000 * len(cue.plaintext) / SPEED for cue in cues]
    needs = [max(SHORTEST, reading) for reading in readings]
    too_fast = [at for at, cue in enumerate(cues) if cue.duration < readings[at]]
    drifts = [abs(cue.start - start) for cue, start in zip(cues, starts, strict=True)]
    return {
        "cues": len(cues),
        "lines": len(lines),
        "lines that end on a leaning word": sum(leans(line, language) for line in lines),
        "lines over 42 characters": sum(len(line) > 42 for line in lines),
        "gaps under two frames": sum(b.start - a.end < GAP for a, b in pairwise(cues)),
        "cues under 5/6 s or over 7 s": sum(not SHORTEST <= cue.duration <= 7000 for cue in cues),
        "cues over 20 characters a second": len(too_fast),
        "of those, mendable": sum(could_be_mended(at, cues, needs, starts) for at in too_fast),
        "cues more than 3 frames from their speech": sum(drift > 126 for drift in drifts),
        "cues more than 0.5 s from it": sum(drift > DRIFT + 1 for drift in drifts),
        "warnings of ffmpeg and pysubs2": complaints(vtt, "vtt") + complaints(srt, "srt"),
    }


def main(corpora, split):
    for name, code in CORPORA.items():
        total = Counter()
        for _, record in json_lines(Path(corpora, name, f"{split}.jsonl.gz")):
            total.update(counted(record, find_language(code)))
        print(name, *(f"{count:8,}  {what}" for what, count in total.items()), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
