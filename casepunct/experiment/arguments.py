"""The command line of `python -m casepunct.experiment`."""

import argparse
from pathlib import Path

from casepunct.experiment.build import BUILDERS
from casepunct.experiment.recipe import TRANSITION_MODELS
from casepunct.experiment.reports.ablation_table import STEPS
from casepunct.terminal.command_line import Commands, positive

PROGRAM = "python -m casepunct.experiment"


def make_parser() -> argparse.ArgumentParser:
    """The parser of every subcommand and its flags."""
    parser = Commands(
        PROGRAM, "Run, explain and compare case and punctuation models.", "retag --iters 3"
    )
    command = parser.command
    retag = command(
        "retag",
        "the main job: Baldwin & Joseph's SVM with iterative retagging",
        "--iters 3",
        action="run",
        recipe="retag",
    )
    retag.add_argument("--iters", type=int, metavar="N", help="most rounds of retagging (3)")
    retag.add_argument(
        "--tol", type=float, metavar="SHARE", help="stop once fewer dev predictions change (0)"
    )
    _add_training_flags(retag)

    run = command("run", "run a recipe, or each of its variants", "tag-position")
    run.add_argument("recipe", metavar="RECIPE", help="a name or a file; add :VARIANT for one")
    _add_training_flags(run)

    _add_training_flags(command("table", "all of the paper's Tables 3 and 4", "--jobs 2"))

    ablate = command("ablate", "drop and add feature groups and columns", "--only claws,priors")
    ablate.add_argument(
        "recipe", nargs="?", default="retag", metavar="RECIPE", help="(retag, the main job)"
    )
    ablate.add_argument(
        "--only",
        default="",
        metavar="A,B",
        help=f"just these groups or columns, or these steps: {', '.join(STEPS)}",
    )
    _add_split(ablate, "dev")
    _add_training_flags(ablate)

    lstm = command(
        "lstm",
        "Ballesteros & Wanner's transition models",
        "--lang de --corpus UD_German-GSD",
        action="run",
        recipe="lstm",
    )
    add = lstm.add_argument
    add("--model", choices=[*TRANSITION_MODELS, "final-period"], help="(lstm)")
    add("--task", choices=["sentences", "stream"], help="a stream is caseless (sentences)")
    add("--vectors", metavar="FILE", help="a word2vec text file, or `train` to learn some")
    add("--beam", type=int, metavar="N", help="beam search; 1 is greedy (1)")
    _add_training_flags(lstm)

    tune = command(
        "tune", "search settings on dev, and write the best recipe", "retag --set c=0.01,0.1"
    )
    tune.add_argument("recipe", metavar="RECIPE", help="a name or a file; add :VARIANT for one")
    tune.add_argument("--lang", metavar="CODE", help="the corpus's language (en)")
    tune.add_argument("--features", metavar="NAME", help="a feature set, by name or file")
    _add_scheduler(tune)
    _add_corpus_flags(tune, "KEY=A,B", "any recipe key, with the values to try")

    rerun = command("rerun", "repeat a run from its folder, and check it", "runs/retag")
    rerun.add_argument("run", type=Path, metavar="RUN", help="a run's folder")
    _add_jobs_and_out(rerun)
    _add_data_root(rerun)

    explain = command(
        "explain", "show why a run's SVM chose each label", 'runs/retag "we met in new york"'
    )
    explain.add_argument("run", type=Path, metavar="RUN", help="a run's folder")
    explain.add_argument("text", nargs="+", metavar="TEXT", help="its case and marks are ignored")
    explain.add_argument(
        "--top", type=positive, default=5, metavar="N", help="features to show for a word (5)"
    )

    score = command(
        "score", "score a saved model, or another system's output", "--model fast --corpus iwslt"
    )
    system = score.add_mutually_exclusive_group(required=True).add_argument
    system("--model", dest="saved", metavar="NAME|DIR", help="a shipped model, or a folder")
    system("--hypothesis", metavar="PATH", help="restored text, or a table of predictions")
    score.add_argument("--split", choices=["dev", "test"], help="score only this one (both)")
    _add_task_flags(score)
    _add_corpus_flags(score)

    corpora = command("corpora", "list or fetch the evaluation corpora", "fetch ud_de_gsd iwslt")
    corpora.add_argument("step", nargs="?", choices=["fetch"], help="(list them)")
    corpora.add_argument("names", nargs="*", metavar="NAME")
    corpora.add_argument(
        "--data-root", type=Path, metavar="DIR", help="where to put them (the cache)"
    )

    compare = command("compare", "one report over several runs", "runs/retag runs/beyond")
    add = compare.add_argument
    add("runs", nargs="+", type=Path, metavar="RUN", help="a run, a folder of runs, or an ablation")
    add("--figures-only", action="store_true", help="quote none of the corpus's text")
    add("--out", type=Path, metavar="DIR", help="where to write (a new folder under runs/)")
    _add_split(compare, "test")

    export = command(
        "export", "write the paper's data set: word, 16 base features, class", "--out dataset"
    )
    export.add_argument("--bare", action="store_true", help="write the input for another system")
    _add_task_flags(export)
    _add_corpus_flags(export)

    build = command("build", "build taggers, priors and word lists", "priors --bnc BNC --out mine")
    build.add_argument("files", nargs="+", choices=list(BUILDERS))
    build.add_argument("--out", type=Path, required=True, metavar="DIR", help="where to write")
    build.add_argument(
        "--source",
        type=Path,
        action="append",
        default=[],
        metavar="DIR",
        help="a corpus to use in place of the usual ones; repeatable",
    )
    build.add_argument("--bnc", type=Path, metavar="DIR", help="count priors in the BNC's XML")
    build.add_argument("--lang", default="en", metavar="CODE", help="the text's language (en)")
    build.add_argument("--spacy", default="", metavar="NAME", help="spaCy's pipeline for it")
    _add_data_root(build)
    return parser.parser


def _add_split(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--split", choices=["dev", "test"], default=default, help=f"what to score ({default})"
    )


def _add_task_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--lang", metavar="CODE", help="the corpus's language (en)")
    add(
        "--task", choices=["sentences", "stream"], help="(sentences for a treebank, or else stream)"
    )


def _add_data_root(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data-root",
        type=Path,
        default=Path(),
        metavar="DIR",
        help="the folder of the outside corpora that recipes name (.)",
    )


def _add_corpus_flags(
    parser: argparse.ArgumentParser, setting: str = "KEY=VALUE", about: str = "any recipe key"
) -> None:
    add = parser.add_argument
    add("--corpus", metavar="PATH", help="a folder, a file or a fetched name (news)")
    add("--seed", type=int, metavar="N", help="for the split and for training (0)")
    add("--set", action="append", default=[], metavar=setting, help=about)
    add("--no-cache", action="store_true", help="neither read nor store cached work")
    _add_jobs_and_out(parser)
    _add_data_root(parser)


def _add_jobs_and_out(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--jobs", type=int, default=-1, metavar="N", help="processes (one a core)")
    add("--out", type=Path, metavar="DIR", help="where to write (a new folder under runs/)")


def _add_training_flags(parser: argparse.ArgumentParser) -> None:
    _add_corpus_flags(parser)
    add = parser.add_argument
    add("--lang", metavar="CODE", help="the corpus's language (en)")
    add("--features", metavar="NAME", help="a feature set, by name or file")
    add("--bnc", metavar="DIR", help="count the case priors in the BNC's XML")
    add("--seeds", type=positive, default=1, metavar="N", help="repeat, and give the spread")
    add(
        "--folds",
        type=positive,
        dest="cross_validation",
        metavar="N",
        help="cross-validate by document",
    )
    _add_scheduler(parser)


def _add_scheduler(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--scheduler", default="", metavar="ADDRESS", help="send the runs to a Dask cluster"
    )
