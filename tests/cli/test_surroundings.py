"""The command among closed streams, full disks, links and other people's files."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from casepunct.parallel import workers as parallel

CASEPUNCT = [sys.executable, "-m", "casepunct"]
resource = pytest.importorskip("resource", reason="these are the surroundings of Unix")


def test_a_short_write_is_an_error_even_when_unbuffered(tmp_path):
    with (tmp_path / "out").open("wb") as output:
        done = subprocess.run(
            [*CASEPUNCT, "restore"],
            input=b"We left. " * 5000,
            stdout=output,
            stderr=subprocess.PIPE,
            env={**os.environ, "PYTHONUNBUFFERED": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_480, 20_480)),
        )
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)
    assert b"standard output: File too large" in done.stderr


@pytest.mark.parametrize(("closed", "name"), [(0, b"standard input"), (1, b"standard output")])
def test_a_closed_stream_gets_one_line(closed, name):
    options = {"input": b"we left", "stderr": subprocess.PIPE}
    done = subprocess.run([*CASEPUNCT, "restore"], preexec_fn=lambda: os.close(closed), **options)
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1) and name in done.stderr


@pytest.mark.parametrize("module", ["casepunct", "casepunct.experiment"])
def test_an_interrupt_during_start_up_gets_one_line(module):
    code = f"""
import os, runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background jobs ignore it.
def interrupt(event, details):
    if event == "import" and details[0] == "numpy":
        os.kill(os.getpid(), {int(signal.SIGINT)})
sys.addaudithook(interrupt)
sys.argv[1:] = ["restore" if {module == "casepunct"} else "retag"]
runpy.run_module({module!r}, run_name="__main__")
"""
    done = subprocess.run([sys.executable, "-c", code], input=b"we left", capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n")) == (130, 1), done.stderr


def test_in_place_follows_a_symbolic_link_and_names_a_file_with_hard_ones(command):
    Path("a.txt").write_text("we left")
    os.link("a.txt", "b.txt")
    Path("c.txt").symlink_to("a.txt")
    status, _, said = command("restore", "c.txt", "--in-place")
    assert status == 0 and "hard links" in said and Path("c.txt").is_symlink()
    assert (Path("a.txt").read_text(), Path("b.txt").read_text()) == ("We left.", "we left")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_in_place_keeps_the_owner(command):
    Path("a.txt").write_text("we left")
    os.chown("a.txt", 1234, 5678)
    assert command("restore", "a.txt", "--in-place")[0] == 0
    assert (Path("a.txt").stat().st_uid, Path("a.txt").stat().st_gid) == (1234, 5678)


def test_in_place_follows_no_link_out_of_a_folder(command):
    Path("in").mkdir()
    Path("outside.txt").write_text("we left")
    Path("in/a.txt").symlink_to("../outside.txt")
    assert "links to a file outside" in command("restore", "in", "--in-place")[2]
    assert Path("outside.txt").read_text() == "we left"


def test_an_input_is_known_under_another_name(command):
    Path("a.txt").write_text("we left")
    os.link("a.txt", "A.TXT")
    assert "both input and output" in command("restore", "a.txt", "-o", "A.TXT")[2]


@pytest.mark.parametrize("name", ["x" * 251 + ".txt", "語" * 83 + ".txt"], ids=["ascii", "wide"])
def test_an_output_name_may_be_as_long_as_the_file_system_allows(command, name):
    assert command("restore", "-o", name, stdin=b"we left")[0] == 0
    assert Path(name).read_text() == "We left."


def test_threads_keep_to_the_cores_that_the_process_may_use(monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: {0}, raising=False)
    assert parallel._counted_cores.__wrapped__() == 1


def test_verbose_says_how_many_words_changed_or_what_else_to_try(command):
    assert command("restore", "-v", stdin=b"we left today")[2] == "Changed 2 of 3 words\n"
    said = command("restore", "-v", stdin=b"We left.")[2]
    assert "--repair" in said and "--strip-first" in said and said.count("\n") == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_long_text_in_blocks_gives_what_it_gives_whole(command, monkeypatch, encoding):
    raw = ("we met in the café on monday\r\nit was shut. Was it? Yes.\r\n" * 300).encode(encoding)
    whole = command("restore", "--model", "fast", stdin=raw)
    monkeypatch.setattr("casepunct.restoring.files._LONG_FILE", 100)
    monkeypatch.setattr("casepunct.restoring.files._BLOCK", 1001)
    monkeypatch.setattr("casepunct.restoring.files.decode", pytest.fail)
    assert command("restore", "--model", "fast", stdin=raw) == whole and whole[1] != raw
