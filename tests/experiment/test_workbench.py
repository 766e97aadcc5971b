"""`explain`, `tune`, `rerun`, and what `compare` adds for a paper."""

import json
import shutil
import tomllib
from pathlib import Path

import numpy as np
import pytest

import casepunct
from casepunct.experiment import Run, ablate, compare, explain, load_recipe, rerun, run, tune
from casepunct.experiment.reports.differences import kind_of_error
from casepunct.experiment.tuning import grid_of
from casepunct.models import open_model
from tests import toy

STORED = Path(__file__).parents[1] / "stored"


def test_the_contributions_add_up_to_the_models_own_score(run_folder):
    text = toy.articles(1, 7)[0] + " Zyzzyva quux."
    found, model = explain(run_folder, text), open_model(run_folder)
    last, table = model.retagger.rounds_[-1], model.last_table([[one.word for one in found.words]])
    scores = np.sort(last.classifier_.decision_function(last.vectorizer_.transform(table)))
    sums = found.frame().groupby("position")[["runner_up_weight", "weight"]].sum()
    assert sums.to_numpy() == pytest.approx(scores[:, -2:], abs=1e-4)
    assert [one.label for one in found.words] == list(last.predict(table))


def test_explain_speaks_plainly_and_refuses_what_is_no_svm(cli, refused, run_folder):
    printed = cli("explain", run_folder, "however anna left london", "--top", 40)
    assert "“However,” (CAP1+COMMA" in printed and "this word is a form of “however”" in printed
    assert "not one linear SVM" in refused("explain", STORED / "2" / "tagger-lstm", "we left")
    assert "no words" in refused("explain", run_folder, "...")


def test_tune_never_scores_test_and_writes_a_recipe(cli, corpus_folder, tmp_path, monkeypatch):
    scored = []
    monkeypatch.setattr(
        "casepunct.experiment.runner.lenient_score", lambda *given: scored.append(given)
    )
    flags = "--set", "c=0.000001,0.1", "--set", "iters=0", "--corpus", corpus_folder, "--jobs", 1
    printed = cli("tune", "retag", *flags, "--out", "t")
    assert "test" not in printed.lower() and not scored and not list(tmp_path.glob("t/**/*.tsv"))
    best = load_recipe(tmp_path / "t" / "best.toml")
    assert (best.c, best.iters, best.scheme, best.splits) == (0.1, 0, "parts", ("dev", "test"))
    assert "splits" not in tomllib.loads((tmp_path / "t" / "best.toml").read_text())


def test_tune_in_python(corpus_folder):
    found = tune("first-tag", {"c": [0.000001, 0.1]}, corpus=corpus_folder, jobs=1)
    assert list(found.frame()["c"]) == [0.1, 0.000001] and found.best.c == 0.1
    assert all(list(one.predictions) == ["dev"] for one in found.comparison.runs)


def test_the_values_to_try(refused):
    assert grid_of(["c=0.1, 1", "drop=[],[claws,priors]", "add=word[1],word[2]"]) == {
        "c": [0.1, 1],
        "drop": [[], ["claws", "priors"]],
        "add": [["word[1]"], ["word[2]"]],
    }
    assert "nothing to tune" in refused("tune", "retag", "--set", "c=1")


def test_rerun_needs_only_the_runs_folder(cli, refused, tmp_path):
    (features := tmp_path / "mine.toml").write_text('extends = "all"')
    corpus = toy.write_corpus(tmp_path / "corpus")
    run("retag", corpus=corpus, features=features, iters=1, jobs=1, out="first")
    features.write_text('[groups]\nlittle = ["hyphen"]')
    shutil.rmtree(corpus)
    assert "predictions match" in cli("rerun", "first", "--out", "again", "--jobs", 1)
    files = [tmp_path / name / "predictions.tsv" for name in ("first", "again")]
    assert files[0].read_bytes() == files[1].read_bytes()

    header, first, rest = files[0].read_text().split("\n", 2)
    files[0].write_text("\n".join([header, first.rpartition("\t")[0] + "\tCAP2", rest]))
    assert rerun("first", jobs=1).differing == {"dev": 0, "test": 1}


def test_compare_lists_the_differences_and_draws_its_figures(cli, run_folder, corpus_folder):
    weak = run("first-tag", corpus=corpus_folder, c=0.001, title="$weak", jobs=1, out="weak")
    assert "missed" in cli("compare", run_folder, "weak", "--out", "out")
    first, second = (one.predictions["test"] for one in (Run.open(run_folder), weak))
    differ = first["predicted"] != second["predicted"]
    errors = sum((one["predicted"] != one["gold"])[differ].sum() for one in (first, second))
    assert len(compare([run_folder, weak]).differences()) == errors > 0
    assert len(Path("out/differences-2.csv").read_text().splitlines()) == errors + 1
    for name in ("scores", "differences", "rounds"):
        assert Path(f"out/figure-{name}.pdf").read_bytes().startswith(b"%PDF")
    assert "$weak</text>" in Path("out/figure-scores.svg").read_text()
    cli("compare", run_folder, "weak", "--figures-only", "--out", "out")
    assert not Path("out/differences-2.csv").exists()


@pytest.mark.parametrize(
    ("gold", "predicted", "kind"),
    [
        ("NOCHANGE+FULLSTOP", "NOCHANGE+COMMA", "comma for stop"),
        ("CAP1+COMMA", "NOCHANGE", "missed capital and missed comma"),
        ("CAP1", "ALLCAPS+COLON", "wrong capitals and added colon"),
    ],
)
def test_kinds_of_error(gold, predicted, kind):
    assert kind_of_error(gold, predicted) == kind


def test_compare_keeps_an_ablations_full_run_and_every_row_names_its_sources(
    cli, run_folder, corpus_folder
):
    ablate("articles-only", only=["shape"], corpus=corpus_folder, jobs=1, out="a")
    cli("compare", run_folder, "a/full", "--out", "out")
    for name in ("scores", "parts", "marks", "systems"):
        _, retag, alone = sorted(Path(f"out/{name}.csv").read_text().splitlines(), key=order)
        assert "case counts" in retag and "labelled words alone" in alone


def order(line):
    return not line.startswith("System"), "articles alone" in line


def test_the_report_shows_f_and_significance_on_a_narrow_screen(
    cli, run_folder, corpus_folder, tmp_path, page
):
    run("first-tag", corpus=corpus_folder, jobs=1, out="b")
    cli("compare", run_folder, "b", "--out", "out")
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto((tmp_path / "out" / "report.html").as_uri())
    box = page.locator("th", has_text="F [95% interval]").bounding_box()
    assert box["x"] + box["width"] <= 390 == page.evaluate("document.documentElement.scrollWidth")
    assert page.locator("#significance + ul li").count() == 1


def test_a_runs_model_never_follows_a_sentences_end_with_a_small_letter(corpus_folder, tmp_path):
    run("first-tag", corpus=corpus_folder, c=0.003, offset=True, jobs=1, out=tmp_path / "run")
    words = casepunct.strip(" ".join(toy.articles(5, 11))).split()
    model, language = open_model(tmp_path / "run"), casepunct.languages.english()

    def faults(joint):
        model.joint = joint
        (found,) = model.predict([casepunct.models.Passage(words, language)])
        return sum(
            language.ends_sentence(label.apply(word).rstrip(".?"), "".join(label.after))
            and following.case == "NOCHANGE"
            and after[0].islower()
            for word, label, after, following in zip(
                words, found.labels, words[1:], found.labels[1:], strict=False
            )
        )

    assert faults(joint=True) == 0 < faults(joint=False)


def test_german_gets_german_tools_and_a_language_without_any_gets_one_line(refused, tmp_path):
    sentences = ["Der Hund, der bellt, schläft im Mai.", "Wir sehen das Haus.", "Sie kauft Brot."]
    texts = [" ".join(np.random.default_rng(n).choice(sentences, 8)) for n in range(9)]
    corpus = toy.write_corpus(tmp_path / "de", train=texts[:5], dev=texts[5:7], test=texts[7:])
    found = run("retag", corpus=corpus, lang="de", iters=1, jobs=1, out="german")
    assert "ART" in set(found.evidence["test"]["penn"]) and found.scores.loc["test", "f"] > 0.9
    assert "de_tatoeba" in json.dumps(found.record["details"]["outside"]["case counts"])
    assert casepunct.load("german").restore("wir sehen das haus") == "Wir sehen das Haus."
    assert "no taggers for fi" in refused("retag", "--lang", "fi", "--corpus", corpus)
