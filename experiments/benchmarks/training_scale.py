"""Time and memory of the SVM's training on the benchmark's amount of text and on ten times that.

python experiments/benchmarks/training_scale.py CORPUS
"""

import resource
import sys
from concurrent.futures import ProcessPoolExecutor

from casepunct.experiment import run

WORDS = 64_000


def measure(corpus: str, words: int) -> tuple[float, int, float]:
    record = run("all", corpus=corpus, train_words=words, jobs=1).record
    unit = 1e9 if sys.platform == "darwin" else 1e6
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit
    return record["timings"]["train"], len(record["signature"]["labels"]), peak


def main(corpus: str) -> None:
    seconds = []
    for words in (WORDS, 10 * WORDS):
        with ProcessPoolExecutor(1) as fresh:  # so that each size has its own peak
            spent, classes, peak = fresh.submit(measure, corpus, words).result()
        print(f"{words:,} words, {classes} classes: {spent:.1f} s to train, {peak:.1f} GB at most")
        seconds.append(spent)
    print(f"ratio {seconds[1] / seconds[0]:.1f}")


if __name__ == "__main__":
    main(sys.argv[1])
