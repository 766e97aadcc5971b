"""Recipes, the run folders that they make, and reports over those."""

from typing import TYPE_CHECKING

from casepunct.lazy import lazy_names

if TYPE_CHECKING:
    from casepunct.experiment.api import ablate, compare, paired_test, run, score
    from casepunct.experiment.recipe import Recipe, load_recipe
    from casepunct.experiment.run_folder import Run

__all__ = ["Recipe", "Run", "ablate", "compare", "load_recipe", "paired_test", "run", "score"]
__getattr__, __dir__ = lazy_names(
    globals(),
    {
        "api": "ablate compare paired_test run score",
        "recipe": "Recipe load_recipe",
        "run_folder": "Run",
    },
)
