"""What `touchline learn` does and prints."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from touchline.advice.bundle import Bundle
from touchline.advice.passing import compile_model, in_words
from touchline.errors import TouchlineError
from touchline.features.bounds import any_in_words
from touchline.files import write_whole
from touchline.messages.models import PassModel
from touchline_learner import passing
from touchline_learner.passing.examples import Examples
from touchline_learner.passing.heard import Figures, advised_by, figures
from touchline_learner.passing.saved import MEMORY
from touchline_learner.passing.training import warm_up
from touchline_learner.settings import Method
from touchline_learner.table import read_passes

FEW = 30


class Files(NamedTuple):
    passes: Path
    test: Path | None
    output: Path | None
    save_model: Path | None


@dataclass(frozen=True)
class Report:
    model: PassModel
    bundle: Bundle
    fit_seconds: float
    train: Figures
    test: Figures | None

    def as_json(self) -> dict[str, object]:
        messages = [str(message) for message in self.bundle.messages()]
        return {
            "rules": len(self.bundle.rules),
            "defines": len(messages[:-1]),
            "fit_seconds": self.fit_seconds,
            "train": self.train._asdict(),
            "test": self.test._asdict() if self.test else None,
            "cautions": list(self._cautions()),
            "words": in_words(self.model),
            "clang": messages,
            "model": self.model.model_dump(mode="json"),
        }

    def lines(self) -> Iterator[str]:
        yield f"The tree ({self.model.learner})"
        yield from _tree(self.model)
        yield "\nThe rules"
        yield from (f"  {sentence}" for sentence in in_words(self.model))
        yield "\nThe CLang, in which X is the passer and Y the receiver"
        yield from map(str, self.bundle.messages())
        yield f"\nRules: {len(self.bundle.rules)}, in {self.bundle.size:,} characters"
        yield f"Fitted in {self.fit_seconds * 1000:,.1f} ms"
        for name, each in (("Training", self.train), ("Test", self.test)):
            if each:
                success, kept, baseline = (_percent(share) for share in (each.success, each.kept, each.baseline))
                yield f'{name}, {each.passes:,} passes: success {success}, kept {kept} ("pass always": {baseline})'
        yield from self._cautions()

    def _cautions(self) -> Iterator[str]:
        if self.train.baseline in (0, 1):
            outcome = "was completed" if self.train.baseline else "failed"
            yield f"Every pass in the table {outcome}, so it cannot show what makes the difference."
        if self.train.passes < FEW:
            yield f"Advice from fewer than {FEW} passes is little more than a guess."


def learn_from_table(files: Files, method: Method) -> Report:
    _refuse_to_overwrite(files)
    passes, completed = read_passes(files.passes)
    test = read_passes(files.test) if files.test else None
    warm_up(method)
    start = time.perf_counter()
    model = passing.fit(passes, completed, method)
    seconds = time.perf_counter() - start
    bundle = compile_model(model)
    if files.output:
        write_whole(files.output, "".join(f"{message}\n" for message in bundle.messages()))
    if files.save_model:
        passing.save(model, files.save_model, Examples.of(passes[-MEMORY:], completed[-MEMORY:]))
    on_test = figures(advised_by(bundle, test[0]), test[1]) if test else None
    return Report(model, bundle, seconds, figures(passing.predict(model, passes), completed), on_test)


def _refuse_to_overwrite(files: Files) -> None:
    taken = {path.resolve() for path in (files.passes, files.test) if path}
    for path in filter(None, (files.output, files.save_model)):
        if path.resolve() in taken:
            raise TouchlineError(f"{path} is named twice, and would be overwritten")
        taken.add(path.resolve())


def _tree(model: PassModel) -> Iterator[str]:
    waiting = [(0, "  ")]
    while waiting:
        index, lead = waiting.pop()
        node = model.nodes[index]
        verdict = {"do": "pass", "dont": "don't pass", None: "no advice"}[node.advice]
        what = f"{any_in_words(node.at_most)}?" if node.at_most else verdict
        yield f"{lead}{what} [{node.completed} of {node.completed + node.failed} completed]"
        if node.at_most:
            indent = " " * (len(lead) - len(lead.lstrip()) + 2)
            waiting += [(node.no, f"{indent}no: "), (node.yes, f"{indent}yes: ")]


def _percent(share: float | None) -> str:
    return "n/a" if share is None else f"{share:.1%}"
