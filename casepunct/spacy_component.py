"""A spaCy component, `casepunct`: `nlp.add_pipe("casepunct", config={"model": "fast"})`."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

from spacy.language import Language
from spacy.tokens import Doc, Token

from casepunct.errors import CasepunctError
from casepunct.restoring.restorer import Restorer, load
from casepunct.storage.model_folder import SavedModel, write_model
from casepunct.text.copying import restored_like
from casepunct.text.edits import unwoven, woven

for _holder in (Doc, Token):
    if not _holder.has_extension("restored"):
        _holder.set_extension("restored", default=None)


@Language.factory("casepunct", default_config={"model": None, "vocabulary": []})
def make_component(
    nlp: Language, name: str, model: str | None, vocabulary: list[str]
) -> "RestorerComponent":
    """The factory that spaCy finds through our entry point."""
    return RestorerComponent(model, vocabulary)


class RestorerComponent:
    """spaCy's text cannot change, so the result goes to `doc._.restored` and `token._.restored`."""

    def __init__(self, model: str | None, vocabulary: list[str]) -> None:
        self._model, self._vocabulary = model, vocabulary
        self._opened: Restorer | None = None
        # A saved pipeline names a folder that may be gone; `from_disk` then brings its own copy.
        with suppress(CasepunctError):
            self._opened = load(model, vocabulary)

    def __call__(self, doc: Doc) -> Doc:
        """Set the restored text on the document and on each token."""
        doc._.restored = self._restorer().restore(doc.text)
        gaps = [doc[token.i - 1].whitespace_ if token.i else "" for token in doc]
        pieces = list(woven(gaps, [token.text for token in doc]))
        _, texts = unwoven(restored_like([doc._.restored], pieces))
        for token, text in zip(doc, texts, strict=True):
            token._.restored = text
        return doc

    def to_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> None:
        """Save a user's model with the pipeline. A shipped one is known by its name."""
        if isinstance(source := getattr(self._restorer().model, "source", None), SavedModel):
            write_model(Path(path), source)

    def from_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> Self:
        """Open the model that was saved with the pipeline, if there is one."""
        if Path(path).exists():
            self._opened = load(path, self._vocabulary)
        return self

    def _restorer(self) -> Restorer:
        self._opened = self._opened or load(self._model, self._vocabulary)
        return self._opened
