"""`casepunct restore` on many files: side by side, past any bad one, and only what has changed."""

import hashlib
import mimetypes
from collections.abc import Iterator, Sequence
from pathlib import Path

from casepunct.cli.inputs import naming, read_bytes
from casepunct.cli.ledger import Ledger
from casepunct.cli.task import Outcome, Task
from casepunct.errors import CasepunctError
from casepunct.formats import format_of_suffix
from casepunct.formats.foreign import foreign_suffix
from casepunct.formats.transcript import Unrecognised
from casepunct.formats.writers import WRITERS
from casepunct.parallel.workers import side_by_side
from casepunct.storage.files import check_writable, file_identity, write_bytes
from casepunct.terminal.progress import note, progress

_BYTES_WORTH_A_PROCESS = 500_000
_Result = tuple[str, bytes, Outcome] | CasepunctError  # The input's checksum comes first.


def restore_all(
    task: Task,
    paths: Sequence[Path],
    output: Path | None,
    others: Sequence[Path],
    jobs: int,
    scheduler: str,
) -> tuple[int, Outcome]:
    """With no `output`, in place. `others` must not be written. A failed file gives status 1."""
    if output:
        check_writable(output)
    plan, skipped = _plan(task, paths, output, others)
    for source, reason in skipped.items():
        note(f"skipped {source}: {reason}")
    ledger, written = Ledger(output, task), dict[object, Path]()
    todo = [source for source, target in plan.items() if not ledger.is_done(source, target)]
    counts = {
        "restored": 0,
        "unchanged": len(plan) - len(todo),
        "skipped": len(skipped),
        "failed": 0,
    }
    if (
        jobs < 0
        and sum(one.stat().st_size for one in todo if one.exists()) < _BYTES_WORTH_A_PROCESS
    ):
        jobs = 1
    results = side_by_side(
        _attempt, ((task, source, _read(source)) for source in todo), jobs, scheduler
    )
    words = changed = 0
    try:
        for result, source in zip(
            progress(results, "restoring", len(todo), "file", len(todo) > 1), todo, strict=True
        ):
            try:
                if isinstance(result, CasepunctError):
                    raise result
                (checksum, restored, outcome), target = result, plan[source]
                # Where the file system ignores case, two names can be one file.
                if output and (other := written.get(file_identity(target))):
                    raise CasepunctError(
                        f"{other} and {source} would both go to {target}; rename one"
                    )
                if output or hashlib.sha256(restored).hexdigest() != checksum:
                    write_bytes(target, restored)
                written[file_identity(target)] = source
                ledger.record(target, checksum)
                words, changed = words + outcome.words, changed + outcome.changed
                counts["restored"] += 1
                if outcome.remark:
                    note(f"note: {source}: {outcome.remark}")
            except CasepunctError as error:
                passed_over = isinstance(error, Unrecognised) and source not in paths
                note(f"{'skipped' if passed_over else 'error:'} {error}")
                counts["skipped" if passed_over else "failed"] += 1
    finally:
        ledger.save()
    if len(plan) + len(skipped) > 1 or counts["unchanged"]:
        note(", ".join(f"{count:,} {outcome}" for outcome, count in counts.items() if count))
    return int(counts["failed"] > 0), Outcome(words, changed)


def _plan(
    task: Task, paths: Sequence[Path], output: Path | None, others: Sequence[Path]
) -> tuple[dict[Path, Path], dict[Path, str]]:
    """Where each file goes, and why each other is skipped. Several folders keep their own names."""
    plan, skipped, protected = (
        dict[Path, Path](),
        dict[Path, str](),
        set(map(file_identity, others)),
    )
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


def _read(source: Path) -> bytes | CasepunctError:
    try:
        with naming(source):
            if (mimetypes.guess_type(source)[0] or "").startswith(("audio/", "video/", "image/")):
                raise Unrecognised("is a recording or a picture; pass its transcript")
            return read_bytes(source)
    except CasepunctError as error:
        return error


def _attempt(task: Task, source: Path, raw: bytes | CasepunctError) -> _Result:
    if isinstance(raw, CasepunctError):
        return raw
    try:
        with naming(source):
            return hashlib.sha256(raw).hexdigest(), *task.restore(raw, source.name)
    except CasepunctError as error:
        return error
