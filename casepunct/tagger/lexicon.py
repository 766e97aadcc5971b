"""How words are spelled where a case class cannot say: `iPhone`, `McKenzie`, `pro-Trump`."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from functools import cached_property

import regex

from casepunct.tagger.heads import CAPITAL, LOWER, MIXED, UPPER
from casepunct.text.abbreviations import ENGLISH
from casepunct.text.case import lower, upper
from casepunct.text.clitics import AFTER_AN_APOSTROPHE, straighten

_INSIDE_A_SENTENCE = (
    r"(?<=[\p{L}\p{N},] )[\p{L}\p{N}]+(?:[-'.&/][\p{L}\p{N}]+)*(?:\.(?:,| \p{Ll})?)?"
)
_CLITIC = regex.compile(rf"(.+?)({AFTER_AN_APOSTROPHE})?", regex.S)
_PREFIX = regex.compile(r"mc(?=\p{L}{3})|[od]'(?=\p{L}{2})")
_PARTS = regex.compile(r"([-‐‑/])")
_SURE = 0.9


def _stem(word: str) -> tuple[str, str]:
    match = _CLITIC.fullmatch(word) if "'" in word else None
    return (match[1], match[2] or "") if match else (word, "")


def _title(word: str) -> str:
    return upper(word[:1]) + word[1:]


def case_class(word: str) -> int:
    """`NASA's` is `UPPER`, like `NASA`."""
    stem = _stem(straighten(word))[0]
    plain = lower(stem)
    if stem == plain:
        return LOWER
    return CAPITAL if stem == _title(plain) else UPPER if stem == upper(plain) else MIXED


@dataclass(frozen=True)
class Lexicon:
    """Spellings from inside sentences. A field is one string, which loads faster than a list.

    `usual` has those that are not lower case most of the time, `sure` the ones that hardly ever
    differ and that no class gives, and `mixed` the commonest mixed spelling of any other word.
    """

    usual: str = ""
    sure: str = ""
    mixed: str = ""
    abbreviations: str = ""

    @classmethod
    def count(cls, texts: Iterable[str], english: bool = True) -> "Lexicon":
        seen: Counter[str] = Counter()
        for text in texts:
            seen.update(regex.findall(_INSIDE_A_SENTENCE, straighten(text)))
        forms: dict[str, Counter[str]] = defaultdict(Counter)
        stops, continued = Counter[str](), Counter[str]()
        for found, times in seen.items():
            word = found.partition(" ")[0].rstrip(".,")
            stem = _stem(word)[0]
            forms[lower(stem)][stem] += times
            stops[lower(stem)] += times * (found != word)
            continued[lower(stem)] += times * (len(found) > len(word) + 1)
        usual, sure, mixed, abbreviations = [], [], [], set(ENGLISH if english else ())
        for word, counts in forms.items():
            (best, times), total = counts.most_common(1)[0], counts.total()
            odd = [form for form, _ in counts.most_common() if case_class(form) == MIXED]
            if best != word and times >= (2 if case_class(best) != CAPITAL else 4):
                usual.append(best)
            if case_class(best) in (MIXED, UPPER) and times >= max(3, _SURE * total):
                sure.append(best)
            elif odd and counts[odd[0]] >= 2:
                mixed.append(odd[0])
            stopped = total >= 10 and stops[word] >= _SURE * total and continued[word] >= total / 10
            if stopped and word.isalpha() and 2 <= len(word) <= 5:
                abbreviations.add(word)
        return cls(*(" ".join(sorted(part)) for part in (usual, sure, mixed, abbreviations)))

    def joined(self, older: "Lexicon") -> "Lexicon":
        """This lexicon's spellings, and the older one's for all other words."""
        own = {*map(lower, self._usual_forms), *self._sure, *self._mixed}
        kept = (
            " ".join([*new.split(), *(form for form in old.split() if lower(form) not in own)])
            for new, old in zip(astuple(self), astuple(older), strict=True)
        )
        usual, sure, mixed, _ = kept
        abbreviations = " ".join(sorted(self.abbreviation_set | older.abbreviation_set))
        return Lexicon(usual, sure, mixed, abbreviations)

    @cached_property
    def abbreviation_set(self) -> frozenset[str]:
        return frozenset(self.abbreviations.split())

    def usually_has_capital(self, word: str) -> bool:
        return bool(self._usual(_stem(word)[0]))

    def spell_all(self, words: Iterable[str], cases: Iterable[int]) -> list[str]:
        """`spell` for each word. Most stay as they are, and are passed over."""
        sure = self._sure
        return [
            word
            if case == LOWER and word not in sure and "'" not in word
            else self.spell(word, case)
            for word, case in zip(words, cases, strict=True)
        ]

    def spell(self, word: str, case: int) -> str:
        """A lower-case word in a predicted case."""
        stem, clitic = _stem(word)
        sure = self._sure.get(stem)
        if sure and (case != LOWER or case_class(sure) == MIXED):
            return sure + clitic
        if case == LOWER:
            return word
        if case == MIXED and stem in self._mixed:
            return self._mixed[stem] + clitic
        if case == UPPER:
            return upper(stem) + clitic
        if not stem.isalpha() and len(parts := _PARTS.split(stem)) > 1:
            spelled = "".join(self._usual(part) or part for part in parts)
            return (spelled if case == MIXED and spelled != stem else _title(spelled)) + clitic
        if prefix := _PREFIX.match(stem):
            return _title(prefix[0]) + _title(stem[prefix.end() :]) + clitic
        if case == MIXED and stem.endswith("s") and (singular := self._usual(stem[:-1])):
            return f"{singular}s{clitic}"
        if case == MIXED and (usual := self._usual(stem)):
            return usual + clitic
        return _title(stem) + clitic

    def _usual(self, word: str) -> str | None:
        """Trying each spelling is cheaper than lowering all the usual ones for an index."""
        forms = _title(word), upper(word), self._sure.get(word), self._mixed.get(word)
        return next(filter(self._usual_forms.__contains__, forms), None)

    @cached_property
    def _usual_forms(self) -> dict[str, None]:
        """Not a set, which the garbage collector would walk."""
        return dict.fromkeys(self.usual.split())

    @cached_property
    def _sure(self) -> dict[str, str]:
        return _by_word(self.sure)

    @cached_property
    def _mixed(self) -> dict[str, str]:
        return _by_word(self.mixed)


def _by_word(forms: str) -> dict[str, str]:
    return {lower(form): form for form in forms.split()}
