"""Reruns over a folder. Never make the samples in `stored/` again."""

import shutil
from pathlib import Path

import pytest

from tests.test_stored import STORED

AGAIN = "restore", "in", "-o", "out", "--model", STORED / "1" / "tagger-lstm"


@pytest.fixture
def restored(command):
    Path("in").mkdir()
    Path("in/a.txt").write_text("the mayor left paris")
    assert command(*AGAIN)[0] == 0
    return Path("out/a.txt")


def test_the_first_releases_ledger_tells_its_outputs_from_edited_ones(command):
    shutil.copytree(STORED / "1" / "folder", ".", dirs_exist_ok=True)
    Path("in/a.txt").write_text("the mayor left paris last week")
    Path("out/b.srt").write_text("corrected")
    assert command(*AGAIN)[2].endswith("\n1 restored, 1 kept\n")
    assert Path("out/a.txt").read_text() == "The mayor left Paris last week."
    assert Path("out/b.srt").read_text() == "corrected"


@pytest.mark.parametrize("change", ["none", "source", "options", "ledger"])
def test_a_correction_is_kept_and_named_until_overwrite(command, restored, change):
    restored.write_text("The Mayor left Paris!")
    if change == "source":
        Path("in/a.txt").write_text("the mayor left paris last week")
    if change == "ledger":
        Path("out/.casepunct-done.json").write_text("{")
    for _ in range(2):
        status, _, said = command(*AGAIN, *["--lines"] * (change == "options"))
        assert status == 0 and said.startswith(f"kept {restored}: ") and "--overwrite" in said
        assert restored.read_text() == "The Mayor left Paris!"
    assert command(*AGAIN, "--overwrite")[0] == 0
    assert restored.read_text().startswith("The mayor")


def test_an_output_that_was_never_recorded_is_adopted_if_it_is_right(command, restored):
    Path("out/.casepunct-done.json").unlink()
    assert (command(*AGAIN)[2], command(*AGAIN)[2]) == ("", "1 unchanged\n")


def test_a_change_to_the_language_file_is_noticed(command, restored):
    Path("en.toml").write_text('names = ["English"]')
    own = *AGAIN, "--lang", "en.toml"
    assert (command(*own)[2], command(*own)[2]) == ("", "1 unchanged\n")
    Path("en.toml").write_text('names = ["English"]\ntitles = ["dr"]')
    assert command(*own) == (0, b"", "")
