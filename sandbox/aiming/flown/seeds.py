"""Finds where to start Newton's method, from the misses in a sketch.

Each point of the grid takes one Newton step, with slopes from its neighbours. If that ends within
a cell or so, a hit is near. This also works at the edge of reach, where two hits merge and the
miss never changes sign: there a step goes half way to the edge, and so the points on each side of
it give a seed for the hit on their own side.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np

from sandbox.aiming.flown.miss import Miss
from sandbox.aiming.flown.newton import Seed
from sandbox.numeric import TINY, Array

_LONGEST_STEP = 1.15  # Cells.
_SAME = 0.9  # Cells. Seeds closer than this, and on the same side of the edge, are one.
_MOST_IN_A_ROW = 8
_WEAK = 0.02  # A dial with less than this share of the strongest one's effect is not relied on.
_LEFT_OVER = 0.1  # The miss that a step may leave, as a share of that strongest effect.
_STRIDE_ERROR = 0.003  # Of a sketch, as a share of the way from one row to the next.
_SKETCH_ERROR = 0.02  # As a share of the distance flown.


class Grid(NamedTuple):
    """Its axes are the time, then each dial."""

    times: Array
    settings: list[Array]
    misses: Array  # (times, *settings, parts). The first three parts are from the target.
    targets: Array  # From the origin, in a shape that can be added to those.

    def since(self, time: float) -> "Grid":
        first = max(min(int(self.times.searchsorted(time)) - 1, len(self.times) - 3), 0)
        return Grid(self.times[first:], self.settings, self.misses[first:], self.targets[first:])


@np.errstate(all="ignore")  # Flights that blew up are NaN, and drop out by themselves.
def seeds(grid: Grid, barrel: float) -> list[Seed]:
    """The likeliest first."""
    distances = np.linalg.norm(grid.targets, axis=-1)
    points = _points_near(grid, distances)
    slopes = _slopes(grid.misses, points)
    sizes = distances.ravel()[points[:, 0]] + barrel
    blurs = _blurs(grid.misses, points, slopes[:, 0])
    steps, doubts = _newton_steps(grid.misses[tuple(points.T)], slopes, sizes, blurs)
    good = doubts.argsort()[: np.isfinite(doubts).sum()]
    ends, slopes = (points + steps)[good], slopes[good]
    chosen = _distinct(ends, slopes)

    firsts, spacings = np.transpose([(dial[0], dial[1] - dial[0]) for dial in grid.settings])
    before = grid.times[0] * (grid.times[0] / grid.times[1]) ** 3  # For a step off the first row.
    times = np.interp(ends[chosen, 0], np.arange(-1, len(grid.times)), [before, *grid.times])
    dials, by_dial = firsts + ends[chosen, 1:] * spacings, slopes[chosen, 1:] / spacings[:, None]
    known = [[Miss(*slope) for slope in each] for each in by_dial.tolist()]
    return list(map(Seed, times.tolist(), dials.tolist(), known))


def _points_near(grid: Grid, distances: Array) -> Array:
    """Indices of those that a step along every axis could bring to the target, and to its distance
    from the origin. Far past the target the cells are so wide that only the latter tells."""
    parts = np.ascontiguousarray(np.moveaxis(grid.misses, -1, 0), np.float32)
    flown = _sizes(parts[:3] + np.moveaxis(grid.targets, -1, 0).astype(np.float32))
    too_far = (flown - distances.astype(np.float32))[None]
    reach = _reach(parts)
    is_near = (_sizes(parts) <= reach) & (reach < 1e18)
    return np.argwhere(is_near & (_sizes(too_far) <= _reach(too_far) + _SKETCH_ERROR * flown))


def _sizes(parts: Array) -> Array:
    sizes: Array = np.sqrt(np.square(parts).sum(axis=0))
    return sizes


def _reach(parts: Array) -> Array:
    """How much vectors of shape (parts, *grid) can change in the longest step along every axis."""
    reach: Array = np.zeros_like(parts[0])
    for axis in range(reach.ndim):
        gaps = _sizes(np.diff(parts, axis=axis + 1)).swapaxes(0, axis)
        along = reach.swapaxes(0, axis)
        along[1:] += gaps
        along[:-1] += gaps
    reach *= 0.6  # Of two gaps.
    return reach


def _slopes(misses: Array, points: Array) -> Array:
    """The change in the miss from one cell to the next: (points, axes, parts)."""
    one_on, last = np.eye(points.shape[1], dtype=int), np.array(misses.shape[:-1]) - 1
    after = np.minimum(points[:, None] + one_on, last)
    before = np.maximum(points[:, None] - one_on, 0)
    change = misses[tuple(after.transpose(2, 0, 1))] - misses[tuple(before.transpose(2, 0, 1))]
    slopes: Array = change / (after - before).sum(axis=-1, keepdims=True)
    return slopes


def _blurs(misses: Array, points: Array, along: Array) -> Array:
    """How far each point's flight may be from its tangent, `along`, within a row."""
    row, dials = points[:, 0].clip(1, len(misses) - 2), tuple(points.T[1:])
    bend = misses[row - 1, *dials] - 2 * misses[row, *dials] + misses[row + 1, *dials]
    lengths = np.linalg.norm(along, axis=1, keepdims=True)
    way = along / (lengths + TINY)
    across = bend - way * (bend * way).sum(axis=1, keepdims=True)
    blurs: Array = np.linalg.norm(across, axis=1) / 2 + _STRIDE_ERROR * lengths[:, 0]
    return blurs


def _newton_steps(misses: Array, slopes: Array, sizes: Array, blurs: Array) -> tuple[Array, Array]:
    """Each point's damped step, in cells, and a doubt to rank it by, which is infinite where the
    step is too long or leaves too much. `sizes` are those of the whole shots."""
    products = slopes @ slopes.swapaxes(1, 2)
    effects = np.sqrt(products.diagonal(axis1=1, axis2=2))
    # What counts as small: beside the strongest dial's effect, and beside the whole shot.
    strongest = effects[:, 1:].max(axis=1) + 1e-100
    scale = np.minimum(strongest, 2 * sizes + 1e-4 * strongest)
    products += (_WEAK * scale + blurs)[:, None, None] ** 2 * np.eye(slopes.shape[1])
    steps = -np.linalg.solve(products, slopes @ misses[..., None])[..., 0]
    left = np.linalg.norm(misses + (steps[:, None] @ slopes)[:, 0], axis=1)
    length, left = np.abs(steps).max(axis=1) / _LONGEST_STEP, left / (_LEFT_OVER * scale + blurs)
    wildness = 2 * strongest / (strongest + 4 * sizes)  # Nearly 2 beside a flight that blows up.
    return steps, np.where((length <= 1) & (left <= 1), length + left + wildness, np.inf)


def _distinct(ends: Array, slopes: Array) -> list[int]:
    """The first of each group of steps that end in the same place. Where a dial is weak, a whole
    row of the sketch seems to hit, so the rows take turns, and each has only so many."""
    chosen, rest, rows = list[tuple[int, int]](), np.arange(len(ends)), ends[:, 0].round()
    turns = Counter[float]()
    while len(rest):
        first, row = rest[0], rows[rest[0]]
        turns[row] += 1
        chosen.append((turns[row], first))
        is_same = np.abs(ends[rest] - ends[first]).max(axis=1) < _SAME
        # Across the edge of reach the grid is folded over, which flips this sign.
        sides = np.linalg.det(slopes[rest[is_same]] @ slopes[first].T)
        is_same[is_same] = sides >= -1e-9 * np.square(slopes[first]).sum(axis=1).prod() - TINY
        rest = rest[~is_same & ((rows[rest] != row) | (turns[row] < _MOST_IN_A_ROW))]
    return [index for _, index in sorted(chosen)]
