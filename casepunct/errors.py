"""The one error that users are meant to see."""

import re
from collections.abc import Iterable
from importlib.util import find_spec

SLIM_EXTRAS = ("cuda", "dask", "serve", "train")  # The others are for research.
# Control characters, which a terminal would obey, and those that reverse the direction of text.
_OBEYED = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class CasepunctError(Exception):
    """Bad input or a missing resource. The message is one line: what, why and the remedy."""

    def __str__(self) -> str:
        return printable(" ".join(super().__str__().splitlines()))


class UnrestoredWarning(UserWarning):
    """A passage has come back unchanged, for want of a model for its language."""


def printable(message: str) -> str:
    """A message that can quote any file or name, since its control characters are spelt out."""
    return _OBEYED.sub(lambda found: ascii(found[0])[1:-1], message)


def unknown(kind: str, name: str, choices: Iterable[str], where: str = "") -> CasepunctError:
    """The error for a name that is not among `choices`."""
    from difflib import get_close_matches

    choices = sorted(choices)
    close = get_close_matches(name, choices, n=1)
    hint = f" (did you mean {close[0]!r}?)" if close else ""
    prefix = f"{where}: " if where else ""
    return CasepunctError(
        f"{prefix}unknown {kind} {name!r}{hint}; choose from {', '.join(choices)}"
    )


def require_extra(module: str, extra: str) -> None:
    """Stop with the install command unless an optional dependency is there."""
    if find_spec(module) is None:
        raise not_installed(module, extra)


def not_installed(module: str, extra: str = "") -> CasepunctError:
    """The error for a library that an extra brings, or with no `extra` the full package."""
    from importlib.metadata import distributions

    install = f"pip install '.[{extra}]'" if extra else "pip install ."
    if not any(distributions(name="casepunct-slim")):
        remedy = f"in the casepunct checkout, run: {install}"
    elif extra in SLIM_EXTRAS:
        remedy = f"in the casepunct checkout, run: pip install './slim[{extra}]'"
    else:
        remedy = f"for the full package, casepunct, run: pip uninstall casepunct-slim; {install}"
    return CasepunctError(f"this needs {module}, which is not installed; {remedy}")
