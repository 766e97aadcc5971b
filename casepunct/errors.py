"""The one error that users are meant to see."""

from collections.abc import Iterable
from importlib.util import find_spec


class CasepunctError(Exception):
    """Bad input or a missing resource. The message is one line: what, why and the remedy."""

    def __str__(self) -> str:
        return " ".join(super().__str__().splitlines())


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
        raise CasepunctError(
            f"this needs {module}, which is not installed; "
            f"in the casepunct checkout, run: pip install '.[{extra}]'"
        )
