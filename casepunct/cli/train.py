"""`casepunct train`."""

import random
import re
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

import casepunct
from casepunct.corpora.folder import files_in, own_splits
from casepunct.corpora.texts import texts_in
from casepunct.errors import CasepunctError, require_extra, unknown
from casepunct.resources.files import check_writable, read_toml
from casepunct.resources.locations import cache_dir, find_toml
from casepunct.resources.model_folder import (
    SavedModel,
    check_free_for_model,
    find_model,
    read_model,
    write_model,
)
from casepunct.resources.progress import note
from casepunct.tagger.model import KIND, Tagger
from casepunct.tagger.training.settings import TaggerRecipe

_BLOCK = 2000  # characters: held-out text is taken in blocks, since neighbours repeat each other
_SENTENCES = re.compile(rf".{{{_BLOCK}}}.*?[a-z]{{4}}[.?] |.+")


def run(args: Namespace) -> int:
    for module in ("torch", "onnx", "num2words", "transformers"):
        require_extra(module, "train")
    from casepunct.tagger.training.loop import train
    from casepunct.tagger.training.preparation import Texts

    recipe = TaggerRecipe()
    if args.recipe:
        path = find_toml(args.recipe, "experiments/models", "recipe")
        recipe = recipe.updated(read_toml(path), str(path))
    flags = {key: vars(args)[key] for key in ("start", "lang", "words") if vars(args)[key]}
    recipe = recipe.updated(TaggerRecipe.parse(args.set) | flags)
    weights = {args.data_root / name: weight for name, weight in recipe.corpora.items()}
    weights = dict.fromkeys(args.corpora, 0) or weights
    if not weights:
        raise CasepunctError("no text to train on; give files or folders, or a --recipe")
    names = {Path(name).name for name in (*weights, *recipe.corpora)}
    for name in sorted(set(recipe.run_ons) - names):
        raise unknown("corpus", name, names, "run_ons")
    check_writable(args.output)
    check_free_for_model(args.output)
    start = _tagger(recipe.start) if recipe.start else None
    teacher = Tagger(_tagger(recipe.teacher)) if recipe.teacher else None
    corpora = {str(path): Texts(*_split(path), weight) for path, weight in weights.items()}

    def keep(model: SavedModel) -> None:
        write_model(
            args.output, replace(model, about={**model.about, "casepunct": casepunct.__version__})
        )

    best = train(recipe, corpora, keep, start, teacher, cache_dir() / "checkpoints")
    print("Held-out F1: marks {marks:.3f}, case {case:.3f}".format(**best.about["held_out_f1"]))
    note(f"Saved in {args.output}")
    return 0


def _tagger(name: str) -> SavedModel:
    saved = read_model(find_model(name))
    if saved.kind != KIND:
        raise CasepunctError(f"{name}: is a {saved.kind} model; name one that `train` made")
    return saved


def _split(path: Path) -> tuple[list[str], list[str]]:
    """A corpus's own train and dev files, or else a tenth of it held out. Test is not read."""
    if not path.exists():
        raise CasepunctError(f"{path}: no such corpus; check the path, and --data-root")

    def texts(entries: list[Path]) -> list[str]:
        return [text for entry in entries for file in files_in(entry) for _, text in texts_in(file)]

    own = own_splits(path)
    if "train" in own and "dev" in own:
        return texts(own["train"]), texts(own["dev"])
    blocks = [""]
    for line in (line for text in texts(own.get("train", [path])) for line in _lines(text)):
        if len(blocks[-1]) > _BLOCK:
            blocks.append("")
        blocks[-1] += line + "\n"
    if len(blocks) < 2:
        raise CasepunctError(f"{path}: too little text to train on; give some thousands of words")
    random.Random(0).shuffle(blocks)
    held = min(max(1, len(blocks) // 10), 200)
    return blocks[held:], blocks[:held]


def _lines(text: str) -> list[str]:
    """Paragraphs. Lines that were wrapped to a width are joined, and endless ones are cut."""
    lines = [line for line in text.split("\n") if line.strip()]
    unclosed = sum(line.rstrip()[-1].isalnum() for line in lines)
    if unclosed > len(lines) / 2:
        lines = [" ".join(paragraph.split()) for paragraph in text.split("\n\n")]
    return [part for line in lines for part in _SENTENCES.findall(line)]
