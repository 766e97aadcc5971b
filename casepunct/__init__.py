"""Give case and punctuation back to text that lost them."""

from typing import TYPE_CHECKING

from casepunct.errors import CasepunctError, UnrestoredWarning
from casepunct.lazy import lazy_names

if TYPE_CHECKING:
    from casepunct.restoring.restorer import Restorer, load, restore
    from casepunct.restoring.results import Restored
    from casepunct.restoring.rows import Word
    from casepunct.restoring.stream import Stream
    from casepunct.text.edits import strip

__version__ = "0.3.0"
__all__ = [
    "CasepunctError",
    "Restored",
    "Restorer",
    "Stream",
    "UnrestoredWarning",
    "Word",
    "load",
    "restore",
    "strip",
]
__getattr__, __dir__ = lazy_names(
    globals(),
    {
        "restoring.restorer": "Restorer load restore",
        "restoring.results": "Restored",
        "restoring.rows": "Word",
        "restoring.stream": "Stream",
        "text.edits": "strip",
    },
)
