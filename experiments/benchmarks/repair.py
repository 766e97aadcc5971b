"""How well damaged text is repaired, and how little edited text is disturbed.

python -m experiments.benchmarks.repair CORPORA --split dev|test [--model NAME|DIR] [--words N]
    [--names CORPUS...]

Passages of a spoken and of a written corpus are damaged in three ways, and restored through the
public API. A run counts as repaired if it gets back at least one capital or mark that it lost.
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

import casepunct
from casepunct.corpora.texts import json_lines
from casepunct.evaluation.scores import score
from casepunct.evaluation.tables import Table
from casepunct.text import CLOSING_MARKS, MARK_NAMES, NOCHANGE, Label, lower, split
from casepunct.text.case import upper
from casepunct.text.tokens import words_and_gaps

CORPORA = ("au_pm_interviews", "oanc_slate")
PASSAGE_WORDS, RUN_WORDS, WORDS_BETWEEN_RUNS = 400, (15, 80), (40, 100)
DROPPED_SHARE = 1 / 3


def passages(path: Path, words: int) -> list[str]:
    """A seeded sample of stretches of whole paragraphs, with about so many words in all."""
    found = []
    for _, record in json_lines(path):
        lines: list[str] = []
        for line in record["text"].split("\n"):
            lines.append(line)
            if len(" ".join(lines).split()) >= PASSAGE_WORDS:
                found.append("\n".join(lines))
                lines = []
    random.Random(0).shuffle(found)
    chosen = []
    while found and words > 0:
        chosen.append(found.pop())
        words -= len(chosen[-1].split())
    return chosen


def damaged(text: str, lowered: Sequence[int] = (), unmarked: Sequence[int] = ()) -> str:
    """The text with the words at some places in lower case, and with no marks after others."""
    words, gaps = words_and_gaps(text)
    for at in lowered:
        words[at] = lower(words[at])
    for at in unmarked:
        gap = "".join(sign for sign in gaps[at + 1] if sign not in MARK_NAMES)
        joins_words = gap != gaps[at + 1] and not any(map(str.isspace, gap))
        gaps[at + 1] = gap + " " * joins_words
    return gaps[0] + "".join(word + gap for word, gap in zip(words, gaps[1:], strict=True))


def runs_in(count: int, rng: random.Random) -> Iterator[range]:
    """Runs that begin and end anywhere, with intact text between them."""
    stop = 0
    while True:
        start = stop + rng.randint(*WORDS_BETWEEN_RUNS)
        if (stop := start + rng.randint(*RUN_WORDS)) > count:
            return
        yield range(start, stop)


def labels(text: str) -> list[Label]:
    """Each word's case and marks."""
    return list(map(Label.parse, split(text)[1]))


def f_score(gold: Sequence[Label], given: Sequence[Label], measure: str) -> float:
    """The F of some labels, as `casepunct evaluate` counts it."""
    rows = [("", one.name, other.name) for one, other in zip(gold, given, strict=True)]
    return score(pd.DataFrame(rows, columns=["doc", "gold", "predicted"]), measure)["f"]


class Benchmark:
    """Some edited passages, and each measure of a restorer on them."""

    def __init__(self, restorer: casepunct.Restorer, texts: Sequence[str]) -> None:
        self.restorer, self.texts = restorer, list(texts)
        self.counts = [len(labels(text)) for text in texts]
        self.gold = [label for text in texts for label in labels(text)]
        everything = map(range, self.counts)
        self.from_bare = self.restored(
            [damaged(text, every, every) for text, every in zip(texts, everything, strict=True)]
        )

    def restored(self, texts: list[str], repair: bool = False) -> list[Label]:
        """The labels of all the texts' words, once they are restored."""
        results = self.restorer.restore(texts, repair=repair)
        return [label for text in results for label in labels(text)]

    def edited(self, repair: bool) -> dict[str, str]:
        """How much changes in text that needs no change."""
        pairs = zip(self.gold, self.restored(self.texts, repair), strict=True)
        share = sum(gold != given for gold, given in pairs) / len(self.gold)
        return {f"Edited text{', `--repair`' * repair}: words changed": f"{share:.2%}"}

    def runs(self) -> dict[str, str]:
        """Runs that have lost their capitals and marks, restored by default."""
        rng, texts, runs, offset = random.Random(0), [], [], 0
        for text, count in zip(self.texts, self.counts, strict=True):
            own = list(runs_in(count, rng))
            places = [at for run in own for at in run]
            texts.append(damaged(text, places, places))
            runs += [range(offset + run.start, offset + run.stop) for run in own]
            offset += count
        gold, given = self.gold, self.restored(texts)
        runs = [run for run in runs if any(gold[at] != Label() for at in run)]
        repaired = sum(any(_agree(gold[at], given[at]) for at in run) for run in runs)
        inside = [at for run in runs for at in run]
        in_runs, in_bare = (
            f_score([gold[at] for at in inside], [found[at] for at in inside], "classes")
            for found in (given, self.from_bare)
        )
        return {
            "Stripped runs": f"{len(runs):,}",
            "Stripped runs: repaired": f"{repaired / len(runs):.1%}",
            "Stripped runs: F inside them": f"{in_runs:.3f}",
            "The same words in bare text: F": f"{in_bare:.3f}",
        }

    def dropped_stops(self) -> dict[str, str]:
        """Sentences that have lost their stop and kept their capital."""
        wanted, added = self._stops(DROPPED_SHARE, repair=True)
        f1 = 200 * len(wanted & added) / (len(wanted) + len(added))
        wanted, added = self._stops(1, repair=False)
        return {
            "A third of the stops dropped, `--repair`: F1 on those": f"{f1:.1f}",
            "All stops dropped: found": f"{len(wanted & added) / len(wanted):.1%}",
            "All stops dropped: right, of those added": f"{len(wanted & added) / len(added):.1%}",
        }

    def _stops(self, share: float, repair: bool) -> tuple[set[int], set[int]]:
        """The places where a share of the stops were dropped, and where any closing mark came."""
        rng, texts = random.Random(0), []
        for text in self.texts:
            own = labels(text)
            stops = [
                at
                for at, label in enumerate(own[:-1])
                if label.after == (".",) and own[at + 1].case != NOCHANGE
            ]
            texts.append(damaged(text, (), [at for at in stops if rng.random() < share]))
        before = [label for text in texts for label in labels(text)]
        wanted, added = (
            {at for at, label in enumerate(after) if _closes(label) and not before[at].after}
            for after in (self.gold, self.restored(texts, repair))
        )
        return wanted, added

    def capitals(self) -> dict[str, str]:
        """Text that is all in capitals and has its marks."""
        given = self.restored(list(map(upper, self.texts)))
        changed = sum(one.after != other.after for one, other in zip(self.gold, given, strict=True))
        return {
            "All capitals: case F1": f"{100 * f_score(self.gold, given, 'case'):.1f}",
            "Bare text: case F1": f"{100 * f_score(self.gold, self.from_bare, 'case'):.1f}",
            "All capitals: marks changed": f"{changed:,}",
        }

    def figures(self) -> dict[str, str]:
        """Every measure."""
        edited = self.edited(repair=False) | self.edited(repair=True)
        others = self.runs() | self.dropped_stops() | self.capitals()
        return {"Words": f"{len(self.gold):,}"} | edited | others


def _agree(gold: Label, given: Label) -> bool:
    return gold.case == given.case != NOCHANGE or gold.after == given.after != ()


def _closes(label: Label) -> bool:
    return not CLOSING_MARKS.isdisjoint(label.after)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpora", type=Path, help="the folder that holds the corpora")
    parser.add_argument("--split", choices=["dev", "test"], required=True)
    parser.add_argument("--model", default="accurate")
    parser.add_argument("--words", type=int, default=25_000, help="from each corpus (25,000)")
    parser.add_argument("--names", nargs="+", default=CORPORA, help="the corpora to measure")
    args = parser.parse_args()
    restorer = casepunct.load(args.model)
    files = (args.corpora / name / f"{args.split}.jsonl.gz" for name in args.names)
    columns = [Benchmark(restorer, passages(file, args.words)).figures() for file in files]
    rows = [[title, *(column[title] for column in columns)] for title in columns[0]]
    print(Table(f"{args.model} on {args.split}", ["", *args.names], rows).markdown())


if __name__ == "__main__":
    main()
