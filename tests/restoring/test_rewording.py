"""`--numbers` and `--dictation`, the two steps that change words."""

import json

import pytest

import casepunct
from casepunct import CasepunctError
from tests import toy


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("en", "we sold two hundred and forty one chairs", "We sold 241 chairs."),
        ("en", "it is three point one four", "It is 3.14."),
        ("en", "version twenty two point oh four", "Version 22.04."),
        ("en", "in nineteen ninety nine and twenty oh five", "In 1999 and 2005."),
        ("en", "in two thousand and ten or twenty twenty four", "In 2010 or 2024."),
        ("en", "up twelve per cent or one percent", "Up 12% or 1%."),
        (
            "en",
            "one of them said no one came a second time",
            "One of them said no one came a second time.",
        ),
        ("en", "a hundred men and three million trees", "100 men and 3 million trees."),
        ("en", "on the twenty-first of may", "On the 21st of may."),
        ("en", "Take twenty. Five are left.", "Take 20. 5 are left."),
        ("en", "oh that is the point", "Oh that is the point."),
        ("de", "es sind dreiundzwanzig prozent und ein hund", "Es sind 23\u00a0% und ein hund."),
        ("fr", "il a quatre-vingt-dix ans et un chat", "Il a 90 ans et un chat."),
        ("es", "son treinta y dos libros y una mesa", "Son 32 libros y una mesa."),
    ],
)
def test_numbers(code, text, expected):
    assert toy.restorer(toy.Cued(code)).restore(text, numbers=True) == expected


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("en", "dear ann comma is it you question mark", "Dear ann, is it you?"),
        ("en", "we left full stop new paragraph it fell period", "We left.\n\nIt fell."),
        ("en", "we left new paragraph it fell", "We left.\n\nIt fell."),
        ("en", "Dear Ann, comma, we left. Full stop.", "Dear Ann, we left."),
        ("en", "it had a comma splice", "It had a comma splice."),
        ("en", "for a long period of time", "For a long period of time."),
        ("de", "ja komma gut punkt", "Ja, gut."),
        ("fr", "oui virgule et toi point d'interrogation", "Oui, et toi\u00a0?"),
    ],
)
def test_dictation(code, text, expected):
    assert toy.restorer(toy.Cued(code)).restore(text, dictation=True) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("when does the notice period end question mark", "When does the notice period end?"),
        ("the grace period starts today period", "The grace period starts today."),
    ],
)
def test_a_noun_among_dictated_marks_stays_where_no_mark_would_fit(text, expected):
    assert casepunct.restore(text, dictation=True) == expected


def test_a_merged_word_keeps_its_span_of_time():
    words = ["we", "have", "twenty", "five", "percent", "comma", "ann"]
    timed = [{"word": word, "start": at, "end": at + 1} for at, word in enumerate(words)]
    options = {"format": "json", "numbers": True, "dictation": True}
    found = json.loads(toy.restorer().restore(json.dumps({"result": timed}), to="json", **options))
    assert [(one["form"], one["marks"], one["start"], one["end"]) for one in found[2:]] == [
        ("25", ",", 2, 6),
        ("ann", ".", 6, 7),
    ]
    with pytest.raises(CasepunctError, match="need --to"):
        toy.restorer().restore(json.dumps({"result": timed}), **options)


@pytest.mark.parametrize("step", ["numbers", "dictation"])
def test_a_language_that_lacks_the_words_says_so(step):
    with pytest.raises(CasepunctError, match=f"known for 'tlh'; leave --{step} out"):
        toy.restorer(toy.Cued("tlh")).restore("nuqneH", **{step: True})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("it costs twenty five dollars and fifty cents", "It costs $25.50."),
        ("we meet at nine oh five tomorrow", "We meet at 9:05 tomorrow."),
        ("ring oh two oh seven nine four six double five", "Ring 020794655."),
    ],
)
def test_money_times_and_runs_of_digits(text, expected):
    assert toy.restorer().restore(text, numbers=True) == expected


def test_portuguese_billions():
    restored = toy.restorer(toy.Cued("pt")).restore("são três bilhões de reais", numbers=True)
    assert restored == "São 3 bilhões de reais."
