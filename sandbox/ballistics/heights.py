"""When a flight is at a given height.

Under gravity and drag the height turns at most once and is monotonic on either side, so each side
holds at most one crossing. That needs no formula for the answer, and so serves every model. A wind
or a typed step can do anything, so there every step is looked at.
"""

import math
from bisect import bisect_left

import numpy as np

from sandbox.arguments import MAX_STEPS, Vector, number, vector
from sandbox.ballistics.launch import Launch
from sandbox.ballistics.models import setting_out
from sandbox.ballistics.search import find_root
from sandbox.engines.physics import Physics
from sandbox.numeric import ZERO, Triple, dot

_FOREVER = 1e30  # Seconds. Keeps P and Q far from overflow.
_STILL = 1e-7  # A share of the distance left. At this much a step, the step limit comes first.


def times_at_height(
    physics: Physics, origin: Vector, velocity: Vector, height: float, model: str = "discrete"
) -> list[float]:
    """When the body is at `height`, measured against gravity from the zero of its coordinates.

    The times ascend. A launch from that very height counts, at time 0.

    >>> [round(time, 3) for time in times_at_height(Physics(drag=1), (0, 0), (5, 20), 5)]
    [0.325, 2.157]
    """
    chosen, start, size = setting_out(physics, model, origin)
    launch = Launch(chosen, vector("velocity", velocity, size))
    up = chosen.physics.up
    return crossings(launch, up, number("height", height) - dot(start, up))


def crossings(launch: Launch, axis: Triple, level: float) -> list[float]:
    """When the offset from the muzzle, measured along `axis`, equals `level`."""
    physics = launch.model.physics
    is_usual = physics.step is None and physics.is_planar
    if not (is_usual or launch.form_until(_FOREVER)):
        return _scanned(launch, axis, level)
    final_way = dot(physics.acceleration, axis) or dot(launch.velocity, axis)
    if final_way == 0:
        return [0.0] if level == 0 else []
    sign = math.copysign(1.0, final_way)

    def past(time: float) -> float:
        """How far beyond the level the body is, in the direction that it ends up going."""
        return float(sign * (dot(launch.state(time)[0], axis) - level))

    turn = _turning_time(launch, (sign * axis[0], sign * axis[1], sign * axis[2]))
    at_turn = past(turn)
    if at_turn >= -4e-16 * abs(level):
        return [turn] if at_turn <= 4e-16 * abs(level) else []
    times = [find_root(past, 0.0, turn)] if sign * level <= 0 else []

    early, at_early, late = turn, at_turn, 2 * turn + 4 * physics.dt
    while (at_late := past(late)) < 0:
        has_stopped = at_late == at_early and (launch.model.closed_form is None or late > 1e12)
        if has_stopped or late > _FOREVER:
            return times
        early, at_early, late = late, at_late, 2 * late
    return [*times, find_root(past, early, late)]


def _scanned(launch: Launch, axis: Triple, level: float) -> list[float]:
    dt, steps = launch.model.physics.dt, 64
    while True:
        over = launch.rows(ZERO, 3, steps)[1] @ axis - level
        earlier, latest = np.diff(over[-3:]) * math.copysign(1.0, over[-1])
        # It is not coming back if it would still be leaving at the step limit, slowing as now.
        is_gone = min(latest, latest + (latest - earlier) * MAX_STEPS) >= -_STILL * abs(over[-1])
        if is_gone or steps == MAX_STEPS:
            break
        steps = min(2 * steps, MAX_STEPS)

    def past(time: float) -> float:
        return float(dot(launch.state(time)[0], axis) - level)

    sides = np.sign(over)
    reaches = np.flatnonzero((sides[1:] != sides[:-1]) & (sides[:-1] != 0)).tolist()
    return [0.0] * (level == 0) + [find_root(past, row * dt, (row + 1) * dt) for row in reaches]


def _turning_time(launch: Launch, way: Triple) -> float:
    """When the body stops moving against `way`."""
    dt = launch.model.physics.dt
    is_discrete = launch.model.is_discrete

    def progress(step: float) -> float:
        offset, velocity = launch.state(step * dt)
        if is_discrete:
            return float(dot(launch.state((step + 1) * dt)[0], way) - dot(offset, way))
        return float(dot(velocity, way))

    if progress(0) >= 0:
        return 0.0
    last = 16
    while progress(last) < 0 and last < 2**60:
        last *= 2
    if is_discrete:
        return dt * bisect_left(range(last), 0.0, key=progress)
    return dt * find_root(progress, 0.0, last)
