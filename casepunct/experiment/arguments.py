"""The command line of `python -m casepunct.experiment`."""

import argparse
from pathlib import Path
from typing import Any, NoReturn

from casepunct.errors import CasepunctError

PROGRAM = "python -m casepunct.experiment"
DATA_FILE_NAMES = ("priors", "citations", "acronyms", "punkt", "claws", "chunk")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CasepunctError(f"{message}; see {self.prog} --help")


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        PROGRAM,
        description="Run, ablate and compare case and punctuation models.",
        epilog=f"example:\n  {PROGRAM} retag --iters 3",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str, example: str, **defaults: Any) -> argparse.ArgumentParser:
        added = commands.add_parser(
            name,
            help=purpose,
            description=purpose[0].upper() + purpose[1:] + ".",
            epilog=f"example:\n  {PROGRAM} {name} {example}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        added.set_defaults(**{"action": name, **defaults})
        return added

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

    export = command(
        "export", "write the paper's data set: word, 16 base features, class", "--out dataset"
    )
    _add_corpus_flags(export)

    build = command("build", "build taggers, priors and word lists", "priors --bnc BNC --out mine")
    build.add_argument("files", nargs="+", choices=DATA_FILE_NAMES)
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
    _add_data_root(build)
    return parser


def _add_data_root(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data-root",
        type=Path,
        default=Path(),
        metavar="DIR",
        help="the folder of the outside corpora that recipes name (.)",
    )


def _add_corpus_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--corpus", metavar="PATH", help="a folder or file of your own (the news benchmark)")
    add("--seed", type=int, metavar="N", help="for the split and for training (0)")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="any recipe key")
    add("--jobs", type=int, default=-1, metavar="N", help="processes (one a core)")
    add("--no-cache", action="store_true", help="neither read nor store cached work")
    add("--out", type=Path, metavar="DIR", help="where to write (a new folder under runs/)")
    _add_data_root(parser)


def _add_training_flags(parser: argparse.ArgumentParser) -> None:
    _add_corpus_flags(parser)
    add = parser.add_argument
    add("--features", metavar="NAME", help="a feature set, by name or file")
    add("--bnc", metavar="DIR", help="count the case priors in the BNC's XML")
    add("--seeds", type=_positive, default=1, metavar="N", help="repeat, and give the spread")


def _positive(text: str) -> int:
    if not text.isdigit() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)
