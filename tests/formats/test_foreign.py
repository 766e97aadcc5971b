"""What is no transcript is never punctuated as prose."""

import bz2
import gzip
import io
import zipfile
from pathlib import Path

import pytest

from casepunct import CasepunctError, formats
from tests.formats.samples import awkward


def zipped():
    with zipfile.ZipFile(raw := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "we left")
    return raw.getvalue()


@pytest.mark.parametrize(
    ("raw", "kind"),
    [
        (b"import os\n\nprint(os.getcwd())\n", "source code"),
        (b"#!/bin/sh\necho we left\n", "source code"),
        (b"int main(void) {\n  return 0;\n}\n", "source code"),
        (b"<!DOCTYPE html>\n<p>we left</p>", "HTML"),
        (b"<?xml version='1.0'?>\n<talk>we left</talk>", "XML"),
        (b"talk:\n  title: we left\n", "YAML"),
        (b"{\\rtf1\\ansi we left}", "RTF"),
        (b"%PDF-1.4\n1 0 obj\n", "PDF"),
        (b'["we", "left"]', "JSON"),
        (b'{"name": "we left"}', "JSON"),
        (b"\\documentclass{article}\nwe left", "LaTeX"),
        (awkward("audacity.txt"), "labels or columns"),
        (b"0,5\t2,1\tintro\n\\\t100,0\t200,0\n", "labels or columns"),
        (b"talk A ann 0.00 2.10 we left\ntalk A bo 2.10 3.00 we saw\n", "labels or columns"),
        (awkward("captions.scc"), "broadcast codes"),
        (b"# pinned\nnumpy==2.1\nregex>=2023.12,<3\ntqdm\n", "packages|source code"),
        (b"numpy>=2\n", "packages"),
        (b"id,text\n1,we left\n2,we saw\n", "a table"),
        (b"we\tPRON\nleft\tVERB\n", "a table"),
        (b"12:00:01 INFO we left\n12:00:02 ERROR we fell\n", "a log"),
        (b"audio/one.wav\naudio/two.wav\n", "names or codes"),
        (b"9f86d081884c7d65  one.wav\n2c26b46b68ffc68f  two.wav\n", "names or codes|an id"),
        (b"ant\nbee\ncat\ndog\neel\nfox\n", "a list of words"),
        (b"[talk]\nwho = ann\n; we left\n; we saw\n; we fell\n", "settings"),
        (b"--- a\n+++ b\n@@ -1 +1 @@\n-we left\n+we saw\n", "a patch"),
        (gzip.compress(b"we left " * 50, mtime=0), "binary file.*gzip"),
        (bz2.compress(b"we left " * 50), "binary file"),
        (zipped(), "binary file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_it_is_refused_by_its_content(restore, raw, kind):
    with pytest.raises(CasepunctError, match=f"({kind}).*--format text"):
        restore(raw, "a.txt")


def test_the_user_can_insist(restore):
    assert restore(b"import os", "a.py", format="text") == b"Import os."


@pytest.mark.parametrize(
    "text",
    [
        "import duties rose\nand so did prices",
        "<unk> we left <unk>",
        "<i>we left</i> early",
        "ann: hello\nbo: hello",
        "so x = 5 and we solve for y\nwhich is easy\nas you know",
        "we\nsaw\nthe\nsea\nand\nthe\nsky",
        "ann\twe left at noon\nbo\twe saw you go",
        "0:01\tann\twe left\n0:03\tbo\twe saw",
        "[00:00.000 --> 00:02.000] yes\n[00:02.000 --> 00:03.000] no",
        "[0.00s -> 2.00s] yes\n[2.00s -> 3.00s] no",
        "SPEAKER_00: yes\nSPEAKER_01: no",
        "2,000 people came\n3,000 stayed at home",
        "你好,我们走吧,好吗\n好的,走吧,现在",
        "write to ann@example.com\nor see example.com/help",
        "555 1234\n555 9876",
    ],
)
def test_speech_that_only_resembles_it_is_text(text):
    assert formats.detect(text) == "text"


def test_a_list_of_packages_is_known_by_its_name():
    with pytest.raises(CasepunctError, match="a list of packages"):
        formats.detect("numpy\nregex\n", "requirements-dev.txt")
    assert formats.detect("we need it to be fast\n", "requirements.txt") == "text"


def test_in_a_folder_only_transcripts_are_rewritten(command):
    files = {"a.py": "import os", "b.html": "we left", "notes": "we left", "c.txt": "<html>we"}
    Path("in").mkdir()
    for name, text in (files | {"D.TXT": "we left"}).items():
        Path("in", name).write_text(text)
    status, _, errors = command("restore", "in", "--in-place")
    assert status == 0 and all(f"skipped in/{name}: " in errors for name in files)
    assert {one.name: one.read_text() for one in Path("in").iterdir()} == files | {
        "D.TXT": "We left."
    }
