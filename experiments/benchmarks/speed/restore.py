"""How restoring starts, takes lists, grows with its text and shares a folder among jobs."""

import compileall
import tempfile
from itertools import chain, islice
from pathlib import Path
from statistics import mean, median

import casepunct
from casepunct.corpora.folder import training_texts
from casepunct.text import WORD, lower
from experiments.benchmarks.speed.measuring import at_least, at_most, process, seconds, targets

RESTORE = ("-m", "casepunct", "restore", "--model", "fast")
UTTERANCES = {"fast": 10_000, "accurate": 2000}
MILLION, FILES, WORDS_A_FILE = 1_000_000, 20, 100_000


def measure(corpora):
    # First, or the garbage collector would walk the ten million words during these timings.
    rows = [_start(), *_lists(corpora)]
    texts = (text for _, text in training_texts([corpora / "changelog_podcasts"]))
    words = list(islice(chain.from_iterable(map(_bare, texts)), 10 * MILLION))
    with tempfile.TemporaryDirectory() as scratch:
        rows += _growth(words, Path(scratch))
        return [targets([*rows, _two_jobs(words, Path(scratch))])]


def _bare(text):
    return map(lower, WORD.findall(text))


def _start():
    compileall.compile_dir(Path(casepunct.__file__).parent, quiet=1)  # as installing does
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
        pairs = [(seconds(restore, some), seconds(restore, " ".join(some))) for _ in range(3)]
        apart, whole = map(sum, zip(*pairs, strict=True))
        title = f"{model}: a list of {count:,} utterances of {length:.0f} words, against one text"
        yield at_least(title, whole / apart, 0.5)


def _growth(words, folder):
    """One line with no blank in it, which gives no natural place to cut."""

    def restored(millions):
        (folder / "long.txt").write_text(" ".join(words[: millions * MILLION]), "utf-8")
        return process(*RESTORE, folder / "long.txt", "-o", folder / "restored.txt")

    # The short text goes before and after the long one, so that a drift touches both alike.
    before, (long, long_peak), after = map(restored, (1, 10, 1))
    short, short_peak = map(mean, zip(before, after, strict=True))
    yield at_most(f"Peak memory on 1M words ({short:.0f} s)", short_peak, 500, " MB")
    yield at_most(f"Peak memory on 10M words ({long:.0f} s)", long_peak, 500, " MB")
    yield at_most("The time for 10M words, against 1M", long / short, 11)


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
