"""With no flag, each passage is restored in its own language, or else comes back as it was."""

import json
import os
import pickle
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import casepunct
from casepunct import CasepunctError, UnrestoredWarning
from casepunct.restoring import selection, split
from tests import toy

ENGLISH = "the train to leeds will not run this morning because the line is still closed"
GERMAN = "der zug nach hamburg fällt heute leider aus weil die strecke noch gesperrt ist"
FRENCH = "le train pour paris ne partira pas ce matin parce que la voie est encore fermée"
THAI = "วันนี้อากาศดีมาก"
CHINESE = "我昨天去了图书馆但是那里已经关门了你知道它几点开门"
RESTORED_CHINESE = "我昨天去了图书馆，但是那里已经关门了。你知道它几点开门。"
BOTH = f"{ENGLISH}\n\n{GERMAN}\n"


class Polyglot(toy.Cued):
    before = (("weil", ","), ("但", ","), ("你", "."))


class Unreachable(toy.Cued):
    tries = 0

    def prepare(self):
        self.tries += 1
        raise CasepunctError("the download failed")


@pytest.fixture
def restorer():
    return casepunct.load([toy.Cued(), Polyglot("de", "fr", "zh", "ja", "hi")])


def languages(restorer, text, **options):
    """The language of each run of words."""
    codes = [word.language for word in restorer.restore_each([text], **options)[0].words]
    return " ".join(code for at, code in enumerate(codes) if [code] != codes[at - 1 : at])


def subtitles(*cues):
    timing = "{0}\n00:00:{0:02},000 --> 00:00:{0:02},990\n{1}\n"
    return "\n".join(timing.format(at, cue) for at, cue in enumerate(cues, 1))


def test_each_paragraph_and_each_turn_has_its_language(restorer):
    restored = restorer.restore(BOTH)
    assert restored == f"T{ENGLISH[1:]}.\n\nD{GERMAN[1:].replace(' weil', ', weil')}.\n"
    assert (
        restorer.restore(restored) == restored == pickle.loads(pickle.dumps(restorer)).restore(BOTH)
    )
    assert languages(restorer, f"Ann: {ENGLISH}\nLuc: {FRENCH}\nAnn: thank you") == "en fr en"
    assert languages(restorer, BOTH, lang="de") == "de"


def test_a_sentence_ends_where_a_run_of_cues_in_another_language_begins(restorer):
    given = subtitles(*[ENGLISH] * 3, *[GERMAN] * 3, *[ENGLISH] * 3)
    restored = restorer.restore(given, format="srt")
    assert [restored.count(one) for one in ("The", "closed.", "Der", "ist.")] == [2, 2, 1, 1]


def test_each_line_of_a_bilingual_cue_goes_on_in_the_next_cue(restorer):
    given = subtitles("today we are going to make\n今天我们要做", "a simple soup\n一道简单的汤")
    expected = subtitles(
        "Today we are going to make\n今天我们要做", "a simple soup.\n一道简单的汤。"
    )
    assert restorer.restore(given, format="srt") == expected


def test_a_recognisers_segments_and_a_tables_rows_have_their_own_languages(restorer):
    segments = [
        {"start": at, "end": at + 1, "text": f" {text}"}
        for at, text in enumerate([ENGLISH, ENGLISH, GERMAN, GERMAN])
    ]
    whisper = json.dumps({"language": "en", "segments": segments})
    assert languages(restorer, whisper, format="json") == "en de"
    rows = f"text\n{GERMAN}\nokay\n{GERMAN}\n{ENGLISH}\n"
    assert languages(restorer, rows, format="csv", column="text") == "de en"


def test_a_long_line_changes_language_for_a_speech_but_not_for_a_quotation(restorer):
    english = f"{ENGLISH} " * 10
    assert languages(restorer, f"{english}{GERMAN} {english}") == "en"
    assert languages(restorer, english + f"{GERMAN} " * 10) == "en de"


def test_company_in_a_list_changes_no_language(restorer, monkeypatch):
    monkeypatch.setattr(split, "TABLE_WORDS", 100)
    texts = [f"{GERMAN}\n\n" * 6, "okay\n\nsehr gern", f"{BOTH}\nsehr gern\n\n" * 9, "okay"]
    together = [one.words for one in restorer.restore_each(texts)]
    assert together == [restorer.restore_each([text])[0].words for text in texts]
    assert {word.language for word in together[2] if word.form == "gern"} == {"de"}


def test_a_stream_waits_for_enough_words_and_then_follows_each_utterance(restorer):
    stream = restorer.stream(lookahead=1)
    given = [stream.feed(word) for word in GERMAN.split()]
    assert not any(given[:11]) and "aus, weil" in "".join(given) + stream.flush()
    assert stream.feed("okay") + stream.flush() and stream.words[0].language == "de"
    stream = restorer.stream()
    restored = "".join(map(stream.feed, [ENGLISH] * 3 + [GERMAN] * 3)) + stream.flush()
    assert "closed. Der zug" in restored and restored.count(", weil") == 3


@pytest.mark.parametrize("size", [1, 3, 100])
def test_a_stream_puts_no_space_into_chinese(restorer, size):
    stream, pieces = restorer.stream(), range(0, len(CHINESE), size)
    restored = "".join(stream.feed(CHINESE[at : at + size]) for at in pieces)
    assert restored + stream.flush() == RESTORED_CHINESE


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (CHINESE, RESTORED_CHINESE),
        ("我 去 了 图书馆 但是 关门 了", "我 去 了 图书馆， 但是 关门 了。"),
        ("這個用paris但是我們沒有iphone", "這個用Paris，但是我們沒有iPhone。"),
        (
            "वह कल दिल्ली आया था\n\nkal hum delhi ja rahe hain",
            "वह कल दिल्ली आया था।\n\nKal hum delhi ja rahe hain.",
        ),
    ],
)
def test_a_mark_follows_the_script(restorer, text, expected):
    assert restorer.restore(text) == restorer.restore(expected) == expected


def test_a_language_with_no_model_comes_back_unchanged_with_a_warning(restorer):
    with pytest.warns(UnrestoredWarning, match="the language 'th'") as warned:
        (result,) = restorer.restore_each([f"{ENGLISH}\n\n{THAI}\n\n{THAI}"])
    assert result.text == f"T{ENGLISH[1:]}.\n\n{THAI}\n\n{THAI}" and not result.is_complete
    assert len(warned) == len(result.notices) == 1
    with pytest.raises(CasepunctError, match="cannot be restored afresh"):
        restorer.restore(f"{THAI}.", strip_first=True)


@pytest.fixture
def unreachable(monkeypatch):
    """The default models, of which `multilingual` cannot be downloaded."""
    models = {"accurate": toy.Cued(), "multilingual": Unreachable()}
    monkeypatch.setattr(selection, "_shipped", lambda name, device: models[name])
    restorer = casepunct.load()
    monkeypatch.setattr("casepunct.cli.task.load_once", lambda *_: restorer)
    return models["multilingual"]


def test_finished_text_needs_no_download(unreachable):
    finished = "Der Zug nach Hamburg fällt heute aus, weil die Strecke gesperrt ist."
    assert casepunct.load().restore(finished) == finished and not unreachable.tries


def test_a_rerun_takes_up_the_files_that_a_failed_download_left(unreachable, command):
    Path("in").mkdir()
    for name, text in {"a": BOTH, "b": BOTH, "c": ENGLISH}.items():
        Path(f"in/{name}.txt").write_text(text, "utf-8")
    status, _, said = command("restore", "in", "-o", "out")
    assert (status, unreachable.tries) == (1, 1) and "1 restored, 2 incomplete" in said
    assert Path("out/a.txt").read_text("utf-8") == f"T{ENGLISH[1:]}.\n\n{GERMAN}\n"
    assert "1 unchanged, 2 incomplete" in command("restore", "in", "-o", "out")[2]


def test_with_no_network_english_is_restored_and_one_line_tells_of_the_german(tmp_path):
    with socket.socket() as closed:  # Its port is ours, and nothing listens there.
        closed.bind(("127.0.0.1", 0))
        settings = {
            "HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}",
            "HF_HUB_CACHE": str(tmp_path / "hub"),
            "CASEPUNCT_CACHE": str(tmp_path / "cache"),
        }
        command = [sys.executable, "-m", "casepunct", "restore"]
        environment = {**os.environ, **settings}
        done = subprocess.run(command, input=BOTH.encode(), capture_output=True, env=environment)
    english, german = done.stdout.decode().split("\n\n")
    assert english.startswith("The train to Leeds") and german == f"{GERMAN}\n"
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1), done.stderr
    assert b"the download of" in done.stderr
