"""`--stream` on a recogniser's results."""

import json
import sys
from subprocess import PIPE, Popen

import pysubs2
import pytest

from tests import toy


def result(text, start):
    words = [
        {"word": word, "start": start + at / 2, "end": start + at / 2 + 0.5}
        for at, word in enumerate(text.split())
    ]
    return json.dumps({"result": words, "text": text}, indent=2)


RESULTS = "\n".join(
    [
        '{"partial": "we so"}',
        result("we saw paris", 0),
        result("but not nasa", 2),
        '{"text": ""}',
        result("it rained", 20),
    ]
).encode()


@pytest.fixture
def live(command, monkeypatch):
    monkeypatch.setattr("casepunct.cli.task.load_once", lambda *arguments: toy.restorer())

    def call(*flags, stdin=RESULTS):
        outputs = []
        for size in (1 << 14, 7):
            monkeypatch.setattr("casepunct.cli.live_input._READ", size)
            outputs.append(command("restore", "--stream", "--lookahead", 2, *flags, stdin=stdin))
        assert outputs[0] == outputs[1]
        return outputs[0][1].decode() if outputs[0][0] == 0 else outputs[0][2]

    return call


def test_text(live):
    assert live() == "We saw Paris, but not NASA.\n\nIt rained.\n"


def test_json_lines(live):
    words = [json.loads(line) for line in live("--to", "json").splitlines()]
    assert " ".join(one["form"] + one["marks"] for one in words) == " ".join(live().split())
    assert [one["start"] for one in words] == [0, 0.5, 1, 2, 2.5, 3, 20, 20.5]


@pytest.mark.parametrize("format", ["srt", "vtt"])
def test_cues(live, format):
    cues = pysubs2.SSAFile.from_string(live("--to", format), format)
    assert [(cue.text, cue.start, cue.end) for cue in cues] == [
        ("We saw Paris, but not NASA.", 0, 3416),
        ("It rained.", 20_000, 20_916),
    ]


def test_what_cannot_be_streamed_gets_a_line(live):
    assert "ends inside the JSON result" in live(stdin=RESULTS[:-9])
    assert "has no times" in live("--to", "srt", stdin=b"we left")


def test_provisional_words_can_be_asked_for(command, monkeypatch):
    monkeypatch.setattr("casepunct.cli.task.load_once", lambda *arguments: toy.restorer())
    flags = "--stream", "--to", "json", "--provisional"
    lines = list(
        map(json.loads, command("restore", *flags, stdin=b"we saw paris ")[1].splitlines())
    )
    assert [word["form"] for word in lines[0]["provisional"]] == ["We", "saw", "Paris"]
    assert [line.get("text") for line in lines[1:]] == ["We", "saw", "Paris.", None]
    assert lines[-1] == {"provisional": []}


def test_held_words_are_written_after_a_silence():
    command = [sys.executable, "-m", "casepunct", "restore", "--stream", "--model", "fast"]
    with Popen([*command, "--flush-after", "0.1"], stdin=PIPE, stdout=PIPE) as process:
        process.stdin.write(b"did you call mckenzie\n")
        process.stdin.flush()
        assert process.stdout.readline() == b"Did you call McKenzie?\n"
