"""Aiming by the height of the arc."""

import math

import numpy as np

from sandbox.aiming.flown.launches import Launches
from sandbox.aiming.flown.search import firing
from sandbox.aiming.flown.sketch import Sketch
from sandbox.aiming.open_speed import Wish, earliest, guide, guide_is_true
from sandbox.aiming.problem import Problem, Shot, pose
from sandbox.arguments import MAX_STEPS, Vector, number
from sandbox.ballistics.flight import Flight
from sandbox.ballistics.launch import Launch
from sandbox.engines.physics import Physics
from sandbox.numeric import Array, Triple, add, dot

_PEAK_COST = 4  # In flights, since it keeps every step.


def aim_by_apex(
    physics: Physics,
    origin: Vector,
    target: Vector,
    height: float,
    target_velocity: Vector | None = None,
    model: str = "discrete",
    *,
    target_acceleration: Vector | None = None,
    shooter_velocity: Vector | None = None,
    barrel: float = 0.0,
    max_time: float | None = None,
) -> Shot | None:
    """The earliest shot that peaks `height` above the origin, against gravity, and then hits."""
    motion = target_velocity, target_acceleration, shooter_velocity
    problem = pose(physics, origin, target, model, *motion, barrel, max_time)
    physics, height = problem.model.physics, number("height", height, 0.0)
    up, slack = physics.up, 1e-6 * (1 + height)
    launches = Launches.towards(problem)._replace(climb=height)
    sinks = min(dot(problem.target_velocity, up), dot(problem.target_acceleration, up)) < 0
    if dot(problem.offset, up) > height + slack and not sinks:
        return None

    def excess(time: float, muzzle: Triple) -> float:
        # A flight that never rises peaks at the muzzle; the nudge finds the last such flight.
        return _guide_peak(problem, time, muzzle) - height - 1e-12 * (1 + height)

    def sketched_excess(flights: Sketch) -> Array:
        peaks: Array = np.maximum.accumulate(flights.positions @ up)
        return peaks - height

    def fire(dials: list[float], time: float) -> tuple[Array, Array]:
        """The miss has a fourth part: that of the height."""
        miss, rate = firing(problem, launches)(dials, time)
        is_flown = abs(miss) < math.inf and problem.may_fly(time, _PEAK_COST)
        peak = _peak(problem, time, launches.muzzle(dials)) if is_flown else math.inf
        return np.array([*miss.parts, peak - height]), np.array([*rate.parts, 0.0])

    def has_peaked(time: float, muzzle: Triple) -> bool:
        """Looking on past the hit rules out a shot that is at that height, but still climbing."""
        return abs(_peak(problem, time + 2 * physics.dt, muzzle) - height) <= slack

    def has_time(time: float) -> bool:
        """To fall from the peak to the target. Only a typed step or a wind outdoes gravity."""
        pull = physics.pull + physics.quadratic_drag * math.hypot(*physics.air_velocity) ** 2
        drop = height - dot(problem.target_at(time), up)
        return bool(physics.step or drop <= pull * (time + physics.dt) ** 2 / 2)

    return earliest(problem, Wish(launches, fire, excess, has_peaked, sketched_excess, has_time))


def _peak(problem: Problem, time: float, muzzle: Triple) -> float:
    """The greatest height that a flight has had by `time`, or by the end of that step."""
    if guide_is_true(problem, muzzle, time):
        return _guide_peak(problem, time, muzzle)
    physics, launch = (
        problem.model.physics,
        Launch(problem.model, add(muzzle, problem.shooter_velocity)),
    )
    rows = launch.rows(problem.barrel_end(muzzle), 3, min(int(time / physics.dt) + 1, MAX_STEPS))
    return float(Flight(physics, *rows, launch).apex.position @ physics.up)


def _guide_peak(problem: Problem, time: float, muzzle: Triple) -> float:
    form, physics = guide(problem), problem.model.physics
    climb = dot(add(muzzle, problem.shooter_velocity), physics.up)
    pull = -dot(physics.acceleration, physics.up)
    weights = form.at(min(time, form.turning_time(climb, pull))), form.at(time)
    rise = max(0.0, *(p * climb - q * pull for p, q, _, _ in weights))
    return float(dot(problem.barrel_end(muzzle), physics.up) + rise)
