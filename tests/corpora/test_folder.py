import csv
import gzip
import json

import pytest

from casepunct import CasepunctError
from casepunct.corpora.corpus import checksum
from casepunct.corpora.folder import load_folder, read_documents
from casepunct.corpora.news import load_news
from casepunct.corpora.released import HEADER
from casepunct.text import render
from tests import toy

SGML = """<DOC id="APW_1" type="story" >
<HEADLINE>Not This</HEADLINE>
<TEXT>
<P>
Tea &amp; cake, then.
</P>
<P>Home!</P>
</TEXT>
</DOC>
<DOC id="APW_2" type="advis" ><TEXT>Editors: skip this.</TEXT></DOC>
"""


def texts(documents):
    return [(document.id, render(document.words, document.labels)) for document in documents]


def test_gigaword_gives_the_bodies_of_stories(tmp_path):
    (tmp_path / "apw.gz").write_bytes(gzip.compress(SGML.encode()))
    assert texts(read_documents(tmp_path / "apw.gz")) == [("APW_1", "Tea cake, then. Home!")]


def test_a_mixed_folder_is_split_by_document_and_seed(tmp_path):
    articles = toy.articles(30, 0)
    for n, text in enumerate(articles[:20]):
        (tmp_path / f"{n}.txt").write_text(text)
    lines = "\n".join(json.dumps({"text": text}) for text in articles[15:])
    (tmp_path / "more.jsonl.gz").write_bytes(gzip.compress(lines.encode()))
    (tmp_path / "README.md").write_text("About this corpus.")
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    corpus = load_folder(tmp_path, seed=1)
    everything = [document for split in corpus.splits.values() for document in split]
    assert [len(split) for split in corpus.splits.values()] == [24, 3, 3]
    assert len({d.id for d in everything}) == len({tuple(d.words) for d in everything}) == 30
    assert corpus == load_folder(tmp_path, seed=1) != load_folder(tmp_path, seed=2)


@pytest.mark.parametrize(
    "names", [("train/a.txt", "dev/a.txt", "test/a.txt"), ("x-train.txt", "valid.txt", "TEST.txt")]
)
def test_a_folders_own_splits_are_used(tmp_path, names):
    for name, text in zip(names, ["One, two.", "Three.", "Four."], strict=True):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    assert texts(load_folder(tmp_path).test) == [(names[2], "Four.")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", '{"text": "Hi."}\n{"text"', "a.jsonl, line 2: not a JSON object"),
        ("a.jsonl", '{"body": "Hi."}', 'line 1: no "text" string'),
        ("a.sgml", SGML[:80], "APW_1 is never closed"),
        ("a.tsv", "word\tclass", "line 1: 2 field"),
        ("a.tsv", "w " * 17 + "BIG", "'BIG' is not a class"),
    ],
)
def test_a_bad_file_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(CasepunctError, match=message):
        load_folder(tmp_path)


def test_a_missing_split_is_named(tmp_path):
    (toy.write_corpus(tmp_path) / "dev.jsonl").unlink()
    with pytest.raises(CasepunctError, match="but no dev"):
        load_folder(tmp_path)


def test_the_news_benchmark_does_not_move():
    corpus = load_news()
    assert len({document.id for split in corpus.splits.values() for document in split}) == 300
    assert [len(split) for split in corpus.splits.values()] == [100, 100, 100]
    assert checksum(corpus.test)[:12] == "a672236ba4b3"


def test_an_export_saved_again_by_a_spreadsheet_reads_the_same(tmp_path):
    rows = [HEADER, ["1,200", "1,200", *["CD"] * 15, "NOCHANGE+COMMA"]]
    (tmp_path / "a.tsv").write_text("".join("\t".join(row) + "\n" for row in rows))
    with (tmp_path / "b.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["A title"], *(["note", *row[::-1]] for row in rows)])
    assert (
        list(read_documents(tmp_path / "a.tsv")) == list(read_documents(tmp_path / "b.csv")) != []
    )
