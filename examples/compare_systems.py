"""One report on the news benchmark: both papers' models, the shipped ones and an outside system.

python examples/compare_systems.py OUT [CORPORA]

It needs `pip install '.[lstm]' truecase`. With the folder of the outside corpora, it also trains an
LSTM whose word vectors come from the text that the SVM's case counts do.
"""

import sys
from pathlib import Path

from truecase import TrueCaser

from casepunct.corpora.news import load_news
from casepunct.experiment import compare, run, score


def outside_output(folder):
    """What `truecase` makes of the bare words: a file for each split, and a document a line."""
    caser, news = TrueCaser(), load_news()
    folder.mkdir(parents=True, exist_ok=True)
    for split in ("dev", "test"):
        lines = (caser.get_true_case_from_tokens(list(one.words)) for one in news.splits[split])
        (folder / f"{split}.txt").write_text("\n".join(map(" ".join, lines)), "utf-8")
    return folder


def main(out, corpora=None):
    recipes, models = ("retag", "beyond", "articles-only", "lstm-stream"), ("fast", "accurate")
    runs = [run(name, out=out / name, progress=True) for name in recipes]
    if corpora:
        name = "lstm-stream-vectors"
        runs.append(run(name, data_root=corpora, out=out / name, progress=True))
    runs += [score(name, out=out / name, progress=True) for name in models]
    hypothesis = outside_output(out / "truecase-output")
    runs.append(score(hypothesis=hypothesis, title="truecase", out=out / "truecase"))
    print(compare(runs, out=out / "report"))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
