"""Builds the taggers, priors and word lists of `data/`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from casepunct.annotation.linear_tagger import LinearTagger, Tokens
from casepunct.annotation.penn import lemma_of, penn_tags
from casepunct.annotation.punkt import PUNKT_FILE, train_punkt
from casepunct.annotation.tagging import TAGGER_FILES
from casepunct.corpora.bnc import bnc_files, bnc_sentences, citation_cases
from casepunct.corpora.dictionaries import gcide_headwords, wordnet_headwords
from casepunct.corpora.folder import split_files, training_texts
from casepunct.corpora.tagged import TaggedSentence, read_tagged
from casepunct.errors import CasepunctError
from casepunct.features.associations import ASSOCIATIONS_FILE, count_associations
from casepunct.features.priors import PRIORS_FILE, CaseCounter, Priors, build_priors
from casepunct.storage.archive import State
from casepunct.storage.data_files import DataFiles, write_data_file
from casepunct.terminal.progress import note, progress
from casepunct.text import ALLCAPS, NOCHANGE, WORD, case_of, lower

WRITTEN_CORPORA = ("wikinews", "onestop_news", "oanc_slate", "oanc_nonfiction", "wikipedia_en")
SPOKEN_CORPORA = ("us_presidents", "au_pm_interviews", "changelog_podcasts", "senedd_committees")
_PRIOR_MIN_COUNT = 2


@dataclass(frozen=True)
class Sources:
    """Where to build from. `chosen` replaces a file's usual corpora."""

    data_root: Path = Path()
    chosen: Sequence[Path] = ()

    def folders(self, *usual: str) -> list[Path]:
        """The chosen corpora, or else the usual ones."""
        return list(self.chosen) or [self.data_root / name for name in usual]


def _texts(folders: Sequence[Path]) -> Iterator[str]:
    for folder in folders:
        split_files(folder, "train")  # A missing corpus is reported before any is read.
    for folder in progress(folders, "reading", unit="corpus"):
        yield from (text for _, text in training_texts([folder]))


def priors(sources: Sources) -> State:
    """The case counts of the open corpora."""
    folders = sources.folders(*WRITTEN_CORPORA, *SPOKEN_CORPORA)
    counter = CaseCounter()
    for text in _texts(folders):
        counter.add(text)
    state = build_priors(counter, _lemmas_out_of_context, _PRIOR_MIN_COUNT)
    return {"sources": [folder.name for folder in folders], **state}


def _lemmas_out_of_context(words: Sequence[str]) -> Iterable[str]:
    """Tagging all that text would take half an hour, so each form is lemmatised once, alone."""
    return map(lemma_of, words, penn_tags([[word] for word in words]))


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
    texts, counter = list(_texts(folders)), CaseCounter()
    for text in texts:
        counter.add(text)
    learned = train_punkt(texts, counter.abbreviations())
    return {"sources": [folder.name for folder in folders], **learned}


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
    file, builder = BUILDERS[name]
    write_data_file(out / file, builder(sources))
    return out / file
