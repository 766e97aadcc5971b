"""Inputs of the kinds that break restorers, on every shipped model."""

import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import regex

import casepunct
from tests.toy import only_case_and_marks_differ

LONG = [
    "xq7zk9vw3 pneumonoultramicroscopic 8f3a9c1e7b " * 400,
    "we sold 12.500 units in May and then we hired more staff " * 1000,
]
# Each input, and a pattern that its result must have.
CASES = [
    ("we booked a well-known café & paid 20% more", "well-known [cC]afé,? & paid 20%"),
    ("the sign said warning: slippery floor ahead", r" [wW]arning: "),
    ("is the shop open yes it is and after that we could", r"we could[.?]$"),
    ("the rod is 3.75 metres long and costs 1,200 in room 18.", r" 3\.75 .* 1,200 .* 18\.$"),
    ("", "^$"),
    (
        "The ferry left at noon. Did you catch it? I hope so!",
        r"^The ferry left at noon\. Did you catch it\? I hope so!$",
    ),
    ("Morning, everyone. We start with the roof", r"^Morning, everyone\. We"),
    (
        "[music] so we open the [inaudible] drawer  and - then [applause]",
        r"^\[music\] So.*\[inaudible\].*  .* - .*\[applause\]$",
    ),
    (
        "first we wash the rice\nthen we soak it\r\n\r\n\tafter that we boil it\n",
        r"it\.\r\n\r\n\tAfter",
    ),
    ("she can't come and they won’t wait", "can't .* won’t"),
    ("THE BOAT REACHED LISBON ON FRIDAY", r"^The boat reached Lisbon on Friday\.$"),
    (
        "mckenzie showed nasa her iphone in the u.s. last year",
        r"McKenzie.*NASA.*iPhone.*U\.S\. last",
    ),
    (
        "they told us that the us economy had grown",
        r"^They told us that the US economy had grown\.$",
    ),
    ("the kettle is on would you like some tea", r"^The (?!.*[.?] [a-z])"),
    ("yesterday we drove to madrid", "^Yesterday.*Madrid"),
    ("did you call mckenzie", r"^Did you call McKenzie\?$"),
    *((text, "") for text in LONG),
]


@pytest.mark.parametrize(("text", "pattern"), CASES, ids=[text[:20] for text, _ in CASES])
def test_plain_text(shipped, text, pattern):
    restored = shipped.restore(text)
    assert regex.search(pattern, restored), restored
    assert only_case_and_marks_differ(text, restored) and len(restored.split()) == len(text.split())
    assert shipped.restore(restored) == restored


def test_a_long_text_has_no_seams(shipped):
    words = shipped.restore(
        "the train was late so we took a taxi did you get home in time " * 500
    ).split()
    marks = [word[-1] in ",.?" for word in words]
    tenths = [sum(marks[at : at + 750]) for at in range(0, 7500, 750)]
    assert min(tenths) >= 50 and max(tenths) - min(tenths) <= 0.2 * max(tenths)
    assert not any(word in ("the.", "a.", "we.", "in.", "took.") for word in words)


def test_first_use_needs_no_cache_socket_or_heavy_library(tmp_path, monkeypatch):
    monkeypatch.setenv("CASEPUNCT_CACHE", str(tmp_path / "cache"))
    code = """
import sys
sys.addaudithook(lambda event, _: event.startswith("socket.") and sys.exit(event))
from casepunct.cli import main
main(["restore"])
heavy = {"torch", "spacy", "sklearn", "pandas", "dask", "nltk", "scipy"} & sys.modules.keys()
assert not heavy, heavy
"""
    done = subprocess.run(
        [sys.executable, "-c", code], input=b"no network is needed", capture_output=True
    )
    assert (done.returncode, done.stderr, done.stdout) == (0, b"", b"No network is needed.")
    assert not (tmp_path / "cache").exists()


def test_later_calls_read_no_model_file(monkeypatch):
    first = casepunct.restore("turn the lights off")
    monkeypatch.setattr("casepunct.models.read_model", pytest.fail)
    monkeypatch.setattr(socket, "socket", None)
    assert {casepunct.restore("turn the lights off") for _ in range(1000)} == {first}


def test_neither_threads_nor_company_in_a_list_change_a_result(shipped):
    texts = ["the oven is hot be careful", LONG[1][:3000], "yes"] * 8
    alone = [shipped.restore(text) for text in texts]
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(shipped.restore, texts)) == alone == shipped.restore(texts)


def test_predict_gives_each_word_its_form_marks_and_confidences(shipped):
    words = ["[music]", "did", "you", "call", "mckenzie"]
    found = shipped.predict(words)
    assert " ".join(word.form + word.marks for word in found) == shipped.restore(" ".join(words))
    assert found[0] == casepunct.Word("[music]") and found[-1].ends_sentence
    assert all(0.3 < word.case_confidence <= 1 >= word.mark_confidence > 0 for word in found[1:])
    assert shipped.predict([]) == []


def test_subtitles(shipped):
    srt = "7\r\n00:01:02,000 --> 00:01:04,500\r\n<i>{}hen the rain stopped{} we\r\nwalked down to the</i>\r\n\r\n8\r\n00:01:04,500 --> 00:01:06,000\r\nharbour{}\r\n"  # noqa: E501
    restored = shipped.restore(srt.format("w", "", ""), format="srt")
    assert restored.replace("Harbour", "harbour") in {
        srt.format("W", comma, ".") for comma in (",", "")
    }


def test_timestamps(shipped):
    words = [
        {"conf": 1.0, "end": n + 1, "start": n, "word": word}
        for n, word in enumerate(["it's", "twenty-one", "degrees"])
    ]
    given = json.dumps({"result": words, "text": "it's twenty-one degrees"})
    found = json.loads(shipped.restore(given, format="json"))
    assert (
        found["text"]
        == " ".join(word["word"] for word in found["result"])
        == "It's twenty-one degrees."
    )
    assert [word | {"word": ""} for word in found["result"]] == [
        word | {"word": ""} for word in words
    ]


def test_a_silence_makes_a_mark_likelier_and_a_short_gap_changes_nothing(shipped):
    words = "we went to the market in the morning".split()  # noqa: SIM905

    def decided(gaps):
        starts = [at + sum(gaps[:at]) for at in range(len(words))]
        timed = [{"word": w, "start": t, "end": t + 1} for w, t in zip(words, starts, strict=True)]
        restored = shipped.restore(json.dumps({"result": timed}), format="json", to="json")
        return [(word["marks"], word["mark_confidence"]) for word in json.loads(restored)]

    fluent = decided([])
    assert decided([0.1] * 8) == fluent and fluent[4][0] == ""
    (mark, sure), (_, sure_when_fluent) = decided([0] * 4 + [1.5])[4], fluent[4]
    assert mark or sure < sure_when_fluent


def test_streaming(shipped):
    stream = shipped.stream()
    assert stream.feed("the meeting is over\n") + stream.flush() == "The meeting is over.\n"
    assert stream.feed("who has the keys") + stream.flush() == "Who has the keys?"
    stream = shipped.stream(lookahead=2)
    pieces = [stream.feed("i wanted to ask you about the\n"), stream.feed("delivery on monday")]
    assert pieces[0] and "".join([*pieces, stream.flush()]).endswith("the\ndelivery on Monday.")


FAULTS = [
    json.loads(line)
    for path in sorted(Path(__file__).with_name("cases").glob("*.jsonl"))
    for line in path.read_text("utf-8").split("\n")
    if line
]


@pytest.mark.parametrize("fault", FAULTS, ids=[fault["kind"] for fault in FAULTS])
def test_the_command_on_inputs_that_are_easy_to_get_wrong(command, fault):
    status, printed, _ = command("restore", *fault["flags"], stdin=fault["input"].encode())
    restored = printed.decode()
    assert status == 0 and all(regex.search(one, restored) for one in fault["must_match"]), restored
    assert not any(regex.search(one, restored) for one in fault["must_not_match"]), restored
