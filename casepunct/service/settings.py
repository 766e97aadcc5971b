"""What the person who starts the service decides."""

from collections.abc import Sequence
from typing import NamedTuple

API_KEY_VARIABLE = "CASEPUNCT_API_KEY"
MEGABYTE = 1_000_000


class Settings(NamedTuple):
    """The flags of `casepunct serve`. Each limit holds for one worker."""

    host: str = "127.0.0.1"
    port: int = 8000
    models: Sequence[str] = ()
    vocabulary: Sequence[str] = ()
    device: str = "cpu"
    api_key: str = ""
    allowed_hosts: Sequence[str] = ()
    workers: int = 1
    max_body: int = 10  # In megabytes.
    max_queue: int = 256
    max_streams: int = 100
    verbose: bool = False

    @property
    def max_connections(self) -> int:
        """There is room for as many idle connections as busy ones."""
        return 2 * (self.max_queue + self.max_streams)
