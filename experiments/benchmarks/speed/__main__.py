"""Measures casepunct beside its peers, and writes the tables and the plot of `docs/speed.md`.

python -m experiments.benchmarks.speed CORPORA [SECTION ...] [--release CHECKOUT]
"""

import argparse
import os
import re
from importlib import import_module
from pathlib import Path

PAGE = Path(__file__).parents[3] / "docs" / "speed.md"
SECTIONS = ("peers", "restore", "service", "overload", "memory", "main-job")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpora", type=Path, help="the folder of the outside corpora")
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)} (default: all)")
    parser.add_argument("--release", type=Path, help="another version's checkout, to compare with")
    args = parser.parse_args()
    if unknown := set(args.sections).difference(SECTIONS):
        parser.error(f"no such section: {', '.join(unknown)}")
    # This is set before any numerical library is loaded, so that every peer gets one thread.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", RAYON_NUM_THREADS="1")
    from casepunct.storage.files import read_text, write_text

    for section in args.sections or SECTIONS:
        module = import_module(f"{__package__}.{section.replace('-', '_')}")
        tables = module.measure(args.corpora.resolve(), args.release)
        body = "\n\n".join(table.markdown().partition("\n\n")[2].strip() for table in tables)
        print(body, end="\n\n", flush=True)
        before, after = re.split(f"(?s)(?<=<!-- {section} -->).*?(?=<!-- end -->)", read_text(PAGE))
        write_text(PAGE, f"{before}\n{body}\n{after}")


if __name__ == "__main__":
    main()
