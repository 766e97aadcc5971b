"""What both commands share: help that ends with an example, and errors of one line."""

import argparse
from typing import Any, NoReturn

from casepunct.errors import CasepunctError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CasepunctError(f"{message}; see {self.prog} --help")


class Commands:
    """A parser of subcommands. Each sets `action`, which is its own name unless given."""

    def __init__(self, program: str, purpose: str, example: str) -> None:
        self.parser = _Parser(program, **_help(purpose, f"{program} {example}"))
        self._commands = self.parser.add_subparsers(required=True, metavar="COMMAND")

    def command(
        self, name: str, purpose: str, example: str, **defaults: Any
    ) -> argparse.ArgumentParser:
        """Add a subcommand, and give its parser."""
        described = _help(
            f"{purpose[0].upper()}{purpose[1:]}.", f"{self.parser.prog} {name} {example}"
        )
        added = self._commands.add_parser(name, help=purpose, **described)
        added.set_defaults(**{"action": name, **defaults})
        return added


def _help(description: str, example: str) -> dict[str, Any]:
    return {
        "description": description,
        "epilog": f"example:\n  {example}",
        "formatter_class": argparse.RawDescriptionHelpFormatter,
    }


def positive(text: str) -> int:
    """An argument's value as a whole number, 1 or more."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)
