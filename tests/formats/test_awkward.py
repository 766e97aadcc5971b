"""Subtitles and tables whose structure is easy to misread."""

import json
from pathlib import Path

import pysubs2
import pytest

from casepunct import formats
from tests.formats.samples import awkward, bare, restored


def cues_of(text, name=""):
    return [
        (cue.start, cue.end, "".join(one.gap + one.span.text for one in cue.phrases).strip())
        for cue in formats.read(text, name=name).cues
    ]


def srt(*cues):
    return "".join(
        f"{n}\n00:00:{n:02},000 --> 00:00:{n + 1:02},000\n{cue}\n\n"
        for n, cue in enumerate(cues, 1)
    )


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "lrc-repeat.lrc",
            [
                (1, None, "we sing it again"),
                (5, 9, "and here is the verse"),
                (20, None, "we sing it again"),
            ],
        ),
        ("sbv-br.sbv", [(1, 3, ">> ANN: did you call\nmary"), (3, 5, "yes i did")]),
        ("ttml-multiplier.ttml", [(3603.6, 3605.602, "did you call mary")]),
        (
            "ttml-seq.ttml",
            [(0, 2, "did you call mary"), (2, 5, "yes i did"), (15, 17, "thank you")],
        ),
    ],
)
def test_each_cue_has_its_times(name, expected):
    assert cues_of(awkward(name).decode(), name) == expected


def test_a_line_that_is_sung_twice_is_written_once(restore):
    assert restore(awkward("lrc-repeat.lrc"), "a.lrc") == (
        awkward("lrc-repeat.lrc").replace(b"we", b"We").replace(b"verse", b"verse.")
    )


def span_times(text):
    return [(one.start, one.end) for cue in formats.read(text).cues for one in cue.phrases]


def test_a_spans_times_count_from_its_paragraphs():
    assert span_times(awkward("ttml-span-relative.ttml").decode()) == [
        (2, 3),
        (3, 4),
        (4, 5),
        (5, 6),
    ]


def test_or_from_the_start_of_all_where_a_file_plainly_does_so():
    spans = '<span begin="1s" end="2s">we</span> <span begin="2s" end="9s">left</span>'
    assert span_times(f'<tt><body><p begin="1s" end="9s">{spans}</p></body></tt>') == [
        (1, 2),
        (2, 9),
    ]


def test_nested_sequences_follow_one_another():
    scene = '<div timeContainer="seq"><p dur="1s">we</p><p dur="2s">left</p></div>'
    text = f'<tt><body timeContainer="seq">{scene}{scene}</body></tt>'
    assert [cue[:2] for cue in cues_of(text)] == [(0, 1), (1, 3), (3, 4), (4, 6)]


def test_character_data_stays_literal(restore):
    given = awkward("ttml-cdata.ttml")
    assert restore(given, "a.ttml", to="text") == b"We use r&d and &amp; here.\n"
    assert restore(given, "a.ttml") == given.replace(b"we use", b"We use").replace(
        b"here", b"here."
    )


def test_each_language_of_a_file_is_a_text_of_its_own():
    cues = formats.read(awkward("ttml-two-languages.ttml").decode()).cues
    assert [(cue.language, cue.opens) for cue in cues] == [("en", False), ("de", True)]


def test_a_cue_in_brackets_keeps_its_words(restore):
    given = awkward("bracketed-cue.srt")
    assert b"(i hid it under the bed\nlast night)" in restore(given, "a.srt")
    written = pysubs2.SSAFile.from_string(restore(given, "a.srt", to="vtt").decode())
    assert "(i hid it under the bed last night)" in " ".join(
        " ".join(cue.plaintext.split()) for cue in written
    )


def test_a_voice_ends_where_it_is_closed(restore):
    def speakers(raw):
        return [word["speaker"] for word in json.loads(restore(raw, "a.vtt", to="json"))]

    given = awkward("vtt-voice-ends.vtt")
    assert speakers(given) == ["Ann"] * 4 + [None] * 4
    assert speakers(given.replace(b"</v>", b"")) == ["Ann"] * 8


@pytest.mark.parametrize(
    "cues",
    [
        ["^we saw", "^we saw\nthe sea", "^we saw\nthe sea\nnear", "the sea\nnear\n^paris~."],
        ["^we", "^we saw", "^we saw\nthe", "^we saw\nthe sea", "the sea\nnear ^paris~."],
        ["^we saw<br>the sea", "near\\N^paris~."],
    ],
    ids=["rolling up", "growing", "spelt breaks"],
)
def test_each_line_is_said_once_however_it_is_shown(restore, cues):
    given = bare(srt(*cues)).encode()
    assert restore(given, "a.srt").decode() == restored(srt(*cues))
    assert restore(given, "a.srt", to="text") == b"We saw the sea near Paris.\n"


@pytest.mark.parametrize("arguments", [["in", "--in-place"], ["in/A.ASS", "--in-place"]])
def test_speech_flows_past_a_sign_which_stays_as_it_is(command, arguments):
    Path("in").mkdir()
    Path("in/A.ASS").write_bytes(awkward("folder-or-in-place.ass"))
    assert command("restore", *arguments, "--model", "fast")[0] == 0
    texts = [
        event.plaintext
        for event in pysubs2.SSAFile.from_string(Path("in/A.ASS").read_text(), "ass")
    ]
    assert texts == ["I think that we should go to", "Bakery", "the station now."]


def test_a_sign_is_in_the_other_outputs(restore):
    assert b"Bakery" in restore(awkward("folder-or-in-place.ass"), "a.ass", to="text").split()


def test_where_every_line_is_placed_none_is_a_sign(restore):
    given = awkward("folder-or-in-place.ass").replace(b",,0,0,0,,", rb",,0,0,0,,{\pos(1,1)}")
    assert b"the station now." in restore(given, "a.ass")


def test_a_value_in_a_table_is_no_text(restore):
    given = awkward("missing-values.csv") + b"6,#DIV/0!\n7,take_2\n8,TRUE\n9,2024-05-01T10:00Z\n"
    assert restore(given + b"10,none\n", "a.csv", column="text") == given + b"10,None.\n"
    assert restore(b'{"text": "N/A"}\n', "a.jsonl") == b'{"text": "N/A"}\n'


def test_a_tables_escapes_do_not_reach_the_terminal(command):
    Path("a.csv").write_bytes(awkward("esc.csv"))
    status, _, errors = command("restore", "a.csv", "--column", "text", "--model", "fast")
    assert status == 1 and "has no column" in errors and errors.strip().isprintable()


def test_markdown_keeps_its_front_matter_headings_and_notes(restore):
    rest = "---\ntitle: paris\n---\n# we saw paris\n\nnotes\n---\n- a link to paris\n\n"
    given = rest + "**Ann:** we saw\nparis\n\n**Bo:** why\n"
    expected = rest + "**Ann:** We saw\nParis.\n\n**Bo:** Why.\n"
    assert restore(given.encode(), "talk.md").decode() == expected
    assert b"# we saw paris" in restore(given.encode(), "talk.md", to="text")


def test_a_chapters_title_does_not_end_a_sentence(restore):
    given = b"0:00\nwe went\n0:02\nto see\nThe next chapter\n0:04\nparis\n"
    assert restore(given, "a.txt", to="text") == b"We went to see Paris.\n"
