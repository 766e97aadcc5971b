"""What each command of `python -m casepunct.experiment` does."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from casepunct.annotation.annotator import by_document
from casepunct.corpora import news
from casepunct.corpora.released import format_released
from casepunct.experiment import build as building
from casepunct.experiment.context import Context
from casepunct.experiment.inputs import base_table, load_corpus, load_data, make_annotator
from casepunct.experiment.recipe import Recipe, load_recipe, parse_settings
from casepunct.experiment.run_folder import check_free, check_writable, fresh_folder
from casepunct.experiment.runner import execute, prepare
from casepunct.experiment.summary import describe, spread_table
from casepunct.features.priors import PRIORS_FILE
from casepunct.resources.data_files import write_data_file
from casepunct.resources.files import updating, write_text
from casepunct.resources.progress import note
from casepunct.text.columns import BASE_COLUMNS

_RECIPE_FLAGS = ("corpus", "features", "seed", "bnc", "iters", "tol")


def run(args: Namespace) -> None:
    recipe, context = load_recipe(args.recipe).updated(_settings(args)), _context(args)
    out = args.out or fresh_folder(recipe.name)
    check_free(out)
    runs = []
    for seeded in _repeated(recipe, args.seeds):
        runs.append(execute(prepare(seeded, context), context))
        runs[-1].save(out / f"seed-{seeded.seed}" if args.seeds > 1 else out)
    print(describe(runs[0]))
    if args.seeds > 1:
        print("\n" + spread_table(runs).text())
    note(f"Saved in {out}")


def export(args: Namespace) -> None:
    recipe, context = Recipe().updated(_settings(args)), _context(args)
    out = args.out or fresh_folder("export")
    check_writable(out)
    corpus = load_corpus(recipe, context)
    annotator = make_annotator(load_data(recipe, context), context)
    with updating(out, [f"{split}.tsv" for split in corpus.splits]) as draft:
        for split, documents in corpus.splits.items():
            table = base_table(documents, annotator)
            columns = {name: by_document(table, table[name]) for name in BASE_COLUMNS}
            annotated = (
                replace(document, columns={name: values[at] for name, values in columns.items()})
                for at, document in enumerate(documents)
            )
            write_text(draft / f"{split}.tsv", format_released(annotated))
    note(f"Saved in {out}")


def build(args: Namespace) -> None:
    check_writable(args.out)
    for name in args.files:
        if name == "priors" and args.bnc:
            path = args.out / PRIORS_FILE
            write_data_file(path, building.bnc_priors(args.bnc))
        else:
            path = building.build(name, building.Sources(args.data_root, args.source), args.out)
        note(f"Saved {path}")


def _repeated(recipe: Recipe, seeds: int) -> list[Recipe]:
    """Every repetition keeps the first one's split, so that their scores can be compared."""
    if seeds == 1:
        return [recipe]
    split_seed = recipe.seed if recipe.split_seed < 0 else recipe.split_seed
    return [replace(recipe, seed=recipe.seed + n, split_seed=split_seed) for n in range(seeds)]


def _settings(args: Namespace) -> dict[str, Any]:
    flags = {key: vars(args)[key] for key in _RECIPE_FLAGS if vars(args).get(key) is not None}
    # A path that the user typed means what it means in their shell, whatever --data-root is.
    for key in ("corpus", "bnc"):
        typed = flags.get(key, news.NAME)
        if typed != news.NAME and args.data_root != Path() and Path(typed).exists():
            flags[key] = Path(typed).absolute()
    return parse_settings(args.set) | flags


def _context(args: Namespace) -> Context:
    return Context(args.jobs, not args.no_cache, args.data_root, verbose=True)
