"""What the main job takes, with an empty cache and with a full one."""

import tempfile
from pathlib import Path

from casepunct.annotation.pipelines import ENGLISH
from casepunct.corpora.news import news_texts
from casepunct.evaluation.tables import Table
from casepunct.storage.locations import cache_dir
from experiments.benchmarks.speed.measuring import HERE, process, processor, versions

JOB = ("-m", "casepunct.experiment", "retag", "--iters", "3")


def measure(corpora, release):
    ENGLISH.path(), news_texts()  # Downloads are not timed.
    runs = {}
    for version, checkout in versions(release).items():
        with tempfile.TemporaryDirectory() as cache:
            Path(cache, "downloads").symlink_to((cache_dir() / "downloads").resolve())
            for state in ("empty", "full") if checkout == HERE else ("empty",):
                runs[version, state] = process(checkout, *JOB, CASEPUNCT_CACHE=cache)
    first = next(iter(runs.values())).seconds
    rows = [
        [version, state, round(run.seconds), run.seconds / first, round(run.megabytes)]
        for (version, state), run in runs.items()
    ]
    header = ["Version", "Cache", "Seconds", "Times the first row's", "Largest process, MB"]
    return [Table("Main job", header, rows, digits=2, note=processor())]
