"""The one protocol that the SVMs, the transition networks and the taggers all follow."""

import os
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self, SupportsIndex

import numpy as np

from casepunct.errors import CasepunctError, require_extra, unknown
from casepunct.languages import Language, plain_language
from casepunct.registry import Registry
from casepunct.storage.model_folder import SavedModel, find_model, read_model, shipped_models
from casepunct.text import Label

# The columns of a prediction's case probabilities. A case is that of the word inside a sentence.
LOWER, CAPITAL, UPPER, MIXED = range(4)
DEVICES = ("cpu", "cuda")


class Passage(NamedTuple):
    """Lower-case words for a model to label, and what else is known of them.

    `opens` and `closes` say whether the words begin and end a text. The last three fields have an
    item for each word, or are empty, and a model may ignore them.
    """

    words: Sequence[str]
    language: Language
    opens: bool = True
    closes: bool = True
    pauses: Sequence[float] = ()  # The seconds of silence after each word; NaN where unknown.
    forms: Sequence[str] = ()  # Each word in the case that it already has.
    marks: Sequence[str] = ()  # The marks that each word already has.

    def between(self, start: int, stop: int) -> "Passage":
        """The passage of some of these words."""
        words, language, opens, closes, pauses, forms, marks = self
        opens, closes, own = opens and not start, closes and stop >= len(words), slice(start, stop)
        return Passage(words[own], language, opens, closes, pauses[own], forms[own], marks[own])


class Prediction(NamedTuple):
    """A label for each word. The rules add the capital that opens a sentence if it lacks one."""

    labels: Sequence[Label]
    # A row for each word, with a column for no mark and then one for each of the model's `marks`.
    mark_probabilities: np.ndarray | None = None
    case_probabilities: np.ndarray | None = None  # (words, 4)
    # The places where a stop ends the sentence even if it follows an abbreviation.
    sentence_ends: Collection[int] = ()


class Model:
    """Gives words their labels. A new kind overrides `predict`, and `from_saved` to be stored."""

    languages: Sequence[str] = ()  # Their codes. A model that declares none is given any text.
    marks: Sequence[str] = ",.?"  # Those that it can write. `.`, `?` and `!` end a sentence.
    reads_context = False  # Whether a passage's `forms` and `marks` make any difference.
    gives_final_labels = False  # Whether they need no rule, as the papers' models' labels do not.
    devices: Sequence[str] = ("cpu",)  # With more, `from_saved` takes the `device` too.
    device = "cpu"
    source: str | SavedModel | None = None  # What `open_model` opened it from.

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        """A shipped model is pickled as its name, and any other stored one as its files."""
        return (
            (open_model, (self.source, self.device))
            if self.source
            else super().__reduce_ex__(protocol)
        )

    def prepare(self) -> None:
        """Do now whatever slow work the first prediction would need, such as a download."""

    def predict(self, passages: Sequence[Passage]) -> list[Prediction]:
        """A prediction for each passage, which the other passages must not sway."""
        raise NotImplementedError

    def start(self, passages: Sequence[Passage]) -> Callable[[], list[Prediction]]:
        """A function that gives what `predict` does. The work may begin in other threads."""
        return lambda: self.predict(passages)

    def language(self, code: str) -> Language:
        """One of the model's languages, with any abbreviations that it has learned."""
        return plain_language(code or "en")

    @classmethod
    def from_saved(cls, saved: SavedModel) -> Self:
        """The model that a folder holds."""
        raise NotImplementedError


KINDS: Registry[type[Model]] = Registry(
    "casepunct.models",
    {
        "tagger": "casepunct.tagger.model:Tagger",
        "retagger": "casepunct.classifiers.model:RetaggingModel",
        "transition": "casepunct.transition.model:TransitionModel",
    },
)


def open_model(
    name: str | os.PathLike[str] | SavedModel | None, device: str = "cpu", prepare: bool = True
) -> Model:
    """Open a shipped model by its name, a model folder, or the model of a run folder."""
    folder = Path() if isinstance(name, SavedModel) else find_model(name)
    saved = name if isinstance(name, SavedModel) else read_model(folder)
    if saved.kind not in KINDS:
        raise unknown("kind of model", str(saved.kind), KINDS.names(), str(folder))
    if saved.kind == "transition":
        require_extra("torch", "lstm")
    kind, options = KINDS[saved.kind], {} if device == "cpu" else {"device": device}
    if device not in kind.devices:
        raise unknown("device", device, kind.devices, f"a {saved.kind} model")
    try:
        model = kind.from_saved(saved, **options)
        model.languages, model.device = saved.about.get("languages", model.languages), device
        if prepare:
            model.prepare()
    except (AttributeError, KeyError, TypeError):
        raise CasepunctError(f"{folder}: not a whole model; copy the folder again") from None
    model.source = folder.name if folder in shipped_models().values() else saved
    return model
