"""CLang's words, cut from a text exactly as the server's lexer cuts them."""

import re
from typing import get_args

from touchline.clang.conditions import PLAY_MODES, Comparison, Quantity

MAX_NAME = 8
STRING_CHARACTERS = r"0-9A-Za-z().+\-*/?<>_ "

_PLAIN_KEYWORDS = """
    say hear online_coach_left online_coach_right meta ver freeform unsupported_clang info advice rule delete all
    define definec defined definer definea definerule model direc null quad arc pt reg tri rec ball
    pos home bto mark markl oline htype clear pass dribble shoot hold intercept tackle
    true false ppos bpos bowner and or not playm unum
"""
CHOICES: dict[str, tuple[str, ...]] = {
    "TEAM": ("our", "opp"),
    "DO_DONT": ("do", "dont"),
    "ON_OFF": ("on", "off"),
    "MODE": tuple(PLAY_MODES),
    "QUANTITY": get_args(Quantity),
    "COMPARISON": get_args(Comparison),
    "SIGN": ("+", "-"),
    "FACTOR": ("*", "/"),
    "MOVE": ("p", "d", "c", "s"),
}
_KEYWORDS = (
    {"(": "LPAR", ")": "RPAR", "{": "LBRACE", "}": "RBRACE"}
    | {word: word.upper() for word in _PLAIN_KEYWORDS.split()}
    | {word: kind for kind, words in CHOICES.items() for word in words}
)
_PATTERNS = {
    "ID": re.compile(r"[abe-oqrt-zA-Z_][a-zA-Z0-9_]*"),
    "REAL": re.compile(r"[+-]?(?:[0-9]*\.[0-9]+(?:[eE][+-]?[0-9]+)?|[0-9]+[eE][+-]?[0-9]+)"),
    "INTEGER": re.compile(r"[+-]?[0-9]+"),
    "STRING": re.compile(f'"[{STRING_CHARACTERS}]+"'),
}

# The server takes the longest match. No id starts with c, d, p or s, so a keyword that does needs no space after it.
_SELF_ENDING = sorted((word for word in _KEYWORDS if word[0] in "cdps<>=!"), key=len, reverse=True)
WORD = re.compile("|".join(["[(){}]", *(each.pattern for each in _PATTERNS.values()), *_SELF_ENDING, r"[^ \t\n]"]))


def kind_of(word: str) -> str:
    """The grammar's terminal for a word. A stray character gets one that no rule accepts."""
    if word in _KEYWORDS:
        return _KEYWORDS[word]
    return next((kind for kind, pattern in _PATTERNS.items() if pattern.fullmatch(word)), "STRAY")


def spellings(kind: str) -> list[str]:
    """The keywords that make up a terminal."""
    return [word for word, its_kind in _KEYWORDS.items() if its_kind == kind]
