"""From a recipe to what its model is given: data files and token tables."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd

from casepunct.annotation.annotator import Annotator, token_table
from casepunct.annotation.pipelines import find_pipeline
from casepunct.annotation.punkt import PUNKT_FILE
from casepunct.annotation.tagging import lemmas_out_of_context
from casepunct.corpora.corpus import Corpus, Document
from casepunct.experiment.build import bnc_priors, punkt_of
from casepunct.experiment.recipe import LINEAR_MODELS, Recipe
from casepunct.experiment.run_data import SCORED_SPLITS
from casepunct.experiment.workspace import Workspace
from casepunct.features.associations import ASSOCIATIONS_FILE
from casepunct.features.priors import PRIORS_FILE, CaseCounter, build_priors
from casepunct.languages import english
from casepunct.storage.archive import State
from casepunct.storage.data_files import DataFiles
from casepunct.storage.locations import bundled
from casepunct.text import Label

TRAINING_SPLIT = "the training split"


def load_data(recipe: Recipe, corpus: Corpus, workspace: Workspace) -> DataFiles:
    """The data files of the recipe's language, with any that the recipe replaces."""
    data = DataFiles.from_folder(workspace.data_root / recipe.data) if recipe.data else DataFiles()
    if recipe.bnc:
        counts = _counted_once((workspace.data_root / recipe.bnc).resolve())
        data = data.with_file(PRIORS_FILE, counts)
    if recipe.lang != english().code:
        data = _for_language(data, recipe, corpus)
    return data


def _for_language(given: DataFiles, recipe: Recipe, corpus: Corpus) -> DataFiles:
    """Priors and PUNKT are the user's, or else bundled, or else learned from the training split."""
    folder = bundled("data") / recipe.lang
    files = {path.name: path.read_bytes() for path in folder.glob("*.json.gz")}
    names = (PRIORS_FILE, PUNKT_FILE, ASSOCIATIONS_FILE)
    data = DataFiles(files | {name: given.read(name) for name in names if given.is_own(name)})
    if data.is_own(PRIORS_FILE) and data.is_own(PUNKT_FILE):
        return data
    texts, sources = list(map(_written, corpus.train)), {"sources": [TRAINING_SPLIT]}
    if not data.is_own(PUNKT_FILE):
        data = data.with_file(PUNKT_FILE, sources | punkt_of(texts, recipe.lang))
    if not data.is_own(PRIORS_FILE):
        data = data.with_file(PRIORS_FILE, sources | _own_priors(texts, recipe, corpus))
    return data


def _written(document: Document) -> str:
    pairs = zip(document.words, document.labels, strict=True)
    return " ".join(Label.parse(label).apply(word) for word, label in pairs)


def _own_priors(texts: Sequence[str], recipe: Recipe, corpus: Corpus) -> State:
    """A word of one document alone is left out, or the model would never meet an unseen word."""
    counter = CaseCounter()
    for text in texts:
        counter.add(text)
    lemmatise = partial(lemmas_out_of_context, find_pipeline(recipe.lang, recipe.spacy))
    state = build_priors(counter, lemmatise, min_count=2)
    spread = Counter(word for document in corpus.train for word in set(document.words))
    return {
        part: {word: value for word, value in entries.items() if spread[word] > 1}
        for part, entries in state.items()
    }


@lru_cache(maxsize=1)
def _counted_once(bnc: Path) -> State:
    """A table or an ablation would otherwise count the whole BNC for each of its runs."""
    return bnc_priors(bnc)


def make_annotator(recipe: Recipe, data: DataFiles, workspace: Workspace) -> Annotator:
    """An annotator for the recipe's language, which uses the workspace's cache and jobs."""
    pipeline = find_pipeline(recipe.lang, recipe.spacy)
    return Annotator(data, workspace.annotation_cache, workspace.jobs, workspace.verbose, pipeline)


def base_table(
    documents: Sequence[Document], annotator: Annotator, tagging: str = "window"
) -> pd.DataFrame:
    """The 16 base features: the corpus's own if it brings them, or else those of its bare words."""
    words = [document.words for document in documents]
    brought = [document.columns for document in documents if document.columns is not None]
    if len(brought) == len(words):
        return token_table(words, brought)
    return annotator.bare(words, tagging)


def gold_table(documents: Sequence[Document], annotator: Annotator) -> pd.DataFrame:
    """The base features as the taggers find them in the original, cased and punctuated text."""
    return annotator.restored([one.words for one in documents], [one.labels for one in documents])


def scored_splits(recipe: Recipe, corpus: Corpus) -> dict[str, Sequence[Document]]:
    """The splits that the recipe scores, dev first."""
    return {name: corpus.splits[name] for name in SCORED_SPLITS if name in recipe.splits}


def warm_cache(work: Sequence[tuple[Recipe, Corpus]], workspace: Workspace) -> None:
    """Tag once, on every core, the text that runs side by side would each tag for themselves."""
    annotators: dict[Recipe, Annotator] = {}
    wanted: dict[Recipe, dict[tuple[str, ...], None]] = {}
    for recipe, corpus in work:
        slides = recipe.model in LINEAR_MODELS and recipe.tagging == "window"
        if workspace.cache and slides and recipe.gold != "tags":
            tools = Recipe(data=recipe.data, lang=recipe.lang, spacy=recipe.spacy)
            if tools not in annotators:
                data = load_data(tools, corpus, workspace)
                annotators[tools] = make_annotator(tools, data, workspace)
            documents = chain(corpus.train, *scored_splits(recipe, corpus).values())
            texts = (tuple(document.words) for document in documents if not document.columns)
            wanted.setdefault(tools, {}).update(dict.fromkeys(texts))
    for tools, distinct in wanted.items():
        annotators[tools].windows(list(distinct))


def gold_labels(documents: Sequence[Document]) -> np.ndarray:
    """The documents' labels, end to end."""
    return np.array([label for document in documents for label in document.labels], object)
