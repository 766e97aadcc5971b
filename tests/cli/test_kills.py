"""However and whenever a command is killed, each file is either old or new."""

import os
import random
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from casepunct.cli import main
from tests.test_stored import STORED

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and signals")
RESTORE = ["restore", "--model", str(STORED / "1" / "tagger-lstm"), "--lang", "en"]
WRITING = ("files.py", "many_files.py", "ledger.py")
OLD = {f"{name}.txt": b"the mayor left paris\n" * size for name, size in [("a", 1), ("b", 500)]}


def lay_out(folder, flags):
    for path in [folder / side / name for side in ("in", "out") for name in OLD]:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(OLD[path.name])
    os.link(folder / "in/b.txt", folder / "link")
    os.chdir(folder)
    return [*RESTORE, "in", *flags]


def run_traced(arguments, at_line):
    """Run the command, and call `at_line` before each line of the code that writes files."""

    def trace(frame, event, argument):
        if os.path.basename(frame.f_code.co_filename) in WRITING:  # noqa: PTH119 - it is quick
            at_line()
            return trace

    sys.settrace(trace)
    try:
        return main(arguments)
    finally:
        sys.settrace(None)


def run_killed(arguments, stop, moment):
    if not (child := os.fork()):
        lines = iter(range(10**9))
        try:
            os._exit(
                run_traced(arguments, lambda: next(lines) == moment and signal.raise_signal(stop))
            )
        finally:
            os._exit(1)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def texts():
    return {path: path.read_bytes() for path in [*Path().glob("*/[!.]*"), Path("link")]}


@pytest.mark.parametrize("flags", [["--in-place"], ["-o", "out", "--overwrite"]], ids=" ".join)
def test_a_kill_at_any_moment_leaves_each_file_old_or_new(tmp_path, monkeypatch, flags):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    main(lay_out(tmp_path / "first", flags))  # The model is opened once, before any fork.
    has_draft, arguments = [], lay_out(tmp_path / "whole", flags)
    old = texts()
    run_traced(arguments, lambda: has_draft.append(any(Path().glob("*/.*.partial"))))
    new, chance = texts(), random.Random(0)
    delicate = [moment for moment, found in enumerate(has_draft) if found]
    moments = chance.sample(delicate, 14) + chance.sample(range(len(has_draft) * 9 // 10), 6)
    assert old != new
    for number, moment in enumerate(moments):
        stop = (signal.SIGKILL, signal.SIGTERM)[number % 2]
        status = run_killed(lay_out(tmp_path / str(number), flags), stop, moment)
        assert status == (-stop if stop == signal.SIGKILL else 128 + stop)
        assert all(texts()[path] in (old[path], new[path]) for path in old)
        assert stop == signal.SIGKILL or not list(Path().rglob("*.partial"))
        assert main(arguments) == 0 and texts() == new and not list(Path().rglob("*.partial"))


def test_workers_end_with_the_process_that_started_them():
    code = """
import time
from casepunct.parallel.workers import side_by_side
for _ in side_by_side(time.sleep, [(0,), (600,), (600,)], 2):
    print(flush=True)
"""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", code], **options) as process:
        process.stdout.readline()
        workers = psutil.Process(process.pid).children()
        process.kill()
        try:
            process.communicate(timeout=60)  # The pipe closes when the last worker has ended.
        except subprocess.TimeoutExpired:
            for worker in workers:
                worker.kill()
            raise
    assert len(workers) >= 2
