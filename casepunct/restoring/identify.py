"""The identify stage: gives each row its language and its model."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from casepunct.formats.record import Record
from casepunct.languages import english
from casepunct.languages.identifying import SAMPLE, plainly_not_english
from casepunct.restoring.long_text import LongText
from casepunct.restoring.selection import Selector
from casepunct.restoring.table import Source, Table
from casepunct.text.scanner import scan

_FEWEST_TO_IDENTIFY = 4  # A record of fewer words is taken to be in its file's language.


class Identifier:
    """Chooses among a restorer's models for one job. `lang` is the user's choice, if any."""

    def __init__(self, selector: Selector, lang: str | None) -> None:
        self._selector, self._lang = selector, lang

    def expect(
        self, record: Record | LongText, declared: str = "", around: Callable[[], str] = str
    ) -> Source:
        """A record as a source. `declared` is its file's language, and `around` its sample."""

        def own_sample() -> str:
            own = sample(record.pieces())
            return own if len(own.split()) >= _FEWEST_TO_IDENTIFY else around() or own

        model, language = self._selector.select(self._lang, declared, own_sample)
        return Source(record, language, model)

    def identify(self, table: Table, previous: Table | None) -> None:
        """Fill `language` and `model`. The `given` rows are the `last_rows` of `previous`."""
        table.language = [source.language for source in table.source]
        table.model = [source.model for source in table.source]

    def doubts(self, sources: Sequence[Source]) -> list[str]:
        """A notice if a file in another language was taken for English."""
        model = sources[0].model if sources and not self._lang else None
        if model and list(model.languages) == [english().code]:
            pieces = chain.from_iterable(chain(one.record.pieces(), " ") for one in sources)
            if code := plainly_not_english(sample(pieces)):
                return [f"does not look like English, but was restored as such; try --lang {code}"]
        return []


def sample(pieces: Iterable[str]) -> str:
    """The first few hundred words of a text, without its markup."""
    start = ""
    for piece in pieces:
        start += piece[: 2 * SAMPLE]
        if len(start) > 2 * SAMPLE:
            break
    return " ".join(token.text for token in scan(start))
