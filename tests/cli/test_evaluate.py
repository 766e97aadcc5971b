from pathlib import Path
from types import SimpleNamespace

import pytest

from casepunct.cli.evaluate import punctuated, restored
from casepunct.corpora.corpus import Document
from casepunct.corpora.labelling import label_of
from casepunct.evaluation.error_rate import count_errors
from casepunct.languages import find_language
from casepunct.text import split
from tests.formats.test_transcripts import ENTRIES, FOLDER


def scores(printed):
    rows = (line.split("  ") for line in printed.decode().splitlines()[2:] if "  " in line)
    return {row[0]: [float(cell.split()[0]) for cell in row[1:] if cell.strip()] for row in rows}


def test_scores_by_mark_case_and_both(command):
    Path("ref").write_text("Yes, Ann left. Did Bo go?")
    Path("hyp").write_text("Yes, ann left, Did Bo go?")
    found = scores(command("evaluate", "ref", "hyp")[1])
    assert found["comma"] == [1, 0.5, 1, 0.667] and found["all marks"] == [3, 0.667, 0.667, 0.667]
    assert found["case"] == [4, 1, 0.75, 0.857] and found["case and marks"] == [
        6,
        0.8,
        0.667,
        0.727,
    ]


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("你要1、2还是3？好，走吧。", []),
        ("你要1、2还是3？好，走吧。", ["--lang", "zh"]),
        ("はい、そうです。でも、本当ですか？", []),
        ("हाँ, ठीक है। अच्छा, कब?", []),
        ("نعم، حسنا. لكن، متى؟", []),
        ("Ναι, καλά. Όμως, πότε;", ["--lang", "el"]),
    ],
)
def test_the_marks_of_every_script_are_counted(command, text, flags):
    Path("ref").write_text(text, "utf-8")
    found = scores(command("evaluate", "ref", "ref", *flags)[1])
    assert [found[mark][0] for mark in ("comma", "fullstop", "question")] == [2, 1, 1]


def test_a_list_comma_is_a_comma_in_the_reference_and_in_a_models_output():
    chinese = find_language("zh")
    gold = Document.from_text("", "茶、水", chinese)
    word = SimpleNamespace(form="茶", marks="、")
    assert gold.labels[0] == label_of("茶", word, chinese, True).name == "NOCHANGE+COMMA"
    assert restored(lambda bare: "茶、水", gold, chinese) == gold


def test_differing_words_are_aligned_and_get_an_error_rate(command):
    Path("ref").write_text("Well, we all left. It rained.")
    Path("hyp").write_text("Well we oil left, it rained.")
    printed = command("evaluate", "ref", "hyp")[1]
    assert b"5 of 6 that match" in printed and b"Punctuation Error Rate: 0.667" in printed
    assert count_errors(split("a b"), split("a, b")) == (1, 0)


def test_iwslt_clitics_are_joined_and_an_abbreviations_stop_is_no_period(command):
    words = ["we", "did", "n't", "see", "mr", "smith", "'s", "house"]
    Path("talk").write_text("".join(f"{w}\t{'PERIOD' if w == words[-1] else 'O'}\n" for w in words))
    assert scores(command("evaluate", "talk")[1]) == {"fullstop": [1] * 4, "all marks": [1] * 4}


@pytest.mark.parametrize(
    ("lang", "form", "marks", "label"),
    [
        ("zh", "好", "。", "NOCHANGE+FULLSTOP"),
        ("fr", "oui", "\u00a0?", "NOCHANGE+QUESTION"),
        ("el", "ναι", ";", "NOCHANGE+QUESTION"),
        ("es", "¿sí", "?", "NOCHANGE+QUESTION"),
    ],
)
def test_any_languages_marks_are_put_in_iwslts_terms(lang, form, marks, label):
    word = SimpleNamespace(form=form, marks=marks, ends_sentence=True)
    restorer = SimpleNamespace(predict=lambda words: [word])
    gold = Document("", [form.lstrip("¿")], [label])
    assert punctuated(restorer, gold, find_language(lang)) == gold


def test_with_one_file_it_restores_the_bare_words(command):
    Path("ref").write_text('"We drove to MADRID."')
    assert scores(command("evaluate", "ref")[1])["case"] == [2, 0.5, 0.5, 0.5]
    Path("empty").write_text("...")
    assert "empty: has no words" in command("evaluate", "empty")[2]


@pytest.mark.parametrize("name", [name for name, entry in ENTRIES.items() if entry["spoken"]])
def test_only_the_speech_of_a_transcript_is_scored(command, name):
    Path("ref").write_text(ENTRIES[name]["spoken"].capitalize() + ".")
    status, printed, errors = command("evaluate", "ref", FOLDER / name)
    assert (status, errors) == (0, "") and b"The words differ" not in printed


def test_a_bad_line_among_documents_is_named(command):
    Path("ref.jsonl").write_text('{"id": 1, "text": "We left."}\n{"id": 2}\n')
    assert 'line 2: no "text"' in command("evaluate", "ref.jsonl")[2]
