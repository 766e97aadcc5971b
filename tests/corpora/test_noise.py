from dataclasses import replace

import pytest

from casepunct.corpora.corpus import Corpus, Document
from casepunct.corpora.folder import load_folder
from casepunct.corpora.noise import degraded
from casepunct.text import render


def test_letters_only_keeps_capitals_on_their_letters():
    documents = [Document.from_text("a", "O'Neill's U.S. trade-off, 3,000.")]
    (found,) = degraded(Corpus("c", *[documents] * 3), "letters", 0).test
    assert render(found.words, found.labels) == "ONeills US. tradeoff, 3,000."


@pytest.mark.parametrize("kind", ["asr", "ocr"])
def test_errors_come_at_their_rate_and_never_depend_on_labels(kind, corpus_folder):
    from difflib import SequenceMatcher

    clean = load_folder(corpus_folder)
    noisy = degraded(clean, kind, 0.2)
    pairs = list(zip(clean.train, noisy.train, strict=True))
    kept = [SequenceMatcher(None, a.words, b.words, autojunk=False).ratio() for a, b in pairs]
    assert sum(kept) / len(kept) == pytest.approx(0.82, abs=0.05)

    bare = [replace(one, labels=["NOCHANGE"] * len(one.words)) for one in clean.test]
    again = degraded(replace(clean, test=bare), kind, 0.2, training_too=False)
    assert [one.words for one in again.test] == [one.words for one in noisy.test]
    assert again.train == clean.train
    assert degraded(clean, kind, 0) == clean
