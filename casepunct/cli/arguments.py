"""The command line of `casepunct`."""

import argparse
from pathlib import Path

import casepunct
from casepunct.formats import FORMATS
from casepunct.formats.writers import WRITERS
from casepunct.service.settings import API_KEY_VARIABLE
from casepunct.terminal.command_line import Commands, positive


def make_parser() -> argparse.ArgumentParser:
    """The parser of every subcommand and its flags."""
    commands = Commands(
        "casepunct", "Give case and punctuation back to text that lost them.", "restore talk.txt"
    )
    commands.parser.add_argument("--version", action="version", version=casepunct.__version__)

    restore = commands.command(
        "restore", "restore text, subtitles or a recogniser's output", "talk.srt -o talk.en.srt"
    )
    add = restore.add_argument
    add("paths", nargs="*", type=Path, metavar="PATH", help="files or folders (standard input)")
    where = restore.add_mutually_exclusive_group().add_argument
    where("-o", "--output", metavar="OUT", help="a file, or a folder for several")
    where("--in-place", action="store_true", help="overwrite the inputs")
    add("--overwrite", action="store_true", help="replace even edited files in the output folder")
    _add_model_flags(restore)
    add("--repair", action="store_true", help="also mend finished text, where the model is sure")
    add("--clean", action="store_true", help="remove fillers, stutters and cut-off words")
    add("--numbers", action="store_true", help="write spoken numbers as digits")
    add("--dictation", action="store_true", help="turn spoken marks, such as `comma`, into marks")
    add("--lines", action="store_true", help="every line end closes a sentence")
    add("--strip-first", action="store_true", help="discard the case and marks already there")
    add("--format", metavar="F", help=f"{', '.join(FORMATS.names(False))} (detected)")
    _add_encoding(restore)
    add("--field", metavar="KEY", help="the key of the text in JSON Lines")
    add("--column", metavar="NAME", help="the column of the text in a table")
    add(
        "--to",
        choices=list(WRITERS),
        help="write paragraphs, word records, subtitles or a review page",
    )
    add("--max-line-width", type=positive, metavar="N", help="characters on a subtitle's line (42)")
    add("--max-line-count", type=positive, metavar="N", help="lines in a subtitle (2)")
    add("--max-cps", type=float, metavar="N", help="characters to read in a second (20)")
    add("--stream", action="store_true", help="write words as soon as they are final")
    add("--lookahead", type=positive, metavar="N", help="words that --stream holds back (12)")
    add(
        "--flush-after",
        type=float,
        metavar="SECONDS",
        help="write the held words after this long a silence; 0 for never (2)",
    )
    add("--provisional", action="store_true", help="also write words that may still change")
    add("--jobs", type=positive, metavar="N", help="processes for several files (one a core)")
    add("--scheduler", default="", metavar="ADDRESS", help="send the files to a Dask cluster")
    add("-v", "--verbose", action="store_true", help="say how many words changed")

    _add_serve(commands)

    models = commands.command(
        "models", "list, download or remove the shipped models", "download large"
    )
    models.add_argument("task", nargs="?", choices=["download", "remove"], help="(list them)")
    models.add_argument(
        "name", nargs="?", metavar="NAME", help="a shipped model, or an adapter's folder"
    )

    strip = commands.command("strip", "remove case and marks", "article.txt")
    strip.add_argument("file", nargs="?", type=Path, metavar="FILE", help="(standard input)")
    _add_encoding(strip)

    evaluate = commands.command("evaluate", "score against punctuated text", "article.txt")
    add = evaluate.add_argument
    add("reference", type=Path, metavar="REFERENCE", help="text, JSON Lines or IWSLT's format")
    add("hypothesis", nargs="?", type=Path, metavar="HYPOTHESIS", help="(restore the bare words)")
    _add_model_flags(evaluate)
    _add_encoding(evaluate)

    train = commands.command(
        "train", "train a model on punctuated text", "minutes/ --from fast -o my-model"
    )
    add = train.add_argument
    add("corpora", nargs="*", type=Path, metavar="CORPUS", help="files or folders")
    add("-o", "--output", type=Path, required=True, metavar="DIR", help="the model's folder")
    add("--from", dest="start", metavar="NAME", help="go on from this model (from scratch)")
    add("--lang", metavar="CODE", help="the text's language, such as de")
    _add_device(train)
    add("--words", type=positive, metavar="N", help="how long to train (some passes over the text)")
    add("--recipe", metavar="NAME", help="a bundled recipe, or a file")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="any recipe key")
    add("--data-root", type=Path, default=Path(), metavar="DIR", help="where its corpora are (.)")
    return commands.parser


def _add_serve(commands: Commands) -> None:
    serve = commands.command(
        "serve", "restore over HTTP, a WebSocket and a web page", "--model fast --port 8000"
    )
    add = serve.add_argument
    add("--host", metavar="ADDRESS", help=f"any but loopback needs {API_KEY_VARIABLE} (127.0.0.1)")
    add("--port", type=int, metavar="N", help="0 takes any that is free (8000)")
    add(
        "--model",
        action="append",
        dest="models",
        metavar="NAME|DIR",
        help="load this model; repeat it for more (accurate and fast)",
    )
    _add_device(serve)
    add("--vocabulary", type=Path, metavar="FILE", help="spellings for every request")
    add(
        "--allow-host",
        action="append",
        dest="allowed_hosts",
        metavar="NAME",
        help="a name by which clients reach the service; repeat it for more",
    )
    add("--workers", type=positive, metavar="N", help="processes, each with its own models (1)")
    add("--max-body", type=positive, metavar="MB", help="the largest request (10)")
    add("--max-queue", type=positive, metavar="N", help="requests that a worker holds (256)")
    add("--max-streams", type=positive, metavar="N", help="streams that a worker holds (100)")
    add("-v", "--verbose", action="store_true", help="log each request's route, status and time")


def _add_device(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu", help="(cpu)")


def _add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--encoding", metavar="NAME", help="such as cp1250 (detected)")


def _add_model_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--model", metavar="NAME|DIR", help="a name from `casepunct models`, or a model folder")
    add("--lang", metavar="CODE|auto", help="the text's language, such as de or German (detected)")
    _add_device(parser)
    add("--vocabulary", type=Path, metavar="FILE", help="your spellings, a word or phrase a line")
