"""What a release stored opens in every later one. Never make a sample in `stored/` again.

Each was trained on `toy.py`'s sentences, with every part as small as it can be.
"""

import json
from pathlib import Path

import pytest

import casepunct
from casepunct.evaluation.scores import score
from casepunct.experiment import Run, rerun, run_data
from casepunct.storage import model_folder
from tests import toy

STORED = Path(__file__).parent / "stored"
RESTORED = "However, Anna McGuire left the old bridge last week."


@pytest.mark.parametrize(
    "name",
    [
        *("1/run", "1/tagger-lstm", "1/tagger-bert"),
        *("2/run", "2/tagger-lstm", "2/tagger-adapter", "3/run", "3/tagger-adapter"),
    ],
)
def test_a_stored_model_restores_as_it_did(name, monkeypatch):
    monkeypatch.setenv("CASEPUNCT_BASE_WEIGHTS", str(STORED / "2"))
    assert casepunct.load(STORED / name).restore(casepunct.strip(RESTORED)) == RESTORED


def test_a_version_1_transition_model_punctuates_as_it_did():
    restorer = casepunct.load(STORED / "1" / "transition")
    assert restorer.restore("However Google left Paris") == "However, Google left Paris."


@pytest.mark.parametrize("name", ["tagger-lstm", "tagger-bert"])
def test_training_goes_on_from_a_version_1_tagger(name, command):
    Path("a.txt").write_text("\n".join(toy.articles(30, 5)))
    status, printed, _ = command(
        "train", "a.txt", "--from", STORED / "1" / name, "--words", 500, "-o", "m"
    )
    assert status == 0 and float(printed.split()[3].rstrip(b",")) > 0.8


def test_a_version_1_run_and_ablation_open_whole_and_can_be_compared(cli):
    run = Run.open(STORED / "1" / "run")
    assert score(run.predictions["test"]) == pytest.approx(run.record["scores"]["test"])
    printed = cli("compare", STORED / "1" / "run", STORED / "1" / "ablation", "--out", "report")
    assert run.title in printed and "claws" in printed


@pytest.mark.parametrize("version", "23")
def test_a_later_run_opens_whole(version):
    run = Run.open(STORED / version / "run")
    assert score(run.predictions["test"]) == pytest.approx(run.record["scores"]["test"])


def test_a_version_3_run_can_be_repeated_from_its_folder():
    assert rerun(STORED / "3" / "run", jobs=1).matches


def test_the_current_versions_have_samples():
    def versions(pattern):
        return {json.loads(path.read_text())["format_version"] for path in STORED.rglob(pattern)}

    assert versions("manifest.json") == set(range(1, model_folder.FORMAT_VERSION + 1))
    assert versions("run.json") == set(range(1, run_data.FORMAT_VERSION + 1))
