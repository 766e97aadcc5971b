"""Give case and punctuation back to text that lost them."""

import lazy_loader

__version__ = "0.3.0"
# The names are in `__init__.pyi`. Each is imported on first use, so that a command can catch
# Ctrl-C, or print its help, before any heavy library has been loaded.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
