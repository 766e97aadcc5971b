"""Builds the taggers, priors and word lists of `data/`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from casepunct.annotation.linear_tagger import LinearTagger, Tokens
from casepunct.annotation.penn import penn_tags
from casepunct.annotation.pipelines import find_pipeline
from casepunct.annotation.punkt import PUNKT_FILE, train_punkt
from casepunct.annotation.tagging import TAGGER_FILES, lemmas_out_of_context
from casepunct.corpora.bnc import bnc_files, bnc_sentences, citation_cases
from casepunct.corpora.dictionaries import gcide_headwords, wordnet_headwords
from casepunct.corpora.folder import split_files, training_texts
from casepunct.corpora.tagged import TaggedSentence, read_tagged
from casepunct.errors import CasepunctError
from casepunct.features.associations import ASSOCIATIONS_FILE, count_associations
from casepunct.features.priors import PRIORS_FILE, CaseCounter, Priors, build_priors
from casepunct.languages import plain_language
from casepunct.storage.archive import State
from casepunct.storage.data_files import DataFiles, write_data_file
from casepunct.terminal.progress import note, progress
from casepunct.text import ALLCAPS, NOCHANGE, WORD, case_of, lower

WRITTEN_CORPORA = ("wikinews", "onestop_news", "oanc_slate", "oanc_nonfiction", "wikipedia_en")
SPOKEN_CORPORA = ("us_presidents", "au_pm_interviews", "changelog_podcasts", "senedd_committees")
GERMAN_CORPORA = ("de_wikipedia_long", "de_tatoeba", "de_bcontrast")
ENGLISH_ONLY = ("citations", "acronyms", "claws", "chunk")
_PRIOR_MIN_COUNT = 2
_PUNKT_CHARACTERS = 4_000_000


@dataclass(frozen=True)
class Sources:
    """Where to build from. `chosen` replaces a file's usual corpora."""

    data_root: Path = Path()
    chosen: Sequence[Path] = ()
    lang: str = "en"
    spacy: str = ""

    def folders(self, *english: str) -> list[Path]:
        """The chosen corpora, or else the language's usual ones."""
        usual = {"en": english, "de": GERMAN_CORPORA}
        if not self.chosen and self.lang not in usual:
            raise CasepunctError(f"there are no usual corpora for {self.lang}; pass --source")
        return list(self.chosen) or [self.data_root / name for name in usual[self.lang]]


def _texts(folders: Sequence[Path]) -> Iterator[str]:
    for folder in folders:
        split_files(folder, "train")  # A missing corpus is reported before any is read.
    for folder in progress(folders, "reading", unit="corpus"):
        yield from (text for _, text in training_texts([folder]))


def priors(sources: Sources) -> State:
    """The case counts of the open corpora."""
    folders = sources.folders(*WRITTEN_CORPORA, *SPOKEN_CORPORA)
    counter = CaseCounter()
    lemmatise = partial(lemmas_out_of_context, find_pipeline(sources.lang, sources.spacy))
    for text in _texts(folders):
        counter.add(text)
    state = build_priors(counter, lemmatise, _PRIOR_MIN_COUNT)
    return {"sources": [folder.name for folder in folders], **state}


def bnc_priors(folder: Path) -> State:
    """The case counts of the BNC, under its own headwords."""
    counter = CaseCounter()
    lemmas: dict[str, str] = {}
    for path in progress(bnc_files(folder), "BNC", unit="file"):
        for text, headwords in bnc_sentences(path):
            counter.add(text)
            lemmas.update(headwords)
    state = build_priors(counter, lambda words: map(lemmas.get, words, words), min_count=1)
    if not state["counts"]:
        raise CasepunctError(f"{folder}: no <s> and <w> elements; pass the BNC's XML edition")
    return {"sources": ["bnc"], **state}


def citations(sources: Sources) -> State:
    """The case in which the BNC's frequency list cites each word."""
    (folder, *_) = sources.folders("bnc_freq")
    return {"sources": [folder.name], "cases": citation_cases(folder / "freq.jsonl.gz")}


def acronyms(sources: Sources) -> State:
    """The words that GCIDE or WordNet has in capitals, bar ordinary ones such as `IN` and `OR`."""
    (share, *_) = sources.chosen or [Path("/usr/share")]
    headwords = [
        *gcide_headwords(share / "dictd" / "gcide.dict.dz"),
        *wordnet_headwords(share / "wordnet"),
    ]
    forms = (headword.rstrip(".") for headword in headwords)
    words = {lower(form) for form in forms if WORD.fullmatch(form) and case_of(form) == ALLCAPS}
    by_word = DataFiles().load(PRIORS_FILE, Priors.from_state).by_word
    words = {word for word in words if not by_word.schema(word).startswith(NOCHANGE)}
    return {"sources": ["GCIDE", "WordNet"], "words": sorted(words)}


def associations(sources: Sources) -> State:
    """Word clusters, and the odds of commas, stops and capitals in each context."""
    folders = sources.folders(*WRITTEN_CORPORA, "us_presidents", "au_pm_interviews")
    return {"sources": [folder.name for folder in folders], **count_associations(_texts(folders))}


def punkt(sources: Sources) -> State:
    """PUNKT's parameters."""
    folders = sources.folders("wikinews", "oanc_slate")
    texts = list(_texts(folders))
    if sources.lang != "en":  # PUNKT keeps every word that it sees, so more text costs room.
        texts = texts[:: 1 + sum(map(len, texts)) // _PUNKT_CHARACTERS]
    return {"sources": [folder.name for folder in folders], **punkt_of(texts, sources.lang)}


def punkt_of(texts: Sequence[str], lang: str) -> State:
    """PUNKT's parameters for some texts. Outside English, listed abbreviations count too."""
    counter, language = CaseCounter(), plain_language(lang)
    for text in texts:
        counter.add(text)
    listed = () if lang == "en" else language.titles | language.abbreviations
    return train_punkt(texts, [*counter.abbreviations(), *listed])


def tagger(tag_set: str, folders: Sequence[Path]) -> State:
    """Train on spaCy's Penn tags rather than the corpus's own, since those are what it will get."""

    def read(split: str) -> tuple[Tokens, list[str]]:
        paths = (path for folder in folders for path in split_files(folder, split))
        sentences: list[TaggedSentence] = [s for path in paths for s in read_tagged(path, tag_set)]
        tokens = [tokens for tokens, _ in sentences]
        return Tokens.of(tokens, penn_tags(tokens)), [tag for _, tags in sentences for tag in tags]

    training, (held_out, gold) = read("train"), read("test")
    trained = LinearTagger.train(tag_set, *training)
    accuracy = float(np.mean(trained.tag(held_out) == np.array(gold, object)))
    note(f"{tag_set}: accuracy {accuracy:.4f} on {len(gold):,} held-out tokens")
    names = [folder.name for folder in folders]
    return {"sources": names, "accuracy": accuracy, **trained.to_state()}


BUILDERS: dict[str, tuple[str, Callable[[Sources], State]]] = {
    "priors": (PRIORS_FILE, priors),
    "citations": ("citations.json.gz", citations),
    "acronyms": ("acronyms.json.gz", acronyms),
    "associations": (ASSOCIATIONS_FILE, associations),
    "punkt": (PUNKT_FILE, punkt),
    "claws": (
        TAGGER_FILES["claws"],
        lambda sources: tagger("claws", sources.folders("gum_claws5")),
    ),
    "chunk": (TAGGER_FILES["chunk"], lambda sources: tagger("chunk", sources.folders("conll2000"))),
}


def build(name: str, sources: Sources, out: Path) -> Path:
    """Build one data file into a folder, and give its path."""
    if name in ENGLISH_ONLY and sources.lang != "en":
        raise CasepunctError(f"{name} is for English only; build priors, punkt or associations")
    file, builder = BUILDERS[name]
    write_data_file(out / file, builder(sources))
    return out / file
