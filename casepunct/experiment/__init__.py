"""Recipes, the run folders that they make, and reports over those."""

from casepunct.experiment.api import ablate, run
from casepunct.experiment.recipe import Recipe, load_recipe
from casepunct.experiment.run_folder import Run

__all__ = ["Recipe", "Run", "ablate", "load_recipe", "run"]
