"""A tagger's recipe."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from casepunct.storage.recipes import Count, Dropout, Positive, Seed, Settings, Weight


@dataclass(frozen=True)
class TaggerRecipe(Settings):
    """`docs/training.md` explains each key. A 0 stands for a value that suits the text."""

    folder = "experiments/models"

    network: Literal["lstm", "bert"] = "lstm"
    encoder: str = ""
    start: str = ""
    teacher: str = ""
    taught_words: Count = 0
    lang: str = ""
    lang_from_names: bool = False
    rank: Count = 0
    layers: Count = 0
    embedding: Positive = 128
    hidden: Count = 0
    words: Count = 0
    rate: Annotated[float, Meta(ge=0, le=1e6)] = 0.0
    batch: Count = 0
    window: Annotated[int, Meta(ge=0, le=500)] = 0
    margin: Count = 12
    dev_words: Positive = 60_000
    dropout: Dropout = 0.1
    seed: Seed = 0
    run_ons: tuple[str, ...] = ()
    dev_corpora: tuple[str, ...] = ()
    corpora: dict[str, Weight] = field(default_factory=dict)
