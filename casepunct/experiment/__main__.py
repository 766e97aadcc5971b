"""Entry point of `python -m casepunct.experiment`."""

import io
import os
import sys
import warnings
from collections.abc import Sequence

from casepunct.errors import CasepunctError
from casepunct.experiment import commands
from casepunct.experiment.arguments import make_parser


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # joblib takes a worker that loads spaCy late for one that leaks; it just starts another.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs")
    try:
        args = make_parser().parse_args(argv)
        getattr(commands, args.action)(args)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more on its way out, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (CasepunctError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("interrupted; finished work is cached for the next run", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
