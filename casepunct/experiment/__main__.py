"""Entry point of `python -m casepunct.experiment`."""

import io
import sys
import warnings
from collections.abc import Sequence

from casepunct.terminal.exiting import exit_status


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and give its exit status."""
    # joblib takes a worker that loads spaCy late for one that leaks; it just starts another.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs")

    def work() -> None:
        from casepunct.experiment import commands, data_commands
        from casepunct.experiment.arguments import make_parser

        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        args = make_parser().parse_args(argv)
        (vars(data_commands) | vars(commands))[args.action](args)

    return exit_status(work)


if __name__ == "__main__":
    sys.exit(main())
