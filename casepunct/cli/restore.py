"""`casepunct restore`."""

import sys
from argparse import Namespace
from math import inf
from pathlib import Path

from casepunct import formats
from casepunct.cli.inputs import naming, open_input, print_bytes
from casepunct.cli.task import Outcome, Task
from casepunct.errors import CasepunctError, unknown
from casepunct.restoring.options import Options
from casepunct.restoring.selection import models_for
from casepunct.storage.files import (
    check_writable,
    file_identity,
    read_text,
    remove_drafts,
    write_blocks,
)
from casepunct.storage.model_folder import find_model, model_checksum
from casepunct.terminal.progress import note


def run(args: Namespace) -> int:
    """Restore standard input, a file or many files."""
    paths = [] if args.paths == [Path("-")] else args.paths
    _check_flags(args, paths)
    task = _task(args)
    task.restorer()  # A bad model is reported once, and not for every file.
    path, output = paths[0] if paths else None, Path(args.output) if args.output else None
    into_folder = output is not None and (output.is_dir() or args.output.endswith(("/", "\\")))
    status = 0
    if path and (len(paths) > 1 or path.is_dir() or into_folder or args.in_place):
        from casepunct.cli.many_files import restore_all

        status, outcome = restore_all(task, args, _other_inputs(args))
    else:
        if into_folder:
            raise CasepunctError(f"{output}: is a folder; give standard input a file to go to")
        if output:
            _check_output(output, path, _other_inputs(args))
            remove_drafts([output])
        outcome = _restore_one(task, path, output, args)
    if outcome.remark:
        note(outcome.line(path or "standard input"))
    if (args.verbose or sys.stderr.isatty()) and outcome.words and outcome.is_complete:
        note(_summary(outcome, args))
    return status if outcome.is_complete else 1


def _task(args: Namespace) -> Task:
    vocabulary = tuple(read_text(args.vocabulary).split("\n")) if args.vocabulary else ()
    given = {name: vars(args)[name] for name in Options._fields if vars(args)[name] is not None}
    checksum = "".join(map(model_checksum, models_for(args.model)))
    return Task(args.model, checksum, vocabulary, Options(**given), args.encoding, args.device)


def _restore_one(task: Task, path: Path | None, output: Path | None, args: Namespace) -> Outcome:
    if args.stream:
        from casepunct.cli.live import restore_live

        with naming(path):
            return restore_live(task, path, args)
    with naming(path), open_input(path) as (file, _):
        restored = task.restorer().restore_file(file, name=str(path or ""), **task.keywords)
        blocks = restored.blocks()
    if output:
        write_blocks(output, blocks)
    else:
        for block in blocks:
            print_bytes(block)
    return Outcome.of(restored)


def _summary(outcome: Outcome, args: Namespace) -> str:
    if outcome.changed:
        return f"Changed {outcome.changed:,} of {outcome.words:,} words"
    return (
        f"Changed none of {outcome.words:,} words, which look finished; "
        "--repair adds what the model is sure of, and --strip-first starts afresh"
    )


def _other_inputs(args: Namespace) -> list[Path]:
    """The files that are read but not restored, which no output may replace."""
    own_language = [Path(args.lang)] if (args.lang or "").lower().endswith(".toml") else []
    model_files = [path for path in find_model(args.model).rglob("*") if path.is_file()]
    return [*filter(None, [args.vocabulary]), *own_language, *model_files]


def _check_output(output: Path, path: Path | None, others: list[Path]) -> None:
    if not output.exists():
        check_writable(output.parent)
    elif output.is_file() and path and file_identity(output) == file_identity(path):
        raise CasepunctError(f"{path}: is both input and output; pass --in-place to overwrite it")
    elif output.is_file() and file_identity(output) in map(file_identity, others):
        raise CasepunctError(f"{output}: is read by this command too; choose another output")


def _check_flags(args: Namespace, paths: list[Path]) -> None:
    if args.format not in (None, "auto") and args.format not in formats.FORMATS:
        raise unknown("format", args.format, formats.FORMATS.names())
    several = len(paths) > 1 or any(path.is_dir() for path in paths)
    not_for_streams = args.output or args.in_place or args.field or args.column
    shapes_cues = args.max_line_width or args.max_line_count or args.max_cps is not None
    problems = {
        "--in-place needs files; name some": args.in_place and not paths,
        "--to would replace the input with another format; use -o": args.in_place and args.to,
        "--lookahead applies to --stream; add that": args.lookahead and not args.stream,
        "--flush-after applies to --stream; add that": args.flush_after and not args.stream,
        "--flush-after takes seconds; give 0 or more": not 0 <= (args.flush_after or 0) < inf,
        "--provisional needs --stream and --to json; add them": args.provisional
        and not (args.stream and args.to == "json"),
        "--stream writes one input to standard output; drop the other options": args.stream
        and (several or not_for_streams),
        "--stream reads text or JSON, and writes no page; drop --format or --to": args.stream
        and (args.format not in (None, "auto", "text", "json", "jsonl") or args.to == "html"),
        "the --max options shape subtitles; add --to srt or vtt": shapes_cues
        and args.to not in ("srt", "vtt", "html"),
        "several files need a place to go; pass -o FOLDER or --in-place": several
        and not (args.output or args.in_place),
    }
    for problem, found in problems.items():
        if found:
            raise CasepunctError(problem)
