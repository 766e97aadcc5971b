"""`--clean` only ever removes words, wherever they come from and whatever is written."""

import json
import random

import pysubs2
import pytest

from casepunct import CasepunctError
from casepunct.text import WORD
from tests import toy
from tests.erratic import Erratic

SRT = "".join(
    f"{number}\n00:00:0{number},000 --> 00:00:0{number},900\n{text}\n\n"
    for number, text in enumerate(["<i>um we we saw</i>", "uh", "the th- the bridge"], 1)
)


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("en", "Um, I, I saw the- the bridge, uh.", "I saw the bridge."),
        ("en", "w-w-what is it", "What is it."),
        ("en", "she had had enough and it was very very late", None),
        ("en", "more and more and more came", None),
        ("en", "He went to the ER, and spelled it a a r o n.", None),
        ("en", "um", "Um."),
        ("de", "äh er kommt um drei", "Er kommt um drei."),
        ("pt", "é um livro", "É um livro."),
    ],
)
def test_what_goes_and_what_stays(code, text, expected):
    restorer = toy.restorer(toy.Cued(code))
    assert restorer.restore(text, clean=True) == (expected or restorer.restore(text))


def test_subtitles_keep_their_format_and_lose_an_emptied_cue():
    cleaned = toy.restorer().restore(SRT, format="srt", clean=True)
    cues = pysubs2.SSAFile.from_string(cleaned)
    assert [(cue.start, cue.plaintext) for cue in cues] == [(1000, "We saw"), (3000, "the bridge.")]
    assert "<i>We saw</i>" in cleaned and "\n2\n00:00:03" in cleaned


@pytest.mark.parametrize("to", ["text", "json", "srt", "vtt"])
def test_every_output_has_only_what_is_left(to):
    written = toy.restorer().restore(SRT, format="srt", clean=True, to=to)
    written = " ".join(one["form"] for one in json.loads(written)) if to == "json" else written
    words = [word for word in WORD.findall(written) if word.isalpha() and word != "WEBVTT"]
    assert words == ["We", "saw", "the", "bridge"]


def test_the_review_page_shows_what_went():
    page = toy.restorer().restore(SRT, format="srt", clean=True, to="html")
    assert all(f"<del>{word}</del>" in page for word in ("um", "we", "uh", "th-", "5 removed"))


def test_a_file_that_lists_its_words_needs_another_output():
    words = [{"word": "um", "start": 0, "end": 1}, {"word": "yes", "start": 1, "end": 2}]
    with pytest.raises(CasepunctError, match="needs --to"):
        toy.restorer().restore(json.dumps({"result": words}), format="json", clean=True)


def said(rng):
    bits = ["um", "uh,", "I", "i", "the", "the", "we", "th-", "saw", "it.", "[noise]", "\n", "and"]
    return " ".join(rng.choices(bits, k=rng.randrange(40)))


def test_whatever_a_model_does_words_are_only_removed():
    restorer, removed = toy.restorer(Erratic()), 0
    for seed in range(300):
        text, stream = said(random.Random(seed)), restorer.stream(3, clean=True)
        live = "".join(stream.feed(f"{item} ") for item in text.split(" ")) + stream.flush()
        given = WORD.findall(text.lower())
        for cleaned in (restorer.restore(text, clean=True), live):
            rest, left = iter(given), WORD.findall(cleaned.lower())
            assert all(word in rest for word in left), (text, cleaned)
            assert left.count("noise") == given.count("noise")
            assert ("saw" in left) == ("saw" in given)
            removed += len(given) - len(left)
    assert removed > 1000
