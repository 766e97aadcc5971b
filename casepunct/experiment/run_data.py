"""What a run found: its record and its predictions. Reports read nothing else."""

import io
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import pandas as pd

from casepunct.corpora.corpus import Corpus
from casepunct.errors import CasepunctError, unknown
from casepunct.storage.files import read_json, read_text
from casepunct.storage.model_folder import SavedModel
from casepunct.text import Label

# Version 1 had no evidence. Versions 1 and 2 kept neither the corpus nor the feature set.
FORMAT_VERSION = 3
RECORD = "run.json"
CORPUS = "corpus.json.gz"
REPORT = "report.html"
PREDICTION_FILES = {"dev": "predictions-dev.tsv", "test": "predictions.tsv"}
EVIDENCE_FILES = {"dev": "evidence-dev.tsv", "test": "evidence.tsv"}
SCORED_SPLITS = tuple(PREDICTION_FILES)
COLUMNS = ["doc", "word", "gold", "predicted"]


@dataclass(frozen=True, repr=False)
class RunData:
    """`record` is the content of `run.json`; `predictions` has a table for each scored split."""

    record: dict[str, Any]
    predictions: dict[str, pd.DataFrame]
    model: SavedModel | None = None
    evidence: dict[str, pd.DataFrame] = field(default_factory=dict)
    folds: Sequence[Corpus] = ()  # The corpus as the run read it, in each arrangement.

    @property
    def name(self) -> str:
        """The recipe's name."""
        return self.record["settings"]["name"]

    @property
    def title(self) -> str:
        """What reports call the run."""
        return self.record["settings"]["title"] or self.name

    @property
    def uses_gold(self) -> bool:
        """Whether the system was given gold data, and so measures a bound."""
        return self.record["settings"]["gold"] != "none"

    @property
    def last_split(self) -> str:
        """Test, or dev if the run scored nothing else."""
        return list(self.predictions)[-1]

    @property
    def scores(self) -> pd.DataFrame:
        """Accuracy, precision, recall and F, with a row for `dev` and one for `test`."""
        return pd.DataFrame.from_dict(self.record["scores"], orient="index")

    def analysis(self, split: str = "dev", context: int = 5) -> pd.DataFrame:
        """The predictions with the words around each, and any scores and tags behind them."""
        if split not in self.predictions:
            raise unknown("split", split, self.predictions, self.name)
        table = self.predictions[split]
        words = table.groupby("doc", sort=False)["word"]

        def near(distances: range) -> list[str]:
            shifted = (words.shift(distance, fill_value="") for distance in distances)
            return [
                " ".join(filter(None, row))
                for row in zip(table["word"].str[:0], *shifted, strict=True)
            ]

        around = {"before": near(range(context, 0, -1)), "after": near(range(-1, -context - 1, -1))}
        table = table.assign(correct=table["gold"] == table["predicted"], **around)
        return table.join(self.evidence[split]) if split in self.evidence else table

    def __repr__(self) -> str:
        return f"<Run {self.name}>\n{self.scores.round(3)}"

    @classmethod
    def open(cls, folder: str | os.PathLike[str]) -> Self:
        """Read a run folder's record and predictions. `casepunct.load` opens its model."""
        folder = Path(folder)
        if not (folder / RECORD).is_file():
            raise CasepunctError(f"{folder}: no {RECORD} here; pass the folder of a finished run")
        record = read_json(folder / RECORD)
        try:
            if record["format_version"] > FORMAT_VERSION:
                raise CasepunctError(f"{folder}: the run's format is too new; upgrade casepunct")
            sizes = record["signature"]["split"]
            words = {
                split: sizes[split]["words"] for split in SCORED_SPLITS if split in record["scores"]
            }
            for key in ("settings", "measure", "scores", "rounds", "notes", "details", "timings"):
                record[key]
            if "folds" in record["settings"]:  # Before version 3, `cross_fit` had this name.
                record["settings"]["cross_fit"] = record["settings"].pop("folds")
        except (KeyError, TypeError):
            raise CasepunctError(f"{folder / RECORD}: not a run's record; run it again") from None
        predictions = {
            split: _read(folder / PREDICTION_FILES[split], words[split]) for split in words
        }
        files = {split: folder / EVIDENCE_FILES[split] for split in words}
        evidence = {split: _read_evidence(path) for split, path in files.items() if path.is_file()}
        return cls(record, predictions, None, evidence)


def _read_evidence(path: Path) -> pd.DataFrame:
    """A lemma such as `null` is a word, and not a missing value."""
    try:
        text = io.StringIO(read_text(path))
        return pd.read_csv(
            text, sep="\t", keep_default_na=False, na_values=[""], skip_blank_lines=False
        )
    except ValueError:
        raise CasepunctError(f"{path}: truncated or edited; delete it, or run again") from None


def _read(path: Path, words: int) -> pd.DataFrame:
    header, *rows = (line.split("\t") for line in read_text(path).rstrip("\n").split("\n"))
    try:
        if header != COLUMNS or len(rows) != words:
            raise ValueError
        for name in {name for _, _, *labels in rows for name in labels}:
            Label.parse(name)
        return pd.DataFrame([dict(zip(header, row, strict=True)) for row in rows], dtype=object)
    except ValueError:
        raise CasepunctError(f"{path}: truncated or edited; make the run again") from None
