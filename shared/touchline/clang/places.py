"""From a region to a spot that a player can run or kick to."""

import cmath
import math

from touchline.clang.geometry import UNPLACED, contains, locator
from touchline.clang.regions import Arc, Point, Quad, Rec, Reg, Region, Tri
from touchline.clang.situation import XY, Situation


def centre(region: Region, situation: Situation) -> XY | None:
    """The middle of the region, or of the first part of a union. None if it is empty."""
    if isinstance(region, Reg):
        return next(filter(None, (centre(part, situation) for part in region.regions)), None)
    corners = _corners(region, situation)
    if not corners:
        return None
    middle = sum(corners) / len(corners)
    if isinstance(region, Arc) and (region.inner > 0 or abs(region.span) < 360):
        middle += cmath.rect((region.inner + region.outer) / 2, math.radians(region.start + region.span / 2))
    return middle.real, middle.imag


def nearest(region: Region, situation: Situation, place: XY) -> XY | None:
    """The spot of the region that is nearest to a place. None if it is empty."""
    if isinstance(region, Reg):
        spots = filter(None, (nearest(part, situation, place) for part in region.regions))
        return min(spots, key=lambda spot: math.dist(spot, place), default=None)
    corners = _corners(region, situation)
    if not corners:
        return None
    here = complex(*place)
    if isinstance(region, Point):
        spot = corners[0]
    elif contains(region, situation, place):
        spot = here
    elif isinstance(region, Arc):
        spot = _on_arc(region, corners[0], here)
    else:
        spot = _on_sides(list(zip(corners, corners[1:] + corners[:1], strict=True)), here)
    return spot.real, spot.imag


def _corners(region: Region, situation: Situation) -> list[complex]:
    """The corners in order round the region; for an arc, its centre."""
    points: tuple[Point, ...] = ()
    match region:
        case Point():
            points = (region,)
        case Arc() if region.inner <= region.outer:
            points = (region.centre,)
        case Rec(a, b):
            points = a, b
        case Tri(a, b, c):
            points = a, b, c
        case Quad(a, b, c, d):
            points = a, b, c, d
    try:
        corners = [complex(*locator(point)(situation, {})) for point in points]
    except UNPLACED:
        return []
    if isinstance(region, Rec):
        first, last = corners
        corners = [first, complex(last.real, first.imag), last, complex(first.real, last.imag)]
    # Far beyond any pitch, sums and squares overflow.
    return corners if all(abs(corner.real) + abs(corner.imag) < 1e100 for corner in corners) else []


def _on_arc(arc: Arc, middle: complex, here: complex) -> complex:
    radius, angle = cmath.polar(here - middle)
    start, span = min(arc.start, arc.start + arc.span), abs(arc.span)
    if (math.degrees(angle) - start) % 360 <= span:
        return middle + cmath.rect(min(max(radius, arc.inner), arc.outer), angle)
    rays = [cmath.rect(1, math.radians(edge)) for edge in (start, start + span)]
    return _on_sides([(middle + arc.inner * ray, middle + arc.outer * ray) for ray in rays], here)


def _on_sides(sides: list[tuple[complex, complex]], here: complex) -> complex:
    spots = [a + (b - a) * min(max(((here - a) / (b - a)).real, 0), 1) if a != b else a for a, b in sides]
    return min(spots, key=lambda spot: abs(spot - here))
