"""Clocks, child processes and the text that the benchmarks share."""

import json
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from casepunct.corpora.folder import training_texts
from casepunct.text import WORD, lower

HERE = Path(__file__).resolve().parents[3]
TURNS, SECONDS_A_TURN = 3, 5

# A child starts with its parent's peak memory, so a small process goes between.
_GO_BETWEEN = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
wall, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
unit = 1e6 if sys.platform == "darwin" else 1e6 / 1024
print([wall, used.ru_utime + used.ru_stime, used.ru_maxrss / unit])
"""


class Usage(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float


def seconds(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def every_core():
    """This process's environment, without its limits on threads."""
    return {name: value for name, value in os.environ.items() if "NUM_THREADS" not in name}


def python(checkout, *arguments, input=b"", **variables):
    """The output of Python with a checkout's casepunct and every core, run in an empty folder."""
    environment = every_core() | {"PYTHONPATH": str(checkout.resolve()), **variables}
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(
            command, input=input, capture_output=True, cwd=folder, env=environment
        )
    if done.returncode:
        sys.exit(done.stderr.decode(errors="replace"))
    return done.stdout


def process(checkout, *arguments, **options):
    """What such a run takes, from its start to its end."""
    printed = python(checkout, "-c", _GO_BETWEEN, sys.executable, *arguments, **options)
    return Usage(*json.loads(printed))


def versions(release):
    """The checkouts to measure, by their versions. This one comes first."""
    show = "import casepunct; print(casepunct.__version__)"
    found = [(python(one, "-c", show).decode().strip(), one) for one in (HERE, release) if one]
    if len(dict(found)) < len(found):
        found[1] = f"other {found[1][0]}", release
    return dict(found)


def bare(text):
    return map(lower, WORD.findall(text))


def podcast_words(corpora, count):
    texts = (text for _, text in training_texts([corpora / "changelog_podcasts"]))
    return list(map(sys.intern, islice(chain.from_iterable(map(bare, texts)), count)))


def utterances(words):
    return [" ".join(words[at : at + 12]) for at in range(0, len(words) - 11, 12)]


def processor():
    """A sentence that names the processor, and says whether it has instructions for int8."""
    info = Path("/proc/cpuinfo")
    if not info.exists():
        return f"Measured on {platform.processor() or platform.machine()}."
    facts = dict(re.findall(r"(?m)^(.+?)\s*: (.*)$", info.read_text()))
    name = facts.get("model name", platform.machine())
    model = f"family {facts.get('cpu family')}, model {facts.get('model')}"
    vnni = "with" if "vnni" in facts.get("flags", "") else "without"
    return f"Measured on {os.cpu_count()} cores of an {name} ({model}) {vnni} VNNI."
