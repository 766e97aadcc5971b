"""A finished run, in memory and as a folder."""

import os
from itertools import count
from pathlib import Path

from casepunct.corpora.stored import write_folds
from casepunct.errors import CasepunctError
from casepunct.experiment.reports.comparison import Comparison
from casepunct.experiment.reports.page import render
from casepunct.experiment.run_data import (
    COLUMNS,
    CORPUS,
    EVIDENCE_FILES,
    PREDICTION_FILES,
    RECORD,
    REPORT,
    RunData,
)
from casepunct.storage.files import (
    check_writable,
    updating,
    write_json,
    write_text,
)
from casepunct.storage.model_folder import write_model

_OWN_ENTRIES = (
    *PREDICTION_FILES.values(),
    *EVIDENCE_FILES.values(),
    "model",
    CORPUS,
    REPORT,
    RECORD,
)


class Run(RunData):
    """A result that can be saved, with its model and its report."""

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write the run folder. An earlier run there is replaced, and other files are kept."""
        check_free(Path(folder))
        with updating(Path(folder), _OWN_ENTRIES) as draft:
            for split, table in self.predictions.items():
                rows = ("\t".join(row) + "\n" for row in [COLUMNS, *table[COLUMNS].to_numpy()])
                write_text(draft / PREDICTION_FILES[split], "".join(rows))
            for split, table in self.evidence.items():
                text = table.round(4).to_csv(sep="\t", index=False, lineterminator="\n")
                write_text(draft / EVIDENCE_FILES[split], text)
            if self.folds:
                write_folds(draft / CORPUS, self.folds)
            if self.model:
                write_model(draft / "model", self.model)
            write_text(draft / REPORT, render(Comparison([self], self.last_split)))
            write_json(draft / RECORD, self.record)


def run_folders(folder: Path) -> list[Path]:
    """The folder itself, or the runs inside it, oldest first."""
    inside = sorted(folder.glob(f"*/{RECORD}"), key=lambda path: (path.stat().st_mtime, path))
    return [folder] if (folder / RECORD).exists() or not inside else [p.parent for p in inside]


def check_free(folder: Path) -> None:
    """Refuse, before any work is done, a place where saving would fail or destroy something."""
    check_writable(folder)
    taken = [name for name in _OWN_ENTRIES if (folder / name).exists()]
    if taken and RECORD not in taken:
        raise CasepunctError(f"{folder}: holds {taken[0]} but is no run; choose another --out")


def fresh_folder(name: str) -> Path:
    """`runs/NAME`, or `runs/NAME-2` and so on, so that no earlier result is overwritten."""
    candidates = (Path("runs", name if n == 1 else f"{name}-{n}") for n in count(1))
    return next(path for path in candidates if not path.exists())
