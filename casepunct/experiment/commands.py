"""The commands of `python -m casepunct.experiment` that make runs and reports."""

from argparse import Namespace
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from casepunct.errors import CasepunctError
from casepunct.evaluation.tables import Table
from casepunct.experiment import explanation
from casepunct.experiment.ablation import run_ablation, save_ablation
from casepunct.experiment.flags import settings_of, workspace_of
from casepunct.experiment.loading import scoring_recipe
from casepunct.experiment.paper_tables import conclusions, table_3, table_recipes
from casepunct.experiment.papers import TABLE_3
from casepunct.experiment.recipe import Recipe, load_recipe
from casepunct.experiment.repetition import repeat
from casepunct.experiment.reports import differences
from casepunct.experiment.reports.ablation_table import ABLATION, Ablation
from casepunct.experiment.reports.comparison import Comparison, describe_splits
from casepunct.experiment.reports.details import best_classes
from casepunct.experiment.reports.page import check_free_for_report, write_report
from casepunct.experiment.run_data import RunData
from casepunct.experiment.run_folder import (
    Run,
    check_free,
    fresh_folder,
    run_folders,
)
from casepunct.experiment.scheduling import run_all, run_into
from casepunct.experiment.summary import describe, notes_text, spread_table
from casepunct.experiment.tuning import BEST, grid_of, search
from casepunct.experiment.workspace import Workspace
from casepunct.terminal.progress import note

_MOST_LISTED = 3  # With more runs, the kinds of their differences are only in the report.
Experiment = Callable[[dict[str, Any], Path], dict[str, float]]  # It gives each system's F.


def run(args: Namespace) -> None:
    """Run a recipe, or run and compare its variants."""
    variants, workspace = Recipe.load_variants(args.recipe), workspace_of(args)

    def alone(settings: dict[str, Any], out: Path) -> dict[str, float]:
        check_free(out)
        (result,) = run_all([variants[0].updated(settings)], workspace)
        result.save(out)
        print(describe(result))
        return _test_f([result])

    def compared(settings: dict[str, Any], out: Path) -> dict[str, float]:
        runs = run_into(out, [variant.updated(settings) for variant in variants], workspace)
        _report(Comparison(runs), out)
        return _test_f(runs)

    name = Path(args.recipe).stem.replace(":", "-")
    _repeat(alone if len(variants) == 1 else compared, variants[0], args, name)


def score(args: Namespace) -> None:
    """Make a run folder from a saved model, or from another system's output."""
    workspace, settings = workspace_of(args), settings_of(args)
    settings |= {"splits": [args.split]} if args.split else {}
    system = ("saved", args.saved) if args.saved else ("outside", args.hypothesis)
    recipe = scoring_recipe(*system, settings, workspace)
    check_free(out := args.out or fresh_folder(recipe.name))
    (result,) = run_all([recipe], workspace)
    result.save(out)
    print(describe(result))
    note(f"Saved in {out}")


def table(args: Namespace) -> None:
    """Repeat Baldwin & Joseph's Tables 3 and 4, and test their conclusions."""

    def experiment(settings: dict[str, Any], out: Path) -> dict[str, float]:
        runs = run_into(out, table_recipes(settings), workspace_of(args), kept=len(TABLE_3))
        rows = Comparison(runs[: len(TABLE_3)])
        tables = {
            "table3": table_3(rows, runs),
            "table4": best_classes(runs[list(TABLE_3).index("iterative")]),
            "conclusions": conclusions(rows),
        }
        write_report(out, rows, rows.tables() | tables)
        _print(tables.values(), rows.notes())
        return _test_f(rows.runs)

    _repeat(experiment, Recipe(), args, "table")


def ablate(args: Namespace) -> None:
    """Measure what each feature and each halving of the text is worth."""
    recipe = load_recipe(args.recipe)

    def experiment(settings: dict[str, Any], out: Path) -> dict[str, float]:
        check_free_for_report(out)
        only = [name.strip() for name in args.only.split(",") if name.strip()]
        ablation, full_run = run_ablation(
            recipe.updated(settings), workspace_of(args), args.split, only
        )
        save_ablation(ablation, full_run, out)
        notes = Comparison([full_run], args.split).notes()
        _print([ablation.table()], [describe_splits(full_run), *notes])
        return {f"{row.step} {row.name}": row.f for row in (ablation.full, *ablation.rows)}

    _repeat(experiment, recipe, args, "ablation")


def compare(args: Namespace) -> None:
    """Write one report over finished runs and ablations."""
    out = args.out or fresh_folder("comparison")
    check_free_for_report(out)
    folders = [found for folder in args.runs for found in run_folders(folder)]
    ablations = [Ablation.open(folder) for folder in args.runs if (folder / ABLATION).is_file()]
    comparison = Comparison(list(map(Run.open, folders)), args.split)
    _report(comparison, out, ablations, quote_text=not args.figures_only)
    note(f"Saved in {out}")


def tune(args: Namespace) -> None:
    """Search the values of `--set` on dev, and write the best recipe."""
    grid, out = grid_of(args.set), args.out or fresh_folder("tuning")
    check_free_for_report(out)
    flags = settings_of(Namespace(**vars(args) | {"set": []}))
    tuning = search(load_recipe(args.recipe).updated(flags), grid, workspace_of(args))
    tuning.save(out)
    print(tuning)
    note(f"Saved in {out}. To score the best on test: run {out / BEST}")


def rerun(args: Namespace) -> None:
    """Repeat a run from its folder. It fails if any prediction differs."""
    check_free(out := args.out or fresh_folder(f"{args.run.resolve().name}-rerun"))
    if out.resolve() == args.run.resolve():
        raise CasepunctError(f"{out}: is the run to repeat; choose another --out")
    repetition = repeat(args.run, Workspace(args.jobs, False, args.data_root, verbose=True))
    repetition.run.save(out)
    if not repetition.matches:
        raise CasepunctError(f"{args.run}: {repetition} Compare it with {out}")
    print(repetition)
    note(f"Saved in {out}")


def explain(args: Namespace) -> None:
    """Show why a run's SVM chose each word's label."""
    print(explanation.explain(args.run, " ".join(args.text), top=args.top))


def _repeat(experiment: Experiment, recipe: Recipe, args: Namespace, name: str) -> None:
    """Every repetition keeps the first one's split, so that their scores can be compared."""
    out, settings = args.out or fresh_folder(name), settings_of(args)
    if args.seeds == 1:
        experiment(settings, out)
    else:
        first = recipe.updated(settings)
        settings["split_seed"] = first.seed_of_split
        found = {}
        for seed in range(first.seed, first.seed + args.seeds):
            found[seed] = experiment(settings | {"seed": seed}, out / f"seed-{seed}")
            print()
        print(spread_table(found, getattr(args, "split", "test")).text())
    note(f"Saved in {out}")


def _report(
    comparison: Comparison, out: Path, ablations: Sequence[Ablation] = (), quote_text: bool = True
) -> None:
    tables = comparison.tables()
    for at, ablation in enumerate(ablations):
        tables[f"ablation-{at + 1}" if at else "ablation"] = ablation.table()
    write_report(out, comparison, tables, ablations, quote_text)
    others = range(1, len(comparison.runs)) if len(comparison.runs) <= _MOST_LISTED else ()
    counts = [differences.tables(comparison, at)[0] for at in others]
    _print([*tables.values(), *counts], comparison.verdicts() + comparison.notes())


def _print(tables: Iterable[Table], notes: Sequence[str]) -> None:
    print("\n\n".join([*(table.text() for table in tables), notes_text(notes)]))


def _test_f(runs: Sequence[RunData]) -> dict[str, float]:
    return {result.name: result.scores["f"].iloc[-1] for result in runs}
