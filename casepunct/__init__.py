"""Give case and punctuation back to text that lost them."""

from typing import TYPE_CHECKING

from casepunct.errors import CasepunctError
from casepunct.lazy import lazy_names

if TYPE_CHECKING:
    from casepunct.restoring.restorer import Restorer, Word, load, restore
    from casepunct.restoring.stream import Stream
    from casepunct.text.edits import strip

__version__ = "0.3.0"
__all__ = ["CasepunctError", "Restorer", "Stream", "Word", "load", "restore", "strip"]
__getattr__, __dir__ = lazy_names(
    globals(),
    {
        "restoring.restorer": "Restorer Word load restore",
        "restoring.stream": "Stream",
        "text.edits": "strip",
    },
)
