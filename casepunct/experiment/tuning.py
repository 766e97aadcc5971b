"""Searches a recipe's settings on dev. Test is never scored."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import product
from pathlib import Path
from typing import Any

import pandas as pd
import tomli_w

from casepunct.errors import CasepunctError
from casepunct.evaluation.tables import Table
from casepunct.experiment.recipe import Recipe
from casepunct.experiment.reports.comparison import Comparison
from casepunct.experiment.reports.page import write_report
from casepunct.experiment.scheduling import run_all
from casepunct.experiment.workspace import Workspace
from casepunct.storage.files import write_text

BEST = "best.toml"
_MOST_RUNS = 1000


@dataclass(frozen=True, repr=False)
class Tuning:
    """The `best` recipe, and every combination that was `tried`, in the comparison's order."""

    best: Recipe
    tried: list[dict[str, Any]]
    comparison: Comparison

    def frame(self) -> pd.DataFrame:
        """Each combination's F on dev, and its difference from the best, with the best first."""
        rows = []
        for at in (ranking := self.comparison.ranking):
            gain, f = self.comparison.gain(at, ranking[0]), self.comparison.bootstrap(at).f.value
            test = {"difference": gain.value, "low": gain.low, "high": gain.high}
            rows.append(self.tried[at] | {"f": f, **test, "significant": gain.significant})
        return pd.DataFrame(rows)

    def table(self) -> Table:
        """The same, for a report."""
        rows, (best, *_) = [], self.comparison.ranking
        for at in self.comparison.ranking:
            gain = None if at == best else self.comparison.gain(at, best)
            found = [self.comparison.bootstrap(at).f, gain, gain and gain.verdict]
            rows.append([*map(str, self.tried[at].values()), *found, self.comparison.learned[at]])
        header = [*self.tried[0], "Dev F", "Less the best", "Significant", "Learned from"]
        note = "The best was chosen on dev, so its F there is a little too high."
        return Table("Settings on dev", header, rows, note=note)

    def save(self, folder: Path) -> None:
        """Write the report, and the best recipe with every key that is not the default."""
        write_report(folder, self.comparison, {"tuning": self.table()})
        usual = asdict(Recipe())
        own = {key: value for key, value in asdict(self.best).items() if value != usual[key]}
        if (
            own.get("features", "").lower().endswith(".toml")
        ):  # It is read from the recipe's folder.
            own["features"] = str(Path(own["features"]).resolve())
        write_text(folder / BEST, tomli_w.dumps(own))

    def __repr__(self) -> str:
        return self.table().text()


def search(recipe: Recipe, grid: Mapping[str, Sequence[Any]], workspace: Workspace) -> Tuning:
    """Run every combination of the values in `grid`."""
    varied = [key for key, values in grid.items() if len(values) > 1]
    if not varied or not all(grid.values()):
        raise CasepunctError("there is nothing to tune; give values to try, as in --set c=0.01,0.1")
    if (count := math.prod(map(len, grid.values()))) > _MOST_RUNS:
        raise CasepunctError(f"those values make {count:,} runs; give at most {_MOST_RUNS:,}")
    combinations = [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]
    recipes = [recipe.updated({"split_seed": recipe.seed_of_split, **one}) for one in combinations]
    if any(one.cross_validation for one in recipes):
        raise CasepunctError("cross-validation mixes test into dev; tune without it")
    tried = [{key: one[key] for key in varied} for one in combinations]
    on_dev = [
        replace(one, splits=("dev",), title=", ".join(f"{k}={v}" for k, v in own.items()), paper="")
        for one, own in zip(recipes, tried, strict=True)
    ]
    runs = run_all(on_dev, replace(workspace, keep_models=False, keep_evidence=False))
    comparison = Comparison(list(runs), "dev")
    return Tuning(recipes[comparison.ranking[0]], tried, comparison)


def grid_of(assignments: Sequence[str]) -> dict[str, list[Any]]:
    """Read `KEY=A,B` pairs. A value that is itself a list goes in brackets: `drop=[],[a,b]`."""
    grid: dict[str, list[Any]] = {}
    for assignment in assignments:
        key, equals, text = assignment.partition("=")
        values = re.findall(r"\[[^\]]*\]|(?:[^,\[]|\[[^\]]*\])+", text.strip()) or [""]
        for value in values:
            value = value.strip()
            plain = value[1:-1].replace('"', "") if value.startswith("[") else value
            grid.setdefault(key.strip(), []).extend(Recipe.parse([key + equals + plain]).values())
    return grid
