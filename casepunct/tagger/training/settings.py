"""A tagger's recipe."""

from dataclasses import dataclass, field

from casepunct.resources.settings import Settings, choice, number


@dataclass(frozen=True)
class TaggerRecipe(Settings):
    """`docs/training.md` explains each key. A 0 stands for a value that suits the text."""

    network: str = choice("lstm", "bert")
    encoder: str = ""
    start: str = ""
    teacher: str = ""
    lang: str = ""
    layers: int = number(0)
    embedding: int = number(128, 1)
    hidden: int = number(0)
    words: int = number(0)
    rate: float = number(0.0)
    batch: int = number(0)
    dropout: float = number(0.1, 0, 0.9)
    seed: int = number(0, 0, 2**31 - 1)
    run_ons: tuple[str, ...] = ()
    corpora: dict[str, float] = field(default_factory=dict)
