"""A recipe: everything that decides a run's result, read from TOML and validated."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from casepunct.errors import CasepunctError, unknown
from casepunct.resources.files import read_toml
from casepunct.resources.locations import find_toml
from casepunct.resources.settings import Settings, choice, number

LINEAR_MODELS = ("svm", "ib1", "kernel", "crf")
TRANSITION_MODELS = ("lstm", "lookahead")
_NAME = re.compile(r"[^./\\\0][^/\\\0]*")
_FILE_AND_VARIANT = re.compile(r"(.*?)(?::([\w+-]+))?", re.S)


@dataclass(frozen=True)
class Recipe(Settings):
    """`docs/recipes.md` explains each key."""

    name: str = "run"
    title: str = ""
    paper: str = ""
    series: str = ""

    corpus: str = "news"
    task: str = choice("stream", "sentences")
    lang: str = choice("en", "cs", "de", "es", "fr")
    seed: int = number(0, 0, 2**31 - 1)
    split_seed: int = number(-1, -1)
    train_words: int = number(0)
    extra_corpora: tuple[str, ...] = ()
    input: str = choice("clean", "letters", "asr", "ocr")
    error_rate: float = number(0.1, 0, 1)
    train_on_errors: bool = True

    model: str = choice(*LINEAR_MODELS, *TRANSITION_MODELS, "final-period")
    features: str = "all"
    drop: tuple[str, ...] = ()
    tag: str = choice("", "1", "2", "3", "4", "5", "vote")
    data: str = ""
    bnc: str = ""

    c: float = number(0.07, 1e-9)
    scheme: str = choice("ovr", "parts", "crammer_singer")
    kernel: str = choice("linear", "rbf", "poly")
    offset: bool = False
    min_class_count: int = number(3, 1)
    keep_nochange: float = number(1.0, 0.01, 1)
    combine: str = choice("none", "heuristic", "meta")
    gold: str = choice("none", "tags", "punctuation", "case")

    iters: int = number(0)
    tol: float = number(0.0, 0, 1)
    folds: int = number(0)

    vectors: str = ""
    vector_corpora: tuple[str, ...] = ()
    optimiser: str = choice("adam", "sgd")
    dropout: float = number(0.2, 0, 0.9)
    epochs: int = number(10, 1)
    patience: int = number(2, 1)
    beam: int = number(1, 1, 1000)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not _NAME.fullmatch(self.name):
            raise CasepunctError(f"name is {self.name!r}; give one that can name a folder")
        for broken, remedy in self._conflicts():
            if broken:
                raise CasepunctError(remedy)

    def _conflicts(self) -> list[tuple[bool, str]]:
        sentences, linear = self.task == "sentences", self.model in LINEAR_MODELS
        given_parts = self.gold in ("punctuation", "case")
        return [
            (sentences and linear, f"{self.model} reads a caseless stream; set task=stream"),
            (sentences and self.input != "clean", f"input={self.input} needs task=stream"),
            (not sentences and self.model == "final-period", "final-period needs task=sentences"),
            (self.gold != "none" and not linear, f"gold={self.gold} needs a model such as svm"),
            (self.gold != "none" and self.iters > 0, f"gold={self.gold} needs iters=0"),
            (given_parts and self.combine != "meta", f"gold={self.gold} needs combine=meta"),
            (self.combine != "none" and self.model != "svm", "combine needs model=svm"),
            (self.kernel != "linear" and self.model != "kernel", "kernel needs model=kernel"),
            (bool(self.extra_corpora) and not self.train_words, "extra_corpora needs train_words"),
        ]

    @property
    def seed_of_split(self) -> int:
        return self.seed if self.split_seed < 0 else self.split_seed

    @property
    def measure(self) -> str:
        """Each task is scored as its paper scores it."""
        return "punctuation" if self.task == "sentences" else "classes"


def load_recipe(name: str | Path) -> Recipe:
    """A recipe of `experiments/` by name, or a file by its path. `NAME:VARIANT` picks a variant."""
    recipes = load_recipes(name)
    if len(recipes) > 1:
        names = ", ".join(f"{name}:{recipe.name}" for recipe in recipes)
        raise CasepunctError(f"{name}: has several variants; choose from {names}")
    return recipes[0]


def load_recipes(name: str | Path) -> list[Recipe]:
    """A recipe's variants, or the recipe alone if it has none."""
    file, chosen = _FILE_AND_VARIANT.fullmatch(str(name)).groups()  # type: ignore[union-attr]
    path = find_toml(file, "experiments", "recipe")
    own = read_toml(path)
    variants = own.pop("variants", None) or {path.stem: {}}
    if not isinstance(variants, dict) or not all(isinstance(v, dict) for v in variants.values()):
        raise CasepunctError(f"{path}: write each variant under a heading such as [variants.small]")
    if chosen and chosen not in variants:
        raise unknown("variant", chosen, variants, str(path))
    return [
        Recipe().updated({"name": key, **_inherit(own | variant, path, ())}, str(path))
        for key, variant in variants.items()
        if chosen in (None, key)
    ]


def _inherit(own: dict[str, Any], path: Path, children: tuple[Path, ...]) -> dict[str, Any]:
    if path.resolve() in children:
        raise CasepunctError(f"{path}: extends itself; remove an `extends` line")
    if str(own.get("features", "")).endswith(".toml"):
        own["features"] = str(path.parent / own["features"])
    if "extends" not in own:
        return own
    parent = find_toml(str(own.pop("extends")), "experiments", "recipe", path.parent)
    inherited = _inherit(read_toml(parent), parent, (*children, path.resolve()))
    return {key: value for key, value in inherited.items() if key not in _NOT_INHERITED} | own


_NOT_INHERITED = ("name", "title", "paper", "variants")  # these describe the parent's own result
