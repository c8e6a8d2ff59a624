"""The learner service's work on one match: our passes in, pass models out."""

from collections.abc import Iterable

from touchline.bus.logic import Logic
from touchline.errors import TouchlineError
from touchline.features import FEATURES, features
from touchline.messages.base import Message
from touchline.messages.events import Event
from touchline.messages.match import Match
from touchline.messages.models import PassModel
from touchline.messages.scores import Scores
from touchline_learner.online.learner import OnlineLearner
from touchline_learner.online.state import State
from touchline_learner.passing.examples import COMPLETED, Examples
from touchline_learner.passing.saved import MEMORY, load_with_examples, save
from touchline_learner.passing.training import warm_up
from touchline_learner.settings import LearnerSettings
from touchline_learner.store import Example, Store


class PassLearner(Logic):
    def __init__(self, match_id: str, match: Match, settings: LearnerSettings) -> None:
        self._match, self._settings = match, settings
        start, earlier = _head_start(settings, match.team)
        self._store = Store(settings.data_dir, match_id)
        self.last_event, state = self._store.resume()
        self._learner = OnlineLearner(settings, state or start)
        self._learner.add(range(1 - len(earlier), 1), earlier)
        self._waiting: list[Example] = []
        self._stored_event, self._newest_id = -1, 0
        self._occasion: object = None
        self._published: PassModel | None = None

    def handle(self, message: Message) -> Iterable[Message]:
        match message:
            case Match():
                self._match = message
            case Scores():
                self._learner.judge(message)
            case Event() if message.number > self.last_event:
                self._take(message)
        return ()

    def settle(self) -> Iterable[Message]:
        """Publishes whenever the counts change. The model's version changes only with the advice."""
        learner, settings = self._learner, self._settings
        self._flush()
        learner.explore = settings.explore == "on" or (settings.explore == "auto" and self._match.drill)
        ids, examples = self._store.since(self._newest_id, self._pool if settings.pool else None)
        if ids or not self._published:
            self._newest_id = max(ids, default=0)
            learner.add(ids, examples)
            learner.retrain()
        elif learner.occasion() == self._occasion:
            return ()
        self._store.remember(learner.state)
        self._occasion = learner.occasion()
        model = learner.model().model_copy(update={"last_event": self.last_event})
        if not self._published or model.version != self._published.version:
            self._save()
        self._published = model
        return (model,)

    def close(self) -> None:
        try:
            self._save()
        finally:
            self._store.close()

    @property
    def _pool(self) -> str:
        """Drills and matches teach different things, so they are pooled apart."""
        return f"{'drill' if self._match.drill else 'match'} {self._match.team}"

    def _take(self, event: Event) -> None:
        if len(self._waiting) >= MEMORY:
            self._flush()
        example = _example(event)
        if example:
            self._waiting.append(example)
        self._learner.tick(event.cycle, passed=event.kind == "pass" and event.team == "our")
        self.last_event = event.number

    def _flush(self) -> None:
        if self.last_event != self._stored_event:
            self._store.add(self._waiting, self._pool, self.last_event)
            self._waiting, self._stored_event = [], self.last_event

    def _save(self) -> None:
        # A run that has learned nothing must not replace what an earlier one saved.
        if self._settings.save_model and self._learner.state.model != State().model:
            save(self._learner.state.model, self._settings.save_model, self._learner.examples)


def prepare(settings: LearnerSettings) -> None:
    """Before any match: raise for a bad saved model, log or store, and load the kernels so that no pass waits."""
    _head_start(settings, team="")
    Store(settings.data_dir, "").close()
    if settings.save_model and not settings.save_model.parent.is_dir():
        raise TouchlineError(f"cannot write {settings.save_model}: there is no such directory")
    warm_up(settings)


def _example(event: Event) -> Example | None:
    if event.kind != "pass" or event.team != "our" or event.baseline or event.outcome not in COMPLETED:
        return None
    values = event.features
    if not values.keys() >= FEATURES.keys() and event.before and event.player and event.receiver:
        values = features(event.before, event.player, event.receiver)
    if not values.keys() >= FEATURES.keys():
        return None
    # Another observer's numbers may be anything.
    in_range = {name: min(max(values[name], feature.lowest), feature.highest) for name, feature in FEATURES.items()}
    return Example(event.number, event.cycle, COMPLETED[event.outcome], in_range)


def _head_start(settings: LearnerSettings, team: str) -> tuple[State, Examples]:
    """What a saved model and past logs teach before the match begins."""
    state, examples = State(), Examples.from_rows()
    if settings.start_from:
        model, examples = load_with_examples(settings.start_from)
        state = State(model=model.model_copy(update={"explore_cycles": None}))
    from_logs = Examples.from_rows()
    if settings.logs:
        from touchline_learner.history import examples_from_logs  # The log reader's kernels take a while to load.

        from_logs = examples_from_logs(tuple(settings.logs), team)
    if settings.start_from:
        state = state.model_copy(update={"seen": -len(from_logs)})
    return state, examples + from_logs
