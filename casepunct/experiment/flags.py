"""Turns a command's flags into recipe settings and a workspace."""

from argparse import Namespace
from dataclasses import fields
from pathlib import Path
from typing import Any

from casepunct.corpora import news
from casepunct.experiment.recipe import Recipe
from casepunct.experiment.workspace import Workspace

_RECIPE_FLAGS = {key.name for key in fields(Recipe)}


def settings_of(args: Namespace) -> dict[str, Any]:
    """The recipe keys that `--set` gives, and those that have flags of their own."""
    flags = {key: vars(args)[key] for key in _RECIPE_FLAGS if vars(args).get(key) is not None}
    # A path that the user typed means what it means in their shell, whatever --data-root is.
    for key in ("corpus", "bnc", "vectors"):
        typed = flags.get(key, news.NAME)
        if typed != news.NAME and args.data_root != Path() and Path(typed).exists():
            flags[key] = Path(typed).absolute()
    return Recipe.parse(args.set) | flags


def workspace_of(args: Namespace) -> Workspace:
    """How the command is to work."""
    scheduler = getattr(args, "scheduler", "")
    return Workspace(
        args.jobs, not args.no_cache, args.data_root, verbose=True, scheduler=scheduler
    )
