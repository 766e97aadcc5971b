"""Annotates many documents, in parallel and through the cache, into one token table."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import metadata
from itertools import chain

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from casepunct.annotation.pipelines import ENGLISH, Pipeline
from casepunct.annotation.punkt import PUNKT_FILE
from casepunct.annotation.tagging import (
    TAGGER_FILES,
    Annotation,
    annotate_restored,
    annotate_windows,
)
from casepunct.features.base_columns import BASE_COLUMNS
from casepunct.storage.cache import ContentCache
from casepunct.storage.data_files import DataFiles
from casepunct.terminal.progress import progress
from casepunct.text import NOCHANGE

_REVISION = 1  # This is in every cache key. Raise it when `tagging` gives other results.
_Task = tuple[Sequence[str], Sequence[str] | None]


def token_table(
    documents: Sequence[Sequence[str]], annotations: Sequence[Mapping[str, Sequence[str]]]
) -> pd.DataFrame:
    """One row a word: `doc` (the document's number), `word` and the 16 base features."""
    table = {
        "doc": np.repeat(np.arange(len(documents)), list(map(len, documents))),
        "word": _categorical(documents),
        **{name: _categorical(columns[name] for columns in annotations) for name in BASE_COLUMNS},
    }
    return pd.DataFrame(table)


def by_document(table: pd.DataFrame, values: Iterable[str]) -> list[list[str]]:
    """Cut one value a row into one list a document."""
    cuts = np.flatnonzero(np.diff(table["doc"])) + 1
    return [part.tolist() for part in np.split(np.asarray(values, dtype=object), cuts)]


@dataclass(frozen=True)
class Annotator:
    """A document is always tagged on its own, so the tags do not depend on `jobs`."""

    data: DataFiles = field(default_factory=DataFiles)
    cache: ContentCache | None = None
    jobs: int = 1
    show_progress: bool = False
    pipeline: Pipeline = ENGLISH

    @property
    def data_files(self) -> list[str]:
        """The data files that tagging reads. Our own two taggers are for English."""
        return [*TAGGER_FILES.values(), PUNKT_FILE] if self.pipeline == ENGLISH else [PUNKT_FILE]

    def windows(self, documents: Sequence[Sequence[str]]) -> pd.DataFrame:
        """The token table of documents of bare words, tagged through the sliding window."""
        tasks = [(words, None) for words in documents]
        return token_table(documents, self._annotate(tasks, "sliding window"))

    def bare(self, documents: Sequence[Sequence[str]], tagging: str) -> pd.DataFrame:
        """The table of bare words, tagged by the `window` or each `whole` as one long sentence."""
        if tagging == "window":
            return self.windows(documents)
        return self.restored(documents, [[NOCHANGE] * len(words) for words in documents])

    def retag(self, table: pd.DataFrame, labels: Iterable[str]) -> pd.DataFrame:
        """The same words, tagged again in the sentences that `labels` make of them."""
        return self.restored(by_document(table, table["word"]), by_document(table, labels))

    def restored(
        self, documents: Sequence[Sequence[str]], labels: Sequence[Sequence[str]]
    ) -> pd.DataFrame:
        """The token table of documents, tagged in the sentences that their labels make."""
        tasks = list(zip(documents, labels, strict=True))
        return token_table(documents, self._annotate(tasks, "retagging"))

    def _annotate(self, tasks: Sequence[_Task], title: str) -> list[Annotation]:
        tools = [
            _REVISION,
            str(self.pipeline),
            *map(metadata.version, ["spacy", "nltk"]),
            *map(self.data.sha256, self.data_files),
        ]
        lines = [self.cache.get([tools, task]) if self.cache else None for task in tasks]
        missing = [at for at, found in enumerate(lines) if found is None]
        missing.sort(key=lambda at: -len(tasks[at][0]))  # Then no core ends on a long one alone.
        if missing:
            self.pipeline.path()  # Any download happens once, before the workers want it.
            made = Parallel(self.jobs, return_as="generator")(
                delayed(_annotate_one)(*tasks[at], self.data, self.pipeline) for at in missing
            )
            shown = progress(made, title, len(missing), "doc", self.show_progress)
            for found, at in zip(shown, missing, strict=True):
                lines[at] = found
                if self.cache:
                    self.cache.put([tools, tasks[at]], found)
        return [_columns(found) for found in lines if found is not None]


def _annotate_one(
    words: Sequence[str], labels: Sequence[str] | None, data: DataFiles, pipeline: Pipeline
) -> dict[str, str]:
    """Each column as one line, which is cheap to send and to store."""
    if labels is None:
        columns = annotate_windows(words, data, pipeline)
    else:
        columns = annotate_restored(words, labels, data, pipeline)
    return {name: " ".join(values) for name, values in columns.items()}


def _columns(lines: Mapping[str, str]) -> Annotation:
    """Each line's values. After retagging, five columns have the same line."""
    values = {line: list(map(sys.intern, line.split(" "))) for line in set(lines.values())}
    return {name: values[line] for name, line in lines.items()}


def _categorical(parts: Iterable[Sequence[str]]) -> pd.Categorical:
    return pd.Categorical(np.array(list(chain.from_iterable(parts)), object))
