"""The `casepunct` command. Each subcommand's module is imported only when it runs."""

from collections.abc import Sequence
from importlib import import_module

from casepunct.terminal.exiting import exit_status


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and give its exit status."""

    def work() -> int:
        from casepunct.cli.arguments import make_parser

        args = make_parser().parse_args(argv)
        return import_module(f"casepunct.cli.{args.action}").run(args)

    return exit_status(work)
