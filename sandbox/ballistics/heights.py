"""When a flight is at a given height.

The height turns at most once and is monotonic on either side, so each side holds at most one
crossing. That needs no formula for the answer, and so serves every model.
"""

import math
from bisect import bisect_left

from sandbox.arguments import Vector, number, sized_vector, vector
from sandbox.ballistics.launch import Launch
from sandbox.ballistics.models import model_for
from sandbox.ballistics.search import find_root
from sandbox.engines.physics import Physics
from sandbox.numeric import Triple, dot

_FOREVER = 1e30  # Seconds. Keeps P and Q far from overflow.


def times_at_height(
    physics: Physics, origin: Vector, velocity: Vector, height: float, model: str = "discrete"
) -> list[float]:
    """When the second component equals `height`: none, one or two times, ascending.

    A launch from that very height counts, at time 0.

    >>> [round(time, 3) for time in times_at_height(Physics(drag=1), (0, 0), (5, 20), 5)]
    [0.325, 2.157]
    """
    chosen = model_for(physics, model)
    start, size = sized_vector("origin", origin, physics.dimensions)
    launch = Launch(chosen, vector("velocity", velocity, size))
    return crossings(launch, (0.0, 1.0, 0.0), number("height", height) - start[1])


def crossings(launch: Launch, axis: Triple, level: float) -> list[float]:
    """When the offset from the muzzle, measured along `axis`, equals `level`."""
    physics = launch.model.physics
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
