"""`casepunct restore` on many files: side by side, past any bad one, and only what has changed."""

import hashlib
import mimetypes
from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from casepunct.cli.inputs import naming, read_bytes
from casepunct.cli.ledger import Ledger
from casepunct.cli.planning import plan_outputs
from casepunct.cli.task import Outcome, Task
from casepunct.errors import CasepunctError
from casepunct.formats import format_of_suffix
from casepunct.formats.transcript import Unrecognised
from casepunct.parallel.workers import side_by_side, usable_cores
from casepunct.storage.files import check_writable, file_identity, remove_drafts, write_bytes
from casepunct.terminal.progress import note, progress

_BYTES_WORTH_A_PROCESS = 500_000
_MEMORY_A_PROCESS = 1_400_000_000  # What the largest model takes.
_FATES = ("restored", "unchanged", "kept", "skipped", "incomplete", "failed")


class _Finished(NamedTuple):
    source_checksum: str
    content: bytes
    outcome: Outcome


class _Outputs:
    """Writes each result to its place: in a folder, or with none over its source."""

    def __init__(self, folder: Path | None, task: Task, overwrite: bool) -> None:
        self.ledger = Ledger(folder, task)
        self._in_place, self._overwrite = folder is None, overwrite
        self._sources: dict[object, Path] = {}

    def write(self, source: Path, target: Path, finished: _Finished) -> bool:
        """Whether the target now holds the result. One with somebody's changes is kept."""
        if self._in_place:
            if hashlib.sha256(finished.content).hexdigest() != finished.source_checksum:
                write_bytes(target, finished.content)
            return True
        # Where the file system ignores case, two names can be one file.
        if other := self._sources.get(file_identity(target)):
            raise CasepunctError(f"{other} and {source} would both go to {target}; rename one")
        if not self._overwrite and self._would_lose(target, finished.content):
            return False
        write_bytes(target, finished.content)
        self._sources[file_identity(target)] = source
        # An output with passages that are still to be restored is ours, but not done.
        self.ledger.record(target, finished.source_checksum if finished.outcome.is_complete else "")
        return True

    def _would_lose(self, target: Path, content: bytes) -> bool:
        if not target.is_file() or self.ledger.wrote(target):
            return False
        return target.read_bytes() != content  # A killed run leaves some outputs unrecorded.


def restore_all(task: Task, args: Namespace, others: Sequence[Path]) -> tuple[int, Outcome]:
    """Restore the command's paths. `others` must not be written. A failed file gives status 1."""
    folder = Path(args.output) if args.output else None
    if folder:
        check_writable(folder)
    plan, skipped = plan_outputs(task, args.paths, folder, others)
    for source, reason in skipped.items():
        note(f"skipped {source}: {reason}")
    outputs = _Outputs(folder, task, args.overwrite)
    remove_drafts([*plan.values(), *filter(None, [outputs.ledger.path])])
    todo = [source for source in plan if not outputs.ledger.is_done(source, plan[source])]
    fates = Counter(unchanged=len(plan) - len(todo), skipped=len(skipped))
    calls = ((task, source, _read(source)) for source in todo)
    results = side_by_side(_attempt, calls, args.jobs or _jobs_for(todo), args.scheduler)
    shown = progress(results, "restoring", len(todo), "file", len(todo) > 1)
    words = changed = 0
    try:
        for result, source in zip(shown, todo, strict=True):
            fate = _settle(outputs, source, plan[source], result, source in args.paths)
            fates[fate] += 1
            if fate == "restored" and isinstance(result, _Finished):
                words, changed = words + result.outcome.words, changed + result.outcome.changed
    finally:
        outputs.ledger.save()
    if len(plan) + len(skipped) > 1 or fates["unchanged"]:
        note(", ".join(f"{fates[fate]:,} {fate}" for fate in _FATES if fates[fate]))
    is_complete = not fates["incomplete"]
    return 1 if fates["failed"] else 0, Outcome(words, changed, "", is_complete)


def _settle(
    outputs: _Outputs,
    source: Path,
    target: Path,
    result: _Finished | CasepunctError,
    was_named: bool,
) -> str:
    """Write one file's result or say why not, and give the file's fate."""
    try:
        if isinstance(result, CasepunctError):
            raise result
        if not outputs.write(source, target, result):
            note(f"kept {target}: has changes that are not casepunct's; --overwrite replaces it")
            return "kept"
    except (CasepunctError, OSError) as error:
        if isinstance(error, Unrecognised) and not was_named:
            note(f"skipped {error}")
            return "skipped"
        note(f"error: {error}")
        return "failed"
    if result.outcome.remark:
        note(result.outcome.line(source))
    return "restored" if result.outcome.is_complete else "incomplete"


def _jobs_for(sources: Sequence[Path]) -> int:
    """One for each core that there is memory for, unless starting them would take longer."""
    if sum(one.stat().st_size for one in sources if one.exists()) < _BYTES_WORTH_A_PROCESS:
        return 1
    import psutil

    return max(1, min(usable_cores(), psutil.virtual_memory().available // _MEMORY_A_PROCESS))


def _read(source: Path) -> bytes | CasepunctError:
    # Some systems take `.ass` for a kind of audio.
    media_type = "" if format_of_suffix(source.name) else mimetypes.guess_type(source)[0] or ""
    try:
        with naming(source):
            if media_type.startswith(("audio/", "video/", "image/")):
                raise Unrecognised("is a recording or a picture; pass its transcript")
            return read_bytes(source)
    except CasepunctError as error:
        return error


def _attempt(task: Task, source: Path, raw: bytes | CasepunctError) -> _Finished | CasepunctError:
    if isinstance(raw, CasepunctError):
        return raw
    try:
        with naming(source):
            return _Finished(hashlib.sha256(raw).hexdigest(), *task.restore(raw, source.name))
    except CasepunctError as error:
        return error
