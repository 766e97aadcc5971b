import csv
import io
import json
import math
import random

import pysubs2
import pytest

from casepunct import CasepunctError, formats
from casepunct.storage.encodings import decode
from tests import toy
from tests.formats.samples import OPTIONS, SAMPLES, bare, restored


@pytest.mark.parametrize("name", SAMPLES)
def test_only_the_words_are_restored(restore, name):
    expected = restored(SAMPLES[name])
    assert restore(bare(SAMPLES[name]).encode(), name).decode() == expected
    assert restore(expected.encode(), name).decode() == expected
    assert restore(expected.encode(), name, strip_first=True).decode() == expected


@pytest.mark.parametrize("name", sorted(SAMPLES.keys() - OPTIONS.keys() - {"a.jsonl"}))
def test_a_format_is_known_by_its_content_alone(restore, name):
    assert restore(bare(SAMPLES[name]).encode(), "").decode() == restored(SAMPLES[name])


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize(
    ("newline", "encoding"),
    [
        ("\r\n", "utf-8-sig"),
        ("\r\n", "utf-16"),
        ("\n", "utf-16-be"),
        ("\n", "utf-32"),
        ("\r", "cp1252"),
    ],
)
def test_a_file_keeps_its_encoding_and_line_ends(restore, name, newline, encoding):
    def saved(text):
        return text.replace("\n", newline).encode(encoding)

    assert restore(saved(bare(SAMPLES[name])), name) == saved(restored(SAMPLES[name]))


@pytest.mark.parametrize("separator", ",;\t|")
def test_a_table_as_a_spreadsheet_saves_it(restore, separator):
    def table(*cells):
        rows = [
            ["What was said", ""],
            [],
            ["id", " Said "],
            ["1", cells[0]],
            ["", ""],
            ["2", cells[1]],
        ]
        saved = io.StringIO()
        csv.writer(saved, delimiter=separator).writerows(rows)
        return saved.getvalue().encode()

    given = table("we saw but left", "paris; a city")
    assert restore(given, "a.csv") == table("We saw, but left.", "Paris; a city.")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("rolling.vtt", "We saw Paris. Then the café.\n"),
        ("highlighted.srt", "We saw Paris.\n"),
        ("a.vtt", "Ann: We saw Paris. &\n\nBo: The café.\n"),
        ("vosk.json", "We saw Paris. Then the café.\n"),
        ("a.ctm", "We saw.\n\nCafé.\n"),
    ],
)
def test_to_text_gives_each_word_once(restore, name, expected):
    assert restore(bare(SAMPLES[name]).encode(), name, to="text").decode() == expected


def test_to_text_breaks_a_long_text_into_paragraphs(restore):
    paragraphs = restore(b"then we saw the sea " * 100, "", to="text").decode().split("\n\n")
    assert len(paragraphs) > 4 and all(one.startswith("Then") for one in paragraphs)


def test_to_json_gives_forms_marks_and_times(restore):
    words = json.loads(restore(bare(SAMPLES["a.ctm"]).encode(), "a.ctm", to="json"))
    assert [(w["word"], w["form"], w["marks"], w["start"], w["end"]) for w in words] == [
        ("we", "We", "", 0.3, 0.55),
        ("saw", "saw", ".", 0.9, 1.15),
        ("café", "Café", ".", 0.4, 0.65),
    ]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.json", '{"name": "casepunct"}', "no known shape"),
        ("", '{"name": "casepunct"}', "no known shape"),
        ("a.json", '{"text": "a"}\n{"text": ', "line 2: broken JSON"),
        ("a.json", "[" * 100_000, "nested"),
        ("a.jsonl", '{"text": "a", "id": 1}\n{"id": 2}', "line 2: no text under 'text'"),
        ("b.csv", "id,text\n1,a", "--column"),
        ("a.csv", "id,text\n1,a", "no column 'said'; choose from id, text"),
        ("a.csv", "said,said\n1,a", "2 columns named"),
        ("a.csv", "said\nyes\nwell, no", "line 3: 2 cells for 1 columns"),
        ("text", "spk1-001 A B\nspk1-002 C", "--format kaldi"),
        ("a.ctm", "a A 0 1 b\noops", "line 2: not CTM"),
        ("a.srt", "no cues here", "no cue times"),
        ("a.txt", "\x89PNG\0\0\0\r\x01", "binary"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(restore, name, text, message):
    with pytest.raises(CasepunctError, match=message):
        restore(text if isinstance(text, bytes) else text.encode(), name)


@pytest.mark.parametrize("text", ["[music] so we go", "{laughs} ok", "gates open 9 10 daily"])
def test_text_that_only_resembles_a_format_is_plain(text):
    assert formats.detect(text) == "text"


@pytest.mark.parametrize("size", [1, 2, 7, 1000])
def test_cues_of_any_length_restore_as_the_plain_text_does(size):
    words = "no no no we went to see dr lee in london did you know that he had left".split() * 20  # noqa: SIM905
    cues = [" ".join(words[at : at + size]) for at in range(0, len(words), size)]
    srt = "".join(f"{n}\n00:00:01,000 --> 00:00:02,000\n{cue}\n\n" for n, cue in enumerate(cues, 1))
    found = pysubs2.SSAFile.from_string(toy.restorer().restore(srt, format="srt"))
    assert " ".join(cue.text for cue in found) == toy.restorer().restore(" ".join(words))


@pytest.mark.parametrize(
    "path", sorted((toy.SHARED / "subtitles").glob("*/*.[sv][rt]t")), ids=lambda p: p.name
)
@pytest.mark.parametrize("strip_first", [False, True])
def test_other_libraries_subtitles_keep_their_cues_and_times(path, strip_first):
    before, _ = decode(path.read_bytes())
    after = toy.restorer().restore(before, format="auto", strip_first=strip_first)
    assert strip_first or toy.only_case_and_marks_differ(before, after)
    cues = [
        pysubs2.SSAFile.from_string(text.replace("\r\n", "\n").replace("\r", "\n"), path.suffix[1:])
        for text in (before, after)
    ]
    assert [(cue.start, cue.end) for cue in cues[0]] == [(cue.start, cue.end) for cue in cues[1]]
    transcript = formats.read(before)
    spans = [phrase.span for cue in transcript.cues for phrase in cue.phrases]
    spans += [span for copy in transcript.copies for span in copy.spans]
    in_cues = {at for span in spans for at in range(span.start, span.end)}
    start = 0
    for old, new in zip(before.splitlines(True), after.splitlines(True), strict=True):
        assert old == new or (start in in_cues and "-->" not in old and "NOTE" not in old)
        start += len(old)


def test_no_damaged_file_gives_a_traceback(restore):
    junk = [
        *b'{}[]",:\n\r<>-\xff\0 9',
        *map(str.encode, ["null", "[]", "{}", '""', "1e999", " --> "]),
    ]
    junk = [bytes([piece]) if isinstance(piece, int) else piece for piece in junk]
    outcomes = set()
    for seed in range(4000):
        rng = random.Random(seed)
        name = rng.choice(list(SAMPLES))
        raw = bytearray(bare(SAMPLES[name]).encode())
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(raw) + 1)
            raw[at : at + rng.choice([0, 1, 4, 9, 40])] = rng.choice(junk)
        try:
            restore(bytes(raw), name, to=rng.choice([None, "text", "json", "srt", "vtt"]))
            outcomes.add("read")
        except CasepunctError:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


def test_no_json_value_of_the_wrong_type_gives_a_traceback(restore):
    def variants(value):
        yield from (None, 1, "a b", [], {}, [1], [{}], {"text": 1}, "\ud800")
        if isinstance(value, list | dict):
            for key in range(len(value)) if isinstance(value, list) else value:
                for changed in variants(value[key]):
                    copy = value.copy()
                    copy[key] = changed
                    yield copy

    read = 0
    for name in ("whisper.json", "whisperx.json", "monologues.json", "chunks.json", "list.json"):
        for value in variants(json.loads(bare(SAMPLES[name]))):
            try:
                read += json.loads(restore(json.dumps(value).encode(), name)) is not None
            except CasepunctError as error:
                assert "no known shape" in str(error) or "language" in str(error)
    assert read > 100


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("ctm", "r A 0 1 we\nr A 1 1 left\nr A 3 1 [noise]\nr A 4 1 it\nr A 4.5 1 fell\n"),
        ("srt", "0:00 --> 0:02\nwe\nleft\n\n0:03 --> 0:04\nit\n\n0:04 --> 0:05\nfell\n"),
        (
            "srt",
            "0:00 --> 0:01\n<u>we</u> left\n\n0:01 --> 0:02\nwe <u>left</u>\n\n"
            "0:03 --> 0:04\n<u>it</u> fell\n\n0:04 --> 0:05\nit <u>fell</u>\n",
        ),
        (
            "json",
            '{"segments": [{"text": "we left", "start": 0, "end": 2}, '
            '{"text": "it", "start": 3, "end": null}, {"text": "fell", "start": 9, "end": 1e999}]}',
        ),
    ],
)
def test_a_silence_reaches_the_model_at_the_word_before_it(format, text):
    pauses = []

    class Listening(toy.Cued):
        def predict(self, passages):
            pauses.extend(passage.pauses for passage in passages)
            return super().predict(passages)

    toy.restorer(Listening()).restore(text, format=format)
    # Only words that have times of their own show that no silence follows them.
    none = 0 if format == "ctm" else math.nan
    assert pauses == [pytest.approx([none, 1, none, math.nan], nan_ok=True)]


def test_apples_ttml_counts_every_time_from_the_start_and_in_plain_seconds(restore):
    ttml = (
        '<tt xmlns:itunes="x" itunes:timing="Word"><body><div begin="19.5" end="1:10">'
        '<p begin="19.5" end="1:02"><span begin="19.5" end="20">we</span> '
        '<span begin="1:01" end="1:02">left</span></p></div></body></tt>'
    )
    words = json.loads(restore(ttml.encode(), "a.ttml", to="json"))
    assert [(word["start"], word["end"]) for word in words] == [(19.5, 20), (61, 62)]


@pytest.mark.parametrize("name", ["a.ttml", "a.csv", "a.ass", "a.srt", "a.lrc", "a.json"])
def test_an_empty_file_comes_back_empty(restore, name):
    assert restore(b"", name) == b""


def test_spaces_at_the_ends_of_lines_hide_no_copy_of_an_event(restore):
    def spaced(text):
        return text.replace("\n", " \n").encode()

    given = bare(SAMPLES["a.ass"])
    assert restore(spaced(given), "a.ass") == spaced(restore(given.encode(), "a.ass").decode())
