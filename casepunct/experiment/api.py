"""What a notebook calls."""

import html
import os
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from casepunct.errors import CasepunctError, unknown
from casepunct.evaluation.scores import MEASURES
from casepunct.evaluation.significance import Difference
from casepunct.experiment.ablation import run_ablation, save_ablation
from casepunct.experiment.loading import scoring_recipe
from casepunct.experiment.recipe import Recipe, load_recipe
from casepunct.experiment.repetition import Repetition, repeat
from casepunct.experiment.reports.comparison import Comparison
from casepunct.experiment.reports.differences import differences
from casepunct.experiment.reports.page import check_free_for_report, render, write_report
from casepunct.experiment.run_data import SCORED_SPLITS
from casepunct.experiment.run_folder import Run, check_free, run_folders
from casepunct.experiment.runner import execute, prepare
from casepunct.experiment.scheduling import run_all, run_into
from casepunct.experiment.tuning import Tuning, search
from casepunct.experiment.workspace import Workspace

PathLike = str | os.PathLike[str]


def run(
    recipe: PathLike | Recipe,
    *,
    out: PathLike | None = None,
    jobs: int = -1,
    cache: bool = True,
    data_root: PathLike = ".",
    progress: bool = False,
    **settings: Any,
) -> Any:
    """Run a recipe (a name, a file or a `Recipe`), with `settings` in place of its own.

    The result is a `Run`, or for a recipe with variants a dictionary of them by name. With `out`,
    the run folder is written there.
    """
    workspace = Workspace(jobs, cache, Path(data_root), progress)
    variants = [recipe] if isinstance(recipe, Recipe) else Recipe.load_variants(os.fspath(recipe))
    recipes = [variant.updated(settings) for variant in variants]
    if len(recipes) == 1:
        return _run_one(recipes[0], workspace, out)
    runs = (
        list(run_all(recipes, workspace))
        if out is None
        else run_into(Path(out), recipes, workspace)
    )
    if out is not None:
        compare(runs, out=out)
    return {result.name: result for result in runs}


def score(
    model: PathLike | None = None,
    *,
    hypothesis: PathLike | None = None,
    out: PathLike | None = None,
    data_root: PathLike = ".",
    progress: bool = False,
    **settings: Any,
) -> Run:
    """The run of a saved `model`, or of another system's output in `hypothesis`."""
    if (model is None) == (hypothesis is None):
        raise CasepunctError("score takes a model or a hypothesis; give one of them")
    workspace = Workspace(data_root=Path(data_root), verbose=progress)
    kind, source = ("outside", hypothesis) if model is None else ("saved", model)
    return _run_one(scoring_recipe(kind, str(source), settings, workspace), workspace, out)


def compare(
    runs: Iterable[Run | PathLike] | Mapping[str, Run],
    *,
    split: str = "test",
    out: PathLike | None = None,
) -> "Report":
    """Set runs or their folders side by side. A notebook draws the result, and `out` gets it."""
    given = runs.values() if isinstance(runs, Mapping) else runs
    report = Report(_opened([runs] if isinstance(runs, str | os.PathLike) else given), split)
    if out is not None:
        check_free_for_report(Path(out))
        write_report(Path(out), report, report.tables())
    return report


def tune(
    recipe: PathLike | Recipe,
    grid: Mapping[str, Iterable[Any]],
    *,
    out: PathLike | None = None,
    jobs: int = -1,
    cache: bool = True,
    data_root: PathLike = ".",
    progress: bool = False,
    **settings: Any,
) -> Tuning:
    """Try every combination of the values in `grid` on dev. Test is never scored."""
    if out is not None:
        check_free_for_report(Path(out))
    workspace = Workspace(jobs, cache, Path(data_root), progress)
    values = {key: list(own) for key, own in grid.items()}
    tuning = search(_loaded(recipe).updated(settings), values, workspace)
    if out is not None:
        tuning.save(Path(out))
    return tuning


def rerun(
    folder: PathLike,
    *,
    out: PathLike | None = None,
    jobs: int = -1,
    data_root: PathLike = ".",
    progress: bool = False,
) -> Repetition:
    """Repeat a run from its folder, without the cache, and see whether its predictions match."""
    if out is not None:
        check_free(Path(out))
    repetition = repeat(Path(folder), Workspace(jobs, False, Path(data_root), progress))
    if out is not None:
        repetition.run.save(out)
    return repetition


def paired_test(
    first: Run | PathLike, second: Run | PathLike, *, split: str = "test", measure: str = ""
) -> Difference:
    """How far the second run's F lies above the first's: `value`, `low`, `high`, `significant`."""
    if measure and measure not in MEASURES:
        raise unknown("measure", measure, MEASURES)
    return Comparison(_opened([first, second]), split).gain(-1, 0, measure)


class Report(Comparison):
    """A comparison that a notebook can show."""

    def frame(self) -> pd.DataFrame:
        """Each system's scores, and its difference in F from the first, as a DataFrame."""
        rows = {}
        for at in self.ranking:
            gain, ours = self.gain(at, 0), self.runs[at].record["scores"][self.split]
            test = {"difference": gain.value, "low": gain.low, "high": gain.high}
            rows[self.titles[at]] = ours | test | {"significant": gain.significant}
        return pd.DataFrame.from_dict(rows, orient="index")

    def differences(self, at: int = 1) -> pd.DataFrame:
        """The errors of the first run and of the one at `at`, on the words where they differ."""
        return differences(self, at)

    def __repr__(self) -> str:
        return self.scores().text()

    def _repr_html_(self) -> str:
        page = html.escape(render(self))
        return f'<iframe sandbox srcdoc="{page}" style="width:100%;height:40rem;border:0"></iframe>'


def _run_one(recipe: Recipe, workspace: Workspace, out: PathLike | None) -> Run:
    if out is not None:
        check_free(Path(out))
    result = execute(prepare(recipe, workspace), workspace)
    if out is not None:
        result.save(out)
    return result


def _opened(runs: Iterable[Any]) -> list[Run]:
    found: list[Run] = []
    for one in runs:
        found += [one] if isinstance(one, Run) else map(Run.open, run_folders(Path(one)))
    if not found:
        raise CasepunctError("there is nothing to compare; give runs, or their folders")
    return found


def ablate(
    recipe: PathLike | Recipe = "retag",
    *,
    split: str = "dev",
    only: Collection[str] = (),
    out: PathLike | None = None,
    jobs: int = -1,
    cache: bool = True,
    data_root: PathLike = ".",
    progress: bool = False,
    **settings: Any,
) -> pd.DataFrame:
    """A row for each group or column dropped or added, and for each smaller training set."""
    if split not in SCORED_SPLITS:
        raise unknown("split", split, SCORED_SPLITS)
    workspace = Workspace(jobs, cache, Path(data_root), progress)
    if out is not None:
        check_free_for_report(Path(out))
    names = [only] if isinstance(only, str) else only
    ablation, full_run = run_ablation(_loaded(recipe).updated(settings), workspace, split, names)
    if out is not None:
        save_ablation(ablation, full_run, Path(out))
    return ablation.frame()


def _loaded(recipe: PathLike | Recipe) -> Recipe:
    return recipe if isinstance(recipe, Recipe) else load_recipe(os.fspath(recipe))
