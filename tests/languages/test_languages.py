"""Each language is written in its own way, and is chosen as the user or the file says."""

import pytest

import casepunct
from casepunct import CasepunctError
from casepunct.languages import bundled_languages, find_language
from tests import toy

GERMAN = "der zug nach hamburg fällt heute leider aus weil die strecke noch gesperrt ist"
FRENCH = "le train pour paris ne partira pas ce matin parce que la voie est encore fermée"


class Asking(toy.Cued):
    before = (("then", "?"), ("but", ","), ("qué", ","))


@pytest.mark.parametrize("name", ["de", "DE", "deu", "ger", "de-AT", "de_DE", "German", "deutsch"])
def test_a_language_has_many_names(name):
    assert find_language(name).code == "de"


def test_every_language_has_a_name_that_leads_back_to_it():
    for code in bundled_languages():
        assert {find_language(name).code for name in find_language(code).names} == {code}


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("es", "vienes then no", "¿Vienes? Then no."),
        ("es", "y tú qué dices then no", "Y tú, ¿qué dices? Then no."),
        ("es", "¿vienes then no", "¿Vienes? Then no."),
        ("fr", "tu viens then non", "Tu viens\u00a0? Then non."),
        ("fr", "Tu viens ? non", "Tu viens ? Non."),
        ("el", "έρχεσαι then όχι", "Έρχεσαι; Then όχι."),
        ("el", "Έρχεσαι; όχι", "Έρχεσαι; Όχι."),
        ("el", "Ο ΔΡΟΜΟΣ.", "Ο δρομος."),
        ("tr", "istanbul\n\nırmak", "İstanbul.\n\nIrmak."),
        ("tr", "BİR IRMAK.", "Bir ırmak."),
        ("nl", "ijs smelt", "IJs smelt."),
        ("ar", "هل then نعم but لا", "هل؟ Then نعم، but لا."),
        ("hi", "वह आया", "वह आया।"),
        ("hi", "vah aaya tha", "Vah aaya tha."),
        ("ur", "کیا then ہاں but نہیں", "کیا؟ Then ہاں، but نہیں۔"),
        ("fa", "آیا then بله but نه", "آیا؟ Then بله، but نه."),
        ("bn", "সে এল", "সে এল।"),
        ("zh", "好吗then好but不用app", "好吗？Then好，but不用app。"),
        ("zh", "ni hao ma then hao", "Ni hao ma? Then hao."),
        ("ja", "はいbutいいえ", "はい、butいいえ。"),
        ("ja", "たて×butよこ", "たて×butよこ。"),
        ("sr", "дошао је 3. маја", "Дошао је 3. маја."),
        ("de", "Am 3. mai kam z.B. er.", "Am 3. mai kam z.B. er."),
        ("de", 'er sagte "ja" but ging', 'Er sagte "ja", but ging.'),
    ],
)
def test_marks_and_capitals_are_written_natively(code, text, expected):
    restorer = toy.restorer(Asking(code))
    assert restorer.restore(text) == restorer.restore(expected) == expected


def test_a_named_english_model_takes_other_text_for_english_with_one_note(command):
    status, printed, errors = command("restore", "--model", "fast", stdin=FRENCH.encode())
    assert (status, errors.count("\n")) == (0, 1) and "--lang fr" in errors
    assert printed.startswith(b"Le ")
    assert command("restore", "--lang", "en", stdin=FRENCH.encode())[2] == ""


def test_auto_decides_for_each_record_and_a_named_language_overrides_the_file():
    restorer = toy.restorer(Asking("en", "fr", "de"))
    restored = restorer.restore([f"{FRENCH} then non", f"{GERMAN} then nein"], lang="auto")
    assert ["\u00a0?" in text for text in restored] == [True, False]
    track = "WEBVTT\nLanguage: fr\n\n00:01.000 --> 00:02.000\nok then ok\n"
    assert "Ok\u00a0?" in restorer.restore(track, format="vtt")
    assert "Ok?" in restorer.restore(track, format="vtt", lang="German")


def test_a_language_that_the_model_lacks_is_refused_if_it_is_named():
    with pytest.raises(CasepunctError, match="not 'th'"):
        casepunct.load(lang="th")
    track = "WEBVTT\nLanguage: fr\n\n00:01.000 --> 00:02.000\n{}\n"
    with pytest.raises(CasepunctError, match="declares the language 'fr'"):
        toy.restorer().restore(track.format(FRENCH), format="vtt")
    assert "We have" in toy.restorer().restore(track.format("we have all left"), format="vtt")
