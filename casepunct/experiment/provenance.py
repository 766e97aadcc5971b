"""What a linear system learned from, and what else a reader must know of its figures."""

from pathlib import Path

from casepunct.annotation.annotator import Annotator
from casepunct.annotation.pipelines import ENGLISH
from casepunct.corpora.corpus import Corpus
from casepunct.experiment.inputs import TRAINING_SPLIT
from casepunct.experiment.recipe import Recipe
from casepunct.features.associations import ASSOCIATIONS_FILE
from casepunct.features.columns import ACRONYMS_FILE, CITATIONS_FILE
from casepunct.features.feature_set import FeatureSet
from casepunct.features.priors import PRIORS_FILE
from casepunct.features.vectorizer import data_files_of

_KNOWLEDGE = {
    PRIORS_FILE: "case counts",
    ACRONYMS_FILE: "word lists",
    CITATIONS_FILE: "word lists",
    ASSOCIATIONS_FILE: "mark statistics",
}
_GOLD_NOTES = {
    "tags": "The taggers saw the gold case and marks, so this is a bound, not a system.",
    "punctuation": "The meta-classifier is given the gold punctuation: a bound, not a system.",
    "case": "The meta-classifier is given the gold case and acronyms: a bound, not a system.",
}


def outside_knowledge(features: FeatureSet, annotator: Annotator) -> dict[str, list[str]]:
    """Each kind of knowledge that does not come from the training split, with its sources."""
    found: dict[str, list[str]] = {}
    if features.reads_tags:
        taggers = [name for name in annotator.data_files if name.endswith(".npz")]
        corpora = [source for name in taggers for source in annotator.data.sources(name)]
        found["tags"] = [f"spaCy's neural network {annotator.pipeline.name}", *corpora]
    for name in data_files_of(features):
        if (sources := annotator.data.sources(name)) != [TRAINING_SPLIT]:
            found.setdefault(_KNOWLEDGE[name], []).extend(sources)
    return found


def linear_notes(
    recipe: Recipe, corpus: Corpus, features: FeatureSet, annotator: Annotator
) -> list[str]:
    """What a reader must know before setting the figures beside the paper's."""
    data, files = annotator.data, [*annotator.data_files, *data_files_of(features)]
    notes = _tagger_notes(corpus, annotator) if features.reads_tags else []
    if PRIORS_FILE in files and data.sources(PRIORS_FILE) != ["bnc"]:
        is_own = data.sources(PRIORS_FILE) == [TRAINING_SPLIT]
        source = TRAINING_SPLIT if is_own else "open corpora"
        notes.append(f"Case counts over {source} stand in for the BNC's.")
    if recipe.fold_names:
        notes.append("Proper nouns' tags are folded into common nouns', as a weaker tagger would.")
    if recipe.gold != "none":
        notes.append(_GOLD_NOTES[recipe.gold])
    if recipe.combine in ("meta", "paper-meta"):
        notes.append("The meta-classifier is trained on dev, so its dev scores are too high.")
    if recipe.offset and recipe.model in ("svm", "kernel"):
        notes.append("NOCHANGE has an offset, chosen on dev to favour recall. The paper has none.")
    if recipe.scheme == "parts":
        notes.append(
            "The multi-class scheme, chosen on dev, is an output code: a class scores the mean "
            "of its case's SVM and its marks' SVM."
        )
    path = Path(corpus.name).resolve()
    own_names = {path.name, *path.name.split("+"), *([path.parent.name] if path.is_file() else [])}
    if leaking := [name for name in files if own_names & set(data.sources(name))]:
        notes.append(
            f"Warning: {path.name} is among the sources of {', '.join(leaking)}, "
            "so these scores may be too high."
        )
    return notes


def _tagger_notes(corpus: Corpus, annotator: Annotator) -> list[str]:
    if corpus.train[0].columns is not None:
        return [
            "Round 0 reads the corpus's own base features. Retagging and the saved model use "
            "our taggers, so the model suits new text only if the tag sets are the same."
        ]
    if annotator.pipeline != ENGLISH:
        return [
            f"Lemmas and tags come from spaCy's {annotator.pipeline.name}: `penn` is its "
            "treebank's tag, `claws` the universal tag with inflection, and `chunk` is read off "
            "its parse."
        ]
    notes = ["spaCy's lemmas and Penn tags and our chunker stand in for MORPH and fnTBL."]
    if not annotator.data.is_own("claws.npz"):
        notes.append(
            "CLAWS5 tags stand in for RASP's CLAWS7. They follow almost wholly from word and "
            "Penn tag, so an ablation understates what real CLAWS7 tags give."
        )
    return notes
