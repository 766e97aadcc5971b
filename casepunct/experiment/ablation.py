"""What does each feature buy? Drop it, add it, or train on less."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from casepunct.errors import CasepunctError, unknown
from casepunct.evaluation.significance import Bootstrap, Difference
from casepunct.experiment.linear import features_of
from casepunct.experiment.loading import load_corpus
from casepunct.experiment.recipe import LINEAR_MODELS, Recipe
from casepunct.experiment.reports.ablation_table import STEPS, Ablation, Row
from casepunct.experiment.reports.comparison import Comparison
from casepunct.experiment.reports.page import write_report
from casepunct.experiment.reports.systems import describe_system, learned_from
from casepunct.experiment.run_folder import Run
from casepunct.experiment.scheduling import run_all
from casepunct.experiment.workspace import Workspace
from casepunct.text import NOCHANGE

FULL = "full"
_HALVINGS = 4


def run_ablation(
    recipe: Recipe, workspace: Workspace, split: str, only: Collection[str] = ()
) -> tuple[Ablation, Run]:
    """The ablation, and the run of the full system. `only` names steps, groups or columns."""
    if recipe.model not in LINEAR_MODELS:
        raise CasepunctError(
            f"{recipe.model} has no features to ablate; choose a model such as svm"
        )
    plan = list(_plan(recipe, workspace))
    names = {name for step in plan for name in step[:2]} | set(STEPS)
    for name in sorted(set(only) - names):
        raise unknown("step, group or column", name, names)
    wanted_steps, wanted_names = set(only) & set(STEPS), set(only) - set(STEPS)
    plan = [
        row
        for row in plan
        if row[0] in (wanted_steps or STEPS) and (not wanted_names or row[1] in wanted_names)
    ]
    recipes = list(dict.fromkeys(filter(None, [recipe, *(one for row in plan for one in row[2:])])))
    scored: dict[Recipe | None, tuple[int, Bootstrap]] = {}
    for run, ablated in zip(
        run_all(recipes, replace(workspace, keep_models=False, keep_evidence=False)),
        recipes,
        strict=True,
    ):
        words = run.record["signature"]["split"]["train"]["words"]
        scored[ablated] = words, Bootstrap(run.predictions[split])
        if ablated == recipe:
            full_run = run
            # Before the first addition there is no feature, and nothing is restored.
            scored[None] = 0, Bootstrap(run.predictions[split].assign(predicted=NOCHANGE))

    def row(step: str, name: str, ablated: Recipe, before: Recipe | None) -> Row:
        words, found = scored[ablated]
        return Row(step, name, words, found.f.value, found.minus(scored[before][1]))

    full = row(FULL, recipe.name, recipe, recipe)._replace(difference=Difference(0.0, 0.0, 0.0))
    rows, record = [row(*step) for step in plan], full_run.record
    system = f"{describe_system(record['settings'])}; it learned from {learned_from(record)}"
    return Ablation(full_run.title, split, full, rows, system), full_run


def save_ablation(ablation: Ablation, full_run: Run, folder: Path) -> None:
    """Write the ablation's folder: its record, its report and the full system's run."""
    comparison = Comparison([full_run], ablation.split)
    write_report(folder, comparison, {"ablation": ablation.table()}, [ablation])
    full_run.save(folder / FULL)
    ablation.save(folder)


def _plan(recipe: Recipe, workspace: Workspace) -> Iterator[tuple[str, str, Recipe, Recipe | None]]:
    """Each step's kind and name, its recipe, and the recipe that it is measured from."""
    features = features_of(recipe)

    def without(names: list[str]) -> Recipe | None:
        usable = features.without(names).templates
        return replace(recipe, drop=(*recipe.drop, *names)) if usable else None

    parts = {"group": list(features.groups), "column": features.used_columns}
    for kind, names in parts.items():
        for name in names:
            if dropped := without([name]):
                yield f"drop-{kind}", name, dropped, recipe
    for kind, names in parts.items():
        for at, name in enumerate(names):
            if added := without(names[at + 1 :]):
                yield f"add-{kind}", name, added, without(names[at:])
    words = sum(len(document.words) for document in load_corpus(recipe, workspace).train)
    for halvings in range(_HALVINGS, 0, -1):
        smaller = replace(recipe, train_words=max(1, words >> halvings))
        yield "size", f"1/{2**halvings}", smaller, recipe
