"""How and where to work. Nothing here changes a result."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from casepunct.errors import CasepunctError
from casepunct.storage.cache import ContentCache
from casepunct.storage.files import digest
from casepunct.storage.locations import cache_dir
from casepunct.terminal.progress import note


@dataclass(frozen=True)
class Workspace:
    """The options that decide only how fast and how quietly a run goes."""

    jobs: int = -1
    cache: bool = True
    data_root: Path = Path()
    verbose: bool = False
    scheduler: str = ""
    keep_models: bool = True
    keep_evidence: bool = True

    def __post_init__(self) -> None:
        if self.jobs == 0 or self.jobs < -1:
            raise CasepunctError(f"jobs is {self.jobs}; give 1 or more, or -1 for every core")

    @property
    def annotation_cache(self) -> ContentCache | None:
        """The cache of tagged documents, unless caching is off."""
        return ContentCache(cache_dir() / "annotations") if self.cache else None

    def cached_path(self, folder: str, key: Any, suffix: str) -> Path | None:
        """Where the cache keeps the work that `key` identifies."""
        return cache_dir() / folder / f"{digest(key)}{suffix}" if self.cache else None

    def say(self, message: str) -> None:
        """Report a step, if the run is verbose."""
        if self.verbose:
            note(message)
