"""Takes texts through the stages: reword, split, identify, predict, assess and decide."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, chain, groupby
from operator import attrgetter
from typing import Any

from casepunct.restoring import assess, predict
from casepunct.restoring.capitals import find_lost_case, in_lost_case
from casepunct.restoring.changes import edits_of
from casepunct.restoring.decide import decide, open_questions
from casepunct.restoring.identify import Identifier
from casepunct.restoring.options import Options
from casepunct.restoring.reword.stage import reworded
from casepunct.restoring.sections import group
from casepunct.restoring.split import split
from casepunct.restoring.table import Decided, Section, Source, Table
from casepunct.restoring.vocabulary import Vocabulary
from casepunct.text.edits import strip_pieces

Progress = Callable[[float], object]
_LABEL_WORDS = 4  # A speaker's name has at most this many words.


class Engine:
    """The stages, under the options of one job."""

    def __init__(self, identifier: Identifier, vocabulary: Vocabulary, options: Options) -> None:
        self.identifier, self.vocabulary, self.options = identifier, vocabulary, options

    def decided(
        self, sources: Sequence[Source], progress: Progress | None = None
    ) -> Iterator[Decided]:
        """Each source's decided sections. Short sources share a table, and so a model's batch."""
        for source in sources:
            source.word_count = source.changed = 0
        tables = self._tables(split(sources, self.options.lines))
        return _by_source(sources, _reported(tables, sources, progress) if progress else tables)

    def _tables(self, tables: Iterator[Table]) -> Iterator[Table]:
        # The networks work on one table in other threads while the rules work on the one before.
        previous: Table | None = None
        waiting = None
        for table in tables:
            begun = table, previous, self.begin(table, previous)
            if waiting:
                yield self.finish(*waiting)
            previous, waiting = table, begun
        if waiting:
            yield self.finish(*waiting)

    def begin(self, table: Table, previous: Table | None) -> Callable[[], list[Section]]:
        """Identify the rows, and start to predict those that plainly need it.

        The function given waits for that, and says which sections they were.
        """
        self.identifier.identify(table, previous)
        group(table)
        table.blind = predict.no_guesses(table)
        repair = self.options.repair
        bare = [one for one in table.sections if one.own and (repair or assess.is_bare(table, one))]
        return predict.start(table, self.identifier.with_models(bare))

    def finish(
        self, table: Table, previous: Table | None, wait: Callable[[], list[Section]]
    ) -> Table:
        """Take a table that has been begun through predict, assess and decide."""
        table.start_undecided()
        if previous:
            table.resume(previous)
        find_lost_case(table, previous)
        self.vocabulary.apply(table, _restorable(table))

        sections = wait()
        rest = [
            one for one in table.sections if one.own and not (one.was_predicted or one.was_left)
        ]
        doubtful = [one for one in rest if not assess.looks_finished(table, one)]
        sections += predict.start(table, self.identifier.with_models(doubtful))()

        for section in sections:
            assess.assess(table, section)
        predict.with_context(table, sections, self.options.repair)
        decide(table, sections, self.options.repair)
        if self.options.dictation or self.options.repair:
            open_questions(table, _restorable(table))
        _tally(table)
        return table

    def reworded(self, sources: Sequence[Source]) -> list[Source]:
        """The sources after `--strip-first` and the reword stage.

        What those leave is then restored as if it had been the input, so that the case and the
        marks suit the words that remain.
        """
        if self.options.strip_first:
            sources = [one if one.is_fixed else _stripped(one) for one in sources]
        return list(map(self.reword, sources) if self.options.changes_words else sources)

    def reword(self, source: Source) -> Source:
        """A source after the options that change words."""
        return reworded(source, self.options, self._identified)

    def _identified(self, source: Source) -> Iterator[Table]:
        previous = None
        for table in split([source], self.options.lines):
            self.identifier.identify(table, previous)
            group(table)
            self.identifier.with_models([one for one in table.sections if one.own])
            yield (previous := table)

    def edited(self, sources: Sequence[Source], decided: Iterable[Decided]) -> list[Any]:
        """Each source's `Record` or `LongText`, with the decisions written into it."""
        records, unsettled = [], {}
        for at, (source, own) in enumerate(zip(sources, decided, strict=True)):
            edits = chain.from_iterable(edits_of(table, sections) for table, sections in own)
            records.append(source.record.edited(edits))
            if source.is_unsettled and source.changed:
                unsettled[at] = source.holding(records[-1])
        # Our own changes would make these read differently, so they get a second pass now.
        # Restoring twice then gives what restoring once does.
        if unsettled:
            again = Engine(self.identifier, self.vocabulary, self.options._replace(repair=False))
            restored_sources = list(unsettled.values())
            redone = again.edited(restored_sources, again.decided(restored_sources))
            for at, record in zip(unsettled, redone, strict=True):
                records[at] = record
        return records


def _restorable(table: Table) -> list[Section]:
    return [section for section in table.sections if section.model and section.own]


def _stripped(source: Source) -> Source:
    record = source.record
    pieces = strip_pieces(list(record.pieces()), source.language.lower)
    return source.holding(record.rewritten(pieces))


def _tally(table: Table) -> None:
    for section in table.sections:
        section.changed = table.changed(section.own)
        section.source.word_count += len(section.own)
        section.source.changed += len(section.changed)
    for at in [at for at, token in enumerate(table.token) if token.label_like]:
        own = table.section[at].own
        if table.changed(range(max(at, own.start), min(at + _LABEL_WORDS, own.stop))):
            table.source[at].is_unsettled = True
    changed = chain.from_iterable(section.changed for section in table.sections)
    for at in in_lost_case(table, table.form, changed):
        table.source[at].is_unsettled = True


def _by_source(sources: Iterable[Source], tables: Iterable[Table]) -> Iterator[Decided]:
    shares = (
        (table, list(sections))
        for table in tables
        for _, sections in groupby(table.sections, attrgetter("source"))
    )
    groups = groupby(shares, lambda share: share[1][0].source)
    owner, own = next(groups, (None, iter(())))
    for source in sources:
        if source is owner:
            yield own
            owner, own = next(groups, (None, iter(())))
        else:
            yield ()  # It has no words.


def _reported(
    tables: Iterable[Table], sources: Sequence[Source], progress: Progress
) -> Iterator[Table]:
    *starts, total = accumulate((source.record.length for source in sources), initial=0)
    start_of = dict(zip(sources, starts, strict=True))
    for table in tables:
        progress((start_of[table.source[-1]] + table.token[-1].end) / total)
        yield table
