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
_SKETCH_ERROR = 2e-3  # As a share of what one row's time does.


class Seed(NamedTuple):
    time: float
    dials: list[float]
    slopes: Sequence[Sequence[float]] = ()  # How each dial changes the miss, if known.


def seeds(times: Array, settings: list[Array], misses: Array) -> list[Seed]:
    """`misses` has shape (times, *settings, parts). The likeliest seeds come first."""
    with np.errstate(all="ignore"):
        points = _near_zero(misses)
    shape = np.array(misses.shape[:-1])
    miss = misses[tuple(points.T)]
    # (points, axes, parts): the change in the miss from one cell to the next along each axis.
    strides = np.eye(len(shape), dtype=int)
    after, before = (
        np.minimum(points[:, None] + strides, shape - 1),
        np.maximum(points[:, None] - strides, 0),
    )
    slopes = misses[tuple(np.moveaxis(after, -1, 0))] - misses[tuple(np.moveaxis(before, -1, 0))]
    slopes /= (after - before).sum(axis=-1, keepdims=True)

    products = slopes @ slopes.mT
    effects = np.sqrt(products.diagonal(axis1=1, axis2=2))
    scale = effects[:, 1:].max(axis=1) + _SKETCH_ERROR / _LEFT_OVER * effects[:, 0] + 1e-100
    products += (_WEAK * scale[:, None, None]) ** 2 * strides
    steps = -np.linalg.solve(products, slopes @ miss[..., None])[..., 0]
    left = np.linalg.norm(miss + (steps[:, None] @ slopes)[:, 0], axis=1) / (_LEFT_OVER * scale)
    lengths = np.abs(steps).max(axis=1) / _LONGEST_STEP
    good = ((lengths <= 1) & (left <= 1)).nonzero()[0]
    good = good[(lengths + left)[good].argsort()]

    found, ends = [], points + steps
    spacings = np.array([dial[1] - dial[0] for dial in settings])
    firsts = np.array([dial[0] for dial in settings])
    while len(good):
        best = good[0]
        time = np.interp(ends[best, 0], np.arange(-1, len(times)), np.append(times[0] / 8, times))
        dials = firsts + ends[best, 1:] * spacings
        found.append(
            Seed(float(time), dials.tolist(), (slopes[best, 1:] / spacings[:, None]).tolist())
        )
        is_close = np.abs(ends[good] - ends[best]).max(axis=1) < _SAME
        is_mirrored = (
            np.linalg.det(slopes[good] @ slopes[best].T)
            < -1e-9 * np.prod(effects[best]) ** 2 - TINY
        )
        good = good[~is_close | is_mirrored]
    return found


def _near_zero(misses: Array) -> Array:
    """Indices of the points whose miss is no longer than a step along every axis could mend."""
    reach = np.zeros(misses.shape[:-1])
    for axis in range(reach.ndim):
        change = np.moveaxis(np.diff(misses, axis=axis), axis, 0)
        size, along = np.sqrt(np.einsum("...i,...i", change, change)), np.moveaxis(reach, axis, 0)
        along[1:] += size
        along[:-1] += size
    return np.argwhere(
        (np.einsum("...i,...i", misses, misses) <= (0.6 * reach) ** 2) & (reach < 1e30)
    )
