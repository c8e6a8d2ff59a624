"""How good a partition of the examples is.

With C the class and A the part, all three measures follow from the entropies H(C), H(A) and H(C, A):

    gain        H(C) + H(A) - H(C, A)     Quinlan, 1986
    gain ratio  gain / H(A)               Quinlan, 1986
    Mántaras    gain / H(C, A)            1 less the normalised distance of López de Mántaras, 1991
"""

from touchline.compiled import kernel

GAIN, GAIN_RATIO, MANTARAS = range(3)


@kernel
def merit(measure: int, gain: float, of_parts: float, of_classes: float) -> float:
    """Higher is better. `of_parts` is H(A) and `of_classes` is H(C), in the same unit as the gain."""
    if measure == GAIN:
        return gain
    if measure == GAIN_RATIO:
        return gain / of_parts
    return gain / (of_classes + of_parts - gain)
