"""The commands that fetch, export and build data."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from casepunct.annotation.annotator import by_document
from casepunct.corpora.catalogue import catalogue, fetch, located
from casepunct.corpora.iwslt import join_clitics
from casepunct.corpora.released import format_released
from casepunct.errors import CasepunctError
from casepunct.evaluation.tables import Table
from casepunct.experiment import build as building
from casepunct.experiment.flags import settings_of, workspace_of
from casepunct.experiment.inputs import base_table, load_data, make_annotator
from casepunct.experiment.loading import load_corpus, scoring_recipe
from casepunct.experiment.recipe import Recipe
from casepunct.experiment.run_data import SCORED_SPLITS
from casepunct.experiment.run_folder import fresh_folder
from casepunct.features.base_columns import BASE_COLUMNS
from casepunct.features.priors import PRIORS_FILE
from casepunct.languages import find_language
from casepunct.storage.data_files import write_data_file
from casepunct.storage.files import check_writable, updating, write_text
from casepunct.terminal.progress import note


def corpora(args: Namespace) -> None:
    """List the corpora that can be fetched, or fetch some."""
    known = catalogue()["corpora"]
    if args.step and not args.names:
        raise CasepunctError(f"name the corpora to fetch; choose from {', '.join(known)}")
    for name in args.names:
        note(f"{name} is in {fetch(name, args.data_root)}")
    if not args.step:
        rows = [
            [name, one["about"], one["licence"], str(located(name, args.data_root or Path()) or "")]
            for name, one in known.items()
        ]
        print(Table("", ["Name", "Corpus", "Licence", "Where it is"], rows).text())


def export(args: Namespace) -> None:
    """Write the corpus with its base features, as the paper released its own."""
    if args.bare:
        return _export_bare(args)
    recipe, workspace = Recipe().updated(settings_of(args)), workspace_of(args)
    out = args.out or fresh_folder("export")
    check_writable(out)
    corpus = load_corpus(recipe, workspace)
    annotator = make_annotator(recipe, load_data(recipe, corpus, workspace), workspace)
    with updating(out, [f"{split}.tsv" for split in corpus.splits]) as draft:
        for split, documents in corpus.splits.items():
            table = base_table(documents, annotator, recipe.tagging)
            columns = {name: by_document(table, table[name]) for name in BASE_COLUMNS}
            annotated = (
                replace(document, columns={name: values[at] for name, values in columns.items()})
                for at, document in enumerate(documents)
            )
            write_text(draft / f"{split}.tsv", format_released(annotated))
    note(f"Saved in {out}")


def build(args: Namespace) -> None:
    """Build data files."""
    check_writable(args.out)
    lang = find_language(args.lang).code
    sources = building.Sources(args.data_root, args.source, lang, args.spacy)
    for name in args.files:
        if name == "priors" and args.bnc:
            path = args.out / PRIORS_FILE
            write_data_file(path, building.bnc_priors(args.bnc))
        else:
            path = building.build(name, sources, args.out)
        note(f"Saved {path}")


def _export_bare(args: Namespace) -> None:
    """Write the words that every system is given, with a document on each line."""
    workspace, out = workspace_of(args), args.out or fresh_folder("bare")
    check_writable(out)
    corpus = load_corpus(scoring_recipe("outside", "-", settings_of(args), workspace), workspace)
    splits = {
        f"{split}.txt": corpus.splits[split] for split in SCORED_SPLITS if corpus.splits[split]
    }
    with updating(out, list(splits)) as draft:
        for name, documents in splits.items():
            texts = (
                one.words if corpus.has_case else join_clitics(one.words)[0] for one in documents
            )
            write_text(draft / name, "".join(" ".join(words) + "\n" for words in texts))
    note(f"Saved in {out}")
