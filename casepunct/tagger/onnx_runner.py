"""Opens a tagger's int8 network in ONNX Runtime, on the processor."""

import os

from casepunct.errors import CasepunctError
from casepunct.storage.model_folder import SavedModel
from casepunct.tagger.adapters import NETWORK_FILE, merge
from casepunct.tagger.base_weights import TOKENIZER_FILE
from casepunct.tagger.inference import Runner
from casepunct.tagger.subwords import Subwords


def open_network(saved: SavedModel) -> tuple[Runner, Subwords]:
    """The network and its tokeniser. An adapter is first merged with its encoder, if need be."""
    if "adapter" not in saved.state:
        return _runner(saved.files[NETWORK_FILE]), Subwords(saved.files[TOKENIZER_FILE].decode())
    folder = merge(saved)
    subwords = Subwords((folder / TOKENIZER_FILE).read_text("utf-8"))
    return _runner(str(folder / NETWORK_FILE)), subwords


def _runner(network: bytes | str) -> Runner:
    # ONNX Runtime sends telemetry unless this is set before its import. Windows needs the call.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # Whole windows side by side use the cores better than ONNX Runtime's own threads do, and its
    # pool would ignore a container's limits.
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    options.enable_mem_pattern = False  # Windows differ in length, so a plan only wastes memory.
    try:
        session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no narrower base class.
        if isinstance(error, MemoryError) or "alloc" in str(error).lower():
            raise MemoryError from error
        raise CasepunctError(f"{NETWORK_FILE}: cannot be run ({error}); train it again") from None
    names = [one.name for one in session.get_inputs()]  # A version 1 network takes no context.
    return lambda inputs: session.run(None, dict(zip(names, inputs, strict=False)))[0]
