"""`--to html`: the page as it is written, and as a reviewer uses it in a real browser."""

import io
import json
import re
import wave
from pathlib import Path

import pytest

from casepunct.formats.transcript import Cue
from casepunct.formats.writers import WRITERS
from casepunct.formats.writers.words import Layout, Row
from casepunct.languages import find_language
from tests import toy
from tests.erratic import Erratic
from tests.formats.samples import SAMPLES, bare
from tests.formats.test_subtitle_files import talk, timed_text

SRT = (
    "1\r\n00:00:01,000 --> 00:00:03,000\r\n<i>we saw the café</i> then\r\nwe left\r\n\r\n"
    "2\r\n00:00:04,000 --> 00:00:06,000\r\nbut ann stayed in paris\r\n"
)


@pytest.fixture
def review(page, tmp_path):
    """Opens a page from the disk. It fails the test if the page asks for anything else."""
    path, asked = tmp_path / "review.html", []
    page.on("request", lambda request: asked.append(request.url))

    def opened(html):
        path.write_bytes(html if isinstance(html, bytes) else html.encode())
        page.goto(path.as_uri())
        return page

    yield opened
    assert {url for url in asked if not url.startswith("blob:")} == {path.as_uri()}


def word(page, text):
    return page.locator("[data-word]", has_text=re.compile(text, re.I)).first


def correct(page, text, *keys):
    word(page, text).click()
    for key in keys:
        page.keyboard.press(key)


def downloaded(page, kind):
    with page.expect_download() as download:
        page.click(f"[data-download={kind}]")
    return Path(download.value.path()).read_bytes()


def chosen(page):
    return page.evaluate("document.activeElement.dataset.word")


def test_corrections_survive_a_reload_and_are_all_that_differs_in_each_download(review, restore):
    raw = SRT.encode("cp1252")
    page = review(restore(raw, "talk.srt", "cp1252", to="html"))
    before = {kind: downloaded(page, kind) for kind in ("own", "text", "srt", "vtt")}
    assert before["own"] == restore(raw, "talk.srt", "cp1252")
    assert before["vtt"] == restore(raw, "talk.srt", "cp1252", to="vtt")

    correct(page, "café", "?")
    correct(page, "left", ".")
    correct(page, "stayed", ",", "u")
    word(page, "ann").click()
    page.click("#case")
    word(page, "paris").click()
    page.get_by_label("Exclamation mark").click()
    page.reload()

    assert page.inner_text("#corrected") == "5 corrected"
    changes = {".": "?", "left,": "left.", "but": "But", "ann": "Ann", "Paris.": "Paris!"}
    for kind, expected in before.items():
        expected = expected.decode("cp1252" if kind == "own" else "utf-8")
        for old, new in changes.items():
            expected = expected.replace(*(("café.", "café?") if old == "." else (old, new)))
        assert downloaded(page, kind) == expected.encode("cp1252" if kind == "own" else "utf-8")

    for _ in range(4):
        page.keyboard.press("Control+z")
    assert downloaded(page, "own") == before["own"]
    page.keyboard.press("r")
    assert downloaded(page, "own") == before["own"].replace(b"\xe9.", b"\xe9?")


@pytest.mark.parametrize(
    "name",
    ["a.txt", "rolling.vtt", "highlighted.srt", "whisperx.json", "a.jsonl", "a.ttml", "a.csv"],
)
def test_a_correction_reaches_every_copy_of_its_word_in_the_inputs_own_format(
    review, restore, name
):
    raw = bare(SAMPLES[name]).encode()
    page = review(restore(raw, name, to="html"))
    correct(page, "^we", "c", ",")
    expected = restore(raw, name).replace(b"We", b"WE,")
    if name == "a.csv":
        expected = expected.replace(b"WE, saw.", b'"WE, saw."')
    assert downloaded(page, "own") == expected != restore(raw, name)


def test_typing_changes_a_words_case_and_marks_and_never_its_letters(review):
    page = review(toy.restorer().restore("we met mcguire etc and left", to="html"))
    for text, typed in ("mcguire", "McGuire"), ("etc", "etc.,"), ("left", "went."):
        correct(page, text, "Enter")
        page.fill("#spelling", typed)
        page.keyboard.press("Enter")
    assert "Only the word's case and marks" in page.inner_text("#status")
    assert downloaded(page, "own") == b"We met McGuire etc., and left."


@pytest.mark.parametrize(
    ("lang", "text", "place", "key", "expected"),
    [
        ("es", "vienes mañana", "mañana", "?", "¿Vienes mañana?"),
        ("fr", "tu viens demain", "demain", "?", "Tu viens demain\u00a0?"),
        ("zh", "你好我们走吧", "好", ",", "你好，我们走吧。"),
        ("ja", "はい行きます", "い", ",", "はい、行きます。"),
        ("en", "🙂 they said “go 🙂 home” today", "home", ",", "🙂 They said “go 🙂 home,” today."),
    ],
)
def test_a_mark_is_written_as_its_language_writes_it(review, lang, text, place, key, expected):
    page = review(toy.restorer(toy.Cued(lang)).restore(text, to="html", lang=lang))
    correct(page, place, key)
    assert page.text_content("section p") == downloaded(page, "own").decode() == expected


def test_a_transcript_that_holds_html_stays_text(review):
    markup = "<img src=x onerror=document.title=1></script><!-- & {{ 7 }}"
    given = json.dumps(
        {"segments": [{"text": f"we saw {markup} it", "speaker": markup, "start": 1}]}
    )
    restored = toy.restorer().restore_bytes(given.encode(), "<img src=x>.json", to="html")
    page = review(restored.to_bytes())
    correct(page, "^we", ",")
    assert page.locator("img").count() == 0 and page.inner_text(".who b") == markup
    assert page.inner_text("section p").lower() == f"we, saw {markup} it."
    assert json.loads(downloaded(page, "own"))["segments"][0]["speaker"] == markup


def test_a_key_plays_the_recording_from_just_before_a_doubt(review):
    given = json.dumps({"segments": [timed_text("we saw the sea and the sand " * 3, 1, 65)]})
    page = review(toy.restorer(Erratic()).restore(given, format="json", to="html"))
    with wave.open(sound := io.BytesIO(), "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(bytes(8000 * 100))
    page.evaluate("""() => {
        const { play } = HTMLMediaElement.prototype;
        HTMLMediaElement.prototype.play = function () { return play.call((window.player = this)) };
    }""")
    recording = {"name": "talk.wav", "mimeType": "audio/wav", "buffer": sound.getvalue()}
    page.set_input_files("#recording", recording)
    page.keyboard.press("p")
    second = 65 + int(chosen(page))
    assert second > 70 and f"01:{second - 60:02} · " in page.inner_text("#status")
    page.keyboard.press("Space")
    page.locator("#play", has_text="Pause").wait_for()
    page.keyboard.press("Space")
    page.locator("#play", has_text="Play").wait_for()
    assert second - 1.6 < page.evaluate("player.currentTime") < second + 5


def test_the_reader_keeps_their_place_and_focus(review):
    page = review(toy.restorer(Erratic()).restore(talk(1500)[0], format="json", to="html"))
    page.locator("[data-word='900']").scroll_into_view_if_needed()
    page.keyboard.press("n")
    place = chosen(page)
    assert 600 < int(place) < 1100
    page.click("#case")
    assert chosen(page) == place
    page.reload()
    assert chosen(page) == place
    assert 0 < page.locator(":focus").bounding_box()["y"] < page.viewport_size["height"]


def test_the_page_marks_what_was_changed_and_doubts_only_the_models_choices(shipped):
    def marked(text):
        main = shipped.restore(text, to="html").partition("<main")[2].partition("</main")[0]
        return main, set(re.findall('(?<=<)mark|(?<=class=")(?:added|recased)', main))

    assert marked("well you know so anyway right okay yes no " * 5)[1] == {
        "added",
        "recased",
        "mark",
    }
    assert marked("We left.")[1] == set()
    main, _ = marked("we had two aims: to rest and to read; neither of them was met " * 3)
    assert "“:”" not in main and "“;”" not in main and '"0% sure' not in main


def test_a_paragraph_has_its_language_and_the_direction_of_most_of_its_words():
    text = "Google أعلنت عن هاتف جديد اليوم\n\nThey call it هاتف in the new advert"
    page = toy.restorer(toy.Cued("ar")).restore(text, to="html", lang="ar")
    assert '<html lang="ar">' in page
    assert re.findall(r'<p lang="ar" dir="(\w+)"', page) == ["rtl", "ltr"]


def test_only_the_page_shows_a_removed_word():
    blank = Row("", "", 0, False, False, "Ann", None, None, Cue([], 1, 3), find_language("en"))
    rows = [
        blank._replace(original="um", opens_turn=True),
        blank._replace(text="Yes.", original="yes", word="yes", form="Yes", marks=".", added="."),
    ]
    outputs = {to: writer.write(rows, Layout()).text for to, writer in WRITERS.items()}
    assert "<del>um</del>" in (page := outputs.pop("html")) and "1 removed" in page
    assert outputs["text"] == "Ann: Yes.\n" and "\nAnn: Yes.\n" in outputs["srt"]
    assert not any("um" in output for output in outputs.values())
