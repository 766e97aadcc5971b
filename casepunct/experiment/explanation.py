"""Why a run's SVM chose each word's label."""

import os
from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from casepunct.classifiers.model import RetaggingModel
from casepunct.classifiers.weights import Choice, choices
from casepunct.corpora.corpus import Document
from casepunct.errors import CasepunctError
from casepunct.experiment.run_data import RunData
from casepunct.languages import find_language
from casepunct.models import open_model
from casepunct.text import Label

_KEY = (
    "Each word has its best class and the runner-up, with their scores. Under it are the features "
    "that\nset the two furthest apart: + speaks for the first, and - for the runner-up. "
    "These are each word's\nown best classes, as in the paper. `casepunct restore` also makes "
    "marks and capitals agree."
)


@dataclass(frozen=True, repr=False)
class Explanation:
    """A `Choice` for each word. As text, it shows the `top` features of each."""

    words: list[Choice]
    top: int = 5

    def frame(self) -> pd.DataFrame:
        """A row for each feature of each word. A word's weights add up to its two scores."""
        rows = [
            (at, one.word, one.label, one.score, one.runner_up, one.runner_up_score, *part)
            for at, one in enumerate(self.words)
            for part in one.contributions
        ]
        names = "position word label score runner_up runner_up_score feature meaning"
        return pd.DataFrame(rows, columns=[*names.split(), "weight", "runner_up_weight"])

    def __repr__(self) -> str:
        return "\n\n".join([_KEY, *("\n".join(self._lines(one)) for one in self.words)])

    def _lines(self, choice: Choice) -> Iterator[str]:
        first, second = (
            f"“{Label.parse(name).apply(choice.word)}” ({name}, {score:.2f})"
            for name, score in [
                (choice.label, choice.score),
                (choice.runner_up, choice.runner_up_score),
            ]
        )
        yield f"{first} leads {second} by {choice.score - choice.runner_up_score:.2f}"
        shown, rest = choice.contributions[: self.top], choice.contributions[self.top :]
        yield from (f"  {one.lead:+.2f}  {one.meaning}  ({one.feature})" for one in shown)
        if rest:
            yield f"  {sum(one.lead for one in rest):+.2f}  the other {len(rest)} features together"


def explain(run: RunData | str | os.PathLike[str], text: str, *, top: int = 5) -> Explanation:
    """Explain the last round of a run, or of its folder, on a text's bare words."""
    name, source = (run.name, run.model) if isinstance(run, RunData) else (run, run)
    if source is None:
        raise CasepunctError(f"{name}: holds no model; pass the run's folder")
    model = open_model(source)
    if not isinstance(model, RetaggingModel) or not hasattr(
        model.retagger.rounds_[-1].classifier_, "coef_"
    ):
        raise CasepunctError(
            f"{name}: is not one linear SVM; explain a run such as retag or beyond"
        )
    words = Document.from_text("", text, find_language(model.languages[0])).words
    if not words:
        raise CasepunctError("the text has no words; give some to explain")
    return Explanation(choices(model.retagger.rounds_[-1], model.last_table([words])), top)
