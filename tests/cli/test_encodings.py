"""Files in older encodings, and files with bytes that a terminal would obey."""

from pathlib import Path

import pytest

CZECH = "šel jsem včera do školy/žádný problém to není/často chodíme do města/děkuji za všechno"
GREEK = "άκουσα ότι θα έρθεις/πού είναι ο σταθμός/ευχαριστώ πάρα πολύ/άλλη μια φορά/ήταν ωραία μέρα"
RUSSIAN = "привет как у тебя дела/я вчера был в москве/это очень хорошая идея"
ENGLISH = "we went to 東京 last year/and ate ラーメン there/thanks for calling/♪ la la la ♪"
ITALIAN = "è una bella città/perché non vieni/così va più veloce/andrò lì domani/grazie mille"
POLISH = "dzisiaj rano poszliśmy do sklepu i kupiliśmy świeży chleb bo wszyscy są głodni"


def subtitles(lines):
    return "".join(
        f"{at + 1}\r\n00:00:0{at},000 --> 00:00:0{at},900\r\n{line}\r\n\r\n"
        for at, line in enumerate(lines.split("/"))
    )


@pytest.fixture
def restore(command):
    """Restores bytes in any language with the English model, which needs no download."""
    english = "--model", "fast", "--lang", "en"
    return lambda raw, *flags: command("restore", *english, *flags, stdin=raw)


@pytest.mark.parametrize(
    ("lines", "encoding", "expected"),
    [
        (CZECH, "iso8859-2", "Šel"),
        (GREEK, "iso8859-7", "Άκουσα"),
        (RUSSIAN, "koi8-r", "Привет"),
        (ENGLISH, "shift_jis", "東京"),
        (POLISH, "iso8859-2", "oszliśmy"),
    ],
    ids=["Czech", "Greek", "Russian", "English", "Polish"],
)
def test_a_file_is_restored_in_its_own_encoding(restore, lines, encoding, expected):
    text = subtitles(lines)
    printed = restore(text.encode(encoding))[1].decode(encoding)
    assert expected in printed and printed == restore(text.encode())[1].decode()
    assert expected in restore(text.encode(encoding), "--to", "vtt")[1].decode()


def test_a_doubtful_encoding_gets_one_line(restore):
    raw = subtitles(ITALIAN).encode("cp1252")
    status, printed, said = restore(raw, "--to", "vtt")
    assert status == 0 and ("È ".encode() in printed or said.count("--encoding") == 1)
    assert "È ".encode() in restore(raw, "--to", "vtt", "--encoding", "cp1252")[1]


def test_a_stray_byte_is_named_and_ruins_nothing_else(restore):
    _, printed, said = restore(subtitles("♪ la ♪/it’s at the caf").encode()[:-4] + b"\xe9\n")
    assert "♪ la ♪".encode() in printed.lower() and "café".encode() in printed.lower()
    assert "line 7" in said


def test_terminal_escapes_never_reach_a_message(command):
    Path("a.csv").write_bytes(b"a,\x1b]0;hi\x07b\x1b[2Jc\n1,2\n")
    status, _, said = command("restore", "a.csv", "--column", "text")
    assert status == 1 and said.rstrip("\n").isprintable() and "\\x1b" in said
    said = command("restore", "gone\x1b[2J\x9b.txt", "a.csv", "-o", "out")[2]
    assert "gone\\x1b[2J\\x9b.txt" in said
