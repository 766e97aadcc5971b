"""The language, the format and the kind of model in `docs/contributing.md` work from outside."""

import re
import sys
import tomllib
from importlib import import_module
from pathlib import Path

import pytest

import casepunct
from casepunct.formats import FORMATS
from casepunct.models import KINDS
from tests import toy
from tests.test_stored import STORED

PAGE = Path(__file__).parents[1] / "docs" / "contributing.md"
TRACK = "0.5\t2.0\twe drove all the way\r\n2.0\t3.5\tto madrid\r\n"


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    """The page's files, as a package that has just been installed."""
    for name, text in re.findall(r"(?ms)^```\w+\n# (\w+\.\w+)\n(.*?)^```", PAGE.read_text("utf-8")):
        (tmp_path / name).write_text(text, "utf-8")
    groups = tomllib.loads((tmp_path / "pyproject.toml").read_text())["project"]["entry-points"]
    (about := tmp_path / "outside-1.0.dist-info").mkdir()
    (about / "METADATA").write_text("Name: outside\nVersion: 1.0\n")
    with (about / "entry_points.txt").open("w") as file:
        for group, points in groups.items():
            print(f"[{group}]", *map(" = ".join, points.items()), sep="\n", file=file)
    monkeypatch.syspath_prepend(tmp_path)
    for registry in (FORMATS, KINDS):  # Each is put back as it was once the test is over.
        monkeypatch.setattr(registry, "_entries", dict(registry._entries))
        monkeypatch.setattr(registry, "_searched", False)
    yield
    for module in ("audacity", "asking"):
        sys.modules.pop(module, None)


def test_a_language_is_one_toml_file(tmp_path):
    restorer = casepunct.load(
        import_module("asking").Asking(["onde"]), lang=str(tmp_path / "ast.toml")
    )
    assert restorer.restore("onde vive a sra. souto") == "¿Onde vive a sra. souto?"


def test_a_model_that_is_trained_for_the_language_keeps_its_file(command):
    Path("a.txt").write_text("\n".join(toy.articles(30, 5)))
    start = STORED / "1" / "tagger-lstm"
    options = "--from", start, "--lang", "ast.toml", "--words", 500, "-o", "m"
    assert command("train", "a.txt", *options)[0] == 0
    Path("ast.toml").unlink()
    assert casepunct.load("m").restore("why has nobody seen london or heard of it")[:4] == "¿Why"


def test_a_format_is_one_module(command):
    Path("talk.labels").write_bytes(TRACK.encode("utf-16"))
    expected = TRACK.replace("we", "We").replace("madrid", "Madrid.")
    assert command("restore", "talk.labels", "--model", "fast")[1].decode("utf-16") == expected
    subtitles = command("restore", "--format", "audacity", "--to", "vtt", stdin=TRACK.encode())[1]
    assert b"00:00:00.500 --> 00:00:03.500" in subtitles


def test_a_kind_of_model_is_one_class(command):
    import_module("asking").Asking(["who"]).save(Path("mine"))
    found = command("restore", "--model", "mine", "--lines", stdin=b"who left\nwe left")
    assert found == (0, b"Who left?\nWe left.", "")
