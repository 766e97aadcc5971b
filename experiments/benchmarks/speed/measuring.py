"""Clocks, and a row of the table of targets."""

import json
import subprocess
import sys
import time

from casepunct.evaluation.tables import Table

# A child starts with its parent's peak memory, so a small process goes between.
_GO_BETWEEN = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
unit = 1e6 if sys.platform == "darwin" else 1e6 / 1024
print([time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / unit])
"""


def seconds(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def process(*arguments, **options):
    """The seconds and the peak megabytes of Python run with these arguments."""
    command = [sys.executable, "-c", _GO_BETWEEN, sys.executable, *map(str, arguments)]
    return json.loads(subprocess.run(command, check=True, capture_output=True, **options).stdout)


def at_least(title, value, target, unit=" times"):
    return _row(title, f"{value:.3g}{unit}", f"at least {target}", value >= target)


def at_most(title, value, target, unit=" times"):
    return _row(title, f"{value:.3g}{unit}", f"at most {target}", value <= target)


def _row(title, measured, target, met):
    return [title, measured, target, "met" if met else "missed"]


def targets(rows):
    return Table("Targets", ["", "Measured", "Target", ""], rows)
