"""How soon restoring starts, and how fast it goes through one long text or many short ones."""

import compileall
import json
import tempfile
from collections import defaultdict
from itertools import chain, islice
from pathlib import Path
from statistics import median

from casepunct.corpora.folder import training_texts
from casepunct.evaluation.tables import Table
from experiments.benchmarks.speed.measuring import (
    SECONDS_A_TURN,
    TURNS,
    bare,
    podcast_words,
    process,
    processor,
    python,
    utterances,
    versions,
)

WORDS = {"fast": 400_000, "accurate": 25_000}
STARTS = 9

# One turn restores one text or list after another until its time is up, and prints the speed.
_TURN = """
import json, sys, time, casepunct
model = None if sys.argv[1] == "accurate" else sys.argv[1]  # With no flag, each language is found.
restore = casepunct.load(model, lang=sys.argv[4] or None).restore
inputs = json.load(open(sys.argv[2]))
restore("the patterns and the lexicon are loaded at 5:30 on first use")
start, done = time.perf_counter(), 0
for words, given in inputs:
    restore(given)
    done, spent = done + words, time.perf_counter() - start
    if spent > float(sys.argv[3]):
        break
print(done / spent)
"""


def measure(corpora, release):
    checkouts = versions(release)
    rows = [*starts(checkouts), *speeds(corpora, checkouts)]
    header = ["", *checkouts, *["Ratio"] * bool(release)]
    for row in rows:
        row += [row[1] / row[2]] if len(row) > 2 else [None] * (len(header) - 2)
    return [Table("Restoring", header, rows, digits=2, note=processor())]


def starts(checkouts):
    for checkout in checkouts.values():  # Installing does this too.
        compileall.compile_dir(checkout / "casepunct", quiet=1)
    for model in WORDS:
        command = "-m", "casepunct", "restore", "--model", model
        turns = [
            [process(one, *command, input=b"did you call").seconds for one in checkouts.values()]
            for _ in range(STARTS)
        ]
        yield [
            f"{model}: seconds from start to one sentence",
            *map(median, zip(*turns, strict=True)),
        ]


def speeds(corpora, checkouts):
    words = podcast_words(corpora, 4 * max(WORDS.values()))
    short = utterances(words)
    lists = [(12_000, short[at : at + 1000]) for at in range(0, len(short) - 999, 1000)]
    for model, count in WORDS.items():
        texts = [(count, " ".join(words[at : at + count])) for at in range(0, 4 * count, count)]
        yield _row(model, "one long text", texts, checkouts.values())
        yield _row(model, "lists of utterances", lists, checkouts.values())
    speeches = (text for _, text in training_texts([corpora / "de_bundestag"]))
    german = list(islice(chain.from_iterable(map(bare, speeches)), 100_000))
    texts = [(2500, " ".join(german[at : at + 2500])) for at in range(0, len(german), 2500)]
    yield _row("multilingual", "German", texts, checkouts.values(), lang="de")


def _row(model, kind, inputs, checkouts, lang=""):
    """The checkouts take turns, so that a drift in the machine's speed touches all alike."""
    found = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "inputs.json")).write_text(json.dumps(inputs))
        for checkout in [*checkouts] * TURNS:
            found[checkout].append(
                float(python(checkout, "-c", _TURN, model, path, SECONDS_A_TURN, lang))
            )
    return [f"{model}: words a second on {kind}", *(round(median(own)) for own in found.values())]
