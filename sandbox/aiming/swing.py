"""The one case that a single fan cannot serve: in 3D, a moving shooter and a crossing target.

The part of the shooter's velocity that lies in the target's plane then changes with the bearing,
so every flight time has a fan of its own. We fly a few, and blend neighbours step by step.
"""

import math
from collections.abc import Iterator

import numpy as np

from sandbox.aiming.fan import Fan
from sandbox.aiming.mesh import PATCH, Mesh
from sandbox.aiming.problem import Problem
from sandbox.aiming.track import Track
from sandbox.numeric import ARRAYS, TINY, Array, Value

_BLEND_ERROR = 0.01  # As a share of the speed: about the spacing of the fan's own flights.
_WIDEST_TURN = 0.5  # Radians.


def swung_meshes(problem: Problem, track: Track, lowest: float) -> Iterator[Mesh]:
    dt = problem.model.physics.dt
    for first, last, error in _stretches(track, dt, 0, math.ceil(problem.max_time / dt)):
        centres, radii, _ = track.launches(np.array([first, last]) * dt, ARRAYS)
        early, late = (
            Fan(problem.model, complex(centre), float(radius), track.speed).blocks(last * dt)
            for centre, radius in zip(centres, radii, strict=True)
        )
        for one, other in zip(early, late, strict=True):
            start = max(first - one.first_step, 0) // PATCH * PATCH
            end = min(math.ceil((last - one.first_step) / PATCH) * PATCH, len(one.positions) - 1)
            if start < end:
                steps = one.first_step + np.arange(start, end + 1)
                share = _shares(track, dt, first, last, steps)[:, None]
                rows = slice(start, end + 1)
                positions = one.positions[rows] * (1 - share) + other.positions[rows] * share
                yield Mesh(positions, int(steps[0]), dt, one.sag + error * steps * dt)
            if max(one.highest_later, other.highest_later) + error * one.end_time < lowest:
                break


def _stretches(track: Track, dt: float, first: int, last: int) -> Iterator[tuple[int, int, float]]:
    """Runs of steps over which two fans blend well, and the error in launch velocity left."""
    steps = np.linspace(first, last, 33)
    centres, radii, _ = track.launches(steps * dt, ARRAYS)
    share = _shares(track, dt, first, last, steps)
    error = sum(np.abs(v - v[0] - share * (v[-1] - v[0])).max() for v in (centres, radii))
    turn = abs(_turned(track, last * dt) - _turned(track, first * dt))
    if last - first > 1 and (error > _BLEND_ERROR * track.speed or turn > _WIDEST_TURN):
        halfway = round(float(np.interp(0.5, share, steps)))
        middle = min(max(halfway, first + 1), last - 1)
        yield from _stretches(track, dt, first, middle)
        yield from _stretches(track, dt, middle, last)
    elif radii.any():
        yield first, last, 2 * float(error)


def _shares(track: Track, dt: float, first: int, last: int, steps: Array) -> Array:
    """How much of the later fan each step takes."""
    if last - first == 1:
        return (steps - first).clip(0.0, 1.0)
    start, end = _turned(track, np.array([first, last]) * dt)
    share: Array = (_turned(track, steps * dt) - start) / (end - start + TINY)
    return share.clip(0.0, 1.0)


def _turned(track: Track, time: Value) -> Value:
    """How far the bearing has swung since the launch, in radians."""
    return np.angle(track.level_offset(time))
