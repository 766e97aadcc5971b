"""`casepunct models`: lists the shipped models, and downloads or removes what they need."""

import shutil
from argparse import Namespace

from casepunct.errors import CasepunctError
from casepunct.models import open_model
from casepunct.storage.model_folder import (
    DEFAULT_MODEL,
    SavedModel,
    find_model,
    read_model,
    shipped_models,
)
from casepunct.tagger import adapters, base_weights
from casepunct.terminal.progress import note


def run(args: Namespace) -> int:
    """List the models, or act on the one that is named."""
    if not args.task:
        rows = [_row(name, read_model(folder)) for name, folder in shipped_models().items()]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        print("\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows))
        return 0
    if not args.name:
        raise CasepunctError(
            f"name the model to {args.task}, as in: casepunct models {args.task} large"
        )
    saved = read_model(find_model(args.name))
    if "adapter" not in saved.state:
        note(f"{args.name} is whole as it is, so there is nothing to {args.task}")
    elif args.task == "download":
        open_model(args.name)
        note(f"{args.name} is ready, and needs no network from now on")
    else:
        shutil.rmtree(adapters.merged_folder(saved), ignore_errors=True)
        base_weights.remove_download(saved.state["adapter"]["base"])
        note(f"Removed the downloaded files of {args.name} from the cache")
    return 0


def _row(name: str, saved: SavedModel) -> list[str]:
    state = "ready"
    if "adapter" in saved.state:
        is_merged = adapters.merged_folder(saved).is_dir()
        state = "downloaded" if is_merged else f"needs {saved.state['adapter']['base']['name']}"
    return [
        f"{name} (default)" if name == DEFAULT_MODEL else name,
        state,
        " ".join(sorted(saved.about["languages"])),
    ]
