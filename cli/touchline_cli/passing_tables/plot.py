"""Success and kept as an SVG bar chart, with the paper's figure marked on each bar."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import NamedTuple

LEFT, SCALE, ROW, TOP = 170, 480, 26, 40
WIDTH = LEFT + SCALE + 50
SUCCESS, KEPT, PAPER, INK, GRID = "#1f6fb2", "#a9cbe8", "#d9581c", "#222", "#ddd"


class Row(NamedTuple):
    name: str
    success: float | None
    interval: tuple[float, float]
    kept: float | None
    paper: float | None


def plot(panels: Mapping[str, Sequence[Row]], baseline: float) -> str:
    shapes, top = list(_legend()), TOP
    for title, rows in panels.items():
        shapes.extend(_panel(title, rows, baseline, top))
        top += (len(rows) + 2) * ROW + 10
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {top}" width="{WIDTH}" height="{top}"'
        f' font-family="sans-serif" font-size="12">\n<title>Success and kept under each advice</title>\n'
        + "\n".join([_box(0, 0, WIDTH, top, "#fff"), *shapes])
        + "\n</svg>\n"
    )


def _legend() -> Iterator[str]:
    yield _box(10, 12, 14, 10, SUCCESS) + _text(30, 21, "success, with 95% interval")
    yield _box(220, 14, 14, 6, KEPT) + _text(240, 21, "kept")
    yield _dot(310, 17) + _text(321, 21, "success in the paper")
    yield _line(480, 9, 480, 25, INK, dashed=True) + _text(490, 21, '"pass always"')


def _panel(title: str, rows: Sequence[Row], baseline: float, top: int) -> Iterator[str]:
    first, bottom = top + ROW, top + (len(rows) + 1) * ROW
    yield f'<g font-weight="bold">{_text(10, top + 14, title)}</g>'
    for tick in (0, 0.2, 0.4, 0.6, 0.8, 1):
        yield _line(_x(tick), first - 4, _x(tick), bottom, GRID) + _text(_x(tick), bottom + 14, f"{tick:.0%}", "middle")
    for index, row in enumerate(rows):
        yield from _row(row, first + index * ROW)
    yield _line(_x(baseline), first - 4, _x(baseline), bottom, INK, dashed=True)


def _row(row: Row, y: int) -> Iterator[str]:
    yield _text(LEFT - 8, y + 13, row.name, "end")
    if row.success is None:
        yield _text(LEFT + 4, y + 13, "no pass advised")
    else:
        low, high = map(_x, row.interval)
        yield _box(LEFT, y, SCALE * row.success, 12, SUCCESS) + _line(low, y + 6, high, y + 6, INK)
        yield _box(LEFT, y + 13, SCALE * (row.kept or 0), 6, KEPT)
    if row.paper is not None:
        yield _dot(_x(row.paper), y + 6)


def _x(share: float) -> float:
    return LEFT + SCALE * share


def _box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:.1f}" height="{height:g}" fill="{colour}"/>'


def _line(x1: float, y1: float, x2: float, y2: float, colour: str, *, dashed: bool = False) -> str:
    dashes = ' stroke-dasharray="4 3"' if dashed else ""
    return f'<line x1="{x1:.1f}" y1="{y1:g}" x2="{x2:.1f}" y2="{y2:g}" stroke="{colour}"{dashes}/>'


def _dot(x: float, y: float) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:g}" r="4" fill="{PAPER}" stroke="#fff"/>'


def _text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}" fill="{INK}">{escape(words)}</text>'
