"""How restoring starts, takes lists, grows with its text and shares a folder among jobs."""

import tempfile
from itertools import chain, islice
from pathlib import Path
from statistics import median

import casepunct
from casepunct.corpora.folder import training_texts
from casepunct.text import WORD, lower
from experiments.benchmarks.speed.measuring import at_least, at_most, process, seconds, targets

RESTORE = ("-m", "casepunct", "restore", "--model", "fast")
UTTERANCES = {"fast": 10_000, "accurate": 2000}
MILLION, FILES, WORDS_A_FILE = 1_000_000, 20, 100_000


def measure(corpora):
    texts = (text for _, text in training_texts([corpora / "changelog_podcasts"]))
    words = list(islice(chain.from_iterable(map(_bare, texts)), 10 * MILLION))
    with tempfile.TemporaryDirectory() as scratch:
        rows = [_start(), *_lists(corpora), *_growth(words, Path(scratch))]
        return [targets([*rows, _two_jobs(words, Path(scratch))])]


def _bare(text):
    return map(lower, WORD.findall(text))


def _start():
    pairs = [
        (
            process(*RESTORE, input=b"did you call")[0],
            process("-c", "import onnxruntime, tokenizers")[0],
        )
        for _ in range(11)
    ]
    ours, imports = map(median, zip(*pairs, strict=True))
    title = f"One sentence from process start ({ours:.2f} s), against the two imports"
    return at_most(title, ours / imports, 2)


def _lists(corpora):
    dialogues = (text for _, text in training_texts([corpora / "sgd_dialogues"]))
    turns = [" ".join(_bare(turn)) for text in dialogues for turn in text.split("\n")]
    for model, count in UTTERANCES.items():
        restore, some = casepunct.load(model).restore, turns[:count]
        restore(" ".join(turns[-200:]))
        length = sum(len(turn.split()) for turn in some) / count
        apart, whole = seconds(restore, some), seconds(restore, " ".join(some))
        title = f"{model}: a list of {count:,} utterances of {length:.0f} words, against one text"
        yield at_least(title, whole / apart, 0.5)


def _growth(words, folder):
    """One line with no blank in it, which gives no natural place to cut."""
    spent = []
    for millions in (1, 10):
        (folder / "long.txt").write_text(" ".join(words[: millions * MILLION]), "utf-8")
        elapsed, peak = process(*RESTORE, folder / "long.txt", "-o", folder / "restored.txt")
        spent.append(elapsed)
        yield at_most(f"Peak memory on {millions}M words ({elapsed:.0f} s)", peak, 500, " MB")
    yield at_most("The time for 10M words, against 1M", spent[1] / spent[0], 11)


def _two_jobs(words, folder):
    (folder / "in").mkdir()
    for number in range(FILES):
        text = " ".join(words[number * WORDS_A_FILE : (number + 1) * WORDS_A_FILE])
        (folder / "in" / f"{number}.txt").write_text(text, "utf-8")
    one, two = (
        process(*RESTORE, folder / "in", "-o", folder / f"out{jobs}", "--jobs", jobs)[0]
        for jobs in (1, 2)
    )
    return at_least(
        f"Two jobs on {FILES} files of {WORDS_A_FILE:,} words, against one", one / two, 1.7
    )
