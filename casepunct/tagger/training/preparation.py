"""Reads the corpora into lexicons, sources to draw from, and held-out text."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from casepunct.errors import CasepunctError
from casepunct.languages import Language
from casepunct.storage.model_folder import SavedModel
from casepunct.tagger.lexicon import Lexicon
from casepunct.tagger.model import lexicon_of
from casepunct.tagger.training.run_ons import without_run_ons
from casepunct.tagger.training.samples import Source
from casepunct.tagger.training.settings import TaggerRecipe
from casepunct.tagger.training.targets import Targets, read_targets

_EXCERPT_CHARACTERS = 5000


@dataclass(frozen=True)
class Texts:
    """One corpus. With no `weight`, it counts by its size. With no `train`, it is only held out."""

    train: Sequence[str]
    dev: Sequence[str]
    language: Language
    weight: float = 0


def count_lexicons(corpora: Mapping[str, Texts], start: SavedModel | None) -> dict[str, Lexicon]:
    """A lexicon for each language of the corpora, which keeps what `start` knew of other words."""
    lexicons = {}
    for code, language in {one.language.code: one.language for one in corpora.values()}.items():
        texts = (
            text for one in corpora.values() if one.language.code == code for text in one.train
        )
        counted = Lexicon.count(texts, language)
        lexicons[code] = counted.joined(lexicon_of(start.state, code)) if start else counted
    return lexicons


def read_corpora(
    recipe: TaggerRecipe, corpora: Mapping[str, Texts], lexicons: Mapping[str, Lexicon]
) -> tuple[list[Source], list[Targets]]:
    """The sources and the held-out text. No more of a corpus is read than training gets through."""
    weights = {name: one.weight or sum(map(len, one.train)) for name, one in corpora.items()}
    sources, held_out = [], []
    for name, texts in corpora.items():
        share, rng = weights[name] / sum(weights.values()), random.Random(recipe.seed)
        lexicon = lexicons[texts.language.code]
        if not texts.train:
            held_out.append(read_targets(texts.dev, lexicon, recipe.dev_words / len(corpora)))
            continue
        excerpts = [excerpt for text in texts.train for excerpt in _excerpts(text)]
        rng.shuffle(excerpts)
        targets = read_targets(excerpts, lexicon, recipe.words * share or math.inf, rng)
        if not (targets.labels[:, 0] > 0).any():
            raise CasepunctError(f"{name}: no marks to learn from; pass ordinary punctuated text")
        dev = read_targets(texts.dev, lexicon, recipe.dev_words * share)
        if Path(name).name in recipe.run_ons:
            targets, dev = without_run_ons(targets), without_run_ons(dev)
        sources.append(Source(targets, share))
        held_out.append(dev)
    held_out = [one for one in held_out if one.words]
    if not held_out:
        raise CasepunctError(f"{', '.join(corpora)}: too little text to hold any out; add more")
    return sources, held_out


def _excerpts(text: str) -> Iterator[str]:
    """Runs of whole paragraphs, so that a short training still meets many documents."""
    start = 0
    while (end := text.find("\n", start + _EXCERPT_CHARACTERS)) >= 0:
        yield text[start:end]
        start = end + 1
    yield text[start:]
