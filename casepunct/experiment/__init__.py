"""Recipes, the run folders that they make, and reports over those."""

from casepunct.experiment.recipe import Recipe, load_recipe
from casepunct.experiment.run_folder import Run
from casepunct.experiment.runner import run

__all__ = ["Recipe", "Run", "load_recipe", "run"]
