"""Token columns, priors and templates, and the sparse matrix that they make."""

from typing import TYPE_CHECKING

from casepunct.lazy import lazy_names

if TYPE_CHECKING:
    from casepunct.features.plugged import register_column

__all__ = ["register_column"]
__getattr__, __dir__ = lazy_names(globals(), {"plugged": "register_column"})
