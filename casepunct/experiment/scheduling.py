"""Runs several recipes, side by side where that helps."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from joblib import effective_n_jobs

from casepunct.errors import CasepunctError
from casepunct.experiment.inputs import warm_cache
from casepunct.experiment.recipe import Recipe
from casepunct.experiment.reports.page import check_free_for_report
from casepunct.experiment.run_folder import Run, check_free
from casepunct.experiment.runner import execute, prepare
from casepunct.experiment.workspace import Workspace
from casepunct.parallel.workers import side_by_side
from casepunct.terminal.progress import progress


def run_all(recipes: Sequence[Recipe], workspace: Workspace) -> Iterator[Run]:
    """Each recipe's run, in order. Every input is read and checked before any training starts."""
    jobs = [prepare(recipe, workspace) for recipe in recipes]
    if not workspace.scheduler and (len(jobs) == 1 or effective_n_jobs(workspace.jobs) == 1):
        return (execute(job, workspace) for job in jobs)
    if not workspace.scheduler:
        warm_cache([(job.recipe, fold) for job in jobs for fold in job.folds], workspace)
    calls = ((job, replace(workspace, jobs=1, verbose=False)) for job in jobs)
    runs = side_by_side(execute, calls, workspace.jobs, workspace.scheduler)
    return iter(progress(runs, "runs", len(jobs), "run", workspace.verbose))


def run_into(
    out: Path, recipes: list[Recipe], workspace: Workspace, kept: int | None = None
) -> list[Run]:
    """Run them all, saving each of the first `kept` in a folder of its name as it finishes."""
    check_free_for_report(out)
    folders = [out / recipe.name for recipe in recipes[:kept]]
    if len(set(folders)) < len(folders):
        raise CasepunctError("name is set for every variant alike; leave it out")
    for folder in folders:
        check_free(folder)
    runs = []
    for result, target in zip_longest(run_all(recipes, workspace), folders):
        if target:
            result.save(target)
        runs.append(replace(result, model=None, folds=()))
    return runs
