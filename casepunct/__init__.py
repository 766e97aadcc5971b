"""Give case and punctuation back to text that lost them."""

from casepunct.errors import CasepunctError
from casepunct.restorer import Restorer, load

__version__ = "0.1.0"
__all__ = ["CasepunctError", "Restorer", "load"]
