"""`casepunct train`."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

import casepunct
from casepunct.corpora.folder import split_files, train_and_dev_texts
from casepunct.corpora.texts import texts_in
from casepunct.errors import CasepunctError, require_extra, unknown
from casepunct.languages import Language, bundled_languages, find_language, language_code
from casepunct.languages.tracking import likeliest
from casepunct.storage.files import check_writable
from casepunct.storage.locations import cache_dir
from casepunct.storage.model_folder import (
    SavedModel,
    check_free_for_model,
    write_model,
)
from casepunct.tagger.model import lexicon_of, read_tagger
from casepunct.tagger.training.settings import TaggerRecipe
from casepunct.terminal.progress import note


def run(args: Namespace) -> int:
    """Train a tagger, and save the best one so far after every round."""
    for module in ("torch", "onnxscript", "num2words", "transformers"):
        require_extra(module, "train")
    from casepunct.tagger.networks.hardware import torch_device
    from casepunct.tagger.training.loop import train
    from casepunct.tagger.training.preparation import Texts

    recipe = TaggerRecipe.load(args.recipe) if args.recipe else TaggerRecipe()
    flags = {key: vars(args)[key] for key in ("start", "lang", "words") if vars(args)[key]}
    recipe = recipe.updated(TaggerRecipe.parse(args.set) | flags)
    weights = {args.data_root / name: weight for name, weight in recipe.corpora.items()}
    weights = dict.fromkeys(args.corpora, 0) or weights
    if not weights:
        raise CasepunctError("no text to train on; give files or folders, or a --recipe")
    names = {Path(name).name for name in (*weights, *recipe.corpora)}
    for name in sorted(set(recipe.run_ons) - names):
        raise unknown("corpus", name, names, "run_ons")
    if recipe.window and recipe.window < 3 * recipe.margin:
        raise CasepunctError(f"window={recipe.window}: too short; make it three times the margin")
    check_writable(args.output)
    check_free_for_model(args.output)
    torch_device(args.device)
    start = read_tagger(recipe.start) if recipe.start else None
    corpora = {}
    for path, weight in weights.items():
        texts = train_and_dev_texts(path)
        corpora[str(path)] = Texts(*texts, _language(recipe, path, texts[0], start), weight)
    for path in [] if args.corpora else [args.data_root / name for name in recipe.dev_corpora]:
        dev = [text for file in split_files(path, "dev") for _, text in texts_in(file)]
        corpora[str(path)] = Texts([], dev, _language(recipe, path, dev, start))

    def keep(model: SavedModel) -> None:
        write_model(
            args.output, replace(model, about={**model.about, "casepunct": casepunct.__version__})
        )

    best = train(recipe, corpora, keep, start, cache_dir() / "checkpoints", args.device)
    print("Held-out F1: marks {marks:.3f}, case {case:.3f}".format(**best.about["held_out_f1"]))
    note(f"Saved in {args.output}")
    return 0


def _language(
    recipe: TaggerRecipe, corpus: Path, texts: list[str], start: SavedModel | None
) -> Language:
    """The one in the corpus's name, the recipe's, or else the likeliest that `start` knows."""
    prefix = corpus.name.partition("_")[0]
    if recipe.lang_from_names and prefix in bundled_languages():
        return find_language(prefix)
    if recipe.lang or not start:
        return find_language(recipe.lang or "en")
    known = start.about["languages"] or ["en"]
    code = likeliest(" ".join(texts[:20]), known) if len(known) > 1 else language_code(known[0])
    return lexicon_of(start.state, code or known[0]).language
