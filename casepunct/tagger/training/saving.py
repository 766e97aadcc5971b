"""Turns a network in training into a tagger that can be stored, and calibrates it."""

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import replace

import msgspec
import numpy as np

from casepunct.languages import plain_language
from casepunct.models import Passage
from casepunct.storage.archive import State
from casepunct.storage.model_folder import SavedModel
from casepunct.tagger import adapters
from casepunct.tagger.adapters import NETWORK_FILE
from casepunct.tagger.base_weights import TOKENIZER_FILE, WEIGHTS_FILE, base_file
from casepunct.tagger.lexicon import Lexicon
from casepunct.tagger.model import KIND, Tagger
from casepunct.tagger.networks import export
from casepunct.tagger.networks.reopening import Start
from casepunct.tagger.training.calibration import calibrate
from casepunct.tagger.training.targets import Targets

# Each is a size and a margin, in words.
_WINDOWS = {"lstm": (500, 8), "bert": (84, 4), "adapter": (100, 16)}


def languages_state(lexicons: Mapping[str, Lexicon], start: SavedModel | None) -> State:
    """The lexicons, and any language files of the user's. A multilingual `start` keeps its own."""
    older = start.state if start and len(start.state["lexicons"]) > 1 else {}
    own_files = {
        code: msgspec.to_builtins(one.language, order="sorted")
        for code, one in lexicons.items()
        if one.language != plain_language(code)
    }
    return {
        "lexicons": older.get("lexicons", {})
        | {code: one.to_state() for code, one in lexicons.items()},
        "language_files": older.get("language_files", {}) | own_files,
    }


def saved_tagger(begun: Start, languages: State, window: Sequence[int] | None = None) -> SavedModel:
    """The network as int8 ONNX, or as an adapter with a graph that lacks the merged weights."""
    shape = begun.network.shape
    weights = {name: value.numpy() for name, value in begun.network.weights().items()}
    state: State = {"network": shape, "window": window or _WINDOWS[begun.kind], **languages}
    if not begun.adapter:
        description = begun.subwords.description.encode()
        return SavedModel(
            KIND, state, {NETWORK_FILE: export.to_onnx(shape, weights), TOKENIZER_FILE: description}
        )
    halved = {name: value.astype(np.float16) for name, value in weights.items()}
    adapter: State = begun.adapter | {"weights": halved}
    state["adapter"] = adapter
    graph = export.to_onnx(shape, _blank_weights(adapter), apart=True)
    return SavedModel(KIND, state, {NETWORK_FILE: graph})


def _blank_weights(adapter: State) -> dict[str, np.ndarray]:
    """Arrays that have the merged weights' shapes, but not their gigabytes."""
    shapes: dict[str, tuple[int, ...]] = {}
    for name, block in adapters.merged_weights(adapter, base_file(adapter["base"], WEIGHTS_FILE)):
        earlier_rows = shapes[name][0] if name in shapes else 0
        shapes[name] = (earlier_rows + len(block), *block.shape[1:])
    return {name: np.broadcast_to(np.float32(0), shape) for name, shape in shapes.items()}


def calibrated(saved: SavedModel, held_out: Sequence[Targets], device: str) -> SavedModel:
    """The tagger with the temperatures and thresholds that suit held-out text, and its F1 there."""
    # Every round's merged network would otherwise stay in the cache.
    scratch = adapters.merged_folder(saved) if "adapter" in saved.state else None
    if scratch and device == "cpu":
        scratch = None if scratch.exists() else adapters.merge(saved, show_progress=False)
    try:
        passages = [Passage(one.words, one.language) for one in held_out]
        scores = Tagger(saved, device).scorer.scores(passages)
    finally:
        if scratch and device == "cpu":
            shutil.rmtree(scratch, ignore_errors=True)
    fitted, f1 = calibrate(scores, np.concatenate([one.labels for one in held_out]))
    return replace(saved, state=saved.state | fitted, about={"held_out_f1": f1})
