"""What a program gets back: files, recognisers' own objects, and timed words."""

import copy
from dataclasses import dataclass
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np
import pytest

from casepunct import CasepunctError, Word
from tests import toy

SRT = "1\r\n00:00:01,000 --> 00:00:03,000\r\nANN: we saw paris\r\nthen the café\r\n"


def test_a_file_is_read_and_saved_in_its_own_format_and_encoding(tmp_path):
    (path := tmp_path / "talk.srt").write_bytes(SRT.encode("utf-16"))
    restored = toy.restorer().restore_file(path)
    assert restored.text.endswith("ANN: We saw Paris.\r\nThen the café.\r\n")
    assert (restored.changed, restored.word_count, restored.notices) == (4, 6, [])
    assert restored.words[2] == Word("Paris", ".", True, None, None, 1, 3, "ANN", "en")
    assert path.read_bytes() == SRT.encode("utf-16")
    restored.save(path)
    assert path.read_bytes() == restored.text.encode("utf-16") == restored.to_bytes()
    assert not toy.restorer().restore_file(str(path)).changed


def test_an_error_names_the_file(tmp_path):
    with pytest.raises(CasepunctError, match=r"none\.srt: No such file"):
        toy.restorer().restore_file(tmp_path / "none.srt")
    (tmp_path / "bad.json").write_text("{")
    with pytest.raises(CasepunctError, match=r"bad\.json: "):
        toy.restorer().restore_file(tmp_path / "bad.json")


def test_bytes_come_with_a_name_that_is_never_opened():
    restored = toy.restorer().restore_bytes(b"id,said\n1,we left\n", "no/such.csv", column="said")
    assert restored.text == "id,said\n1,We left.\n"
    assert toy.restorer().restore_bytes(SRT.encode(), to="text").text.startswith("ANN: We saw")


@pytest.mark.parametrize("name", ["a.txt", "a.srt"])
def test_a_long_file_gives_the_same_result_and_reports_its_progress(monkeypatch, name):
    data = (SRT + "\r\n" if name == "a.srt" else "we saw paris then left\n").encode() * 100
    whole, done = toy.restorer().restore_bytes(data, name), []
    monkeypatch.setattr("casepunct.restoring.files._LONG_FILE", 100)
    monkeypatch.setattr("casepunct.restoring.split.TABLE_WORDS", 100)
    long = toy.restorer().restore_bytes(data, name, progress=done.append)
    assert (long.text, long.words, long.changed) == (whole.text, whole.words, whole.changed)
    assert len(done) > 3 and done == sorted(done) and 0.99 < done[-1] <= 1


def test_each_text_of_a_list_has_its_own_result():
    results = toy.restorer().restore_each(["we left", "", "We left.", "[noise]", "nasa"])
    assert [one.text for one in results] == ["We left.", "", "We left.", "[noise]", "NASA."]
    assert [one.changed for one in results] == [2, 0, 0, 0, 1]
    assert [[word.form for word in one.words] for one in results[3:]] == [[], ["NASA"]]


def test_whispers_result_comes_back_in_its_own_shape():
    words = [{"word": f" {w}", "start": np.float32(n), "end": n + 1} for n, w in enumerate("ab")]
    segment = {"id": 0, "start": 0.0, "end": 2.0, "text": " a b", "tokens": [7], "words": words}
    given = {"text": " a b", "segments": [segment], "language": "en"}
    before, restored = copy.deepcopy(given), toy.restorer().restore(given)
    assert given == before and restored["text"] == restored["segments"][0]["text"] == " A b."
    assert restored["segments"][0]["words"] == [
        words[0] | {"word": " A"},
        words[1] | {"word": " b."},
    ]
    assert isinstance(restored["segments"][0]["words"][0]["start"], np.float32)
    assert toy.restorer().restore([segment]) == restored["segments"]
    assert toy.restorer().restore(given, to="text") == "A b.\n"
    with pytest.raises(TypeError, match="recogniser's result"):
        toy.restorer().restore({"colour": "red"})


@dataclass
class Segment:
    start: float
    end: float
    text: str
    words: list | None = None


class TimedWord(NamedTuple):
    start: float
    end: float
    word: str
    probability: float = 1.0


def test_so_do_the_segments_of_faster_whisper():
    words = [TimedWord(1, 2, " then"), TimedWord(2, 3, " left")]
    segments = [Segment(0, 1, " we ran", [TimedWord(0, 0.5, " we"), TimedWord(0.5, 1, " ran")])]
    segments.append(Segment(1, 3, " then left", words))
    information = SimpleNamespace(language="en")
    restored, same = toy.restorer().restore((iter(segments), information))
    assert same is information and restored == toy.restorer().restore(iter(segments))
    assert restored[1] == Segment(1, 3, " Then left.", [(1, 2, " Then", 1), (2, 3, " left.", 1)])
    assert segments[1].text == " then left"
    assert toy.restorer().restore([Segment(0, 1, " we ran")]) == [Segment(0, 1, " We ran.")]


def test_predict_takes_timed_words_and_a_long_silence_ends_a_sentence():
    words = [("we", 0, 1), {"word": "ran", "start": 1, "end": 2}, TimedWord(9, 10, "home")]
    found = toy.restorer().predict(words)
    assert [(one.form + one.marks, one.end) for one in found] == [
        ("We", 1),
        ("ran.", 2),
        ("Home.", 10),
    ]


def test_a_stream_says_which_words_have_just_become_final():
    stream = toy.restorer().stream(1)
    stream.feed([("we", 0, 1), ("ran", 1, 2)])
    assert [(word.form, word.start) for word in stream.words] == [("We", 0)]
    assert [row.text for row in stream.preview_rows("then hid")] == ["ran.", "Then", "hid"]
    stream.flush()
    assert [word.form + word.marks for word in stream.words] == ["ran."]
    assert (stream.word_count, stream.changed) == (2, 2)
