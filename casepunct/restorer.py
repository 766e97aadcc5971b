"""Opens a saved model and writes its labels back into a user's text."""

import os
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Protocol, overload

import regex

from casepunct.errors import CasepunctError
from casepunct.resources.model_folder import read_model
from casepunct.text import MARK_NAMES, WORD, Label, apply_case, lower

# Each kind's module is imported only when a model of that kind is opened.
_KINDS = {
    "retagger": ("casepunct.classifiers.retagging", "Retagger"),
    "transition": ("casepunct.transition.model", "TransitionModel"),
}
_UNIT = regex.compile(r"[%°]*(?=[\p{Pe}\p{Pf}\"']*(?:\s|$))")


class Model(Protocol):
    def label(self, documents: Sequence[Sequence[str]]) -> list[list[str]]: ...


class Restorer:
    """Changes only case and adds only marks; capitals and marks already there stay."""

    def __init__(self, model: Model) -> None:
        self._model = model

    @overload
    def restore(self, text: str) -> str: ...
    @overload
    def restore(self, text: list[str]) -> list[str]: ...
    def restore(self, text: str | list[str]) -> str | list[str]:
        """Restore a text, or each of a list of independent texts."""
        if isinstance(text, str):
            return self.restore([text])[0]
        found = [list(WORD.finditer(one)) for one in text]
        documents = [[lower(word[0]) for word in words] for words in found if words]
        labelled = iter(self._model.label(documents) if documents else [])
        return [
            _write(one, words, next(labelled)) if words else one
            for one, words in zip(text, found, strict=True)
        ]


def load(folder: str | os.PathLike[str]) -> Restorer:
    """Open a model folder, or the model of a run folder."""
    saved = read_model(Path(folder))
    if saved.kind not in _KINDS:
        raise CasepunctError(f"{folder}: unknown kind of model {saved.kind!r}; upgrade casepunct")
    module, name = _KINDS[saved.kind]
    return Restorer(getattr(import_module(module), name).from_saved(saved))


def _write(text: str, words: Sequence[regex.Match[str]], labels: Sequence[str]) -> str:
    pieces = [text[: words[0].start()]]
    gap_ends = [*(word.start() for word in words[1:]), len(text)]
    for word, gap_end, name in zip(words, gap_ends, labels, strict=True):
        label, form, gap = Label.parse(name), word[0], text[word.end() : gap_end]
        # No mark goes inside a run such as `r&b`, or beside one that is already there.
        unit = _UNIT.match(text, word.end())
        if unit and MARK_NAMES.keys().isdisjoint(gap):
            gap = unit[0] + "".join(label.after) + gap[len(unit[0]) :]
        pieces += [apply_case(form, label.case) if form == lower(form) else form, gap]
    return "".join(pieces)
