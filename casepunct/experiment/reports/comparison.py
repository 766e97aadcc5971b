"""Several runs on the same data, and the tables that set them side by side."""

from collections import Counter
from collections.abc import Sequence

from casepunct.errors import CasepunctError
from casepunct.evaluation.scores import SCORES, lenient_score
from casepunct.evaluation.significance import FEWEST_DOCUMENTS, Bootstrap, Difference
from casepunct.evaluation.tables import Table
from casepunct.experiment import papers
from casepunct.experiment.reports.systems import describe_system, learned_from
from casepunct.experiment.run_data import RunData

SCORE_TITLES = {"accuracy": "Accuracy", "precision": "Precision", "recall": "Recall", "f": "F"}
_MARKS = {
    "Stop": ("FULLSTOP",),
    "Comma": ("COMMA",),
    "Question": ("QUESTION",),
    "Those three": ("FULLSTOP", "COMMA", "QUESTION"),
    "Colon": ("COLON",),
}
_TABLE_2_MARKS = {"Comma": ("COMMA",), "Period": ("FULLSTOP",), "All": ()}


class Comparison:
    """Differences are from the first run. Runs that were given gold data are listed apart."""

    def __init__(self, runs: Sequence[RunData], split: str = "test") -> None:
        for run in runs:
            _check_comparable(runs[0], run, split)
        self.runs, self.split = list(runs), split
        self.measure = runs[0].record["measure"]
        self.titles = _distinct_titles(runs)
        self.learned = [learned_from(run.record) for run in runs]
        self._bootstraps: dict[tuple[int, str, tuple[str, ...]], Bootstrap] = {}

    def bootstrap(self, at: int, measure: str = "", only: tuple[str, ...] = ()) -> Bootstrap:
        """The resampled scores of one run, for a measure or for `only` some classes."""
        key = (at, measure or self.measure, only)
        if key not in self._bootstraps:
            self._bootstraps[key] = Bootstrap(self.runs[at].predictions[self.split], *key[1:])
        return self._bootstraps[key]

    def gain(self, at: int, over: int, measure: str = "") -> Difference:
        """How far one run's F lies above another's."""
        return self.bootstrap(at, measure).minus(self.bootstrap(over, measure))

    @property
    def ranked_on(self) -> str:
        """Systems are chosen on dev, so they are ranked on it if they all share it."""
        shared = {run.record["signature"]["split"]["dev"]["checksum"] for run in self.runs}
        has_dev = len(shared) == 1 and all("dev" in run.predictions for run in self.runs)
        return "dev" if has_dev else self.split

    @property
    def ranking(self) -> list[int]:
        """The runs' numbers, best first."""
        ranks = [(run.uses_gold, -run.record["scores"][self.ranked_on]["f"]) for run in self.runs]
        return sorted(range(len(self.runs)), key=ranks.__getitem__)

    @property
    def unit(self) -> str:
        """What the bootstrap draws."""
        settings = self.runs[0].record["settings"]
        by_sentence = settings["task"] == "sentences" and not settings.get("resplit")
        return "sentences" if by_sentence else "documents"

    @property
    def documents(self) -> int:
        """How many of those are scored."""
        return self.runs[0].predictions[self.split]["doc"].nunique()

    def tables(self) -> dict[str, Table]:
        """The tables that suit these runs' measure, each under the name of its file."""
        tables = {"scores": self.scores(), "systems": self.systems()}
        if self.unit == "sentences":
            return tables | {"marks": self.table_2()}
        if self.measure == "classes":
            tables |= {"parts": self.case_and_punctuation()}
        return tables | {"marks": self.by_mark()}

    def scores(self) -> Table:
        """Each run's overall scores, with the paper's where it repeats one of the paper's rows."""
        rows = []
        for at in self.ranking:
            run, ours = self.runs[at], self.runs[at].record["scores"]
            paper = papers.published_f(run.record["settings"])
            lenient = lenient_score(run.predictions[self.split])["f"]
            row = {
                "System": self.titles[at],
                "F [95% interval]": self.bootstrap(at).f,
                "Difference in F": self.gain(at, 0) if at else None,
                "Significant": self.gain(at, 0).verdict if at else None,
                "Dev F": ours["dev"]["f"] if "dev" in ours and self.split != "dev" else None,
                **{title: ours[self.split][name] for name, title in list(SCORE_TITLES.items())[:3]},
                "Lenient F": lenient if paper and self.measure == "classes" else None,
                "Paper's F": paper,
                "Learned from": self.learned[at],
            }
            rows.append(row)
        header = [name for name in rows[0] if any(row[name] is not None for row in rows)]
        notes = (
            [
                f"Systems are ranked on {self.ranked_on}. Differences are from “{self.titles[0]}”, "
                f"by a paired bootstrap over {self.unit}."
            ]
            if len(rows) > 1
            else []
        )
        notes += [papers.LENIENT_NOTE] if "Lenient F" in header else []
        cells = [[row[name] for name in header] for row in rows]
        return Table(f"Scores on {self.split}", header, cells, note=" ".join(notes))

    def systems(self) -> Table:
        """Which system each row is, and the sizes of the splits."""
        rows = []
        for at in self.ranking:
            record = self.runs[at].record
            words = record["signature"]["split"]["train"]["words"] or None
            system, sources = describe_system(record["settings"]), learned_from(record, True)
            rows.append([self.titles[at], system, words, sources])
        header = ["System", "What it is", "Training words", "Learned from"]
        return Table("The systems", header, rows, note=describe_splits(self.runs[0]))

    def case_and_punctuation(self) -> Table:
        """Each run's scores for case alone and for marks alone."""
        rows = []
        for at in self.ranking:
            both = [self.bootstrap(at, measure) for measure in ("case", "punctuation")]
            rates = [one.scores[name] for one in both for name in ("precision", "recall")]
            rows.append([self.titles[at], *(one.f for one in both), *rates, self.learned[at]])
        header = ["System", "Case F", "Marks F", "Case P", "Case R", "Marks P", "Marks R"]
        header += ["Learned from"]
        return Table("Case and punctuation, scored apart", header, rows)

    def by_mark(self) -> Table:
        """Each run's F for the commonest marks."""
        rows = [
            [
                self.titles[at],
                *(self.bootstrap(at, "punctuation", one).f for one in _MARKS.values()),
                self.learned[at],
            ]
            for at in self.ranking
        ]
        return Table("F by mark", ["System", *_MARKS, "Learned from"], rows)

    def table_2(self) -> Table:
        """Each run in the layout of Ballesteros & Wanner's Table 2."""
        rows: list[list[object]] = []
        for at, run in enumerate(self.runs):
            found = (self.bootstrap(at, only=mark).scores for mark in _TABLE_2_MARKS.values())
            figures = (100 * one[name] for one in found for name in SCORES)
            rows.append([self.titles[at], *figures, self.learned[at]])
            if published := papers.table_2_row(run.record["settings"]):
                rows.append(["(the paper)", *published, "its own data"])
        header = ["System", *(f"{mark} {letter}" for mark in _TABLE_2_MARKS for letter in "PRF")]
        header += ["Learned from"]
        return Table("Commas, periods and all marks (the paper's Table 2)", header, rows, digits=1)

    def verdicts(self) -> list[str]:
        """For each run but the first, a sentence on whether it differs from that one."""
        sentences = []
        for at in filter(None, self.ranking):
            gain = self.gain(at, 0)
            if gain.significant:
                verdict = f"is significantly {'better' if gain.value > 0 else 'worse'} than"
            elif self.documents < FEWEST_DOCUMENTS:
                verdict = f"has too few {self.unit} to be tested against"
            else:
                verdict = "does not differ significantly from"
            sentences.append(f"“{self.titles[at]}” {verdict} “{self.titles[0]}”.")
        return sentences

    def notes(self) -> list[str]:
        """Each note once. One that does not hold for every run names those for which it does."""
        holders: dict[str, list[str]] = {}
        for title, run in zip(self.titles, self.runs, strict=True):
            for note in run.record["notes"]:
                holders.setdefault(note, []).append(title)
        notes = [
            note if len(titles) == len(self.runs) else f"{'; '.join(titles)}: {note}"
            for note, titles in holders.items()
        ]
        if self.documents < FEWEST_DOCUMENTS:
            scored = _counted(self.documents, self.unit)
            notes.append(
                f"With {scored} in {self.split}, no interval is given and no "
                f"difference is called significant. That takes {FEWEST_DOCUMENTS}; try --folds 5."
            )
        return notes


def describe_splits(run: RunData) -> str:
    """The size of each split that a run used."""
    unit = "sentences" if run.record["settings"]["task"] == "sentences" else "documents"
    signature = run.record["signature"]
    sizes = (
        f"{split} has {size['words']:,} words in {_counted(size['documents'], unit)}"
        for split, size in signature["split"].items()
        if size["words"] and split in ("train", *run.predictions)
    )
    return f"In {signature['corpus']}, {'; '.join(sizes)}."


def _counted(count: int, plural: str) -> str:
    return f"{count:,} {plural.removesuffix('s') if count == 1 else plural}"


def _check_comparable(first: RunData, other: RunData, split: str) -> None:
    if split not in other.predictions:
        raise CasepunctError(f"{other.name}: was not scored on {split}; pass another --split")
    ours, theirs = (run.record["signature"]["split"][split] for run in (first, other))
    if ours["checksum"] != theirs["checksum"] or first.record["measure"] != other.record["measure"]:
        described = (
            f"{run.name} has {data['words']:,} words of {run.record['signature']['corpus']} "
            f"(task {run.record['settings']['task']}, checksum {data['checksum'][:8]})"
            for run, data in ((first, ours), (other, theirs))
        )
        raise CasepunctError(
            f"these runs were not scored on the same words, since their {split} data differ: "
            f"{' but '.join(described)}; run both with the same corpus, task, input and split_seed"
        )


def _distinct_titles(runs: Sequence[RunData]) -> list[str]:
    """Runs of one title are told apart by the settings in which they differ."""
    titles, seen = [], Counter[str]()
    for run in runs:
        namesakes = [other.record["settings"] for other in runs if other.title == run.title]
        differing = [
            f"{key}={value}"
            for key, value in run.record["settings"].items()
            if any(other.get(key, value) != value for other in namesakes)
        ]
        title = f"{run.title} ({', '.join(differing[:3])})" if differing else run.title
        seen[title] += 1
        repeat = f" #{seen[title]}" if seen[title] > 1 else ""
        other_words = " [other words]" if run.record["details"].get("other_words") else ""
        titles.append(title + repeat + (" [gold data]" if run.uses_gold else "") + other_words)
    return titles
