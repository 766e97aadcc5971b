"""Each line gets its language, from its own words and from its neighbours'."""

import pytest

from casepunct.languages import bundled_languages, likelihood
from casepunct.languages.tracking import Edge, Line, Tracker, likeliest
from casepunct.text import WORD

GERMAN = "der zug nach hamburg fällt heute leider aus weil die strecke noch gesperrt ist"
ENGLISH = "the train to leeds will not run this morning because the line is still closed"


def lines_of(text):
    """A blank line parts paragraphs, and a bar parts the two lines of a cue."""
    return [
        Line(WORD.findall(line), Edge.LINE if at or track else Edge.PARAGRAPH, track)
        for paragraph in text.split("\n\n")
        for at, cue in enumerate(paragraph.split("\n"))
        for track, line in enumerate(cue.split("|"))
    ]


def found(text, expected="en"):
    return " ".join(Tracker(bundled_languages(), expected).languages(lines_of(text)))


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (GERMAN, "de"),
        ("bonjour à tous", "fr"),
        ("我昨天去了图书馆", "zh"),
        ("我 們 明 天 見", "zh"),
        ("这个 project 的 deadline 是 next friday", "zh"),
        ("昨日は映画を見ました", "ja"),
        ("воз за београд данас неће ићи јер је пруга још затворена", "sr"),
        ("predsednik je rekao da će takođe učestvovati u rešavanju tog pitanja", "sr"),
        ("rong tallinnasse täna hommikul ei sõida sest raudtee on veel suletud", "et"),
        ("วันนี้อากาศดีมาก", "th"),
    ],
)
def test_a_line_alone(text, code):
    assert found(text) == code


@pytest.mark.parametrize(
    "text",
    [
        "no no no no no no no",
        "angela merkel",
        "12 34",
        "as the french like to say c'est la vie",
        "the chinese name of peking university is 北京大学",
        f"{ENGLISH}\n\nsan josé\n\n{ENGLISH}",
        f"{ENGLISH}\nich bin ein berliner\n{ENGLISH}",
    ],
)
def test_english_is_known_without_the_identifier(text, monkeypatch):
    monkeypatch.setattr(likelihood, "_identifier", None)
    assert set(found(text).split()) == {"en"}


def test_a_doubtful_passage_follows_its_neighbours():
    assert found(f"{GERMAN}\n\nokay\n\n{GERMAN}\n\n{ENGLISH}\n\nokay") == "de de de en en"
    assert found(f"hallo\n\n{GERMAN}") == "de de"


def test_short_turns_are_told_apart_once_both_languages_have_been_heard():
    assert found(f"{ENGLISH}\n\n{GERMAN}\n\nthank you\n\nsehr gern\n\nbye") == "en de en de en"


def test_each_line_of_a_bilingual_cue_follows_its_own_track():
    cues = "where are you going|wohin gehst du\nokay|okay\ni will come with you|ich komme mit"
    assert found(cues) == "en de en de en de"


def test_what_is_expected_settles_only_a_doubtful_text():
    assert (found("okay", "fr"), found(ENGLISH, "fr"), found(GERMAN, "fr")) == ("fr", "en", "de")


def test_lines_that_come_later_follow_the_earlier_ones():
    tracker = Tracker(bundled_languages(), "en")
    given = [tracker.languages(lines_of(text)) for text in (GERMAN, "okay", ENGLISH, "okay")]
    assert given == [["de"], ["de"], ["en"], ["en"]]


def test_the_likeliest_of_some_languages():
    assert [likeliest(text, ["fr", "en", "de"]) for text in (GERMAN, ENGLISH)] == ["de", "en"]
