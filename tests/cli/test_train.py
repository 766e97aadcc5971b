import json
import re
from pathlib import Path

import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer

import casepunct
from casepunct.storage.locations import bundled
from casepunct.storage.model_folder import read_model
from casepunct.tagger.training import loop
from casepunct.tagger.training.settings import TaggerRecipe
from casepunct.text import WORD
from tests import toy

TINY = ["--set", "embedding=24", "--set", "hidden=24", "--set", "rate=0.02"]


@pytest.fixture
def text(tmp_path):
    (tmp_path / "news.txt").write_text("\n".join(toy.articles(100, 1)))
    return tmp_path / "news.txt"


def held_out(errors):
    return list(map(float, re.findall(r"words: held-out F1 ([\d.]+)", errors)))


def test_training_from_scratch_resumes_after_an_interruption(command, text, monkeypatch):
    job = ["train", text, "--words", 60_000, *TINY]
    assert command(*job, "-o", "whole")[0] == 0
    restored = casepunct.load("whole").restore(
        "however anna mcguire left london mr smith left paris in april"
    )
    assert restored.startswith("However, Anna McGuire left London") and "Mr. Smith" in restored

    draw = loop.samples.draw

    def interrupted(sources, words, round, *more):
        if round == 2:
            raise KeyboardInterrupt
        return draw(sources, words, round, *more)

    with monkeypatch.context() as patch:
        patch.setattr(loop.samples, "draw", interrupted)
        assert command(*job, "-o", "resumed")[0] == 130
    assert casepunct.load("resumed").restore("we left") == "We left."
    assert "Resuming after 2 of 3 rounds" in command(*job, "-o", "resumed")[2]
    assert Path("resumed/network.onnx").read_bytes() == Path("whole/network.onnx").read_bytes()


def test_resuming_keeps_a_better_model_from_an_earlier_round(command, text, monkeypatch):
    def worse_each_round(saved):
        return -saved.about["words_seen"]

    def interrupted(sources, words, round, *more, draw=loop.samples.draw):
        if round == 2:
            raise KeyboardInterrupt
        return draw(sources, words, round, *more)

    job = ["train", text, "--words", 45_000, *TINY, "-o", "mine"]
    monkeypatch.setattr(loop, "_merit", worse_each_round)
    with monkeypatch.context() as patch:
        patch.setattr(loop.samples, "draw", interrupted)
        assert command(*job)[0] == 130
    assert command(*job)[0] == 0
    assert json.loads(Path("mine/manifest.json").read_text())["about"]["words_seen"] == 15_000


def test_training_from_a_shipped_model_improves_it_on_the_users_text(command, text):
    status, _, errors = command("train", text, "--from", "fast", "--words", 10_000, "-o", "mine")
    before, after = held_out(errors)
    assert status == 0 and after > before
    assert "iPhone" in casepunct.load("mine").restore("my iphone broke")
    corpora = json.loads(Path("mine/manifest.json").read_text())["about"]["corpora"]
    assert "changelog_podcasts" in corpora and corpora[-1] == Path(text).name


@pytest.mark.parametrize(("hidden", "expected"), [(16, 16), (0, 24), (32, 24)])
def test_a_model_is_narrowed_only_by_a_smaller_hidden_size(command, text, hidden, expected):
    assert command("train", text, "--words", 5000, *TINY, "-o", "wide")[0] == 0
    job = ["train", text, "--words", 5000, "--from", "wide", "--set", f"hidden={hidden}"]
    assert command(*job, "-o", "mine")[0] == 0
    assert read_model(Path("mine")).state["network"]["hidden"] == expected


def test_an_encoder_is_fine_tuned_and_teaches_a_smaller_model(command, text):
    words = sorted(
        {
            piece
            for word in WORD.findall(text.read_text().lower())
            for piece in re.split(r"(\W)", word)
        }
    )
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    Path("bert").mkdir()
    Path("bert/vocab.txt").write_text("\n".join(pieces))
    BertTokenizer.from_pretrained("bert").save_pretrained("bert")
    torch.manual_seed(0)
    sizes = {
        "hidden_size": 32,
        "num_hidden_layers": 2,
        "num_attention_heads": 2,
        "intermediate_size": 32,
    }
    BertModel(BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained("bert")
    encoder = ["--set", "encoder=bert", "--words", 40_000]
    errors = command(
        "train",
        text,
        *encoder,
        "--set",
        "network=bert",
        "--set",
        "layers=1",
        "--set",
        "rate=0.005",
        "-o",
        "big",
    )[2]
    assert held_out(errors)[-1] > 70
    errors = command("train", text, *encoder, *TINY, "--set", "teacher=big", "-o", "small")[2]
    assert held_out(errors)[-1] > 70


@pytest.mark.parametrize(
    ("content", "args", "message"),
    [
        ("Too short.", [], "too little text"),
        ("no marks at all in here " * 40 + "\n\n", [], "no marks to learn from"),
        ("", ["--from", "nowhere"], "no such model"),
        ("", ["--set", "hiden=3"], "did you mean 'hidden'"),
        ("", ["--set", "run_ons=b.txt"], "run_ons: unknown corpus 'b.txt'"),
        ("", ["-o", "."], "is no model"),
    ],
)
def test_bad_training_input_gets_one_line(command, content, args, message):
    Path("a.txt").write_text(content * 9)
    status, _, errors = command("train", "a.txt", "-o", "model", *args)
    assert (status, errors.count("\n")) == (1, 1) and message in errors


def test_shipped_models_are_small_and_learn_from_open_corpora_only():
    limits = {"fast": 10e6, "accurate": 40e6}
    credits = "".join(card.read_text("utf-8") for card in bundled("data/models").rglob("*.md"))
    for folder in (path.parent for path in (bundled("data") / "models").glob("*/manifest.json")):
        assert sum(path.stat().st_size for path in folder.iterdir()) <= limits.get(
            folder.name, 16e6
        )
        corpora = json.loads((folder / "manifest.json").read_text())["about"]["corpora"]
        assert set(corpora) == TaggerRecipe.load(folder.name).corpora.keys()
        assert not any(name.startswith("nc_") or name == "news" for name in corpora)
        assert all(f"`{name}`" in credits for name in corpora)
