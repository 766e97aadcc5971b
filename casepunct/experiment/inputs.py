"""From a recipe to what its model is given: a corpus, data files and token tables."""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

import numpy as np
import pandas as pd

from casepunct.annotation.annotator import Annotator, token_table
from casepunct.corpora import news
from casepunct.corpora.corpus import Corpus, Document
from casepunct.corpora.folder import load_folder
from casepunct.experiment.context import Context
from casepunct.experiment.recipe import Recipe
from casepunct.features.priors import PRIORS_FILE
from casepunct.resources.data_files import DataFiles


def load_corpus(recipe: Recipe, context: Context) -> Corpus:
    if recipe.corpus == news.NAME:
        corpus = news.load_news()
    else:
        seed = recipe.seed if recipe.split_seed < 0 else recipe.split_seed
        corpus = load_folder(context.data_root / recipe.corpus, seed)
    if recipe.train_words:
        corpus = replace(corpus, train=sample(corpus.train, recipe.train_words, recipe.seed))
    return corpus.checked()


def sample(documents: Sequence[Document], words: int, seed: int) -> list[Document]:
    """Whole documents up to at least `words` words. A larger sample holds each smaller one."""
    order = random.Random(seed).sample(range(len(documents)), len(documents))
    before = accumulate((len(documents[at].words) for at in order), initial=0)
    chosen = (at for at, so_far in zip(order, before, strict=False) if so_far < words)
    return [documents[at] for at in sorted(chosen)]


def load_data(recipe: Recipe, context: Context) -> DataFiles:
    data = DataFiles.from_folder(context.data_root / recipe.data) if recipe.data else DataFiles()
    if recipe.bnc:
        from casepunct.experiment.build import bnc_priors

        data = data.with_file(PRIORS_FILE, bnc_priors(context.data_root / Path(recipe.bnc)))
    return data


def make_annotator(data: DataFiles, context: Context) -> Annotator:
    return Annotator(data, context.annotation_cache, context.jobs, context.verbose)


def base_table(documents: Sequence[Document], annotator: Annotator) -> pd.DataFrame:
    """The 16 base features: the corpus's own if it brings them, or else the sliding window's."""
    words = [document.words for document in documents]
    brought = [document.columns for document in documents if document.columns is not None]
    return token_table(words, brought) if len(brought) == len(words) else annotator.windows(words)


def gold_labels(documents: Sequence[Document]) -> np.ndarray:
    return np.array([label for document in documents for label in document.labels], object)
