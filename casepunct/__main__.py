"""`python -m casepunct` is the `casepunct` command."""

import sys

from casepunct.cli import main

if __name__ == "__main__":
    sys.exit(main())
