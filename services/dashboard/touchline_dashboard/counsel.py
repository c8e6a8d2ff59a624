"""What the advice tells a player, worked out from its CLang as he would: the page shows what was really said."""

from functools import lru_cache

from touchline import clang
from touchline.messages.match import Frame
from touchline_dashboard.record import Owner
from touchline_dashboard.versions import Held

MOST_CHARACTERS = 200_000
"""Of all the advice together: three times what the advisor sends."""
USERS_RULES = "rules"


class Counsel:
    """Each kind has a rulebook of its own, so that new pass advice does not mean parsing the formation again."""

    def __init__(self, held: Held) -> None:
        texts = held.texts
        self.problems = [
            f"The {kind} advice in force is not drawn: it was replaced on the bus before we came."
            for kind in held.unseen
        ]
        self._books: dict[str, clang.Rulebook] = {}
        room = MOST_CHARACTERS
        for kind in sorted(texts, key=lambda kind: kind != USERS_RULES):
            lines = tuple(texts[kind].clang)
            size = sum(map(len, lines))
            book = _rulebook(lines) if size <= room else f"the advice is over {MOST_CHARACTERS:,} characters"
            if isinstance(book, str):
                self.problems.append(f"The {kind} advice cannot be drawn: {book}.")
            else:
                self._books[kind] = book
                room -= size

    def by_kind(self, situation: clang.Situation, unum: int) -> dict[str, clang.Advice]:
        return {kind: book.advise(situation, unum) for kind, book in self._books.items()}

    def advise(self, situation: clang.Situation, unum: int) -> clang.Advice:
        parts = self.by_kind(situation, unum).values()
        do, dont = [order for part in parts for order in part.do], [order for part in parts for order in part.dont]
        return clang.Advice(situation, unum, do, dont)

    def rule(self, kind: str, name: str) -> str:
        """The CLang of the rule that gave an order."""
        return str(self._books[kind].rules.get(name, ""))


def situation_of(frame: Frame, owner: Owner | None) -> clang.Situation:
    our, opp = ({player.unum: (player.x, player.y) for player in team} for team in (frame.our, frame.opp))
    ball = frame.ball.x, frame.ball.y
    return clang.Situation(ball, our, opp, owner, frame.cycle, frame.mode, frame.our_goals, frame.opp_goals)


@lru_cache(maxsize=64)
def _rulebook(lines: tuple[str, ...]) -> clang.Rulebook | str:
    """A fault is returned, as text, so that it is cached too."""
    book = clang.Rulebook()
    try:
        for line in lines:
            book.hear(clang.parse(line))
    except clang.ClangError as error:
        return str(error)
    return book
