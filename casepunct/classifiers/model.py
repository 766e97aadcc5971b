"""A trained `Retagger` as a model: words in, labels out, and a model folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import pandas as pd

from casepunct.annotation.annotator import Annotator, by_document
from casepunct.annotation.pipelines import Pipeline
from casepunct.classifiers.retagging import Retagger
from casepunct.classifiers.token_classifier import TokenClassifier
from casepunct.features.vectorizer import data_files_of
from casepunct.models import Model, Passage, Prediction
from casepunct.storage.data_files import DataFiles
from casepunct.storage.model_folder import SavedModel
from casepunct.text import Label


@dataclass(eq=False)
class RetaggingModel(Model):
    """Baldwin & Joseph's pipeline. It reads bare words, and gives no probabilities.

    With `joint`, the last round chooses marks and capitals together. Without it, each word gets its
    own best class, as in the paper. `tagging` is the recipe's key.
    """

    retagger: Retagger
    annotator: Annotator
    tagging: str = "window"
    joint: bool = True

    marks = ",.?!;:"
    gives_final_labels = True

    def predict(self, passages: Sequence[Passage]) -> list[Prediction]:
        """Each passage's labels after the last round of retagging."""
        table, last = self.last_table([one.words for one in passages]), self.retagger.rounds_[-1]
        labels = last.predict_jointly(table) if self.joint else last.predict(table)
        return [Prediction(list(map(Label.parse, names))) for names in by_document(table, labels)]

    def last_table(self, documents: Sequence[Sequence[str]]) -> pd.DataFrame:
        """The token table that the last round reads."""
        table = self.annotator.bare(documents, self.tagging)
        for classifier in self.retagger.rounds_[:-1]:
            table = self.annotator.retag(table, classifier.predict(table))
        return table

    def to_saved(self) -> SavedModel:
        """Every round's classifier, with copies of the data files that they read."""
        rounds = self.retagger.rounds_
        names = [*self.annotator.data_files, *data_files_of(rounds[0].vectorizer_.features_)]
        states = [classifier.to_state() for classifier in rounds]
        return SavedModel(
            "retagger",
            {"rounds": states, "tagging": self.tagging, "joint": self.joint},
            {name: self.annotator.data.read(name) for name in names},
            {"spacy_model": str(self.annotator.pipeline), "rounds": len(rounds)},
        )

    @classmethod
    def from_saved(cls, saved: SavedModel) -> Self:
        """The model that a folder holds. It reads none of the bundled data files."""
        name, _, version = saved.about["spacy_model"].rpartition("-")
        annotator = Annotator(DataFiles(saved.files), pipeline=Pipeline(name, version))
        rounds = [TokenClassifier.from_state(one, annotator.data) for one in saved.state["rounds"]]
        retagger = Retagger(rounds[0], annotator, iters=len(rounds) - 1)
        retagger.rounds_ = rounds
        state = {"tagging": "window", "joint": False, **saved.state}  # Before format 3 it was so.
        return cls(retagger, annotator, state["tagging"], state["joint"])
