"""A recipe: everything that decides a run's result, read from TOML and validated."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from msgspec import Meta

from casepunct.errors import CasepunctError
from casepunct.languages import find_language
from casepunct.storage.recipes import Count, Dropout, Positive, Seed, Settings, Share, Weight
from casepunct.terminal.progress import note

LINEAR_MODELS = ("svm", "ib1", "kernel", "crf")
TRANSITION_MODELS = ("lstm", "lookahead")
UNTRAINED_MODELS = ("saved", "outside")
_NAME = re.compile(r"[^./\\\0][^/\\\0]*")


@dataclass(frozen=True)
class Recipe(Settings):
    """`docs/recipes.md` explains each key."""

    folder = "experiments"

    title: str = ""
    paper: str = ""
    series: str = ""

    corpus: str = "news"
    task: Literal["stream", "sentences"] = "stream"
    lang: str = "en"
    seed: Seed = 0
    split_seed: Annotated[int, Meta(ge=-1)] = -1
    train_words: Count = 0
    extra_corpora: tuple[str, ...] = ()
    input: Literal["clean", "letters", "asr", "ocr"] = "clean"
    error_rate: Share = 0.1
    train_on_errors: bool = True

    model: Literal[
        "svm", "ib1", "kernel", "crf", "lstm", "lookahead", "final-period", "saved", "outside"
    ] = "svm"
    features: str = "all"
    drop: tuple[str, ...] = ()
    tag: Literal["", "1", "2", "3", "4", "5", "vote"] = ""
    data: str = ""
    bnc: str = ""

    c: Weight = 0.07
    scheme: Literal["ovr", "parts", "crammer_singer"] = "ovr"
    kernel: Literal["linear", "rbf", "poly"] = "linear"
    offset: bool = False
    min_class_count: Positive = 3
    keep_nochange: Annotated[float, Meta(ge=0.01, le=1)] = 1.0
    combine: Literal["none", "heuristic", "meta", "paper-meta"] = "none"
    gold: Literal["none", "tags", "punctuation", "case"] = "none"

    iters: Count = 0
    tol: Share = 0.0
    cross_fit: Count = 0

    vectors: str = ""
    vector_corpora: tuple[str, ...] = ()
    optimiser: Literal["adam", "sgd"] = "adam"
    dropout: Dropout = 0.2
    epochs: Positive = 10
    patience: Positive = 2
    beam: Annotated[int, Meta(ge=1, le=1000)] = 1

    test_corpus: str = ""
    cross_validation: Annotated[int, Meta(ge=0, le=1000)] = 0
    add: tuple[str, ...] = ()
    fold_names: bool = False
    source: str = ""
    splits: tuple[Literal["dev", "test"], ...] = ("dev", "test")
    averaged_steps: Positive = 100
    tagging: Literal["window", "whole"] = "window"
    spacy: str = ""
    resplit: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "lang", find_language(self.lang).code)
        if not _NAME.fullmatch(self.name):
            raise CasepunctError(f"name is {self.name!r}; give one that can name a folder")
        for broken, remedy in self._conflicts():
            if broken:
                raise CasepunctError(remedy)

    def updated(self, settings: Mapping[str, Any], where: str = "") -> Self:
        """A copy with some settings changed. Recipes from before 0.3.0 call `cross_fit` `folds`."""
        own = dict(settings)
        if "folds" in own:
            own["cross_fit"] = own.pop("folds")
            note("note: the key `folds` is read as `cross_fit`; to cross-validate, pass --folds")
        return super().updated(own, where)

    def _conflicts(self) -> list[tuple[bool, str]]:
        sentences, linear = self.task == "sentences", self.model in LINEAR_MODELS
        given_parts = self.gold in ("punctuation", "case")
        has_meta = self.combine in ("meta", "paper-meta")
        return [
            (sentences and linear, f"{self.model} reads a caseless stream; set task=stream"),
            (sentences and self.input != "clean", f"input={self.input} needs task=stream"),
            (not sentences and self.model == "final-period", "final-period needs task=sentences"),
            (self.gold != "none" and not linear, f"gold={self.gold} needs a model such as svm"),
            (self.gold != "none" and self.iters > 0, f"gold={self.gold} needs iters=0"),
            (given_parts and not has_meta, f"gold={self.gold} needs combine=meta"),
            (self.combine != "none" and self.model != "svm", "combine needs model=svm"),
            (self.kernel != "linear" and self.model != "kernel", "kernel needs model=kernel"),
            (bool(self.extra_corpora) and not self.train_words, "extra_corpora needs train_words"),
            (self.cross_validation == 1, "cross-validation needs 2 folds or more"),
            (bool(self.cross_validation and self.test_corpus), "--folds takes no test_corpus"),
            (bool(self.cross_validation) and not self.trains, "--folds needs a model to train"),
            (self.trains == bool(self.source), "source goes with model=saved or model=outside"),
            (not self.splits, "splits is empty; give dev, test or both"),
            (self.trains and "dev" not in self.splits, "a trained model is always scored on dev"),
        ]

    @property
    def trains(self) -> bool:
        """Whether the run learns from the corpus's training split."""
        return self.model not in UNTRAINED_MODELS

    @property
    def seed_of_split(self) -> int:
        """The seed that splits a corpus which has no splits of its own."""
        return self.seed if self.split_seed < 0 else self.split_seed

    @property
    def measure(self) -> str:
        """Each task is scored as its paper scores it."""
        return "punctuation" if self.task == "sentences" else "classes"


def load_recipe(name: str | Path) -> Recipe:
    """A recipe of `experiments/` by name, or a file by its path. `NAME:VARIANT` picks a variant."""
    return Recipe.load(name)
