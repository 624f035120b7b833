"""Finds where to start Newton's method, from the misses in a sketch.

Each point of the grid takes one Newton step, with slopes from its neighbours. If that ends within
a cell or so, a hit is near. This also works at the edge of reach, where two hits merge and the
miss never changes sign: there a step goes half way to the edge, and so the points on each side of
it give a seed for the hit on their own side.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sandbox.numeric import TINY, Array

_LONGEST_STEP = 1.15  # Cells.
_SAME = 0.9  # Cells. Seeds closer than this, and on the same side of the edge, are one.
_WEAK = 0.02  # A dial with less than this share of the strongest one's effect is not relied on.
_LEFT_OVER = 0.1  # The miss that a step may leave, as a share of that strongest effect.
_TIME_WEIGHT = 0.02  # Even where no dial does anything, a sketch is only so exact.


class Seed(NamedTuple):
    time: float
    dials: list[float]
    slopes: Sequence[Sequence[float]] = ()  # How each dial changes the miss, if known.


@np.errstate(all="ignore")  # Flights that blew up are NaN, and drop out by themselves.
def seeds(times: Array, settings: list[Array], misses: Array, distances: Array) -> list[Seed]:
    """`misses` has shape (times, *settings, parts), and `distances` are the target's at each time.
    The likeliest seeds come first."""
    points = _near_zero(misses)
    miss, slopes = misses[tuple(points.T)], _slopes(misses, points)

    products = slopes @ slopes.swapaxes(1, 2)
    effects = np.sqrt(products.diagonal(axis1=1, axis2=2))
    # What counts as small: beside the strongest dial's effect, and beside the whole shot.
    strongest = effects[:, 1:].max(axis=1) + _TIME_WEIGHT * effects[:, 0] + 1e-100
    scale = np.minimum(strongest, 2 * distances[points[:, 0]] + 1e-4 * strongest)
    products += (_WEAK * scale[:, None, None]) ** 2 * np.eye(points.shape[1])
    steps = -np.linalg.solve(products, slopes @ miss[..., None])[..., 0]
    left = np.linalg.norm(miss + (steps[:, None] @ slopes)[:, 0], axis=1) / (_LEFT_OVER * scale)
    lengths = np.abs(steps).max(axis=1) / _LONGEST_STEP
    good = ((lengths <= 1) & (left <= 1)).nonzero()[0]
    good, ends = good[(lengths + left)[good].argsort()], points + steps

    chosen = []
    while len(good):
        chosen.append(best := good[0])
        is_same = np.abs(ends[good] - ends[best]).max(axis=1) < _SAME
        # Across the edge of reach the grid is folded over, which flips this sign.
        sides = np.linalg.det(slopes[good[is_same]] @ slopes[best].T)
        is_same[is_same] = sides >= -1e-9 * effects[best].prod() ** 2 - TINY
        good = good[~is_same]

    firsts, spacings = np.transpose([(dial[0], dial[1] - dial[0]) for dial in settings])
    when = np.interp(ends[chosen, 0], np.arange(-1, len(times)), np.append(times[0] / 8, times))
    dials, by_dial = firsts + ends[chosen, 1:] * spacings, slopes[chosen, 1:] / spacings[:, None]
    return list(map(Seed, when.tolist(), dials.tolist(), by_dial.tolist()))


def _near_zero(misses: Array) -> Array:
    """Indices of the points whose miss is no longer than a step along every axis could mend."""
    parts = np.ascontiguousarray(np.moveaxis(misses, -1, 0), np.float32)
    reach = np.zeros_like(parts[0])
    for axis in range(reach.ndim):
        gaps = np.sqrt(np.square(np.diff(parts, axis=axis + 1)).sum(axis=0))
        gaps, along = gaps.swapaxes(0, axis), reach.swapaxes(0, axis)
        along[1:] += gaps
        along[:-1] += gaps
    return np.argwhere((np.square(parts).sum(axis=0) <= (0.6 * reach) ** 2) & (reach < 1e18))


def _slopes(misses: Array, points: Array) -> Array:
    """The change in the miss from one cell to the next: (points, axes, parts)."""
    one_on, last = np.eye(points.shape[1], dtype=int), np.array(misses.shape[:-1]) - 1
    after = np.minimum(points[:, None] + one_on, last)
    before = np.maximum(points[:, None] - one_on, 0)
    change = misses[tuple(after.transpose(2, 0, 1))] - misses[tuple(before.transpose(2, 0, 1))]
    slopes: Array = change / (after - before).sum(axis=-1, keepdims=True)
    return slopes
