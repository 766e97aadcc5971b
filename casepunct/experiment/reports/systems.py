"""Says in a few words which system a run measured, and what it learned from."""

from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

_MODELS = {
    "svm": "linear SVM",
    "ib1": "IB1",
    "kernel": "kernel SVM",
    "crf": "CRFsuite",
    "lstm": "stack LSTM",
    "lookahead": "look-ahead network",
    "final-period": "one period after the last word",
}


def describe_system(settings: Mapping[str, Any]) -> str:
    """The model and the settings that matter most. An older run lacks some of the keys."""
    model, source = settings["model"], PurePath(settings.get("source", "")).name
    if model not in _MODELS:
        return f"the saved model {source}" if model == "saved" else f"the output in {source}"
    is_linear = model in ("svm", "ib1", "kernel", "crf")
    parts = {
        _MODELS[model]: True,
        f"{settings['kernel']} kernel": model == "kernel",
        f"features {PurePath(settings['features']).name}": is_linear,
        f"plus {', '.join(settings.get('add', ()))}": settings.get("add"),
        f"less {', '.join(settings['drop'])}": settings["drop"],
        f"tag {settings['tag']}": settings["tag"],
        "names tagged as nouns": settings.get("fold_names"),
        f"scheme {settings['scheme']}": model == "svm",
        f"{settings['combine']} combination": settings["combine"] != "none",
        "offset": settings["offset"],
        f"retagged up to {settings['iters']} times": is_linear and settings["iters"],
        "word vectors": settings["vectors"],
        f"beam {settings['beam']}": settings["beam"] > 1,
        f"gold {settings['gold']}": settings["gold"] != "none",
    }
    return ", ".join(text for text, applies in parts.items() if applies)


def learned_from(record: Mapping[str, Any], in_full: bool = False) -> str:
    """The labelled words, and each kind of outside knowledge. `in_full` names their sources."""
    model, details = record["settings"]["model"], record["details"]
    if model in ("outside", "final-period"):
        return "not known" if model == "outside" else "nothing"
    about = details.get("about", {})
    trained = about.get("trained_on") or record["signature"]["split"]["train"]
    if model == "saved" and "trained_on" not in about:
        corpora = about.get("corpora", [])
        text = ", ".join(corpora) if in_full or len(corpora) == 1 else f"{len(corpora)} corpora"
        return f"{text if corpora else 'other text'}, and any pretrained network"
    outside = (about or details).get("outside")
    kinds = ["sources not recorded"] if outside is None else outside
    if outside and in_full:
        kinds = [f"{kind} ({', '.join(sources)})" for kind, sources in outside.items()]
    words = f"{trained['words']:,} labelled words"
    return f"{words} + {', '.join(kinds)}" if kinds else f"{words} alone"
