"""Searches the whole circle of launch angles for bank shots.

Shots that meet the same solids in the same order are a family. Where two neighbours of one family
pass on opposite sides of the target, the search closes in between them. Where a family passes near
but does not straddle the target, it may end, or turn back, before the next shot: there the search
halves its stride. Nothing is interpolated. Every answer is a line that was flown.
"""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sandbox.numeric import TINY, Array
from sandbox.world.bounce_line import BounceLine

EXACT = 5e-7  # A pass this near is a hit.

_STRIDE, _FINEST_STRIDE = math.radians(1), math.radians(1 / 8)
# An engine's bounce jumps from step to step, and so can hit several times within a fraction of a
# degree. Shots of one family that are closer than these count as one.
_SAME_SHOT, _SAME_NEAR_MISS = math.radians(0.5), math.radians(8)
# In swings: the distance by which a turn of the barrel moves the end of a straight line as long.
_NEAR, _STEEP, _JUMP = 3.0, 30.0, 1e4


class Pass(NamedTuple):
    """Where a line comes nearest to the target, between one contact and the next."""

    angle: float
    solids: tuple[int, ...]  # Those met so far.
    time: float
    miss: complex  # From the target to the ball.
    travelled: float
    line: BounceLine

    @property
    def path(self) -> Array:
        times, points = self.line.path_times, self.line.path
        return np.append(points[times < self.time], np.interp(self.time, times, points))


def sure_until(line: BounceLine) -> float:
    """When the line ends, goes through a solid, or comes within reach of a moving crate."""
    tunnels = [fault.step - 1 for fault in line.faults if fault.kind == "tunnels"]
    last = min([line.certain_steps, len(line.times) - 1, *tunnels])
    is_stopped = line.contacts and line.ending not in ("time", "error")
    return min(float(line.times[last]), line.contacts[-1].time if is_stopped else math.inf)


def closest_passes(angle: float, line: BounceLine, targets: Array | complex) -> list[Pass]:
    """One for each arc of the line. `targets` is where the target is at each of its times."""
    times, seen = line.path_times, line.path - targets
    along = seen[1:] - seen[:-1]
    lengths = abs(along)
    parts = (-(seen[:-1] * along.conjugate()).real / (lengths * lengths + TINY)).clip(0.0, 1.0)
    misses = seen[:-1] + parts * along
    distances, travelled, last = abs(misses), lengths.cumsum(), sure_until(line)
    ends = times.searchsorted([0.0, *(contact.time for contact in line.contacts), last]).tolist()
    passes = []
    for count, (first, end) in enumerate(pairwise(ends)):
        if first < (end := min(end, ends[-1], len(along))):
            row = first + int(distances[first:end].argmin())
            time = times.item(row) + parts.item(row) * (times.item(row + 1) - times.item(row))
            solids = tuple(contact.solid for contact in line.contacts[:count])
            if time <= last:
                passes.append(
                    Pass(angle, solids, time, misses.item(row), travelled.item(row), line)
                )
    return passes


Passes = dict[tuple[int, ...], Pass]
"""One shot's, by family."""


def search(fire: Callable[[float], list[Pass]], within: float) -> list[Pass]:
    """The exact hits, and where a family jumps over the target, its nearest pass `within` reach."""
    hits, near_misses = list[Pass](), list[Pass]()

    def fired(angle: float) -> tuple[float, Passes]:
        passes = {each.solids: each for each in fire(angle) if each.solids}
        for each in passes.values():
            if abs(each.miss) <= EXACT and _is_new(each, hits, _SAME_SHOT):
                hits.append(each)
            elif abs(each.miss) <= within:
                near_misses.append(each)
        return angle, passes

    def is_open(each: Pass, stride: float) -> bool:
        return stride > _SAME_SHOT or _is_new(each, hits, _SAME_SHOT)

    angles = np.arange(-math.pi, math.pi + _STRIDE / 2, _STRIDE).tolist()
    gaps = list(pairwise(map(fired, angles)))
    while gaps:
        (low, before), (high, after) = left, right = gaps.pop()
        stride = high - low
        open_passes = [
            each for each in (*before.values(), *after.values()) if is_open(each, stride)
        ]
        straddles = (_crossing(each, after.get(each.solids)) for each in open_passes)
        share = next(filter(None, straddles), None)
        if share is None and stride > 1.5 * _FINEST_STRIDE:
            is_near = any(abs(each.miss) < _NEAR * stride * each.travelled for each in open_passes)
            share = 0.5 if is_near else None
        if share:
            middle = fired(low + share * stride)
            gaps += [(left, middle), (middle, right)]
    for each in sorted(near_misses, key=lambda each: abs(each.miss)):
        if _is_new(each, hits, _SAME_NEAR_MISS):
            hits.append(each)
    return hits


def _crossing(one: Pass, other: Pass | None) -> float | None:
    """If the target lies between two passes: the share of the way at which to fire next."""
    if other is None or (one.miss * other.miss.conjugate()).real >= 0:
        return None
    apart, swing = abs(one.miss - other.miss), (other.angle - one.angle) * one.travelled
    if apart > _JUMP * swing or min(abs(one.miss), abs(other.miss)) <= EXACT:
        return None
    share = abs(one.miss) / (abs(one.miss) + abs(other.miss))
    # Leaning towards the middle closes the gap from both sides. A steep one is simply halved.
    lean = min(apart / one.travelled, 0.1) if apart < _STEEP * swing else 1.0
    return share + (0.5 - share) * lean


def _is_new(found: Pass, known: list[Pass], apart: float) -> bool:
    return all(
        abs(math.remainder(other.angle - found.angle, math.tau)) > apart
        for other in known
        if other.solids == found.solids
    )
