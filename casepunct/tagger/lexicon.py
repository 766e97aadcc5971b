"""How words are spelled where a case class cannot say: `iPhone`, `McKenzie`, `pro-Trump`."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import regex
from msgspec.structs import replace

from casepunct.languages import Language
from casepunct.models import CAPITAL, LOWER, MIXED, UPPER
from casepunct.text.case import straighten
from casepunct.text.habits import acts_as_abbreviation
from casepunct.text.tokens import LETTERS

_INSIDE_A_SENTENCE = (
    rf"(?<=[\p{{L}}\p{{N}},] ){LETTERS}(?:[-'.&/]{LETTERS})*(?:\.(?:,| \p{{Ll}})?)?"
)
_PARTS = regex.compile(r"([-‐‑/])")
_LISTS = ("usual", "sure", "mixed", "abbreviations")
_SURE = 0.9


def case_class(word: str, language: Language) -> int:
    """The class of the word's stem, so that `NASA's` is `UPPER`, like `NASA`."""
    stem = language.affixes(straighten(word))[1]
    plain = language.lower(stem)
    if stem == plain:
        return LOWER
    return (
        CAPITAL
        if stem == language.title(plain)
        else UPPER
        if stem == language.upper(plain)
        else MIXED
    )


@dataclass(frozen=True)
class Lexicon:
    """Spellings from inside sentences. Each list is one string, which loads faster than a list.

    `usual` has the spellings that are not lower case most of the time. `sure` has those that
    hardly ever differ and that no class gives. `mixed` has any other word's commonest mixed one.
    """

    language: Language
    usual: str = ""
    sure: str = ""
    mixed: str = ""
    abbreviations: str = ""

    @classmethod
    def count(cls, texts: Iterable[str], language: Language) -> "Lexicon":
        """The lexicon of some ordinary text."""
        seen: Counter[str] = Counter()
        for text in texts:
            seen.update(regex.findall(_INSIDE_A_SENTENCE, straighten(text)))
        forms: dict[str, Counter[str]] = defaultdict(Counter)
        stops, continued = Counter[str](), Counter[str]()
        for found, times in seen.items():
            written = found.partition(" ")[0].rstrip(".,")
            stem = language.affixes(written)[1]
            word = language.lower(stem)
            forms[word][stem] += times
            stops[word] += times if found != written else 0
            continued[word] += times if len(found) > len(written) + 1 else 0
        usual, sure, mixed, abbreviations = [], [], [], []
        for word, counts in forms.items():
            (best, times), total = counts.most_common(1)[0], counts.total()
            case = case_class(best, language)
            odd = [form for form, _ in counts.most_common() if case_class(form, language) == MIXED]
            if best != word and times >= (4 if case == CAPITAL else 2):
                usual.append(best)
            if case in (MIXED, UPPER) and times >= max(3, _SURE * total):
                sure.append(best)
            elif odd and counts[odd[0]] >= 2:
                mixed.append(odd[0])
            # A word that mostly ends sentences has stops too, but no sentence goes on after them.
            goes_on = (
                word.isalpha() and 2 <= len(word) <= 5 and continued[word] >= max(3, total / 10)
            )
            if goes_on and acts_as_abbreviation(word, stops[word], total):
                abbreviations.append(word)
        return cls(
            language, *(" ".join(sorted(one)) for one in (usual, sure, mixed, abbreviations))
        )

    def to_state(self) -> dict[str, str]:
        """The four lists, as a model folder stores them."""
        return {name: getattr(self, name) for name in _LISTS}

    def joined(self, older: "Lexicon") -> "Lexicon":
        """This lexicon's spellings, and the older one's for all other words."""
        lower, lists = self.language.lower, self.to_state()
        own = {lower(form) for forms in lists.values() for form in forms.split()}
        for name, forms in older.to_state().items():
            kept = (
                form for form in forms.split() if name == "abbreviations" or lower(form) not in own
            )
            lists[name] = " ".join(sorted({*lists[name].split(), *kept}))
        return Lexicon(self.language, **lists)

    @cached_property
    def learned_language(self) -> Language:
        """The language, with this lexicon's abbreviations beside those of its file."""
        known = self.language.abbreviations.union(self.abbreviations.split())
        return replace(self.language, abbreviations=known)

    def usually_has_capital(self, word: str) -> bool:
        """Whether a lower-case word mostly has a capital even inside a sentence."""
        prefix, stem, _ = self.language.affixes(word)
        return not prefix and bool(self._usual(stem))

    def spell(self, word: str, case: int) -> str:
        """A lower-case word in a predicted case."""
        prefix, stem, ending = self.language.affixes(word)
        return prefix + self._spell_stem(stem, case) + ending

    def _spell_stem(self, stem: str, case: int) -> str:
        language, title, sure = self.language, self.language.title, self._sure.get(stem)
        if sure and (case != LOWER or case_class(sure, language) == MIXED):
            return sure
        if case == LOWER:
            return stem
        if case == MIXED and stem in self._mixed:
            return self._mixed[stem]
        if case == UPPER:
            return language.upper(stem)
        if not stem.isalpha() and len(parts := _PARTS.split(stem)) > 1:
            are_nouns = language.capital_nouns and case == MIXED
            spelled = "".join(
                self._usual(part) or (title(part) if are_nouns else part) for part in parts
            )
            return spelled if case == MIXED and spelled != stem else title(spelled)
        for prefix, shortest in language.name_prefixes.items():
            rest = stem.removeprefix(prefix)
            if rest != stem and len(rest) >= shortest and rest[:shortest].isalpha():
                return title(prefix) + title(rest)
        if case == MIXED and stem.endswith("s") and (singular := self._usual(stem[:-1])):
            return f"{singular}s"
        return (case == MIXED and self._usual(stem)) or title(stem)

    def _usual(self, word: str) -> str | None:
        """Trying each spelling is cheaper than lowering all the usual ones for an index."""
        language = self.language
        forms = (
            language.title(word),
            language.upper(word),
            self._sure.get(word),
            self._mixed.get(word),
        )
        return next(filter(self._usual_forms.__contains__, forms), None)

    @cached_property
    def _usual_forms(self) -> dict[str, None]:
        """This is not a set, since the garbage collector would walk one."""
        return dict.fromkeys(self.usual.split())

    @cached_property
    def _sure(self) -> dict[str, str]:
        return self._by_word(self.sure)

    @cached_property
    def _mixed(self) -> dict[str, str]:
        return self._by_word(self.mixed)

    def _by_word(self, forms: str) -> dict[str, str]:
        lower = self.language.lower
        words = map(lower, forms.split()) if self.language.final_letters else lower(forms).split()
        return dict(zip(words, forms.split(), strict=True))
