"""Repeats a run from its folder, and says whether the predictions are the same."""

from dataclasses import asdict, dataclass
from pathlib import Path

from casepunct.classifiers.model import RetaggingModel
from casepunct.corpora.corpus import Corpus
from casepunct.corpora.stored import read_folds
from casepunct.errors import CasepunctError
from casepunct.experiment import linear, transition
from casepunct.experiment.inputs import load_data
from casepunct.experiment.loading import load_folds
from casepunct.experiment.recipe import LINEAR_MODELS, TRANSITION_MODELS, Recipe
from casepunct.experiment.run_data import CORPUS
from casepunct.experiment.run_folder import Run
from casepunct.experiment.runner import Job, execute, family_of
from casepunct.experiment.system_output import Trainer
from casepunct.experiment.workspace import Workspace
from casepunct.features.feature_set import FeatureSet
from casepunct.storage.data_files import DataFiles
from casepunct.storage.model_folder import SavedModel, read_model
from casepunct.terminal.progress import Timings


@dataclass(frozen=True, repr=False)
class Repetition:
    """The new `run`, how many words of each split it labels otherwise, and any likely `causes`."""

    run: Run
    differing: dict[str, int]
    causes: list[str]

    @property
    def matches(self) -> bool:
        """Whether every prediction is the same."""
        return not any(self.differing.values())

    def __repr__(self) -> str:
        sizes = {split: len(table) for split, table in self.run.predictions.items()}
        if self.matches:
            return f"All {sum(sizes.values()):,} predictions match."
        counts = (
            f"{count:,} of {sizes[name]:,} in {name}" for name, count in self.differing.items()
        )
        return f"Predictions differ: {', '.join(counts)}. {' '.join(self.causes)}".strip()


def repeat(folder: Path, workspace: Workspace) -> Repetition:
    """A folder from before 0.3.0 lacks its corpus, which is then read from where it was."""
    first = Run.open(folder)
    recipe = Recipe().updated(first.record["settings"], str(folder))
    has_corpus = (folder / CORPUS).is_file()
    folds = read_folds(folder / CORPUS) if has_corpus else load_folds(recipe, workspace)
    model = read_model(folder / "model") if (folder / "model").is_dir() else None
    trainers = [_trainer(recipe, fold, first, model, workspace) for fold in folds]
    again = execute(Job(recipe, folds, trainers, Timings()), workspace)
    differing = {}
    for split, table in first.predictions.items():
        if not table[["word", "gold"]].equals(again.predictions[split][["word", "gold"]]):
            raise CasepunctError(f"{folder}: its corpus has changed since; put the old one back")
        differing[split] = int((table["predicted"] != again.predictions[split]["predicted"]).sum())
    return Repetition(again, differing, _causes(first, again))


def _trainer(
    recipe: Recipe, corpus: Corpus, first: Run, model: SavedModel | None, workspace: Workspace
) -> Trainer:
    """The features, the data files and the word vectors come from the run wherever it has them."""
    stored = first.record["details"].get("feature_set")
    if model and recipe.model in LINEAR_MODELS and not stored:
        stored = asdict(RetaggingModel.from_saved(model).retagger.rounds_[0].vectorizer_.features_)
    if stored:
        features = FeatureSet(**stored)
        data = _data_of(model) if model else load_data(recipe, corpus, workspace)
        return linear.trainer_with(recipe, corpus, features, data)
    if recipe.model in TRANSITION_MODELS and model:
        transition.check(recipe)
        return transition.trainer_with(recipe, corpus, transition.vectors_in(model))
    return family_of(recipe).trainer(recipe, corpus, workspace)


def _data_of(model: SavedModel) -> DataFiles:
    """A copy of a bundled file is not the run's own, and its notes should not say so."""
    bundled = DataFiles()
    return DataFiles({name: raw for name, raw in model.files.items() if raw != bundled.read(name)})


def _causes(first: Run, again: Run) -> list[str]:
    causes = []
    for part, key in [("signature", "versions"), ("details", "data_files")]:
        old, new = (run.record[part].get(key, {}) for run in (first, again))
        causes += [f"{name} has changed." for name in old if old[name] != new.get(name)]
    return causes
