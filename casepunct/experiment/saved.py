"""Scores a model that has already been trained: a shipped one, or any model folder."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from casepunct.corpora.corpus import Corpus, Document
from casepunct.corpora.iwslt import join_clitics
from casepunct.errors import CasepunctError
from casepunct.experiment.context import Context
from casepunct.experiment.outcome import Outcome, Trainer
from casepunct.experiment.recipe import Recipe
from casepunct.languages import Language, find_language
from casepunct.models import Model, Passage, open_model
from casepunct.restoring.restorer import Restorer, Word, load
from casepunct.storage.model_folder import find_model, model_checksum, read_model
from casepunct.terminal.progress import Timings, progress
from casepunct.text import Label, case_of


def check(recipe: Recipe) -> None:
    """Refuse a model that is missing, before any text is read."""
    model_checksum(recipe.source)


def trainer(recipe: Recipe, corpus: Corpus, context: Context) -> Trainer:
    """A function that has the model label each split. Nothing is trained."""
    splits: dict[str, Sequence[Document]] = {
        name: corpus.splits[name] for name in recipe.splits if corpus.splits[name]
    }
    if not splits:
        raise CasepunctError(f"{corpus.name}: has no {' or '.join(recipe.splits)} text; add some")
    model, about = open_model(recipe.source), read_model(find_model(recipe.source)).about
    load(model, lang=recipe.lang)  # This refuses a language that the model lacks.
    details = {"model_checksum": model_checksum(recipe.source), "about": about}
    return partial(_label, recipe, splits, corpus.has_case, model, details)


def _label(
    recipe: Recipe,
    splits: dict[str, Sequence[Document]],
    has_case: bool,
    model: Model,
    details: dict[str, Any],
    context: Context,
    timings: Timings,
) -> Outcome:
    labels, evidence = {}, {}
    restorer, language = load(model, lang=recipe.lang), find_language(recipe.lang)
    for name, documents in splits.items():
        with timings.stage(name):
            if model.gives_final_labels and has_case:
                found = model.predict([Passage(one.words, language) for one in documents])
                labels[name] = np.array([each.name for one in found for each in one.labels], object)
                continue
            shown = progress(documents, f"scoring {name}", unit="doc", show=context.verbose)
            words = list(chain.from_iterable(_restored(restorer, one, has_case) for one in shown))
        bare = chain.from_iterable(one.words for one in documents)
        chosen = map(partial(_label_of, language, has_case, recipe.task), bare, words)
        labels[name] = np.array([label.name for label in chosen], object)
        evidence[name] = pd.DataFrame(words)[["case_confidence", "mark_confidence"]].astype(float)
    notes = ["The model was trained beforehand, on other text than this corpus's training split."]
    return Outcome(
        [labels], None, notes * ("trained_on" not in details["about"]), details, evidence
    )


def _restored(restorer: Restorer, document: Document, has_case: bool) -> list[Word]:
    """IWSLT splits its clitics off. A model reads them joined, and the last part takes the mark."""
    if has_case:
        return restorer.predict(document.words)
    words, places = join_clitics(document.words)
    found = dict(zip(places, restorer.predict(words), strict=True))
    return [found.get(at, Word("")) for at in range(len(document.words))]


def _label_of(language: Language, has_case: bool, task: str, bare: str, word: Word) -> Label:
    marks = language.plain(word.marks.strip())
    openings = "".join(language.opening_marks.values())
    form = word.form if bare.startswith(tuple(openings)) else word.form.lstrip(openings)
    if has_case and task == "stream":
        return Label(case_of(form, bare), tuple(marks))
    # In IWSLT and in treebanks, an abbreviation's stop is no mark.
    marks = marks[-1:] if word.ends_sentence or marks[-1:] != "." else ""
    return Label(after=tuple(marks), before=tuple(word.form[: len(word.form) - len(form)]))
