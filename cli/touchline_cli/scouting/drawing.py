"""Pitches in SVG, in metres. The team in question attacks to the right."""

import cmath
from collections.abc import Iterable
from typing import Literal
from xml.etree.ElementTree import Element

from touchline.messages.scouting import Pair
from touchline_cli.scouting.page import Child, tag

Sign = Literal["star", "disc", "square", "cross"]

_LINES = (
    "M-52.5-34h105v68h-105zM0-34v68M0-9.15a9.15 9.15 0 0 0 0 18.3a9.15 9.15 0 0 0 0-18.3"
    "M-52.5-20.2h16.5v40.4h-16.5M52.5-20.2h-16.5v40.4h16.5M-52.5-9.2h5.5v18.4h-5.5M52.5-9.2h-5.5v18.4h5.5"
    "M-52.5-7h-2v14h2M52.5-7h2v14h-2"
)
_SIGNS: dict[Sign, str] = {
    "star": "M0-1.6L.45-.55 1.55-.5.7.25.95 1.35 0 .75-.95 1.35-.7.25-1.55-.5-.45-.55z",
    "disc": "M0-.8a.8.8 0 0 0 0 1.6a.8.8 0 0 0 0-1.6",
    "square": "M-.75-.75h1.5v1.5h-1.5z",
    "cross": "M-.8-.8L.8.8M-.8.8L.8-.8",
}
WHOLE, NEAR_THE_GOAL = "-56 -37 112 74", "-12 -22.5 68 45"
PLAYER_RADIUS = 2.6


def pitch(label: str, marks: Iterable[Child], *caption: Child, view: str = WHOLE) -> Element:
    drawing = tag("svg.pitch", tag("path.lines", d=_LINES), *marks, viewBox=view, role="img", aria_label=label)
    return tag("figure", drawing, tag("figcaption", *(caption or [label])))


def player(place: Pair, label: object, ours: bool, title: str = "") -> Element:
    """Ours are discs, and theirs squares."""
    side = 1.8 * PLAYER_RADIUS
    square = tag("rect", x=-side / 2, y=-side / 2, width=side, height=side, rx=0.7)
    body = tag("circle", r=PLAYER_RADIUS) if ours else square
    hint = tag("title", title) if title else None
    return tag("g.ours" if ours else "g.theirs", hint, body, tag("text", str(label)), transform=_moved(place))


def ball(place: Pair) -> Element:
    return tag("circle.ball", cx=float(place[0]), cy=float(place[1]), r=1.3)


def sign(kind: Sign, place: Pair, size: float = 1) -> Element:
    return tag(f"path.sign.{kind}", d=_SIGNS[kind], transform=f"{_moved(place)}scale({size})")


def key(kind: Sign, words: str) -> Element:
    return tag("span.key", tag("svg", sign(kind, (0, 0)), viewBox="-2 -2 4 4", aria_hidden="true"), words)


def line(start: Pair, end: Pair, style: str) -> Element:
    return tag(f"path.{style}", d=f"M{start[0]:.1f} {start[1]:.1f}L{end[0]:.1f} {end[1]:.1f}")


def arrow(start: Pair, end: Pair, width: float, title: str) -> Element:
    """From one player to another, bent to one side so that the pass back has room."""
    tail, head = complex(*start), complex(*end)
    bend = (tail + head) / 2 + (head - tail) * 0.14j
    onward = cmath.rect(1, cmath.phase(head - bend))
    tip, length = head - onward * (PLAYER_RADIUS + 0.3), 1.3 + width
    neck = tip - onward * length

    def spelled(*points: complex) -> str:
        return " ".join(f"{point.real:.1f} {point.imag:.1f}" for point in points)

    shaft = tag("path", d=f"M{spelled(tail)}Q{spelled(bend, neck)}", stroke_width=f"{width:.2f}")
    barbs = neck + onward * 0.5j * length, neck - onward * 0.5j * length
    return tag("g.arrow", tag("title", title), shaft, tag("polygon", points=spelled(tip, *barbs)))


def _moved(place: Pair) -> str:
    return f"translate({place[0]:.1f} {place[1]:.1f})"
