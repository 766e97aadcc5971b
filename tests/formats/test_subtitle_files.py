"""`--to srt` and `--to vtt`, against the limits that broadcasters set."""

import json
import random
import shutil
import subprocess
from itertools import pairwise

import pysubs2
import pytest

import casepunct
from casepunct.formats.writers.scheduling import GAP, SHORTEST, WAIT, Speech, schedule
from tests import toy
from tests.formats.samples import SAMPLES, bare
from tests.formats.test_transcripts import ENTRIES, REWRITTEN, content

TIMED = [name for name, entry in ENTRIES.items() if entry["spoken"]]


def talk(words, seed=0):
    """Word timings of two speakers, with pauses of every length."""
    rng, time, speaker, timed = random.Random(seed), 0.0, "Ann", []
    for word in rng.choices(
        ["we", "saw", "paris", "wonderful", "a", "sea"] * 2 + ["then", "but"], k=words
    ):
        if word == "then" and rng.random() < 0.2:
            time, speaker = time + 1, "Bo" if speaker == "Ann" else "Ann"
        time += rng.choice([0] * 30 + [0.3, 0.3, 2])
        length = 0.15 + 0.04 * len(word)
        timed.append(
            {"word": word, "start": time, "end": (time := time + length), "speaker": speaker}
        )
    return json.dumps({"segments": [{"text": one["word"], "words": [one]} for one in timed]}), timed


def cues(text, format):
    return pysubs2.SSAFile.from_string(text, format)


def timed_text(text, each=0.3, start=0.0, speaker=None):
    words = [
        {"word": word, "start": start + at * each, "end": start + (at + 1) * each}
        for at, word in enumerate(text.split())
    ]
    return {"text": text, "words": words, "speaker": speaker}


def subtitled(*segments, **options):
    given = json.dumps({"segments": segments}).encode()
    result = toy.restorer().restore_bytes(given, "a.json", to="srt", **options)
    return cues(result.text, "srt"), result.notices


def lines_of(text, lang, seconds=7, **options):
    srt = f"1\n00:00:01,000 --> 00:00:{1 + seconds:02},000\n{text}\n"
    written = toy.restorer(toy.Cued(lang)).restore(
        srt, format="srt", to="srt", lang=lang, **options
    )
    return [line for cue in cues(written, "srt") for line in cue.plaintext.split("\n")]


@pytest.mark.parametrize(("width", "count"), [(42, 2), (20, 1), (30, 3)])
def test_subtitles_keep_every_word_and_every_limit(width, count):
    given, words = talk(1500)
    limits = {"max_line_width": width, "max_line_count": count}
    found = cues(toy.restorer().restore(given, format="json", to="vtt", **limits), "vtt")
    lines = [cue.plaintext.split("\n") for cue in found]
    said = [casepunct.strip(" ".join(own)).split() for own in lines]
    assert [word for own in said for word in own] == [one["word"] for one in words]
    assert all(len(own) <= count and max(map(len, own)) <= width for own in lines)
    assert all(following.start - one.end >= 84 for one, following in pairwise(found))
    assert max(cue.duration for cue in found) <= 7000
    assert min(cue.duration for cue in found) >= 834
    speakers = (one["speaker"] for one in words)
    assert all(len({next(speakers) for _ in own}) == 1 for own in said)
    if width * count > 80:
        assert sum(own[-1][-1] in ",.?" for own in lines) > 2 / 3 * len(lines)


def test_a_cues_time_is_shared_out_by_length_and_its_lines_are_balanced():
    first, second = "we saw the sea and the sand and all of the boats", "then we left"
    srt = f"1\n00:00:00,000 --> 00:00:06,000\n{first} {second}\n"
    one, other = cues(toy.restorer().restore(srt, format="srt", to="srt"), "srt")
    assert one.plaintext == "We saw the sea and the sand\nand all of the boats."
    assert one.end == pytest.approx(4800, abs=150) and (other.text, other.end) == (
        "Then we left.",
        6000,
    )


def test_rolling_captions_come_out_once(restore):
    found = cues(restore(bare(SAMPLES["rolling.vtt"]).encode(), "", to="srt").decode(), "srt")
    assert [cue.text for cue in found] == ["We saw Paris.", "Then the café."]


@pytest.mark.parametrize("name", TIMED)
@pytest.mark.parametrize("format", ["srt", "vtt"])
def test_other_programs_open_the_subtitles_made_from_any_format(restore, name, format, tmp_path):
    written = restore(content(name).encode(), name, to=format)
    assert len(cues(written.decode(), format)) == written.count(b"-->") > 0
    if shutil.which("ffmpeg") and name.startswith(("zoom", "entities", "deepgram")):
        (path := tmp_path / f"a.{format}").write_bytes(written)
        convert = ["ffmpeg", "-v", "warning", "-i", path, "-f", "ass", "-"]
        assert subprocess.run(convert, capture_output=True, check=True).stderr == b""


@pytest.mark.parametrize("name", [one for one in REWRITTEN if one.endswith(("ass", "ttml", "vtt"))])
def test_a_rewritten_file_has_the_same_times_in_pysubs2(restore, name):
    texts = content(name), restore(content(name).encode(), name).decode()
    before, after = (cues(text, name.rpartition(".")[2]) for text in texts)
    assert [(cue.start, cue.end) for cue in before] == [(cue.start, cue.end) for cue in after] != []


@pytest.mark.parametrize(
    ("lang", "text", "together"),
    [
        (
            "fr",
            "Est-ce que tu viendras dîner avec nous ce soir ? "
            "Ma sœur a préparé une tarte aux pommes et elle est délicieuse !",
            ["soir ?", "délicieuse !", "une tarte"],
        ),
        (
            "fr",
            "Elle a dit : « Nous partons demain matin. » Puis rien.",
            ["dit :", "« Nous", ". »"],
        ),
        (
            "de",
            "Wir sprachen gestern mit Herrn Dr. Lehmann über den neuen Mietvertrag.",
            ["Dr. Lehmann", "den neuen"],
        ),
        (
            "de",
            "Die Feier findet in diesem Jahr am 14. September in der alten Turnhalle statt.",
            ["14. September", "der alten"],
        ),
        (
            "en",
            "We handed the keys to Mrs. Okafor and drove to the coast for 12 days.",
            ["Mrs. Okafor", "the keys", "and drove", "the coast", "12 days"],
        ),
    ],
)
@pytest.mark.parametrize("width", [None, 26, 32, 37])
def test_a_line_does_not_part_words_that_belong_together(lang, text, together, width):
    lines = lines_of(text, lang, max_line_width=width)
    assert " ".join(lines) == text and len(lines) > 1
    assert [pair for pair in together if not any(pair in line for line in lines)] == []


@pytest.mark.parametrize(
    ("lang", "width", "text", "words"),
    [
        (
            "zh",
            16,
            "我们明天早上坐火车去北京参加会议，然后在图书馆和老朋友见面，“你觉得怎么样？”",
            ["明天", "火车", "北京", "参加", "会议，", "图书馆", "朋友", "“你", "怎么样？”"],
        ),
        (
            "ja",
            13,
            "明日の朝は新幹線で東京へ行って、午後からコンピューターの会議に出席する予定です。",
            ["新幹線で", "東京へ", "行って、", "コンピューターの", "会議に", "予定です。"],
        ),
        ("en", 42, "วันนี้อากาศดีมากพวกเราจึงไปเดินเล่นที่สวนสาธารณะใกล้บ้านกับครอบครัว.", ["อากาศ", "ครอบครัว"]),
    ],
)
def test_a_script_without_spaces_is_cut_between_its_words(lang, width, text, words):
    lines = lines_of(text, lang)
    assert "".join(lines) == text and max(map(len, lines)) <= width
    assert [word for word in words if not any(word in line for line in lines)] == []


def test_chinese_is_cut_where_its_cues_ended_without_a_mark():
    lines = lines_of(
        "这样就没有能量丢失\n\n2\n00:00:02,000 --> 00:00:05,000\n有人也许会抱怨说这样不对。",
        "zh",
        1,
    )
    assert lines[0].endswith("丢失")


FAST = "Nobody could possibly read all of these rather long words."


def test_a_subtitle_is_lengthened_into_the_silence_after_it_and_then_before_it():
    (alone,), notices = subtitled(timed_text(FAST, 0.2, 10))
    assert (alone.start, alone.duration, notices) == (10_000, 50 * len(FAST), [])
    (slow,), _ = subtitled(timed_text(FAST, 0.2, 10), max_cps=10)
    assert slow.duration == 100 * len(FAST)
    reply = timed_text("That is what they told me.", 0.2, 11.5, "B")
    (first, second), notices = subtitled(timed_text(FAST, 0.15, 10), reply)
    assert 8500 <= first.start < 9500 and first.duration >= 50 * len(FAST) and not notices
    assert abs(second.start - 11_500) <= 500


def test_the_subtitles_that_no_timing_could_mend_are_counted():
    found, (notice,) = subtitled(timed_text(" ".join([FAST] * 10), 0.2))
    too_fast = sum(cue.duration < 50 * len(cue.plaintext) for cue in found)
    assert f"with {too_fast} over the reading speed out of {len(found)}" in notice and too_fast > 5
    assert all(following.start - one.end == 84 for one, following in pairwise(found))
    assert subtitled(timed_text(" ".join([FAST] * 10), 0.2), max_cps=35)[1] == []


def test_the_command_takes_a_reading_speed_and_reports_what_misses_it(command):
    given = json.dumps({"segments": [timed_text(" ".join([FAST] * 10), 0.3)]}).encode()
    assert command("restore", "--to", "srt", stdin=given)[::2] == (0, "")
    status, _, errors = command("restore", "--to", "srt", "--max-cps", "12.5", stdin=given)
    assert status == 0 and "over the reading speed" in errors
    for flags in ["--to", "srt", "--max-cps", "0"], ["--max-cps", "17"]:
        status, printed, errors = command("restore", *flags, stdin=given)
        assert status and not printed and len(errors.splitlines()) == 1


def test_words_that_a_file_gives_no_time_to_say_are_still_shown_for_long_enough():
    found, _ = subtitled(timed_text(" ".join([FAST] * 4), 0, 5), timed_text("Yes, I see.", 0.3, 30))
    assert min(cue.duration for cue in found) >= 834 and found[-1].start == 30_000


def test_cues_out_of_order_are_shown_at_their_own_times():
    found, _ = subtitled(timed_text("It was late.", start=20), timed_text("We left.", start=2))
    assert [(cue.start, cue.text) for cue in found] == [
        (2000, "We left."),
        (20_000, "It was late."),
    ]


@pytest.mark.parametrize("seed", range(30))
def test_any_speech_is_scheduled_near_its_time_and_wastes_no_silence(seed):
    rng, time, speech = random.Random(seed), 0, []
    for _ in range(40):
        time += rng.choice([0, 0, 0, 200, 900, 4000])
        length = rng.randrange(3, 84)
        speech.append(
            Speech(time, time := time + 200 + length * rng.randrange(30, 70), 50 * length, length)
        )
    times = schedule(speech)
    free_from = [0, *(end + GAP for _, end in times)]
    for at, (one, (start, end)) in enumerate(zip(speech, times, strict=True)):
        assert free_from[at] <= start <= end - SHORTEST and abs(start - one.start) <= WAIT
        if end - start < one.reading:
            assert times[at + 1][0] == end + GAP
            assert start <= max(free_from[at], one.start - WAIT)
