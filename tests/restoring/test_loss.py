"""Loss is judged for each stretch, and for case and marks apart."""

import pytest

from tests import toy

CAPTIONS = "WE WILL SEE PARIS AFTER THE BREAK. STAY WITH US FOR THAT AND FOR THE NEWS."
RECASED = "We will see Paris after the break. Stay with us for that and for the news."
PROSE = "She put the cup down, and looked at him. He had not moved at all, or said a word."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ON THE 3rd, DeVOS SOLD CDs.", "On the 3rd, DeVos sold CDs."),
        (f"{CAPTIONS}\nCall AARP today.\nGOOD DAY.", f"{RECASED}\nCall AARP today.\nGood day."),
        (f"Join AARP. {CAPTIONS} I agree.", f"Join AARP. {RECASED} I agree."),
        (f"{CAPTIONS} IT IS AT 9 p.m. ON AIR.", f"{RECASED} It is at 9 p.m. on air."),
        (f"{PROSE} {CAPTIONS} {CAPTIONS} {CAPTIONS}", f"{PROSE} {RECASED} {RECASED} {RECASED}"),
    ],
)
def test_capitals_that_no_writer_would_mean_are_recased(text, expected):
    assert toy.restorer().restore(text) == expected
    stream = toy.restorer().stream(30)
    assert "".join(map(stream.feed, text.splitlines(True))) + stream.flush() == expected


@pytest.mark.parametrize(
    "text",
    [
        "She turned. GET OUT OF MY HOUSE RIGHT NOW, AND NEVER COME BACK HERE AGAIN, EVER!",
        f"CHAPTER ONE: THE CUP.\n\n{PROSE}",
        f"{PROSE} WHERE IS IT? WHERE HAS IT GONE? {PROSE}",
        "We met NASA, ESA, CERN and the BBC.",
        "他去了NASA。",
    ],
)
def test_a_shout_a_heading_and_acronyms_stay(text):
    assert toy.restorer().restore(text) == text


def test_a_heading_stays_though_it_begins_a_table(monkeypatch):
    monkeypatch.setattr("casepunct.restoring.split.TABLE_WORDS", 10)
    text = f"{PROSE}\n\nTHE END."
    assert toy.restorer().restore(text) == text


def test_dropped_stops_come_back_and_nothing_else_changes(shipped):
    text = (
        "We left early, as we always do. The road was empty. It took an hour. My sister drove. "
        "We slept for most of the way, and then we were there."
    )
    assert shipped.restore(text.replace(". ", " ")) == text
    title = "She has read The Old Man and the Sea twice, and wrote to The Times about it."
    assert shipped.restore(title) == title


def test_a_run_without_marks_is_lost_even_with_its_names(shipped):
    run = "then I asked Anna where is the car she said I don't know maybe Tom has it he left early"
    restored = shipped.restore(f"It was late, and we had to go, {run}. That was that.")
    assert sum(map(restored.count, ".?")) >= 4


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ann: we left\nbob: why", "ann: We left.\nbob: Why."),
        (
            "host: we left\n\nand came back\n\nhost: yes",
            "host: We left.\n\nAnd came back.\n\nhost: Yes.",
        ),
        (">> Ann Lee: we left\n>> Ann Lee: yes", ">> Ann Lee: We left.\n>> Ann Lee: Yes."),
        ("&gt;&gt; CHAIR: we left", "&gt;&gt; CHAIR: We left."),
        ("**Ann:** we left\n**Bob**: why", "**Ann:** We left.\n**Bob**: Why."),
        ("- **Ann** (00:05): we left", "- **Ann** (00:05): We left."),
        ("Ann: So --\nBob: Yes.\nAnn: ... we left.", "Ann: So --\nBob: Yes.\nAnn: ... we left."),
        ("bistro.fr and shop.co.nz and main.rs", "bistro.fr and shop.co.nz and main.rs."),
        ("myhost:8080/paris is up", "myhost:8080/paris is up."),
    ],
)
def test_labels_addresses_and_resumed_turns_stay(text, expected):
    assert toy.restorer().restore(text) == expected
    assert toy.restorer().restore(expected) == expected


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        (
            "nl",
            "’t regent\n\n's-hertogenbosch ligt daar",
            "’t Regent.\n\n's-hertogenbosch ligt daar.",
        ),
        ("ru", "«мы пришли»", "«Мы пришли»."),
        ("pl", "„już idę”", "„Już idę”."),
        ("es", "¡ven aquí then ¿vienes", "¡Ven aquí! Then ¿vienes?"),
        ("he", "?מה שלומך\n...אני בסדר", "?מה שלומך\n...אני בסדר"),
    ],
)
def test_each_language_keeps_its_own_ways(code, text, expected):
    assert toy.restorer(toy.Cued(code)).restore(text) == expected


@pytest.mark.parametrize("filler", ["[noise]", "seven"])
def test_a_stream_does_not_stall_on_tags_or_numbers(filler):
    stream = toy.restorer().stream(numbers=True)
    given = stream.feed("we left") + "".join(stream.feed(filler) for _ in range(100))
    assert given.startswith("We left") and len(stream.flush()) < 400


def test_the_capital_of_a_line_is_no_reason_for_a_stop(shipped):
    text = (
        "We have begun The slides are up Can you see them Tell me if anything needs to\n"
        "Be changed, and I will mend it."
    )
    assert "needs to\nBe" in (restored := shipped.restore(text)) and "up. Can" in restored


def test_an_english_model_puts_no_mark_inside_a_chinese_name(shipped):
    assert "北京烤鸭" in shipped.restore("we went out and ordered 北京烤鸭 for the whole table")
