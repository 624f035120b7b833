"""Searches the whole circle of launch angles for bank shots.

Shots that meet the same solids in the same order are a family. Where two neighbours of one family
pass on opposite sides of the target, the search closes in between them. Where a family passes near
but does not straddle the target, it may end, or turn back, before the next shot: there the search
splits its stride, the likeliest gaps first. An engine's bounce jumps whenever a contact moves to
another step, so a hit can also hide beside a jump, between two shots that pass on the same side.
Nothing is interpolated. Every answer is a line that was flown.
"""

import math
from bisect import bisect
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sandbox.numeric import TINY
from sandbox.world.passes import Pass

EXACT = 5e-7  # A pass this near is a hit.

_STRIDE, _FINEST_STRIDE = math.radians(1), math.radians(1 / 500)
# An engine's bounce jumps from step to step, and so can hit several times within a fraction of a
# degree. Shots of one family that are closer than these count as one.
_SAME_SHOT, _SAME_NEAR_MISS = math.radians(0.5), math.radians(8)
# In swings: the distance by which a turn of the barrel moves the end of a straight line as long.
_NEAR, _STEEP, _JUMP = 3.0, 30.0, 1e4
_SPLIT = 0.42  # Halves can keep time with an engine's jumps, and meet each at the same stage.
_NEIGHBOURS = 6  # On each side of a gap: those that show how steep a family is there.
_JUMP_WIDTH = math.radians(1 / 8)  # Stands in for a jump's own, which is nothing.
_BEND = math.radians(0.4)  # Within less than this, a family with no jump is nearly a parabola.


class _Fired(NamedTuple):
    angle: float
    passes: dict[tuple[int, ...], Pass]  # By family.


class _Gap(NamedTuple):
    """Where one family may hit, between two neighbouring shots."""

    steepness: float  # In swings: how fast its miss would have to change for that.
    angle: float  # At which to fire next.
    solids: tuple[int, ...]
    left: _Fired
    right: _Fired


def search(fire: Callable[[float], list[Pass]], within: float, most_splits: int) -> list[Pass]:
    """The exact hits, and where a family jumps over the target, its nearest pass `within` reach."""
    hits, near_misses, gaps = list[Pass](), list[Pass](), list[_Gap]()

    def fired(angle: float) -> _Fired:
        passes = {each.solids: each for each in fire(angle) if each.solids}
        for each in passes.values():
            if abs(each.miss) <= EXACT and _is_new(each, hits, _SAME_SHOT):
                hits.append(each)
            elif abs(each.miss) <= within:
                near_misses.append(each)
        return _Fired(angle, passes)

    def look_before(index: int) -> None:
        left, right = shots[index - 1 : index + 1]
        nearby = shots[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS]
        stride = right.angle - left.angle
        for solids in left.passes | right.passes:
            ends = [side.passes[solids] for side in (left, right) if solids in side.passes]
            is_smooth = len(ends) == 2 and ends[0].steps == ends[1].steps
            swing = stride * ends[0].travelled + TINY
            if len(ends) == 2 and (share := _crossing(*ends)):
                heappush(gaps, _Gap(0.0, left.angle + share * stride, solids, left, right))
            elif angle := _heading_for(solids, shots, index):
                heappush(gaps, _Gap(0.0, angle, solids, left, right))
            elif stride > _FINEST_STRIDE:
                needed = min(abs(each.miss) for each in ends) / swing
                needed *= max(1.0, _BEND / stride) if is_smooth else 1.0
                if needed < _steepest(solids, nearby):
                    heappush(gaps, _Gap(needed, left.angle + stride * _SPLIT, solids, left, right))

    def is_open(gap: _Gap) -> bool:
        ends = (side.passes.get(gap.solids) for side in (gap.left, gap.right))
        is_wide = gap.right.angle - gap.left.angle > _SAME_SHOT
        return is_wide or any(each and _is_new(each, hits, _SAME_SHOT) for each in ends)

    angles = np.arange(-math.pi, math.pi + _STRIDE / 2, _STRIDE).tolist()
    shots = list(map(fired, angles))
    for index in range(1, len(shots)):
        look_before(index)
    split = set[tuple[float, float]]()
    while gaps and len(split) < most_splits:
        gap = heappop(gaps)
        if (span := (gap.left.angle, gap.right.angle)) not in split and is_open(gap):
            split.add(span)
            index = bisect(shots, gap.left.angle, key=lambda shot: shot.angle)
            shots.insert(index, fired(gap.angle))
            look_before(index)
            look_before(index + 1)
    for each in sorted(near_misses, key=lambda each: abs(each.miss)):
        if _is_new(each, hits, _SAME_NEAR_MISS):
            hits.append(each)
    return hits


def _heading_for(solids: tuple[int, ...], shots: list[_Fired], index: int) -> float | None:
    """Where, in the gap before `index`, the two shots on either side of it point to a hit. That
    finds one which lies beside a jump, or which only touches the target."""
    low, high = shots[index - 1].angle, shots[index].angle
    for side in shots[max(index - 2, 0) : index], shots[index : index + 2][::-1]:
        passes = [shot.passes[solids] for shot in side if solids in shot.passes]
        if len(passes) == 2 and passes[0].steps == passes[1].steps:
            far, near = passes
            gain = abs(far.miss) - abs(near.miss)
            angle = near.angle + (near.angle - far.angle) * abs(near.miss) / (gain + TINY)
            if low < angle < high and _is_same_side(far, near):
                return angle
    return None


def _is_same_side(one: Pass, other: Pass) -> bool:
    return (one.miss * other.miss.conjugate()).real >= 0


def _steepest(solids: tuple[int, ...], shots: list[_Fired]) -> float:
    """How fast a family's miss may change among these shots, in swings. An engine's bounce can
    depend sharply on how deep the ball was caught, so this goes by what they have shown."""
    passes = [shot.passes[solids] for shot in shots if solids in shot.passes]
    seen = [
        abs(one.miss - other.miss)
        / (max(other.angle - one.angle, _JUMP_WIDTH) * one.travelled + TINY)
        for one, other in pairwise(passes)
    ]
    return min(max(_NEAR, _NEAR * max(seen, default=0.0)), _STEEP)


def _crossing(one: Pass, other: Pass) -> float | None:
    """If the target lies between two passes: the share of the way at which to fire next."""
    if _is_same_side(one, other):
        return None
    apart, swing = abs(one.miss - other.miss), (other.angle - one.angle) * one.travelled
    steepest = _JUMP if one.steps == other.steps else _STEEP
    if apart > steepest * swing or min(abs(one.miss), abs(other.miss)) <= EXACT:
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
