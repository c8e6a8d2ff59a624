"""Recent versions of the advice. The bus keeps only the newest, while the players often hold an older one."""

from collections.abc import Mapping

from touchline.messages.advice import AdviceText
from touchline.messages.models import PassModel

KEPT = 100
WITHDRAWN = "none"

Texts = dict[str, AdviceText]
"""One version of each kind of advice."""


class Versions:
    """Each table is in order of last use, so a version that stays in force is never the one to go."""

    def __init__(self) -> None:
        self._texts: dict[tuple[str, str], AdviceText] = {}
        self._models: dict[str, PassModel] = {}

    def add_text(self, kind: str, text: AdviceText) -> None:
        self._texts.pop((kind, text.version), None)
        self._texts[kind, text.version] = text
        if len(self._texts) > KEPT:
            del self._texts[next(iter(self._texts))]

    def add_model(self, model: PassModel) -> None:
        self._models.pop(model.version, None)
        self._models[model.version] = model
        if len(self._models) > KEPT:
            del self._models[next(iter(self._models))]

    def keep(self, versions: Mapping[str, str]) -> None:
        for kind, text in self.texts(versions).items():
            self.add_text(kind, text)
        if model := self.model(versions.get("pass")):
            self.add_model(model)

    def texts(self, versions: Mapping[str, str]) -> Texts:
        """Those of these versions that we have seen."""
        return {kind: text for kind, version in versions.items() if (text := self._texts.get((kind, version)))}

    def model(self, version: str | None) -> PassModel | None:
        return self._models.get(version or "")
