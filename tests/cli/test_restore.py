import os
import subprocess
import sys
from pathlib import Path

import pytest
from distributed import LocalCluster

from tests.formats.samples import SAMPLES, bare

CASEPUNCT = [sys.executable, "-m", "casepunct"]


def make(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text.encode())


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in Path(folder).rglob("[!.]*.*")
    }


def test_standard_input_to_standard_output(command):
    make({"names": "OpenBao\r\n"})
    assert command("restore", "--vocabulary", "names", stdin=b"we use openbao\n") == (
        0,
        b"We use OpenBao.\n",
        "",
    )
    assert command("strip", stdin=b"The U.S., yes!\r\n")[1] == b"the u.s yes\r\n"


def test_a_folder_goes_on_past_a_bad_file_and_a_rerun_does_only_what_changed(command):
    make(
        {"in/a.txt": "we left", "in/s1/ep1.vtt": bare(SAMPLES["a.vtt"]), "in/bad.json": '{"text": '}
    )
    make({"in/package.json": '{"name": "x"}', "in/talk.mp3": "ID3", "names": "Left"})
    status, _, errors = command("restore", "in", "-o", "in/out", "--to", "text")
    assert (
        status == 1
        and "bad.json: line 1: broken JSON" in errors
        and "skipped in/package.json" in errors
    )
    assert contents("in/out").keys() == {"a.txt.txt", "s1/ep1.vtt.txt"}

    def rerun(*options):
        status, _, errors = command("restore", "in", "-o", "in/out", "--to", "text", *options)
        assert status == 0
        return errors.splitlines()[-1].removesuffix(", 2 skipped")

    Path("in/bad.json").unlink()
    assert rerun() == "2 unchanged"
    make({"in/a.txt": "we left early"})
    assert rerun() == "1 restored, 1 unchanged"
    make({"in/out/a.txt.txt": "cut sho"})
    assert rerun() == "1 unchanged, 1 kept"
    assert rerun("--overwrite") == "1 restored, 1 unchanged"
    assert rerun("--lines") == rerun("--lines", "--vocabulary", "names") == "2 restored"
    assert Path("in/out/a.txt.txt").read_text() == "We Left early.\n"


def test_jobs_and_a_dask_cluster_change_nothing(command):
    make({f"in/{name}": bare(SAMPLES[name]) for name in SAMPLES if name.endswith(("t", "json"))})
    assert command("restore", "in", "-o", "one", "--jobs", 1)[0] == 0
    assert command("restore", "in", "-o", "two", "--jobs", 2)[0] == 0
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster:
        assert (
            command("restore", "in", "-o", "far", "--scheduler", cluster.scheduler_address)[0] == 0
        )
    assert contents("in") != contents("one") == contents("two") == contents("far")


def test_ass_subtitles_are_not_taken_for_audio(command):
    make(
        {"in/a.ass": (Path(__file__).parents[1] / "formats/transcripts/ass.ass").read_text("utf-8")}
    )
    assert (
        command("restore", "in", "-o", "out")[0] == command("restore", "in", "--in-place")[0] == 0
    )
    assert contents("in") == contents("out")


def test_in_place_keeps_permissions(command):
    make({"a.txt": "we left"})
    Path("a.txt").chmod(0o600)
    assert command("restore", "a.txt", "--in-place")[0] == 0
    assert Path("a.txt").read_text() == "We left." and Path("a.txt").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("gone.txt", "gone.txt: No such file"),
        ("a/x.txt -o a/x.txt", "--in-place"),
        ("a -o a", "--in-place"),
        ("a", "pass -o FOLDER"),
        ("a/x.txt b/x.txt -o out", "would both go to"),
        ("a/x.txt -o a/x.txt/y", "not a folder that can be written"),
        ("a/x.txt --in-place --to json", "use -o"),
        ("a/x.txt --model slow", "slow: no such model"),
        ("a/x.txt --model a", "no manifest.json"),
        ("a/x.txt --vocabulary gone", "gone: No such file"),
        ("a/x.txt --stream --to html", "--stream"),
        ("b/y.srt --stream", "not plain text"),
        ("a/x.txt --column said", "a/x.txt: has no column"),
        ("a/x.txt --vocabulary b/x.txt -o b/x.txt", "b/x.txt: is read by this command too"),
        ("a/x.txt --to srt", "a/x.txt: has no times"),
        ("a/x.txt --max-line-width 30", "add --to srt"),
        ("b/y.srt --numbers", "need --to"),
        ("a/x.txt --lang xx-nowhere-at-all", "unknown language"),
        ("a/x.txt --lang de --model fast", "the model is for en, not 'de'"),
        ("a/x.txt --encoding latin-99", "unknown encoding"),
        ("a/x.txt --jobs 0", "1 or more"),
    ],
)
def test_a_bad_request_gets_one_line_and_changes_nothing(command, args, message):
    make({"a/x.txt": "we left", "b/x.txt": "we came", "b/y.srt": bare(SAMPLES["a.srt"])})
    before = contents(".")
    status, printed, errors = command("restore", *args.split())
    assert (status, printed, errors.count("\n")) == (1, b"", 1) and message in errors
    assert contents(".") == before


def test_an_oversized_file_is_refused_unread(command):
    with Path("big.txt").open("wb") as file:
        file.truncate(201_000_000)
    assert "over 200 MB" in command("restore", "big.txt")[2]


def test_stream_writes_before_its_input_ends():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*CASEPUNCT, "restore", "--stream", "--lines"], **pipes) as process:
        process.stdin.write(b"the meeting is over\nwho has the k")
        process.stdin.flush()
        assert process.stdout.readline() == b"The meeting is over.\n"
        assert process.communicate(b"eys")[0] == b"Who has the keys?"


def test_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [*CASEPUNCT, "restore"], input=b"we left", stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")
