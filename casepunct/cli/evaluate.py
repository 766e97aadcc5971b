"""`casepunct evaluate`."""

from argparse import Namespace
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from casepunct import Restorer, formats, load
from casepunct.cli.inputs import naming
from casepunct.corpora.corpus import Document
from casepunct.corpora.iwslt import is_iwslt, read_iwslt
from casepunct.corpora.labelling import BLOCK, label_of, restored_words
from casepunct.corpora.texts import is_json_lines, texts_in
from casepunct.errors import CasepunctError
from casepunct.evaluation.error_rate import count_errors
from casepunct.evaluation.scores import counts_by_class
from casepunct.evaluation.significance import Bootstrap
from casepunct.evaluation.tables import Table
from casepunct.formats.transcript import FormatError
from casepunct.languages import Language, english, find_language
from casepunct.restoring.rows import speech_of
from casepunct.restoring.selection import AUTO
from casepunct.storage.files import read_text
from casepunct.text import Label
from casepunct.text.alignment import matches
from casepunct.text.case import straighten


def run(args: Namespace) -> int:
    """Print the scores of a hypothesis, or of a model, against a reference."""
    # Any language reads the marks of every script, but only Greek takes `;` for a question mark.
    language = english() if args.lang in (None, "", AUTO) else find_language(args.lang)
    references, has_case = _read(args.reference, args.encoding, language)
    if args.hypothesis:
        given = _read(args.hypothesis, args.encoding, language)[0]
        hypotheses = _paired(references, given, args.hypothesis)
    else:
        restorer = load(args.model, args.vocabulary or (), lang=args.lang, device=args.device)
        hypotheses = [
            restored(restorer.restore, one, language)
            if has_case
            else punctuated(restorer, one, language)
            for one in references
        ]
    predictions = aligned(references, hypotheses)
    if not (matched := len(predictions["gold"])):
        raise CasepunctError(
            f"{args.hypothesis}: shares no word with the reference; check both paths"
        )
    print(scores(predictions, has_case).text())
    total = sum(len(one.words) for one in references)
    if matched < max(total, sum(len(one.words) for one in hypotheses)):
        pairs = zip(references, hypotheses, strict=True)
        counted = [count_errors((a.words, a.labels), (b.words, b.labels)) for a, b in pairs]
        errors, correct = map(sum, zip(*counted, strict=True))
        print(f"\nThe words differ: scores are over the {matched:,} of {total:,} that match.")
        print(f"Punctuation Error Rate: {errors / max(1, errors + correct):.3f}")
    return 0


def restored(
    restore: Callable[[str], str], document: Document, language: Language | None = None
) -> Document:
    """The model sees bare words joined by spaces."""
    return Document.from_text(document.id, restore(" ".join(document.words)), language)


def punctuated(
    restorer: Restorer, document: Document, language: Language | None = None
) -> Document:
    """In IWSLT's terms: no case, no opening marks, and no stop for an abbreviation."""
    words = restored_words(restorer.predict, document.words, has_case=False)
    labels = (
        label_of(bare, word, language or english(), has_case=False)
        for bare, word in zip(document.words, words, strict=True)
    )
    return replace(document, labels=[Label(after=label.after).name for label in labels])


def aligned(references: Sequence[Document], hypotheses: Sequence[Document]) -> dict[str, list]:
    """The predictions for the words that both have."""
    has_few = len(references) < 20
    rows = [
        (f"{number}:{a // BLOCK if has_few else 0}", wanted.labels[a], given.labels[b])
        for number, (wanted, given) in enumerate(zip(references, hypotheses, strict=True))
        for a, b in matches(wanted.words, given.words)
    ]
    return {name: [row[at] for row in rows] for at, name in enumerate(["doc", "gold", "predicted"])}


def scores(predictions: dict[str, list], has_case: bool) -> Table:
    """Precision, recall and F1 for each mark, for case, and for both together."""
    marks = counts_by_class(predictions, "punctuation")
    parts: list[tuple[str, str, Collection[str]]] = [
        (name.lower(), "punctuation", [name]) for name in marks
    ]
    parts += [("all marks", "punctuation", ())]
    parts += [("case", "case", ()), ("case and marks", "classes", ())] if has_case else []
    rows = []
    for title, measure, only in parts:
        found = Bootstrap(predictions, measure, only)
        rows.append([title, found.gold, found.scores["precision"], found.scores["recall"], found.f])
    return Table("", ["", "Count", "Precision", "Recall", "F1 [95% interval]"], rows)


def _read(path: Path, encoding: str | None, language: Language) -> tuple[list[Document], bool]:
    """The documents, and whether their format records case."""
    text = read_text(path, encoding)
    if is_iwslt(text):
        return [read_iwslt(path, text)], False
    found = [
        Document.from_text(id or "", straighten(body), language) for id, body in _texts(path, text)
    ]
    if not any(document.words for document in found):
        raise CasepunctError(f"{path}: has no words; pass punctuated text")
    return found, True


def _texts(path: Path, text: str) -> list[tuple[str | None, str]]:
    """Each document's id and text. JSON is one document a line, or else one transcript."""
    if not is_json_lines(path):
        with naming(path):
            if formats.detect(text, path.name) != "text":
                return [(None, speech_of(formats.read(text, name=path.name)))]
        return list(texts_in(path, text))
    try:
        return list(texts_in(path, text))
    except CasepunctError:
        with suppress(FormatError):
            return [(None, speech_of(formats.read(text, "json")))]
        raise


def _paired(
    references: Sequence[Document], given: Sequence[Document], path: Path
) -> list[Document]:
    by_id = {document.id: document for document in given}
    if len(by_id) == len(given) and all(one.id and one.id in by_id for one in references):
        return [by_id[one.id] for one in references]
    if len(given) != len(references):
        raise CasepunctError(
            f"{path}: has {len(given)} document(s) and the reference {len(references)}; "
            "give each the same ones, in order or under the same ids"
        )
    return list(given)
