"""Decides which of the files and folders that a command names are restored, and where each goes."""

import mimetypes
from collections.abc import Iterator, Sequence
from pathlib import Path

from casepunct.cli.task import Task
from casepunct.errors import CasepunctError
from casepunct.formats import format_of_suffix
from casepunct.formats.foreign import foreign_suffix
from casepunct.formats.writers import WRITERS
from casepunct.storage.files import file_identity


def plan_outputs(
    task: Task, paths: Sequence[Path], output: Path | None, others: Sequence[Path]
) -> tuple[dict[Path, Path], dict[Path, str]]:
    """Where each file goes, and why each other is skipped. Several folders keep their own names."""
    plan, skipped = dict[Path, Path](), dict[Path, str]()
    protected = set(map(file_identity, others))
    suffix = WRITERS[task.options.to].suffix if task.options.to else ""
    for path in paths:
        root = path if path.is_dir() and len(paths) == 1 else path.parent
        for source in _files(path, output):
            if source != path and file_identity(source) in protected:
                skipped[source] = "is this command's vocabulary, language or model"
            elif source != path and (
                reason := _why_skipped(source, task, None if output else path)
            ):
                skipped[source] = reason
            else:
                plan[source] = output / f"{source.relative_to(root)}{suffix}" if output else source
    if not plan and not skipped:
        raise CasepunctError(f"{paths[0]}: holds no files to restore; check the path")
    inputs, taken = set(map(file_identity, [*plan, *skipped] if output else [])), dict[Path, Path]()
    for source, target in plan.items():
        if (identity := file_identity(target)) and identity in inputs:
            raise CasepunctError(
                f"{target}: is both input and output; pass --in-place to overwrite it"
            )
        if identity and identity in protected:
            raise CasepunctError(f"{target}: is read by this command too; choose another output")
        if (other := taken.setdefault(target, source)) != source:
            raise CasepunctError(
                f"{other} and {source} would both go to {target}; pass their folders"
            )
    return plan, skipped


def _files(path: Path, output: Path | None) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    nested = output.resolve() if output and path.resolve() in output.resolve().parents else None
    for file in sorted(path.rglob("*")):
        hidden = any(part.startswith(".") for part in file.relative_to(path).parts)
        if file.is_file() and not hidden and nested not in file.resolve().parents:
            yield file


def _why_skipped(source: Path, task: Task, rewritten_folder: Path | None) -> str:
    """Why a file that was found in a folder is not to be restored, if it is not."""
    if rewritten_folder and not source.resolve().is_relative_to(rewritten_folder.resolve()):
        return "links to a file outside the folder; name it to have that file rewritten"
    if format_of_suffix(source.name):
        return ""
    if kind := foreign_suffix(source.name):
        return f"seems to be {kind}, not a transcript"
    # Kaldi's files have no suffix at all, so a named format widens the choice.
    if task.options.format == "auto" or mimetypes.guess_type(source)[0]:
        return "has no transcript's suffix; name it to have it restored"
    return ""
