"""Merges a low-rank adapter with its encoder into an int8 network in the cache, without torch."""

import hashlib
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from casepunct.errors import CasepunctError
from casepunct.storage.archive import State
from casepunct.storage.files import (
    check_writable,
    digest,
    file_sha256,
    read_json,
    replacing,
    write_json,
)
from casepunct.storage.locations import cache_dir
from casepunct.storage.model_folder import SavedModel
from casepunct.tagger.base_weights import TOKENIZER_FILE, WEIGHTS_FILE, base_file
from casepunct.tagger.quantising import stored_form
from casepunct.terminal.progress import note, progress

NETWORK_FILE = "network.onnx"
ENCODER = "bert."  # The names of the encoder's weights begin with this.
POSITIONS = f"{ENCODER}embeddings.position_embeddings.weight"
_CHECKSUMS = "checksums.json"
_LOW_RANK = (".up", ".down")
_ROWS_AT_ONCE = 8192  # XLM-R's embeddings would take a gigabyte in one piece.


def merged_folder(saved: SavedModel) -> Path:
    """Where the cache keeps this adapter's whole network. The name follows from its content."""
    adapter, content = saved.state["adapter"], hashlib.sha256(saved.files[NETWORK_FILE])
    for weight in adapter["weights"].values():
        content.update(weight.tobytes())
    return cache_dir() / "merged" / digest([adapter["base"], content.hexdigest()])[:24]


def merge(saved: SavedModel, show_progress: bool = True) -> Path:
    """The folder of the whole network, which is made on first use. Other processes wait for it."""
    folder = merged_folder(saved)
    if _is_whole(folder):
        return folder
    from filelock import FileLock

    check_writable(folder.parent)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.parent / ".lock"):
        if not _is_whole(folder):
            if folder.exists():
                note(f"{folder}: fails its checksums, so it is made again")
            for abandoned in folder.parent.glob(".*.partial"):
                shutil.rmtree(abandoned)
            with replacing(folder) as draft:
                draft.mkdir()
                _write_network(saved, draft, show_progress)
                names = sorted(path.name for path in draft.iterdir())
                write_json(draft / _CHECKSUMS, _checksums(draft, names))
    return folder


def _write_network(saved: SavedModel, folder: Path, show_progress: bool) -> None:
    """Only one block of the encoder is in memory at a time."""
    adapter = saved.state["adapter"]
    shutil.copyfile(base_file(adapter["base"], TOKENIZER_FILE), folder / TOKENIZER_FILE)
    (folder / NETWORK_FILE).write_bytes(saved.files[NETWORK_FILE])
    path = base_file(adapter["base"], WEIGHTS_FILE)
    weights, total = merged_weights(adapter, path), _block_count(adapter, path)
    for name, weight in progress(weights, "merging", total, "block", show_progress):
        for part, array in stored_form(name, weight).items():
            with (folder / weight_file(part)).open("ab") as file:
                file.write(array.tobytes())


def _is_whole(folder: Path) -> bool:
    """A damaged weight would raise no error, but only make the results worse."""
    try:
        stored = read_json(folder / _CHECKSUMS)
        return NETWORK_FILE in stored and stored == _checksums(folder, stored)
    except (CasepunctError, FileNotFoundError, TypeError):
        return False


def _checksums(folder: Path, names: Iterable[str]) -> dict[str, str]:
    return {name: file_sha256(folder / name) for name in names}


def weight_file(name: str) -> str:
    """The name of the file from which an adapter's graph reads a weight."""
    return name.replace(":", ".")


def merged_weights(adapter: State, base_path: Path) -> Iterator[tuple[str, np.ndarray]]:
    """Every weight of the whole network. A tall matrix comes in blocks of rows, under one name."""
    own = {name: weight.astype(np.float32) for name, weight in adapter["weights"].items()}
    for name, weight in base_weights(base_path, adapter["first_position"]):
        layer = name.removesuffix(".weight")
        if f"{layer}.up" in own:
            weight = (weight + own[f"{layer}.up"] @ own[f"{layer}.down"]) / own[f"{layer}.shrink"]
        if name not in own:
            yield name, weight
    yield from (pair for pair in own.items() if not pair[0].endswith(_LOW_RANK))


def base_weights(path: Path, first_position: int) -> Iterator[tuple[str, np.ndarray]]:
    """An encoder's weights under our names, in blocks. RoBERTa's positions start at 2, not 0."""
    from safetensors import safe_open

    for name, key, rows in _blocks(path, first_position):
        # Opening the file anew lets go of the pages that have been read.
        with safe_open(path, "numpy") as file:
            block = file.get_slice(key)[rows]
        yield name, block.astype(np.float32, copy=False)


def _blocks(path: Path, first_position: int) -> Iterator[tuple[str, str, slice]]:
    """Each block's name in our networks, its name in the file, and its rows."""
    from safetensors import safe_open

    with safe_open(path, "numpy") as file:
        shapes = {key: file.get_slice(key).get_shape() for key in file.keys()}  # noqa: SIM118
    for key, (rows, *_) in shapes.items():
        name = ENCODER + key.removeprefix("roberta.").removeprefix("bert.")
        name = name.replace("LayerNorm.gamma", "LayerNorm.weight").replace(".beta", ".bias")
        if name.startswith((f"{ENCODER}embeddings", f"{ENCODER}encoder")) and "_ids" not in name:
            first = first_position if name == POSITIONS else 0
            for start in range(first, rows, _ROWS_AT_ONCE):
                yield name, key, slice(start, min(start + _ROWS_AT_ONCE, rows))


def _block_count(adapter: State, base_path: Path) -> int:
    """How many blocks `merged_weights` gives."""
    own, blocks = adapter["weights"], _blocks(base_path, adapter["first_position"])
    count = sum(name not in own for name, _, _ in blocks)
    return count + sum(not name.endswith(_LOW_RANK) for name in own)
