"""The reword stage: the options that change words, such as `--numbers`, in a decided table."""

from collections.abc import Callable, Iterator, Sequence
from heapq import merge
from itertools import chain
from operator import itemgetter

from casepunct.languages import Language
from casepunct.restoring.dictation import dictated
from casepunct.restoring.numbers import in_digits
from casepunct.restoring.options import Options
from casepunct.restoring.table import Decided, cells
from casepunct.text.edits import Edit
from casepunct.text.positions import Token
from casepunct.text.scanner import scan

Step = Callable[[str, Sequence[Token], Language], Iterator[Edit]]
_WORDS_IN_DOUBT = 3  # A number or a spoken mark may yet go on from a stream's last few words.


def steps(options: Options) -> list[Step]:
    """The steps that the options ask for, in the order in which they are taken."""
    wanted = {in_digits: options.numbers, dictated: options.dictation}
    return [step for step, is_wanted in wanted.items() if is_wanted]


def reword(decided: Decided, text: str, step: Step) -> list[Edit]:
    """A step's edits to a source's text. It reads the words of each language by themselves."""
    languages, tokens = dict[str, Language](), dict[str, list[Token]]()
    for table, sections in decided:
        for section in sections:
            if section.model:
                languages[section.language.code] = section.language
                tokens.setdefault(section.language.code, []).extend(cells(table.token, section.own))
    found = (step(text, tokens[code], language) for code, language in languages.items())
    return list(merge(*found, key=itemgetter(0)))


def settled(text: str, language: Language, steps: Sequence[Step]) -> int:
    """How much of a live text can be reworded now, whatever is said next."""
    if not steps:
        return len(text)
    tokens = scan(text, sounds=language.sounds)
    spans = [edit[:2] for edit in chain(*(step(text, tokens, language) for step in steps))]
    for at in range(len(tokens) - _WORDS_IN_DOUBT, 0, -1):
        # A step looks at the words on both sides of those that it changes.
        start, end = tokens[at - 1].start, tokens[at + 1].end
        words = language.bare_words([token.text for token in tokens[at - 1 : at + 2]])
        is_quiet = not any(first < end and last > start for first, last in spans)
        if is_quiet and language.spoken_words.isdisjoint(words):
            return tokens[at].start
    return 0
