import subprocess
import sys

import pytest

import casepunct
from casepunct.experiment import Run, run
from tests import toy


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return toy.write_corpus(tmp_path_factory.mktemp("lstm") / "toy", train=toy.articles(150, 1))


def test_a_tiny_model_trains_and_punctuates_new_sentences(cli, corpus, tmp_path):
    pytest.importorskip("gensim", reason="it has no wheel for Python 3.14")
    options = ["--set", "epochs=5", "--vectors", "train", "--beam", 2, "--out", "run"]
    printed = cli("lstm", "--corpus", corpus, *options)
    assert "Comma F" in printed and "77.7" in printed
    baseline = run("lstm", model="final-period", corpus=corpus).scores.loc["test", "f"]
    assert Run.open(tmp_path / "run").scores.loc["test", "f"] > 0.9 > 0.6 > baseline
    restorer = casepunct.load(tmp_path / "run")
    assert restorer.restore("However Google left Paris") == "However, Google left Paris."
    assert (
        restorer.restore("We are ready NASA said in April") == '"We are ready," NASA said in April.'
    )


def test_on_the_stream_it_chooses_case_and_stands_beside_the_svm(cli, corpus, tmp_path):
    shared = {"corpus": corpus, "jobs": 1}
    for words in (3000, 20000):
        run(
            "lstm-stream",
            **shared,
            vectors="",
            epochs=5,
            series="LSTM",
            train_words=words,
            out=f"r/l{words}",
        )
    run("all", **shared, train_words=1000, out="r/svm")
    assert Run.open("r/l20000").scores.loc["test", "f"] > 0.7
    printed = cli("compare", "r", "--out", "report")
    assert "train_words=20000" in printed and "+ all features" in printed
    assert "Learning curves" in (tmp_path / "report" / "report.html").read_text()


def test_english_defaults_to_the_news_cut_into_sentences():
    result = run("lstm", model="final-period")
    test = result.record["signature"]["split"]["test"]
    assert 15 < test["words"] / test["documents"] < 35
    assert result.scores.loc["test", "precision"] > 0.9


def test_extra_corpora_top_up_the_training_split(corpus_folder, corpus):
    settings = {"model": "final-period", "corpus": corpus_folder, "extra_corpora": [str(corpus)]}
    splits = run("lstm", **settings, train_words=5000).record["signature"]["split"]
    assert 5000 <= splits["train"]["words"] < 5030 and splits["test"]["documents"] == 50


def test_another_language_says_what_file_to_pass(refused):
    assert "for de, pass --corpus with a CoNLL-U file" in refused("lstm", "--lang", "de")


def test_without_torch_lstm_gives_the_install_command_and_the_svm_runs(corpus_folder, tmp_path):
    def without_torch(*args):
        code = """
import sys
from importlib.machinery import PathFinder
find = PathFinder.find_spec
PathFinder.find_spec = lambda name, *rest: None if name == "torch" else find(name, *rest)
from casepunct.experiment.__main__ import main
sys.exit(main())
"""
        command = [sys.executable, "-c", code, *args, "--corpus", corpus_folder, "--jobs", "1"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    refusal = without_torch("lstm")
    assert refusal.returncode == 1 and refusal.stderr.endswith("pip install '.[lstm]'\n")
    assert without_torch("retag", "--iters", "1", "--no-cache").returncode == 0
