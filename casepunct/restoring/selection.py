"""Chooses the model for each language, and opens it when it is first needed."""

import time
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from casepunct.errors import CasepunctError
from casepunct.languages import Language, english, find_language, language_code, plain_language
from casepunct.models import Model, open_model
from casepunct.storage.model_folder import DEFAULT_MODEL, shipped_languages

AUTO = "auto"
MULTILINGUAL = "multilingual"
_SECONDS_BEFORE_A_RETRY = 60  # Otherwise each file of a folder would wait for a dead network.


class Choice(NamedTuple):
    """A language as its model knows it, and that model if there is one."""

    language: Language
    model: Model | None


class Selector:
    """A language goes to the first of the `models` that has it.

    With none, English gets the default model, and any other language `multilingual`. `model` is
    the one that the user named, unless it was named in a list.
    """

    def __init__(self, models: Model | Sequence[Model] | None, device: str = "cpu") -> None:
        self._given, self._device = models, device
        self.model = models if isinstance(models, Model) else None
        self._models: dict[str, Model | str] = {}
        for model in [models] if isinstance(models, Model) else models or ():
            for code in model.languages or [english().code]:
                self._models.setdefault(language_code(code) or code, model)
        if models is None:
            self._models = dict.fromkeys(shipped_languages(MULTILINGUAL), MULTILINGUAL)
            self._models[english().code] = DEFAULT_MODEL
        self.codes = self._models.keys()
        self.default = english().code if english().code in self.codes else next(iter(self.codes))
        self._choices: dict[str, Choice] = {}
        self._failures: dict[Model, tuple[float, str]] = {}

    def __reduce__(self) -> Any:
        return Selector, (self._given, self._device)

    def choose(self, code: str) -> Choice:
        """The choice for a language that has been identified. Its model may not yet be ready."""
        if code not in self._choices:
            if code not in self._models:
                return Choice(plain_language(code), None)
            model = self._models[code]
            model = _shipped(model, self._device) if isinstance(model, str) else model
            self._choices[code] = Choice(model.language(code), model)
        return self._choices[code]

    def forced(self, lang: str | None) -> Choice | None:
        """The choice for all text, with its model ready, unless languages are to be identified."""
        takes_any = self.model is not None and not self.model.languages
        if not lang or lang == AUTO:
            has_one = self.model is not None and len(self.codes) == 1 and not lang
            return self.choose(self.default) if has_one or takes_any else None
        language = find_language(lang)
        if self.model and takes_any:
            choice = Choice(self.model.language(language.code), self.model)
        else:
            choice = self.choose(language.code)
        if not choice.model:
            raise CasepunctError(
                f"the model is for {self.listed}, not {language.code!r}; "
                "name another with --model, or make one with `casepunct train`"
            )
        choice.model.prepare()
        return choice._replace(language=language) if lang.lower().endswith(".toml") else choice

    def failure(self, model: Model) -> str:
        """Get a model ready. If that cannot be done, as without a network, say why."""
        failed_at, reason = self._failures.get(model, (0.0, ""))
        if reason and time.monotonic() - failed_at < _SECONDS_BEFORE_A_RETRY:
            return reason
        try:
            model.prepare()
        except CasepunctError as error:
            self._failures[model] = time.monotonic(), str(error)
            return str(error)
        return ""

    @property
    def listed(self) -> str:
        """The codes of all the languages, for a message."""
        return ", ".join(sorted(self.codes))


@cache
def _shipped(name: str, device: str) -> Model:
    return open_model(name, device, prepare=False)


def models_for(model: str | None) -> list[str]:
    """The names of the models that this value of `--model` may call on."""
    return [model] if model else [DEFAULT_MODEL, MULTILINGUAL]
