"""An adapter over a tiny RoBERTa, from training to its first use behind a stand-in for the hub."""

import functools
import hashlib
import http.server
import itertools
import os
import re
import shutil
import subprocess
import sys
import threading
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import PreTrainedTokenizerFast, RobertaConfig, RobertaModel

import casepunct
from casepunct.cli import main
from casepunct.languages import english
from casepunct.models import Passage, open_model
from casepunct.storage.model_folder import find_model, read_model, write_model
from casepunct.tagger.inference import Scorer
from casepunct.tagger.networks import torch_runner
from casepunct.tagger.training import loop, resuming
from tests import toy

BARE, RESTORED = b"however the mayor left london!", b"However, the mayor left London!"
REVISION = "a" * 40


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """A folder with the encoder in `base`, its adapter in `local`, and in `remote` the hub's."""
    folder, texts = tmp_path_factory.mktemp("adapter"), toy.articles(100, 1)
    tokenizer = ByteLevelBPETokenizer()
    special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    tokenizer.train_from_iterator(map(str.lower, texts), 600, 1, False, special)
    PreTrainedTokenizerFast(tokenizer_object=tokenizer._tokenizer).save_pretrained(folder / "base")
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    config = RobertaConfig(
        vocab_size=600, intermediate_size=32, max_position_embeddings=514, **sizes
    )
    RobertaModel(config).save_pretrained(folder / "base")
    (folder / "news.txt").write_text("\n".join(texts))
    keys = [f"encoder={folder / 'base'}", "network=bert", "rank=4", "rate=0.01", "words=50000"]
    flags = [f"--set={key}" for key in keys]
    assert main(["train", str(folder / "news.txt"), *flags, "-o", str(folder / "local")]) == 0
    saved = read_model(folder / "local")
    base = saved.state["adapter"]["base"] | {"name": "tiny/base", "revision": REVISION}
    state = saved.state | {"adapter": saved.state["adapter"] | {"base": base}}
    write_model(folder / "remote", replace(saved, state=state))
    return folder


class Hub(http.server.BaseHTTPRequestHandler):
    def __init__(self, files, *arguments):
        self.files = files
        super().__init__(*arguments)

    def do_HEAD(self):
        raw = self.files.get(self.path.removeprefix(f"/tiny/base/resolve/{REVISION}/"))
        self.send_response(200 if raw else 404)
        self.send_header("X-Repo-Commit", REVISION)
        self.send_header("ETag", hashlib.sha256(raw or b"").hexdigest())
        self.send_header("Content-Length", len(raw or b""))
        self.end_headers()
        return raw

    def do_GET(self):
        self.wfile.write(self.do_HEAD() or b"")

    def log_message(self, *details):
        pass


@pytest.fixture
def hub(trained, tmp_path, monkeypatch):
    """An empty cache, and the files that a hub on loopback serves."""
    files = {path.name: path.read_bytes() for path in (trained / "base").iterdir()}
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Hub, files)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("CASEPUNCT_CACHE", str(tmp_path / "cache"))
        yield files
        server.shutdown()


def start(*arguments):
    """The command in a process in which torch cannot be imported."""
    code = (
        "import sys; sys.modules['torch'] = None; from casepunct.cli import main; sys.exit(main())"
    )
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-c", code, *map(str, arguments)], **pipes)


def finish(process):
    printed, errors = process.communicate(BARE)
    return process.returncode, printed, errors.decode()


def test_first_uses_at_once_download_and_merge_and_later_ones_need_no_hub(trained, hub):
    processes = [start("restore", "--model", trained / "remote") for _ in range(2)]
    results = list(map(finish, processes))
    assert [result[:2] for result in results] == [(0, RESTORED)] * 2
    assert sum("Downloading model.safetensors" in result[2] for result in results) == 1
    assert sum("merging: 100%" in result[2] for result in results) == 1
    hub.clear()
    assert finish(start("restore", "--model", trained / "remote")) == (0, RESTORED, "")
    assert finish(start("models", "remove", trained / "remote"))[0] == 0
    assert not [one for one in Path(os.environ["CASEPUNCT_CACHE"]).rglob("[!.]*") if one.is_file()]


@pytest.mark.parametrize(("served", "message"), [(b"wrong", "is corrupt"), (None, "failed")])
def test_a_bad_download_gets_a_line_and_the_next_try_works(trained, hub, served, message):
    whole, hub["model.safetensors"] = hub["model.safetensors"], served
    status, _, errors = finish(start("models", "download", trained / "remote"))
    assert status == 1 and message in errors.splitlines()[-1] and "Traceback" not in errors
    hub["model.safetensors"] = whole
    assert finish(start("restore", "--model", trained / "remote"))[:2] == (0, RESTORED)


def test_a_folder_serves_an_offline_machine_and_a_damaged_cache_is_rebuilt(
    trained, command, monkeypatch
):
    monkeypatch.setenv("CASEPUNCT_CACHE", "cache")
    monkeypatch.setenv("CASEPUNCT_BASE_WEIGHTS", "weights")
    job = "restore", "--model", trained / "remote"
    assert "holds no whole copy of tiny/base" in command(*job, stdin=BARE)[2]
    shutil.copytree(trained / "base", "weights/tiny/base")
    assert command("models", "download", trained / "remote")[0] == 0
    weight = max(Path("cache").rglob("bert.*"), key=os.path.getsize)
    whole = weight.read_bytes()
    for damaged in (b"cut", bytes(len(whole))):
        weight.write_bytes(damaged)
        assert "made again" in command("models", "download", trained / "remote")[2]
        assert weight.read_bytes() == whole
    assert command(*job, stdin=BARE)[:2] == (0, RESTORED)


def test_a_shortage_of_memory_gets_one_line_and_deletes_nothing(trained, command, monkeypatch):
    def short(*arguments):
        raise RuntimeError("Exception during initialization: std::bad_alloc")

    monkeypatch.setenv("CASEPUNCT_CACHE", "cache")
    job = "models", "download", trained / "local"
    assert command(*job)[0] == 0
    before = set(Path("cache").rglob("*"))
    monkeypatch.setattr("onnxruntime.InferenceSession", short)
    status, _, said = command(*job)
    assert (status, said.count("\n")) == (1, 1) and "memory" in said
    assert set(Path("cache").rglob("*")) == before


def test_an_encoder_in_the_users_hub_cache_is_not_downloaded(trained, hub, tmp_path, monkeypatch):
    own = tmp_path / "hub" / "models--tiny--base" / "snapshots" / REVISION
    shutil.copytree(trained / "base", own)
    (own / "tokenizer.json").write_text("another one")
    del hub["model.safetensors"]
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    assert finish(start("restore", "--model", trained / "remote"))[:2] == (0, RESTORED)
    assert (own / "tokenizer.json").read_text() == "another one"


def test_training_goes_on_from_an_adapter_and_writes_no_encoder(trained, command):
    job = ["train", trained / "news.txt", "--from", trained / "local", "--words", 2000]
    assert command(*job, "-o", "mine")[0] == 0
    assert casepunct.load("mine").restore(BARE.decode()) == RESTORED.decode()
    weights = read_model(Path("mine")).state["adapter"]["weights"]
    assert not any(name.endswith(("word_embeddings.weight", "query.weight")) for name in weights)


@pytest.mark.parametrize(("stage", "calls"), [("_learn", 5), ("calibrated", 1)])
def test_training_stopped_inside_a_round_resumes_to_the_same_weights(
    trained, command, monkeypatch, stage, calls
):
    run, count = getattr(loop, stage), itertools.count()

    def stopping(*arguments):
        if next(count) == calls:
            raise KeyboardInterrupt
        return run(*arguments)

    job = ["train", trained / "news.txt", "--from", trained / "local", "--words", 1500]
    job += ["--set", "batch=100"]
    monkeypatch.setattr(loop, "_merit", lambda saved: saved.about["words_seen"])
    assert command(*job, "-o", "whole")[0] == 0
    with monkeypatch.context() as patch:
        patch.setattr(loop, stage, stopping)
        if stage == "_learn":
            patch.setattr(resuming, "_SECONDS_BETWEEN", 0)
        assert command(*job, "-o", "resumed")[0] == 130
    said = command(*job, "-o", "resumed")[2]
    batches = int(re.search(r"Resuming after 0 of 1 rounds and (\d+) batches", said)[1])
    assert batches == 5 if stage == "_learn" else batches > 5
    whole, resumed = (read_model(Path(name)).state["adapter"] for name in ("whole", "resumed"))
    np.testing.assert_equal(resumed["weights"], whole["weights"])


@pytest.mark.parametrize("name", ["local", "fast"])
def test_the_runner_for_a_gpu_agrees_with_the_one_for_the_processor(trained, name):
    saved = read_model(find_model(trained / name if name == "local" else name))
    model = open_model(saved)
    words = toy.articles(1, 9)[0].lower().split()
    passages = [Passage(words, english(), marks=[","] * len(words))]
    scores = Scorer(*torch_runner.open_network(saved, "cpu"), saved.state).scores(passages)
    assert np.corrcoef(scores.ravel(), model.scorer.scores(passages).ravel())[0, 1] > 0.99


@pytest.mark.skipif(torch.cuda.is_available(), reason="this machine has a GPU")
@pytest.mark.parametrize("job", [["restore"], ["train", "a.txt", "-o", "mine"]])
def test_without_a_gpu_cuda_gets_one_line(command, job):
    status, _, errors = command(*job, "--device", "cuda")
    assert (status, errors.count("\n")) == (1, 1) and "GPU" in errors
