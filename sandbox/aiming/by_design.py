"""Aiming as a designer asks: by flight time, by the height of the arc, or by launch angle.

One launch reaches the target in a given time. The other two search the time for the launch that
has the wanted apex or angle.
"""

import math
from collections.abc import Callable, Iterator
from functools import cache, partial

from sandbox.aiming.by_time import fastest_shots, launch_for, times_between, times_to_try
from sandbox.aiming.problem import MAX_TIME, Problem, Shot, angle_of, flight_time, pose
from sandbox.arguments import MAX_STEPS, Vector, number
from sandbox.ballistics.flight import Flight, Moment
from sandbox.ballistics.launch import Launch
from sandbox.ballistics.search import Bracket, descend, find_root
from sandbox.engines.physics import Physics
from sandbox.numeric import ZERO, Triple, add, dot

_Excess = Callable[[float, Triple], float]


def aim_by_time(
    physics: Physics,
    origin: Vector,
    target: Vector,
    time: float,
    target_velocity: Vector | None = None,
    model: str = "discrete",
    *,
    shooter_velocity: Vector | None = None,
) -> Shot | None:
    """The shot that hits after `time` seconds, or None if the engine cannot fly it.

    >>> aim_by_time(Physics(), (0, 0), (20, 0), time=2, model="parabola").velocity
    array([10.  ,  9.81])
    """
    problem = pose(physics, origin, target, target_velocity, shooter_velocity, model, physics.dt)
    time = flight_time("time", time, physics)
    muzzle, hits = launch_for(problem, time)
    return problem.shot(time, muzzle) if hits else None


def aim_by_apex(
    physics: Physics,
    origin: Vector,
    target: Vector,
    height: float,
    target_velocity: Vector | None = None,
    model: str = "discrete",
    *,
    shooter_velocity: Vector | None = None,
    max_time: float = MAX_TIME,
) -> Shot | None:
    """The earliest shot that peaks `height` above the muzzle, against gravity, and then hits."""
    problem = pose(physics, origin, target, target_velocity, shooter_velocity, model, max_time)
    physics, height = problem.model.physics, number("height", height, 0.0)

    def apex_by(time: float, muzzle: Triple) -> Moment:
        launch = Launch(problem.model, add(muzzle, problem.shooter_velocity))
        rows = launch.rows(ZERO, 3, min(math.ceil(time / physics.dt), MAX_STEPS))
        return Flight(physics, *rows, launch).apex

    def excess(time: float, muzzle: Triple) -> float:
        apex = apex_by(time, muzzle)
        peak = apex.position.tolist() if apex.time < time else problem.target_at(time)
        # A flight that never rises peaks at the muzzle; the nudge finds the last such flight.
        return float(dot(peak, physics.up) - height - 1e-12 * (1 + height))

    for time, muzzle in _roots(problem, excess):
        # Looking on past the hit rules out a shot that is merely at that height, still climbing.
        top = apex_by(time + 2 * physics.dt, muzzle).position @ physics.up
        if abs(top - height) <= 1e-6 * (1 + height):
            return problem.shot(time, muzzle)
    return None


def aim_by_angle(
    physics: Physics,
    origin: Vector,
    target: Vector,
    angle: float,
    target_velocity: Vector | None = None,
    model: str = "discrete",
    *,
    shooter_velocity: Vector | None = None,
    max_time: float = MAX_TIME,
) -> Shot | None:
    """The earliest shot that hits with the barrel at `angle` degrees, as `Shot.angle` has it.

    >>> round(aim_by_angle(Physics(drag=0.5), (0, 0), (36, 0), angle=25.594).speed, 3)
    30.0
    """
    problem = pose(physics, origin, target, target_velocity, shooter_velocity, model, max_time)
    physics = problem.model.physics
    steepest = 360.0 if problem.size == 2 else 90.0
    angle = number("angle", angle, -steepest, steepest)

    def excess(_time: float, muzzle: Triple) -> float:
        return math.remainder(angle_of(muzzle[: problem.size], physics.vertical) - angle, 360.0)

    if all(
        abs(excess(time, launch_for(problem, time)[0])) < 1e-9
        for time in (physics.dt, 2 * physics.dt)
    ):
        raise ValueError(
            f"angle {angle:g} points straight at the target with nothing to bend the shot, so it "
            "does not decide the speed: aim by speed or by time"
        )
    # The excess also changes sign where it wraps round, with the barrel pointing the other way.
    roots = (root for root in _roots(problem, excess) if abs(excess(*root)) <= 1e-5)
    return next((problem.shot(*root) for root in roots), None)


def _roots(problem: Problem, excess: _Excess) -> Iterator[tuple[float, Triple]]:
    """Shots at which `excess(time, muzzle velocity)` may be zero. The caller checks each."""
    yield from _scan(problem, excess, times_to_try(problem))
    fastest = fastest_shots(problem)
    yield from _scan(problem, excess, times_between(fastest))
    yield from fastest


def _scan(problem: Problem, excess: _Excess, times: list[float]) -> Iterator[tuple[float, Triple]]:
    @cache
    def excess_at(time: float) -> float:
        return excess(time, launch_for(problem, time)[0])

    for earlier, early, late in zip(times[:1] + times, times, times[1:], strict=False):
        sign = 1.0 if excess_at(early) > 0 else -1.0
        if (excess_at(late) > 0) != (sign > 0):
            ends = early, late
        elif 0 < sign * excess_at(early) < min(sign * excess_at(earlier), sign * excess_at(late)):
            # It came near zero and turned away, and may have crossed twice unseen.
            turn = descend(partial(_signed, excess_at, sign), Bracket(earlier, early, late), 24)
            if sign * excess_at(turn) > 0:
                continue
            ends = earlier, turn
        else:
            continue
        time = find_root(excess_at, *ends)
        muzzle, hits = launch_for(problem, time)
        if hits:
            yield time, muzzle


def _signed(function: Callable[[float], float], sign: float, time: float) -> float:
    return sign * function(time)
