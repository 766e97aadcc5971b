import json
import random
import socket

import pytest
from sklearn.metrics import f1_score

from casepunct.experiment import Run, run
from casepunct.text import WORD
from tests import toy


def test_the_command_prints_its_tables_and_writes_a_run_folder(cli, corpus_folder, tmp_path):
    printed = cli("retag", "--iters", 1, "--corpus", corpus_folder, "--jobs", 1)
    for expected in (
        "Round 1",
        "Paper, round 0",
        "0.611",
        "ten best classes",
        "Restored",
        "offset",
    ):
        assert expected in printed
    assert "Paper, round 3" not in printed
    folder = tmp_path / "runs" / "retag"
    record = json.loads((folder / "run.json").read_text())
    assert record["format_version"] == 3 and len(record["rounds"]) == 2
    assert {"checksum", "split", "labels", "seed", "versions"} <= record["signature"].keys()
    for split, name in [("test", "predictions.tsv"), ("dev", "predictions-dev.tsv")]:
        header, *rows = (line.split("\t") for line in (folder / name).read_text().splitlines())
        assert header == ["doc", "word", "gold", "predicted"]
        _, _, gold, predicted = zip(*rows, strict=True)
        labels = sorted({*gold, *predicted} - {"NOCHANGE"})
        expected = f1_score(gold, predicted, labels=labels, average="micro")
        assert record["scores"][split]["f"] == pytest.approx(expected) and expected > 0.85
    cli("retag", "--iters", 0, "--corpus", corpus_folder, "--jobs", 1)
    assert sorted(path.name for path in folder.parent.iterdir()) == ["retag", "retag-2"]


def disguised(text, rng):
    """The same words under other case, marks, quotes, brackets and line breaks."""
    cases = [str.lower, str.upper, str.title]
    gaps = [" ", ". ", ", ", "?\n", "\n\n", ' "', '" ', " (", ") ", " -- ", "; ["]
    return "".join(rng.choice(cases)(word) + rng.choice(gaps) for word in WORD.findall(text))


def test_no_gold_reaches_a_prediction(run_folder, tmp_path):
    texts = [disguised(text, random.Random(0)) for text in toy.articles(5, 3)]
    changed = run(
        "retag", corpus=toy.write_corpus(tmp_path, test=texts), iters=2, jobs=1, cache=False
    )
    before, after = Run.open(run_folder).predictions["test"], changed.predictions["test"]
    assert (before["gold"] != after["gold"]).mean() > 0.5
    assert list(before["predicted"]) == list(after["predicted"])


def test_jobs_and_the_cache_change_no_prediction(cli, run_folder, corpus_folder, tmp_path):
    cli("retag", "--iters", 2, "--corpus", corpus_folder, "--jobs", 2, "--no-cache", "--out", "two")
    for name in ("predictions.tsv", "predictions-dev.tsv"):
        assert (tmp_path / "two" / name).read_bytes() == (run_folder / name).read_bytes()


def test_once_cached_the_benchmark_needs_no_network(monkeypatch):
    from casepunct.annotation.pipelines import ENGLISH
    from casepunct.corpora.news import load_news
    from casepunct.storage import downloads

    expected = (ENGLISH.path(), load_news())
    monkeypatch.setattr(socket, "socket", None)
    monkeypatch.setattr(downloads, "note", pytest.fail)
    assert (ENGLISH.path(), load_news()) == expected


def test_an_export_reads_back_and_its_own_tags_are_used(cli, corpus_folder, tmp_path):
    cli("export", "--corpus", corpus_folder, "--out", "set", "--jobs", 1)
    direct = run("retag", corpus=corpus_folder, iters=0, jobs=1)
    read_back = run("retag", corpus="set", iters=0, jobs=1)
    assert read_back.scores.equals(direct.scores)
    assert read_back.record["signature"]["checksum"] == direct.record["signature"]["checksum"]

    for path in (tmp_path / "set").iterdir():
        rows = [line.split("\t") for line in path.read_text().splitlines()[1:]]
        assert {len(row) for row in rows} == {1, 18}
        # Tags that give the class away show that the file's tags, not ours, reach the model.
        path.write_text("\n".join(" ".join(row[:7] + row[17:] + row[8:]) for row in rows))
    told = run("retag", corpus="set", iters=0, features="first-tag", c=1, jobs=1)
    assert told.scores.loc["test", "f"] == 1


def test_seeds_give_a_spread(cli, corpus_folder, tmp_path):
    printed = cli("retag", "--iters", 0, "--corpus", corpus_folder, "--seeds", 2, "--jobs", 1)
    assert "Standard deviation" in printed
    assert Run.open(tmp_path / "runs/retag/seed-1").record["signature"]["seed"] == 1


def test_a_corpus_that_fed_the_priors_is_flagged(tmp_path):
    result = run("retag", corpus=toy.write_corpus(tmp_path / "wikinews"), iters=0, jobs=1)
    assert any("wikinews is among the sources" in note for note in result.record["notes"])


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (None, "no such corpus"),
        ({}, "the corpus is empty"),
        ({"a.txt": "One. Two.", "b.txt": "Three."}, "too small to split"),
        ({f"{n}.txt": f"only bare words {n}" for n in range(5)}, "no capitals or marks"),
    ],
)
def test_a_bad_corpus_gets_one_line(refused, tmp_path, files, message):
    if files is not None:
        (tmp_path / "mine").mkdir()
    for name, text in (files or {}).items():
        (tmp_path / "mine" / name).write_text(text)
    line = refused("retag", "--corpus", "mine")
    assert line.startswith("error: mine: ") and message in line


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--iters", "-1"], "iters is -1; give a whole number >= 0"),
        (["--iters", "many"], "invalid int value"),
        (["--tol", "nan"], "tol is nan"),
        (["--jobs", "0"], "jobs is 0"),
        (["--seeds", "0"], "1 or more"),
        (["--features", "lexicl"], "unknown feature set 'lexicl' (did you mean 'lexical'?)"),
        (["--features", "gone.toml"], "gone.toml: no such feature set"),
        (["--set", "drop=clws"], "unknown feature group or column 'clws'"),
        (["--set", "colour=red"], "unknown setting 'colour'"),
        (["--set", "c=big"], "give a number"),
        (["--set", "offset"], "write KEY=VALUE"),
        (["--bnc", "nowhere"], "nowhere: no XML files"),
        (["--out", __file__], "not a folder"),
    ],
)
def test_a_bad_option_gets_one_line(refused, args, message):
    assert message in refused("retag", *args)


def test_out_never_destroys_what_is_not_a_run(refused, tmp_path):
    (tmp_path / "mine" / "model").mkdir(parents=True)
    assert "holds model but is no run" in refused("retag", "--out", "mine")
