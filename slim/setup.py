"""Builds `casepunct-slim`: the files of `casepunct`, without the libraries that research needs.

Everything else comes from the project's own `setup.cfg`, so the two packages cannot drift apart.
"""

import os
import re
import runpy
import shutil
from pathlib import Path

from setuptools import setup
from setuptools.command.sdist import sdist
from setuptools.config.setupcfg import read_configuration

RESEARCH = {
    *("matplotlib", "nltk", "pandas", "pooch", "scikit-learn"),
    *("scipy", "spacy", "tomli-w", "unearth"),
}
SCRIPT = Path(__file__).resolve()


class SourceArchive(sdist):
    """The project's source with this script on top, so that it too builds the slim package."""

    def make_release_tree(self, base_dir: str, files: list[str]) -> None:
        super().make_release_tree(base_dir, files)
        if not Path(base_dir, "setup.py").exists():
            shutil.copy(SCRIPT, base_dir)


os.chdir(next(folder for folder in SCRIPT.parents if (folder / "setup.cfg").exists()))
whole = read_configuration("setup.cfg")["options"]
extras = runpy.run_path("casepunct/errors.py")["SLIM_EXTRAS"]
scratch = os.path.relpath(SCRIPT.parent)
setup(
    name="casepunct-slim",
    install_requires=[
        line for line in whole["install_requires"] if re.split(r"[^\w-]", line)[0] not in RESEARCH
    ],
    extras_require={
        name: lines for name, lines in whole["extras_require"].items() if name in extras
    },
    cmdclass={"sdist": SourceArchive},
    options={"build": {"build_base": f"{scratch}/build"}, "egg_info": {"egg_base": scratch}},
)
