"""Which of spaCy's pipelines tags a language, and where its files are."""

import threading
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from casepunct.errors import CasepunctError
from casepunct.storage import downloads

# The pipelines that are fetched on first use, each with the checksum of conda-forge's package.
_VERSION = "3.8.0"
_USUAL = {"en": "en_core_web_sm", "de": "de_core_news_sm"}
_SHA256 = {
    "en_core_web_sm": "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    "de_core_news_sm": "5b21a34874c4b6c77b34f3df43e5c95c6215551d92961ddaaf208f4887ab9dfc",
}
spacy_lock = threading.RLock()  # spaCy's vocabulary grows as it is used.


@dataclass(frozen=True)
class Pipeline:
    """One version of one of spaCy's trained pipelines."""

    name: str
    version: str

    def __str__(self) -> str:
        return f"{self.name}-{self.version}"

    @property
    def lang(self) -> str:
        """The code of its language, with which spaCy begins a pipeline's name."""
        return self.name.partition("_")[0]

    def path(self) -> Path:
        """The installed pipeline if it is of this version; otherwise a copy in the cache."""
        folder = Path(self.name, str(self))
        for installed in metadata.distributions(name=self.name):
            path = Path(str(installed.locate_file(folder)))
            if path.is_dir():
                return path
        if self.name not in _SHA256 or self.version != _VERSION:
            raise CasepunctError(
                f"spaCy's pipeline {self} is not installed; "
                f"run: python -m spacy download {self} --direct"
            )
        package = downloads.conda_package(f"spacy-model-{self.name}", _VERSION, _SHA256[self.name])
        return package / "site-packages" / folder


ENGLISH = Pipeline(_USUAL["en"], _VERSION)


def find_pipeline(lang: str, name: str = "") -> Pipeline:
    """The installed pipeline of that name, or else the language's usual one."""
    name = (name or _USUAL.get(lang, "")).replace("-", "_")
    if not name:
        raise CasepunctError(
            f"there are no taggers for {lang}; install one of spaCy's pipelines for it, and name "
            f"that with --set spacy=NAME, or choose from {', '.join(_USUAL)}"
        )
    if not name.startswith(f"{lang}_") and name in _SHA256:
        raise CasepunctError(f"spaCy's pipeline {name} is not for {lang}; check --lang and spacy")
    if name in _SHA256:
        return Pipeline(name, _VERSION)
    for installed in metadata.distributions(name=name):
        return Pipeline(name, installed.version)
    raise CasepunctError(
        f"spaCy's pipeline {name} is not installed; run: python -m spacy download {name}"
    )


@cache
def opened(pipeline: Pipeline, exclude: tuple[str, ...]) -> Any:
    """spaCy's `Language`, without some of its components."""
    import spacy
    from thinc.api import NumpyOps

    nlp: Any = spacy.load(pipeline.path(), exclude=exclude)
    if nlp.has_pipe("tok2vec"):
        for layer in nlp.get_pipe("tok2vec").model.walk():
            layer.ops = NumpyOps(use_blis=False)  # NumPy multiplies several times as fast as BLIS.
    return nlp
