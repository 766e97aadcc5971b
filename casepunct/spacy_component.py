"""A spaCy component, `casepunct`: `nlp.add_pipe("casepunct", config={"model": "fast"})`."""

from spacy.language import Language
from spacy.tokens import Doc, Token

from casepunct.restorer import Restorer, load
from casepunct.text.copying import restored_like


class RestorerComponent:
    """spaCy's text cannot change, so the result goes to `doc._.restored` and `token._.restored`."""

    def __init__(self, restorer: Restorer) -> None:
        self._restorer = restorer
        for holder in (Doc, Token):
            if not holder.has_extension("restored"):
                holder.set_extension("restored", default=None)

    def __call__(self, doc: Doc) -> Doc:
        doc._.restored = self._restorer.restore(doc.text)
        pieces = [piece for token in doc for piece in (token.text, token.whitespace_)]
        for token, text in zip(doc, restored_like(doc._.restored, pieces)[::2], strict=True):
            token._.restored = text
        return doc


@Language.factory("casepunct", default_config={"model": None, "vocabulary": []})
def make_component(
    nlp: Language, name: str, model: str | None, vocabulary: list[str]
) -> RestorerComponent:
    return RestorerComponent(load(model, vocabulary))
