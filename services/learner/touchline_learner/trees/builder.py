"""Top-down induction. Each feature is sorted once, and a split keeps both sides in order."""

from collections import deque
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from touchline.compiled import kernel
from touchline_learner.trees.splits import ID3, ROW, Floats, Ints, Labels, best_split
from touchline_learner.trees.tree import LEAF, Tree

Measure = Literal["gain", "gain-ratio", "mantaras"]
Style = Literal["binary", "c4.5", "id3", "priced"]


def grow(
    values: ArrayLike,
    labels: ArrayLike,
    *,
    measure: Measure = "gain",
    classes: int | None = None,
    min_split: int = 2,
    min_leaf: int = 1,
    max_depth: int = 64,
    style: Style = "binary",
) -> Tree:
    """Grow a tree over a table of finite numbers, a row an example, whose classes are 0 to 255.

    A node is a leaf when it is pure, has fewer than `min_split` rows, or no split gains. The styles:

    binary  the cut and the feature with the best measure; the threshold is half way between two values
    c4.5    C4.5's rules for numeric attributes, without its pruning; the threshold is a value in the table
    id3     a branch for each distinct value of the best feature, written as a chain of binary nodes
    priced  as binary, but a cut must gain more bits than it takes to say which one it is
    """
    table, answers = np.asarray(values), np.ascontiguousarray(labels, np.uint8)
    keys = _sorted_keys(table)
    nlogn = np.arange(len(table) + 1.0)
    nlogn[1:] *= np.log2(nlogn[1:])
    rules = get_args(Style).index(style), get_args(Measure).index(measure), max(min_leaf, 1)
    goes_left, spare = np.empty(len(table), np.uint8), np.empty(len(table) + 1, np.int64)

    counts = [np.bincount(answers, minlength=classes or 1)]
    nodes: list[tuple[int, float, int, int]] = []
    waiting = deque([(0, len(table), 0, LEAF)])
    while waiting:
        start, end, depth, branching = waiting.popleft()
        here, feature, size = counts[len(nodes)], LEAF, 0
        unfinished = branching != LEAF and keys[branching, start] >> 32 != keys[branching, end - 1] >> 32
        if np.count_nonzero(here) > 1 and (unfinished or (end - start >= min_split and depth < max_depth)):
            feature, size = best_split(keys, start, end, answers, here, nlogn, rules, branching)
        if feature == LEAF:
            nodes.append((LEAF, 0.0, LEAF, LEAF))
            continue
        middle = start + size
        threshold = _threshold(table[:, feature], keys[feature, middle - 1], keys[feature, middle], style)
        nodes.append((feature, threshold, len(counts), len(counts) + 1))
        left = np.zeros_like(here)
        _partition(keys, start, middle, end, feature, answers, left, goes_left, spare)
        counts += [left, here - left]
        waiting += [(start, middle, depth + 1, LEAF), (middle, end, depth + 1, feature if rules[0] == ID3 else LEAF)]
    tested, thresholds, lefts, rights = map(np.array, zip(*nodes, strict=True))
    return Tree(tested, thresholds, lefts, rights, np.array(counts))


def _sorted_keys(table: Floats) -> Ints:
    """Values count as equal when they are so in single precision, which leaves half of a key for the row."""
    bits = np.add(table.T, 0, dtype=np.float32, order="C").view(np.int32)  # Adding 0 turns -0.0 into 0.0.
    bits ^= (bits >> 31) & 0x7FFFFFFF  # Negative floats now sort as their bits do.
    keys = bits.astype(np.int64)
    keys <<= 32
    keys |= np.arange(len(table))
    keys.sort()
    return keys


def _threshold(column: Floats, below: int, above: int, style: Style) -> float:
    half_way = (float(column[below & ROW]) + float(column[above & ROW])) / 2
    return float(column[column <= half_way].max()) if style == "c4.5" else half_way


@kernel
def _partition(
    keys: Ints, start: int, middle: int, end: int, by: int, labels: Labels, counts: Ints, goes_left: Labels, spare: Ints
) -> None:
    """Bring every feature's keys to the sides that feature `by` has them on, and count the classes on the left."""
    for at in range(start, end):
        row = keys[by, at] & ROW
        goes_left[row] = at < middle
        counts[labels[row]] += at < middle
    for feature in range(len(keys)):
        column = keys[feature, start:end]
        lefts = rights = 0
        for at in range(len(column)):
            # Writing to both sides and advancing one spares a branch that the processor cannot predict.
            key = column[lefts] = spare[rights] = column[at]
            lefts += goes_left[key & ROW]
            rights = at + 1 - lefts
        for at in range(rights):
            column[lefts + at] = spare[at]
