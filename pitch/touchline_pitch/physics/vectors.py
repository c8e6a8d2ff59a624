"""Geometry on complex numbers: x is the real part and y the imaginary one, so `abs` is a length."""

import cmath
import math


def polar(length: float, degrees: float) -> complex:
    return cmath.rect(length, math.radians(degrees))


def direction(vector: complex) -> float:
    return math.degrees(cmath.phase(vector))


def normal_angle(degrees: float) -> float:
    """The same direction, from -180 to 180."""
    return math.remainder(degrees, 360)


def capped(vector: complex, limit: float) -> complex:
    length = abs(vector)
    return vector * (limit / length) if length > limit else vector


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else min(value, high)


def xy(point: complex) -> tuple[float, float]:
    return point.real, point.imag
