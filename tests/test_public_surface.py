"""What `docs/api.md` and `--help` promise. A name may be added here, but never removed or moved."""

import argparse
import inspect
from importlib import import_module

import pytest

import casepunct
import casepunct.experiment
import casepunct.features
from casepunct.cli import arguments as cli_arguments
from casepunct.experiment import arguments as experiment_arguments
from casepunct.transformer import RestoreTransformer

SHARED = "--corpus --seed --set --jobs --no-cache --out --data-root"
TRAINING = f"{SHARED} --lang --features --bnc --seeds --scheduler --folds"
FLAGS = {
    "restore": "-o --output --in-place --model --vocabulary --lines --strip-first --format --field "
    "--column --to --stream --lookahead --jobs --scheduler --encoding --lang --device --repair "
    "--numbers --dictation --max-line-width --max-line-count --max-cps --overwrite -v --verbose "
    "--clean --flush-after --provisional",
    "serve": "--host --port --model --device --vocabulary --allow-host --workers --max-body "
    "--max-queue --max-streams -v --verbose",
    "models": "",
    "strip": "--encoding",
    "evaluate": "--model --vocabulary --encoding --lang --device",
    "train": "-o --output --from --lang --words --recipe --set --data-root --device",
    "retag": f"--iters --tol {TRAINING}",
    "run": TRAINING,
    "table": TRAINING,
    "ablate": f"--only --split {TRAINING}",
    "lstm": f"--lang --model --task --vectors --beam {TRAINING}",
    "tune": f"--lang --features --scheduler {SHARED}",
    "rerun": "--jobs --out --data-root",
    "explain": "--top",
    "compare": "--figures-only --out --split",
    "score": f"--model --hypothesis --split --lang --task {SHARED}",
    "corpora": "--data-root",
    "export": f"--bare --lang --task {SHARED}",
    "build": "--out --source --bnc --data-root --lang --spacy",
}


def test_names():
    names = "CasepunctError Restored Restorer Stream UnrestoredWarning Word load restore strip"
    assert " ".join(casepunct.__all__) == names
    research = "Recipe Run ablate compare explain load_recipe paired_test rerun run score tune"
    assert " ".join(casepunct.experiment.__all__) == research
    assert casepunct.features.__all__ == ["register_column"]


@pytest.mark.parametrize(
    ("function", "parameters"),
    [
        (casepunct.load, "model vocabulary lang device"),
        (casepunct.restore, "text options"),
        (casepunct.strip, "text"),
        (
            casepunct.Word,
            "form marks ends_sentence case_confidence mark_confidence start end speaker language",
        ),
        (
            casepunct.Restorer.restore,
            "self text format lines strip_first field column to lang repair "
            "numbers dictation max_line_width max_line_count max_cps clean",
        ),
        (casepunct.Restorer.predict, "self words"),
        (casepunct.Restorer.stream, "self lookahead numbers dictation options"),
        (casepunct.Restorer.restore_each, "self texts progress options"),
        (casepunct.Restorer.restore_file, "self path name encoding progress options"),
        (casepunct.Restorer.restore_bytes, "self data name options"),
        (casepunct.Restored.save, "self path"),
        (casepunct.Stream.feed, "self text"),
        (casepunct.Stream.preview, "self partial"),
        (casepunct.Stream.flush, "self"),
        (casepunct.Stream.release, "self"),
        (casepunct.experiment.tune, "recipe grid out jobs cache data_root progress settings"),
        (casepunct.experiment.rerun, "folder out jobs data_root progress"),
        (casepunct.experiment.explain, "run text top"),
        (RestoreTransformer, "model vocabulary lang"),
        (casepunct.experiment.run, "recipe out jobs cache data_root progress settings"),
        (
            casepunct.experiment.ablate,
            "recipe split only out jobs cache data_root progress settings",
        ),
        (casepunct.experiment.score, "model hypothesis out data_root progress settings"),
        (casepunct.experiment.compare, "runs split out"),
        (casepunct.experiment.paired_test, "first second split measure"),
        (casepunct.experiment.Run.analysis, "self split context"),
        (casepunct.features.register_column, "name function"),
    ],
)
def test_parameters(function, parameters):
    assert " ".join(inspect.signature(function).parameters) == parameters


@pytest.mark.parametrize(
    ("module", "names"),
    [
        ("annotation.annotator", "Annotator"),
        ("classifiers.retagging", "Retagger"),
        ("classifiers.svm", "LinearSVM"),
        ("corpora.news", "load_news"),
        ("evaluation.scores", "f_score"),
        ("features.vectorizer", "FeatureVectorizer"),
        ("formats", "Copy Cue Format FormatError Phrase Span Transcript"),
        ("models", "Model Passage Prediction"),
        ("storage.model_folder", "SavedModel write_model"),
        ("text", "Label"),
    ],
)
def test_the_deep_imports_that_the_docs_show(module, names):
    assert set(names.split()) <= set(dir(import_module(f"casepunct.{module}")))


def test_flags_and_that_every_help_ends_with_an_example():
    commands = {}
    for module in (cli_arguments, experiment_arguments):
        actions = module.make_parser()._actions
        commands |= next(a for a in actions if isinstance(a, argparse._SubParsersAction)).choices
    assert commands.keys() == FLAGS.keys()
    for name, parser in commands.items():
        assert set(parser._option_string_actions) == {"-h", "--help", *FLAGS[name].split()}, name
        assert parser.format_help().splitlines()[-2] == "example:"
