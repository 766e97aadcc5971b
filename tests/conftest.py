import io
from contextlib import suppress

import pytest

import casepunct.cli
from casepunct.annotation.annotator import Annotator
from casepunct.corpora.folder import load_folder
from casepunct.experiment import run
from casepunct.experiment.__main__ import main
from casepunct.experiment.inputs import base_table, gold_labels
from casepunct.storage.locations import cache_dir
from tests import toy
from tests.browser import chromium, tab


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """Tests share the user's downloads, but nothing else of their cache."""
    downloads = cache_dir() / "downloads"
    downloads.mkdir(parents=True, exist_ok=True)
    folder = tmp_path_factory.mktemp("cache")
    with suppress(OSError):  # On Windows, only some users may make links.
        (folder / "downloads").symlink_to(downloads.resolve())
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CASEPUNCT_CACHE", str(folder))
        yield folder


@pytest.fixture(scope="session")
def corpus_folder(tmp_path_factory):
    return toy.write_corpus(tmp_path_factory.mktemp("corpora") / "toy")


@pytest.fixture(scope="session")
def labelled(corpus_folder):
    """Each split of the toy corpus as a token table and its gold labels."""
    splits = load_folder(corpus_folder).splits
    return {
        name: (base_table(docs, Annotator()), gold_labels(docs)) for name, docs in splits.items()
    }


@pytest.fixture(scope="session")
def run_folder(corpus_folder, tmp_path_factory):
    out = tmp_path_factory.mktemp("runs") / "retag"
    run("retag", corpus=corpus_folder, iters=2, jobs=1, out=out)
    return out


@pytest.fixture(scope="session", params=["accurate", "fast"])
def shipped(request):
    """Each shipped model that needs no download, in turn."""
    return casepunct.load(request.param)


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an event loop running, so it is stopped before another module's tests."""
    with chromium() as opened:
        yield opened


@pytest.fixture
def page(browser):
    """A Playwright page in a real Chromium."""
    with tab(browser) as opened:
        yield opened


@pytest.fixture
def command(capsysbinary, tmp_path, monkeypatch):
    """Runs `casepunct` in an empty folder; gives its status, output (as bytes) and errors."""
    monkeypatch.chdir(tmp_path)

    def call(*args, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        status = casepunct.cli.main(list(map(str, args)))
        printed = capsysbinary.readouterr()
        return status, printed.out, printed.err.decode()

    return call


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty folder, expects success, and gives its standard output."""
    monkeypatch.chdir(tmp_path)

    def call(*args):
        status = main(list(map(str, args)))
        printed = capsys.readouterr()
        assert status == 0, printed.err
        return printed.out

    return call


@pytest.fixture
def refused(capsys, tmp_path, monkeypatch):
    """Runs a command, expects it to fail with one line and no run, and gives that line."""
    monkeypatch.chdir(tmp_path)

    def call(*args):
        status = main(list(map(str, args)))
        printed = capsys.readouterr()
        lines = [line for line in printed.err.splitlines() if not line.startswith("Downloading")]
        assert (status, printed.out, len(lines)) == (1, "", 1), printed.err
        assert not list(tmp_path.glob("runs/**/run.json"))
        return lines[0]

    return call
