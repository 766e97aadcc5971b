import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_wheel_is_whole_and_runs_outside_the_checkout(tmp_path, corpus_folder):
    litter = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist", "runs")
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=litter)
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, source]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    package = tmp_path / "site" / "casepunct"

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
