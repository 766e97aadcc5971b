"""What every output of `--to` has in common: all of the input's words, as text."""

import html
import json
import random
from html.parser import HTMLParser

import pysubs2
import pytest
import regex

from casepunct.formats.writers import WRITERS
from tests import toy
from tests.erratic import Erratic
from tests.formats.samples import awkward

_BITS = [
    *["we", "saw", "paris", "then", "the", "but", "café", "isn't", "NASA", "dr", "42"] * 3,
    *["a<b", "c>d", "x < y", "<i>", "<b and c>", "<script>", "AT&T", "&amp;", "-->", "{\\an8}"],
    *["[music]", "[he hides it under the bed at night]", "(laughs)", "(said in a whisper)", "♪"],
    *["www.a.org/b?c=d", "20%", "$5", "10:30", "“yes”", "¿qué", "so...", "no?", "well -", ">>"],
    *["我们去北京", "コーヒー", "مرحبا", "สวัสดีครับ", "a" * 60],
]


class _Page(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(page[page.index("</details>") : page.index("</main>")])

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data * (self.lasttag != "div")  # The margin has the times.


def shown_by(output, to):
    """What a reader of the output sees, by way of a program that is not ours."""
    if to == "json":
        return " ".join(record["form"] for record in json.loads(output))
    if to == "html":
        page = _Page(output)
        assert page.tags <= {"section", "div", "p", "span", "mark", "ins"}
        return page.text
    if to == "text":
        return output
    text = " ".join(cue.plaintext for cue in pysubs2.SSAFile.from_string(output, to))
    return html.unescape(text) if to == "vtt" else text.replace("\u2060", "")


def letters(text):
    return "".join(regex.findall(r"[\p{L}\p{N}]", text)).lower()


def as_vtt(cues):
    blocks = (
        f"00:{at:02}:00.000 --> 00:{at:02}:04.000\n<i>{html.escape(cue, quote=False)}</i>\n\n"
        for at, cue in enumerate(cues)
    )
    return "WEBVTT\n\n" + "".join(blocks)


def as_segments(cues):
    segments = [{"start": 3 * at, "end": 3 * at + 3, "text": cue} for at, cue in enumerate(cues)]
    return json.dumps({"segments": segments})


@pytest.mark.parametrize("seed", range(40))
def test_every_word_of_the_input_is_in_every_output_once_and_in_order(seed):
    rng, restorer = random.Random(seed), toy.restorer(Erratic())
    frames = ["{}"] * 3 + ["({})", "[{}]", "- {}"]
    cues = [
        rng.choice(frames).format(" ".join(rng.choices(_BITS, k=rng.randrange(1, 12))))
        for _ in range(rng.randrange(1, 8))
    ]
    # Only in WebVTT are these read as markup, and that format can escape them.
    format, write = [("vtt", as_vtt), ("json", as_segments)][seed % 2]
    cues = [cue.replace("{\\an8}", "") for cue in cues] if format == "vtt" else cues
    for to in WRITERS:
        output = restorer.restore(write(cues), format=format, to=to, lang="en")
        if to in ("srt", "vtt"):  # pysubs2 takes any braces for a style, as no player does.
            output = output.replace("{", "(")
        assert letters(shown_by(output, to)) == letters(" ".join(cues)), to


@pytest.mark.parametrize("to", WRITERS)
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("angle.srt", "a<b and c>d"),
        ("bracketed-cue.srt", "i hid it under the bed last night"),
        ("escaped.vtt", "<i>this</i> down"),
    ],
)
def test_words_that_look_like_markup_stay_text(restore, name, words, to):
    output = restore(awkward(name), name, to=to).decode()
    assert words in " ".join(shown_by(output, to).split())


def test_text_that_looks_like_a_cues_times_starts_no_cue(restore):
    written = restore(awkward("escaped.vtt"), "a.vtt", to="srt")
    assert written.count(b"-->") == len(pysubs2.SSAFile.from_string(written.decode())) == 2
    assert restore(written, "a.srt", to="srt").count(b"-->") == 2


def test_real_markup_is_left_out(restore):
    srt = '1\n00:00:01,000 --> 00:00:03,000\n{\\an8}<font color="#fff">we <B>saw</B></font> it\n'
    assert restore(srt.encode(), "a.srt", to="text") == b"We saw it.\n"


def test_a_json_record_has_its_word_without_entities_and_with_its_signs(restore):
    vtt = b"WEBVTT\n\n00:01.000 --> 00:03.000\n[music] the caf&#233; isn&apos;t $5\n"
    records = json.loads(restore(vtt, "a.vtt", to="json"))
    assert [(one["word"], one["form"], one["text"], one["language"]) for one in records] == [
        ("[music]", "[music]", "[music]", None),
        ("the", "The", "The", "en"),
        ("café", "café", "café", "en"),
        ("isn't", "isn't", "isn't", "en"),
        ("5", "5", "$5.", "en"),
    ]


@pytest.mark.parametrize("to", ["text", "srt", "vtt", "html"])
def test_chinese_gains_no_space_where_a_line_or_a_cue_ended(to):
    srt = "1\n00:01,000 --> 00:02,000\n我们用\niPhone 15拍\n\n2\n00:02,000 --> 00:03,000\n照\n"
    output = toy.restorer(toy.Cued("zh")).restore(srt, format="srt", to=to, lang="zh")
    assert shown_by(output, to).strip() == "我们用iPhone 15拍照。"


def test_no_paragraph_opens_with_a_spaced_mark():
    text = "Est-ce que tu viens ce soir ? " * 40
    output = toy.restorer(toy.Cued("fr")).restore(text, to="text", lang="fr")
    assert [(one[0], one[-1]) for one in output.strip().split("\n\n")] == [("E", "?")] * 3
