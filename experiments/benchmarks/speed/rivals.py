"""Each peer as a function from bare text to restored text."""

import tempfile

from casepunct.text import render

BERT = "google-bert/bert-base-uncased"
_BERT_WINDOW, _BERT_OVERLAP = 250, 30  # words, as in rpunct


def truecase(articles):
    """With its own statistics. It is spared its tokeniser, which bare words do not need."""
    from truecase import TrueCaser

    caser = TrueCaser()
    return lambda text: " ".join(caser.get_true_case_from_tokens(text.split()))


def sacremoses(articles):
    from sacremoses import MosesTruecaser

    caser = MosesTruecaser()
    texts = (render(article.words, article.labels) for article in articles)
    caser.train([[word.strip(",.?!;:") for word in text.split()] for text in texts])
    return lambda text: caser.truecase(text, return_str=True)


def crfsuite(articles):
    import pycrfsuite

    trainer = pycrfsuite.Trainer(params={"c2": 0.1, "max_iterations": 60}, verbose=False)
    for article in articles:
        trainer.append(_features(article.words), article.labels)
    tagger = pycrfsuite.Tagger()
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(f"{folder}/crf")
        tagger.open(f"{folder}/crf")

    def restore(text):
        words = text.split()
        return render(words, tagger.tag(_features(words)))

    return restore


def _features(words):
    padded = ["", "", *words, "", ""]
    return [
        [
            *(f"{n}={word}" for n, word in enumerate(five)),
            f"end={here[-3:]}",
            f"<{before} {here}",
            f">{here} {after}",
        ]
        for five in zip(*(padded[n:] for n in range(5)), strict=False)
        for before, here, after in [five[1:4]]
    ]


def bert_base(articles):
    """With an untrained head, which costs what a trained one does."""
    import torch
    from transformers import AutoModelForTokenClassification, AutoTokenizer, logging

    logging.set_verbosity_error()
    labels = sorted({label for article in articles for label in article.labels})
    tokenizer = AutoTokenizer.from_pretrained(BERT)
    model = AutoModelForTokenClassification.from_pretrained(BERT, num_labels=len(labels)).eval()

    @torch.inference_mode()
    def restore(text):
        words, found = text.split(), []
        for start in range(0, len(words), _BERT_WINDOW):
            window = words[start : start + _BERT_WINDOW + _BERT_OVERLAP]
            encoded = tokenizer(window, is_split_into_words=True, return_tensors="pt")
            best = model(**encoded).logits[0].argmax(dim=1).tolist()
            by_word = dict(zip(encoded.word_ids(), best, strict=True))
            found += (labels[by_word[at]] for at in range(min(len(window), _BERT_WINDOW)))
        return render(words, found)

    return restore
