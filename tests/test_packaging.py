import os
import shutil
import subprocess
import sys
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    litter = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist", "runs")
    return shutil.copytree(ROOT, tmp_path_factory.mktemp("built") / "source", ignore=litter)


def installed(project, folder):
    """The project's wheel, built from its source archive and unpacked."""
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, project]
    subprocess.run(build, check=True, capture_output=True)
    (path,) = folder.glob("*.whl")
    assert path.stat().st_size < 100_000_000
    with zipfile.ZipFile(path) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


def test_the_wheel_is_whole_and_runs_outside_the_checkout(source, tmp_path, corpus_folder):
    package = installed(source, tmp_path) / "casepunct"

    def files(folder, pattern):
        return {path.relative_to(folder) for path in folder.glob(pattern) if path.is_file()}

    assert files(source / "casepunct", "**/*") <= files(package, "**/*")
    for folder, pattern in [("data", "**/*"), ("features", "*"), ("experiments", "*.toml")]:
        assert files(source / folder, pattern) == files(package / "bundled" / folder, pattern)

    code = (
        "import sys, casepunct.experiment.__main__ as entry; "
        "assert entry.__file__.startswith(sys.argv[1]); sys.exit(entry.main(sys.argv[2:]))"
    )
    job = ["retag", "--iters", "1", "--jobs", "1", "--corpus", corpus_folder]
    environment = {**os.environ, "PYTHONPATH": str(package.parent)}
    command = [sys.executable, "-c", code, package, *job]
    subprocess.run(command, check=True, cwd=tmp_path, env=environment, capture_output=True)
    assert (tmp_path / "runs" / "retag" / "model" / "manifest.json").is_file()


def link_requirements(distribution, site, extra=""):
    """Put in `site` what the distribution requires, so that nothing else can be imported."""
    for requirement in map(Requirement, distribution.requires or []):
        if not requirement.marker or requirement.marker.evaluate({"extra": extra}):
            needed = metadata.distribution(requirement.name)
            tops = {file.parts[0] for file in needed.files} - {"..", "__pycache__"}
            if new := [top for top in tops if not (site / top).exists()]:
                for top in new:
                    (site / top).symlink_to(needed.locate_file(top))
                for own_extra in ["", *requirement.extras]:
                    link_requirements(needed, site, own_extra)


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_the_slim_package_restores_and_evaluates_without_the_research_libraries(source, tmp_path):
    site = installed(source / "slim", tmp_path)
    (slim,) = metadata.distributions(path=[str(site)])
    link_requirements(slim, site)
    assert slim.name == "casepunct-slim"
    assert not {"spacy", "sklearn", "scipy", "pandas", "nltk"} & {
        one.name for one in site.iterdir()
    }

    def run(module, *arguments):
        command = [sys.executable, "-S", "-m", module, *arguments]
        options = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(site)}}
        return subprocess.run(command, capture_output=True, text=True, **options)

    (tmp_path / "in").mkdir()
    for name in ("deepgram.json", "ass.ass", "youtube-auto.en.vtt"):
        shutil.copy(ROOT / "tests/formats/transcripts" / name, tmp_path / "in")
    for job in ["restore in -o out", "restore in -o pages --to html", "evaluate out/ass.ass"]:
        done = run("casepunct", *job.split(), "--model", "fast")
        assert done.returncode == 0, done.stderr
    refused = run("casepunct.experiment", "retag")
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert "the full package, casepunct" in refused.stderr
