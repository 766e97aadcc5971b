"""From a recipe to its corpus: found, split, sampled, extended and degraded as the recipe says."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, chain, starmap, zip_longest
from pathlib import Path
from typing import Any

from casepunct.annotation.punkt import PUNKT_FILE, read_punkt
from casepunct.corpora import folder, news, sentences
from casepunct.corpora.catalogue import find_corpus, located
from casepunct.corpora.corpus import (
    SPLITS,
    Corpus,
    Cutter,
    Document,
    cross_validation,
    resplit,
    whole,
    with_own_ids,
)
from casepunct.corpora.iwslt import load_iwslt
from casepunct.corpora.noise import degraded
from casepunct.errors import CasepunctError
from casepunct.experiment.recipe import Recipe
from casepunct.experiment.workspace import Workspace
from casepunct.languages import english, find_language
from casepunct.storage.data_files import DataFiles


def load_folds(recipe: Recipe, workspace: Workspace) -> list[Corpus]:
    """The recipe's corpus, or with cross-validation one arrangement of it for each fold."""
    corpus = _joined(recipe.corpus, recipe, workspace, recipe.trains)
    if recipe.resplit:
        corpus = resplit(corpus, recipe.seed_of_split)
    if recipe.test_corpus:
        tested = _joined(recipe.test_corpus, recipe, workspace, trains=False)
        corpus = replace(corpus, name=tested.name, test=tested.test)
    folds = [corpus]
    if recipe.cross_validation:
        folds = cross_validation(corpus, recipe.cross_validation, recipe.seed_of_split)
    return [_prepared(fold, recipe, workspace) for fold in folds]


def load_corpus(recipe: Recipe, workspace: Workspace) -> Corpus:
    """The recipe's corpus, or its first fold."""
    return load_folds(recipe, workspace)[0]


def scoring_recipe(
    model: str, source: str, settings: Mapping[str, Any], workspace: Workspace
) -> Recipe:
    """The recipe that scores a system. Unless told otherwise, it takes a treebank as sentences."""
    corpus = str(settings.get("corpus", news.NAME))
    path = None if corpus == news.NAME else located(corpus, workspace.data_root)
    files = (folder.own_splits(path).get("test") or folder.files_in(path))[:1] if path else []
    is_treebank = any(one.is_file() and sentences.is_treebank(one) for one in files)
    name = Path(source).resolve().name.lstrip(".").partition(".")[0] or model
    usual = {"name": name, "task": "sentences" if is_treebank else "stream"}
    return Recipe().updated({"model": model, "source": source, **usual, **settings})


def _joined(names: str, recipe: Recipe, workspace: Workspace, trains: bool) -> Corpus:
    """`a+b` is the corpora `a` and `b` together, split by split."""
    parts = [names] if located(names, workspace.data_root) else names.split("+")
    first, *others = found = [_read(name, recipe, workspace, trains) for name in parts]
    if not others:
        return first
    train, dev, test = (
        with_own_ids(chain.from_iterable(one.splits[split] for one in found)) for split in SPLITS
    )
    return Corpus("+".join(Path(one.name).name for one in found), train, dev, test, first.has_case)


def _read(name: str, recipe: Recipe, workspace: Workspace, trains: bool) -> Corpus:
    cut, reader = _readers(recipe)
    if name in (news.NAME, news.LARGE):
        if recipe.lang != english().code:
            wanted = "a CoNLL-U file or the folder of a treebank"
            raise CasepunctError(
                f"the news benchmark is English; for {recipe.lang}, pass --corpus with "
                + (wanted if recipe.task == "sentences" else "a folder of ordinary text")
            )
        corpus = news.load_news(cut)
        if name == news.LARGE:
            large = {"extra_corpora": [news.OTHER_ARTICLES], "train_words": news.LARGE_WORDS}
            return _filled_up(corpus, recipe.updated(large | {"seed": 0}), workspace)
        return corpus
    path = find_corpus(name, workspace.data_root)
    if benchmark := load_iwslt(path, recognised=name == "iwslt-asr"):
        if recipe.task != "stream":
            raise CasepunctError(f"{path}: IWSLT has no sentences or case; set task=stream")
        return benchmark
    load = folder.load_folder if trains else folder.load_references
    return load(path, recipe.seed_of_split, reader)


def _readers(recipe: Recipe) -> tuple[Cutter, folder.Reader]:
    language = find_language(recipe.lang)
    if recipe.task == "stream":
        return partial(whole, language=language), partial(folder.read_documents, language=language)
    is_english = language.code == english().code
    split = _english_sentences if is_english else partial(sentences.split_by_rule, language)
    return partial(sentences.cut, splitter=split), partial(sentences.read_sentences, splitter=split)


def _english_sentences(text: str) -> list[str]:
    return DataFiles().load(PUNKT_FILE, read_punkt).tokenize(text)


def _prepared(corpus: Corpus, recipe: Recipe, workspace: Workspace) -> Corpus:
    if recipe.train_words:
        train = _sample(corpus.train, recipe.train_words, recipe.seed)
        corpus = _filled_up(replace(corpus, train=train), recipe, workspace)
    if recipe.input != "clean":
        corpus = degraded(corpus, recipe.input, recipe.error_rate, recipe.train_on_errors)
    return corpus.checked() if recipe.trains else corpus


def _filled_up(corpus: Corpus, recipe: Recipe, workspace: Workspace) -> Corpus:
    lacking = recipe.train_words - sum(len(document.words) for document in corpus.train)
    return replace(corpus, train=[*corpus.train, *_extra(recipe, workspace, lacking)])


def _outside_texts(name: str, workspace: Workspace) -> list[tuple[str, str]]:
    """The id and text of each document that a run may learn from in another corpus."""
    if name == news.OTHER_ARTICLES:
        return list(news.other_articles())
    return list(folder.training_texts([find_corpus(name, workspace.data_root)]))


def _extra(recipe: Recipe, workspace: Workspace, words: int) -> list[Document]:
    """At least `words` words of the extra corpora, taken from each in turn, if they have them."""
    if words <= 0:
        return []
    sources, (cut, _) = [], _readers(recipe)
    for name in recipe.extra_corpora:
        texts = _outside_texts(name, workspace)
        random.Random(recipe.seed).shuffle(texts)
        sources.append(chain.from_iterable(starmap(cut, texts)))
    documents = []
    for document in filter(None, chain.from_iterable(zip_longest(*sources))):
        if document.words:
            documents.append(document)
            words -= len(document.words)
        if words <= 0:
            break
    return documents


def _sample(documents: Sequence[Document], words: int, seed: int) -> list[Document]:
    """Whole documents up to at least `words` words. A larger sample holds each smaller one."""
    order = random.Random(seed).sample(range(len(documents)), len(documents))
    before = accumulate((len(documents[at].words) for at in order), initial=0)
    chosen = (at for at, so_far in zip(order, before, strict=False) if so_far < words)
    return [documents[at] for at in sorted(chosen)]
