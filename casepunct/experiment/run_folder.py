"""A finished run, in memory and as a folder."""

import os
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import pandas as pd

from casepunct.errors import CasepunctError
from casepunct.resources.files import (
    check_writable,
    read_json,
    read_text,
    updating,
    write_json,
    write_text,
)
from casepunct.resources.model_folder import SavedModel, write_model
from casepunct.text import Label

FORMAT_VERSION = 1
RECORD = "run.json"
REPORT = "report.html"
PREDICTION_FILES = {"dev": "predictions-dev.tsv", "test": "predictions.tsv"}
SCORED_SPLITS = tuple(PREDICTION_FILES)
_COLUMNS = ["doc", "word", "gold", "predicted"]
_OWN_ENTRIES = (*PREDICTION_FILES.values(), "model", REPORT, RECORD)


@dataclass(frozen=True, repr=False)
class Run:
    """`record` is the content of `run.json`; `predictions` has a table for `dev` and `test`."""

    record: dict[str, Any]
    predictions: dict[str, pd.DataFrame]
    model: SavedModel | None = None

    @property
    def name(self) -> str:
        return self.record["settings"]["name"]

    @property
    def title(self) -> str:
        return self.record["settings"]["title"] or self.name

    @property
    def uses_gold(self) -> bool:
        return self.record["settings"]["gold"] != "none"

    @property
    def scores(self) -> pd.DataFrame:
        """Accuracy, precision, recall and F, with a row for `dev` and one for `test`."""
        return pd.DataFrame.from_dict(self.record["scores"], orient="index")

    def __repr__(self) -> str:
        return f"<Run {self.name}>\n{self.scores.round(3)}"

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write the run folder. An earlier run there is replaced, and other files are kept."""
        # A report is made from runs, so it can be imported only once this module has been.
        from casepunct.experiment.reports.comparison import Comparison
        from casepunct.experiment.reports.page import render

        check_free(Path(folder))
        with updating(Path(folder), _OWN_ENTRIES) as draft:
            for split, name in PREDICTION_FILES.items():
                rows = [_COLUMNS, *self.predictions[split][_COLUMNS].to_numpy()]
                write_text(draft / name, "".join("\t".join(row) + "\n" for row in rows))
            if self.model:
                write_model(draft / "model", self.model)
            write_text(draft / REPORT, render(Comparison([self])))
            write_json(draft / RECORD, self.record)

    @classmethod
    def open(cls, folder: str | os.PathLike[str]) -> "Run":
        """Read a run folder's record and predictions. `casepunct.load` opens its model."""
        folder = Path(folder)
        if not (folder / RECORD).is_file():
            raise CasepunctError(f"{folder}: no {RECORD} here; pass the folder of a finished run")
        record = read_json(folder / RECORD)
        try:
            if record["format_version"] > FORMAT_VERSION:
                raise CasepunctError(f"{folder}: the run's format is too new; upgrade casepunct")
            words = {split: record["signature"]["split"][split]["words"] for split in SCORED_SPLITS}
            for key in ("settings", "measure", "scores", "rounds", "notes", "details", "timings"):
                record[key]
        except (KeyError, TypeError):
            raise CasepunctError(f"{folder / RECORD}: not a run's record; run it again") from None
        files = PREDICTION_FILES.items()
        return cls(record, {split: _read(folder / name, words[split]) for split, name in files})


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


def _read(path: Path, words: int) -> pd.DataFrame:
    header, *rows = (line.split("\t") for line in read_text(path).rstrip("\n").split("\n"))
    try:
        if header != _COLUMNS or len(rows) != words:
            raise ValueError
        for name in {name for _, _, *labels in rows for name in labels}:
            Label.parse(name)
        return pd.DataFrame([dict(zip(header, row, strict=True)) for row in rows], dtype=object)
    except ValueError:
        raise CasepunctError(f"{path}: truncated or edited; make the run again") from None
