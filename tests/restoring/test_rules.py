import random

import pytest

import casepunct
from casepunct.languages import bundled_languages, find_language
from casepunct.restoring.engine import Engine
from casepunct.restoring.split import LONGEST_RUN
from tests import toy
from tests.erratic import Erratic, arbitrary_text, partly_punctuated


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("we left then it rained but not much", "We left. Then it rained, but not much."),
        ("iphone sales fell then nasa wrote", "iPhone sales fell. Then NASA wrote."),
        ("ask dr lee in the u.s today", "Ask Dr. lee in the U.S. today."),
        ("they live in the u.s", "They live in the U.S."),
        ('he said "go" then (we went)', 'He said "go." Then (we went).'),
        ("ann left\n\n(we went) ok", "Ann left.\n\n(we went) Ok."),
        ("we left (but not far) then hid", "We left (but not far). Then hid."),
        ("ifs & but + but / but then &amp; but", "Ifs & but + but / but. Then &amp; but."),
        ("we left\n+ but not far / then hid", "We left,\n+ but not far. / Then hid."),
        ("it costs 5 € but was 20 %", "It costs 5 €, but was 20 %."),
        ("it is 5 € then $5", "It is 5 €. Then $5."),
        ("spell it j o h n but slowly", "Spell it J O H N, but slowly."),
        ("see a.org?id=paris now", "See a.org?id=paris now."),
        ("we had\r\r\ngone", "We had\r\r\ngone."),
        ("0:00\nwe saw\n0:04\nthen left", "0:00\nWe saw.\n0:04\nThen left."),
        ("[00:01] Ann: we saw\n[00:04] Bo: it", "[00:01] Ann: We saw.\n[00:04] Bo: It."),
        ("♪ we ran ♪\n♪ then hid ♪", "♪ We ran ♪\n♪ Then hid ♪"),
        ("*sighs* we ran (laughs) then hid", "*sighs* We ran. (laughs) Then hid."),
        ("(Nurse)\nsit down.", "(Nurse)\nSit down."),
        ("It is ten incl. tax and tips.", "It is ten incl. tax and tips."),
        ("WE LEFT THEN, BUT MET NASA. DID WE?", "We left then, but met NASA. Did we?"),
        ("it rose 20% then $5 and c++", "It rose 20%. Then $5 and c++."),
        ("it is the dogs' but 'not ours'", "It is the dogs', but 'not ours.'"),
        (
            "<i>we left</i> [door slams] then {\\an8}ate",
            "<i>We left.</i> [door slams] Then {\\an8}ate.",
        ),
        (
            "www.a.org/X?q=1 is down then me@b.io wrote ~/A_b",
            "www.a.org/X?q=1 is down. Then me@b.io wrote ~/A_b.",
        ),
        ("nasa.gov moved to http://a.b/c_(d)", "nasa.gov moved to http://a.b/c_(d)."),
        ("one\n\ntwo\nthree", "One.\n\nTwo\nthree."),
        ("Take your coat\n- <i>and come</i>.\n- No.", "Take your coat\n- <i>and come</i>.\n- No."),
        ("- I went to Paris\n- good", "- I went to Paris.\n- Good."),
        ("- are you\n- yes\n>> good\nANNA: bye", "- Are you.\n- Yes.\n>> Good.\nANNA: Bye."),
        ("[S1]: we went\n[S1]: home\n[S2]: why", "[S1]: We went\n[S1]: home.\n[S2]: Why."),
        ("note: it leaks", "Note: It leaks."),
        ("we saw\nparis: a city", "We saw\nparis: a city."),
        ("wait -\n\nwell...\n\nso,", "Wait -\n\nWell...\n\nSo,"),
        ("Fine but dull. we ate but left", "Fine but dull. We ate, but left."),
        ('"Is it?" he asked then left.', '"Is it?" he asked then left.'),
        ("we met BOB, then left", "We met BOB, then left."),
        ("WE MET NASA [noise] THEN LEFT", "We met NASA. [noise] Then left."),
        ("ßeta straße\n\nöl 你好。", "ßeta straße.\n\nÖl 你好。"),
        ("don&#39;t &amp; nasa&nbsp;", "Don&#39;t &amp; NASA.&nbsp;"),
        ("x" * 201 + " ok", "x" * 201 + " Ok."),
        (" [music] ... \n", " [music] ... \n"),
    ],
)
def test_the_rules(text, expected):
    assert toy.restorer().restore(text) == expected
    assert toy.restorer().restore(expected) == expected


def test_lines_and_strip_first():
    restorer = toy.restorer()
    assert restorer.restore("one\r\ntwo", lines=True) == "One.\r\nTwo."
    assert restorer.restore("We Left, Then. Ate!", strip_first=True) == "We left. Then ate."


def test_strip_leaves_quotes_dashes_addresses_and_non_words():
    text = 'ANN: "The U.S.," he said -- [Music] 3.5 at A.org/B... Yes,No'
    assert casepunct.strip(text) == 'ANN: "the u.s" he said -- [Music] 3.5 at A.org/B yes,no'


def test_the_vocabulary_wins_longest_first_and_in_finished_text_too():
    restorer = toy.restorer(vocabulary=["Nasa", "npm", "Now Then", "York", "New YORK", "Q: A", ""])
    restored = restorer.restore("npm and nasa's now then\n\nIn new york, not Yorkshire or york.")
    assert restored == "npm and Nasa's Now Then.\n\nIn New YORK, not Yorkshire or York."
    assert restorer.restore(restored) == restored


def test_a_run_that_the_model_leaves_too_long_is_cut():
    restored = toy.restorer().restore("Go " + "on " * 400 + "home.")
    assert max(len(sentence.split()) for sentence in restored.split(".")) <= LONGEST_RUN


def check_properties(restorer, seeds, make=arbitrary_text, marks=",.?"):
    for seed in seeds:
        text = make(random.Random(seed))
        once = restorer.restore(text)
        assert toy.only_case_and_marks_differ(text, once, marks), (seed, text, once)
        assert restorer.restore(once) == once, (seed, text)
        if seed % 5 == 0:
            repaired = restorer.restore(text, repair=True)
            assert toy.only_case_and_marks_differ(text, repaired, marks), (seed, text, repaired)


def test_whatever_a_model_does_only_case_and_marks_change_and_twice_is_once():
    check_properties(toy.restorer(Erratic(), ["the WE", "NaSa", "note"]), range(3000))


def test_so_it_is_with_partly_punctuated_text():
    check_properties(toy.restorer(Erratic()), range(600), partly_punctuated)


@pytest.mark.parametrize("code", bundled_languages())
def test_so_it_is_in_every_language(code):
    language, first = find_language(code), 1000 * bundled_languages().index(code)
    marks = ",.?" + language.written(",.?") + "¿¡!" * bool(language.opening_marks)
    check_properties(toy.restorer(Erratic(code)), range(first, first + 120), marks=marks)
    check_properties(toy.restorer(Erratic(code)), range(20), partly_punctuated, marks)


def test_a_list_gives_what_each_of_its_texts_gives_alone():
    restorer = toy.restorer(Erratic(), ["the WE"])
    texts = [arbitrary_text(random.Random(seed)) for seed in range(2000)]
    texts += ["<v Ann", "> well", "[a", "b]: so", "ANN: yes", "ANN: no", ""]
    assert restorer.restore(texts) == [restorer.restore(text) for text in texts]
    assert restorer.restore([]) == []


def test_so_it_is_with_the_shipped_models(shipped):
    check_properties(shipped, range(300))
    check_properties(shipped, range(60), partly_punctuated)


def test_so_it_is_with_the_svm(run_folder):
    check_properties(casepunct.load(run_folder), range(10))


@pytest.mark.parametrize(
    ("text", "again"), [("see you at 5:30", False), ("note: we left", True), ("So\nnote:", False)]
)
def test_only_a_colon_that_could_follow_a_name_costs_a_second_pass(text, again, monkeypatch):
    calls, decide = [], Engine.decided
    monkeypatch.setattr(Engine, "decided", lambda *given: calls.append(1) or decide(*given))
    toy.restorer().restore(text)
    assert (len(calls) > 1) == again
