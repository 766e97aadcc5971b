"""Whether a confidence is the probability of being right, on text unlike what it was fitted to.

python -m experiments.benchmarks.confidence MODEL CORPORA dev|test
"""

import sys
from itertools import pairwise
from pathlib import Path

import pandas as pd

import casepunct
from casepunct.corpora.iwslt import join_clitics, read_iwslt
from casepunct.corpora.labelling import label_of
from casepunct.corpora.news import load_news
from casepunct.evaluation.tables import Table
from casepunct.languages import english
from casepunct.storage.files import read_text
from casepunct.text import Label
from casepunct.text.labels import CLOSING_MARKS

BINS = (0, 0.6, 0.8, 0.95, 1)
TALKS, MOST_WORDS = {"dev": "dev2012", "test": "test2011"}, 30_000  # The test set has fewer.


def marks(restorer, talks):
    words, places = join_clitics(talks.words[:MOST_WORDS])
    for at, bare, word in zip(places, words, restorer.predict(words), strict=True):
        given = label_of(bare, word, english(), has_case=False)
        yield word.mark_confidence, given.after == Label.parse(talks.labels[at]).after


def cases(restorer, articles):
    """Only inside sentences: at their start, the rules choose the case."""
    for article in articles:
        found = zip(article.words, article.labels, restorer.predict(article.words), strict=True)
        for (_, label_before, before), (word, label, given) in pairwise(found):
            if not before.ends_sentence and CLOSING_MARKS.isdisjoint(
                Label.parse(label_before).after
            ):
                yield (
                    given.case_confidence,
                    given.form == Label(Label.parse(label).case).apply(word),
                )


def main(model, corpora, split):
    restorer = casepunct.load(model)
    path = Path(corpora, "nc_iwslt2012", f"{TALKS[split]}.gz")
    talks = read_iwslt(path, read_text(path))
    heads = {"Marks": marks(restorer, talks), "Case": cases(restorer, load_news().splits[split])}
    rows = []
    for title, pairs in heads.items():
        words = pd.DataFrame(pairs, columns=["confidence", "right"], dtype=float).dropna()
        for _, part in words.groupby(pd.cut(words["confidence"], BINS), observed=True):
            rows.append([title, len(part), *map(float, part.mean())])
    header = ["", "Words", "Mean confidence", "Share right"]
    print(Table(f"{model} on {split}", header, rows, digits=2).markdown())


if __name__ == "__main__":
    main(*sys.argv[1:])
