"""The advisor's logic for one match: models and the ledger in, a plan out."""

from collections.abc import Iterable

from touchline import clang
from touchline.advice import passing
from touchline.advice.bundle import Bundle
from touchline.advice.playbook import counsel
from touchline.bus.logic import Logic, Service
from touchline.messages.advice import PASS_ALWAYS, WITHDRAWN, Advice, AdviceText, Ledger, Plan
from touchline.messages.base import Message
from touchline.messages.models import PassModel
from touchline.messages.scouting import Playbook, Roles
from touchline_advisor.planner import INITIALS, Wanted, plan
from touchline_advisor.settings import AdvisorSettings
from touchline_advisor.succession import Succession

NOTHING = Bundle((), ())


class Advisor(Logic):
    def __init__(self, settings: AdvisorSettings) -> None:
        self._settings = settings
        self._ledger: Ledger | None = None
        self._model: PassModel | None = None
        self._playbook: Playbook | None = None
        self._roles: Roles | None = None
        self._successions: dict[str, Succession] = {}
        self._texts: dict[str, AdviceText] = {}
        self._published: dict[type[Message], Message] = {}

    def handle(self, message: Message) -> Iterable[Message]:
        # Each is compiled before it is kept, so a model that does not compile leaves the advice as it was.
        match message:
            case Ledger():
                self._ledger = message
            case PassModel() if self._model is None or _advice_of(message) != _advice_of(self._model):
                self._want_passes(message)
                self._model = message
            case Playbook() if message != self._playbook:
                self._want_playbook(message, self._roles)
            case Roles() if message != self._roles:
                self._want_playbook(self._playbook, message)
        return ()

    def settle(self) -> Iterable[Message]:
        ledger = self._ledger
        if ledger is None:
            return ()
        # A new advisor whose learner is away must not take learned advice from the players.
        had = (ledger.in_force | ledger.accepted).get("pass", PASS_ALWAYS)
        if "pass" not in self._successions and (had == PASS_ALWAYS or not self._advises_passes):
            self._want_passes(None)
        successions = [self._successions[kind] for kind in INITIALS if kind in self._successions]
        wanted = [each.choose(ledger) for each in successions]
        wanted = [each for each in wanted if each.bundle.rules or _has_any(each.kind, ledger)]
        lines = plan(wanted, [each.held for each in successions if each.held], ledger)
        out = [Plan(revision=ledger.revision, lines=lines), Advice(kinds=dict(self._texts))]
        news = [message for message in out if message != self._published.get(type(message))]
        self._published |= {type(message): message for message in news}
        return news

    @property
    def _advises_passes(self) -> bool:
        return self._settings.pass_advice and (self._playbook is None or self._playbook.pass_advice)

    def _want_passes(self, model: PassModel | None) -> None:
        # Where scouted attack advice chooses the receiver, "pass to anybody" would drown it: then we only forbid.
        veto_only = "attack" in self._texts
        if not self._advises_passes:
            self._want("pass", WITHDRAWN, NOTHING, [])
        elif model is None or model.version == PASS_ALWAYS:
            self._want("pass", PASS_ALWAYS, NOTHING if veto_only else passing.pass_always(), ["Pass always."])
        else:
            self._want(
                "pass", model.version, passing.compile_model(model, veto_only=veto_only), passing.in_words(model)
            )

    def _want_playbook(self, playbook: Playbook | None, roles: Roles | None) -> None:
        if playbook and roles:
            kinds = counsel(playbook, roles)
            for kind in INITIALS.keys() - {"pass"}:
                bundle, words = kinds.get(kind, (NOTHING, []))
                self._want(kind, bundle.version if bundle.rules else WITHDRAWN, bundle, words)
        self._playbook, self._roles = playbook, roles
        if "pass" in self._successions:
            self._want_passes(self._model)

    def _want(self, kind: str, version: str, bundle: Bundle, words: list[str]) -> None:
        messages = [clang.show(message) for message in bundle.messages()] if bundle.rules else []
        wanted = Wanted(kind, version, bundle)
        succession = self._successions.setdefault(kind, Succession(wanted))
        if succession.newest != wanted:
            succession.newest = wanted
        self._texts.pop(kind, None)
        if messages:
            self._texts[kind] = AdviceText(version=version, words=words, clang=messages)


def _advice_of(model: PassModel) -> object:
    """A learner may publish the same advice again with new counts, which is not worth compiling."""
    nodes = [(node.at_most, node.yes, node.no, node.advice, node.explore) for node in model.nodes]
    return model.version, model.way, model.explore_cycles, nodes


def _has_any(kind: str, ledger: Ledger) -> bool:
    return any(name[0] == INITIALS[kind] for name in (*ledger.defined, *ledger.partial))


def advisor_service(settings: AdvisorSettings) -> Service:
    return Service("advisor", lambda _name, _match: Advisor(settings), reads=(Ledger, PassModel, Playbook, Roles))
