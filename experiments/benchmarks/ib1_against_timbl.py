"""How often our IB1 and TiMBL's agree on the news benchmark's test words. Needs `timbl`.

python experiments/benchmarks/ib1_against_timbl.py
"""

import subprocess
import tempfile
from pathlib import Path

from casepunct.experiment import run
from casepunct.experiment.__main__ import main as experiment


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        experiment(["export", "--out", scratch])
        for split in ("train", "test"):
            lines = (folder / f"{split}.tsv").read_text(encoding="utf-8").splitlines()[1:]
            rows = (line.partition("\t")[2] for line in lines if "\t" in line)  # less the word
            (folder / split).write_text("".join(f"{row}\n" for row in rows), encoding="utf-8")
        command = ["timbl", "-F", "Columns", "-f", "train", "-t", "test", "-o", "out"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        output = (folder / "out").read_text(encoding="utf-8")
    theirs = [line.split()[-1] for line in output.splitlines()]
    same = run("ib1").predictions["test"]["predicted"] == theirs
    print(f"{same.sum():,} of {len(same):,} words agree: {same.mean():.2%}")


if __name__ == "__main__":
    main()
