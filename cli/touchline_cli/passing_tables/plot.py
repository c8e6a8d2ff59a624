"""Success and kept as an SVG bar chart, with the paper's figure marked on each bar."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from touchline_cli.drawing import GRID, INK, box, dot, line, svg, text

LEFT, SCALE, ROW, TOP = 170, 480, 26, 40
WIDTH = LEFT + SCALE + 50
SUCCESS, KEPT, PAPER = "#1f6fb2", "#a9cbe8", "#d9581c"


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
    return svg("Success and kept under each advice", WIDTH, top, shapes)


def _legend() -> Iterator[str]:
    yield box(10, 12, 14, 10, SUCCESS) + text(30, 21, "success, with 95% interval")
    yield box(220, 14, 14, 6, KEPT) + text(240, 21, "kept")
    yield dot(310, 17, PAPER) + text(321, 21, "success in the paper")
    yield line(480, 9, 480, 25, INK, dashed=True) + text(490, 21, '"pass always"')


def _panel(title: str, rows: Sequence[Row], baseline: float, top: int) -> Iterator[str]:
    first, bottom = top + ROW, top + (len(rows) + 1) * ROW
    yield f'<g font-weight="bold">{text(10, top + 14, title)}</g>'
    for tick in (0, 0.2, 0.4, 0.6, 0.8, 1):
        yield line(_x(tick), first - 4, _x(tick), bottom, GRID) + text(_x(tick), bottom + 14, f"{tick:.0%}", "middle")
    for index, row in enumerate(rows):
        yield from _row(row, first + index * ROW)
    yield line(_x(baseline), first - 4, _x(baseline), bottom, INK, dashed=True)


def _row(row: Row, y: int) -> Iterator[str]:
    yield text(LEFT - 8, y + 13, row.name, "end")
    if row.success is None:
        yield text(LEFT + 4, y + 13, "no pass advised")
    else:
        low, high = map(_x, row.interval)
        yield box(LEFT, y, SCALE * row.success, 12, SUCCESS) + line(low, y + 6, high, y + 6, INK)
        yield box(LEFT, y + 13, SCALE * (row.kept or 0), 6, KEPT)
    if row.paper is not None:
        yield dot(_x(row.paper), y + 6, PAPER)


def _x(share: float) -> float:
    return LEFT + SCALE * share
