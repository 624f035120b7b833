"""Aiming as a designer asks: by flight time, or by launch angle."""

import math

from sandbox.aiming.closed.inversion import nearest_muzzle
from sandbox.aiming.flown.launches import Launches
from sandbox.aiming.flown.search import firing
from sandbox.aiming.open_speed import Wish, earliest, guide, launch_at
from sandbox.aiming.problem import Shot, angle_of, flight_time, pose
from sandbox.arguments import Vector, number
from sandbox.engines.physics import Physics
from sandbox.numeric import Triple


def aim_by_time(
    physics: Physics,
    origin: Vector,
    target: Vector,
    time: float,
    target_velocity: Vector | None = None,
    model: str = "discrete",
    *,
    target_acceleration: Vector | None = None,
    shooter_velocity: Vector | None = None,
    barrel: float = 0.0,
) -> Shot | None:
    """The shot that hits after `time`, or None if the engine cannot fly it.

    >>> aim_by_time(Physics(), (0, 0), (20, 0), time=2, model="parabola").velocity
    array([10.  ,  9.81])
    """
    motion = target_velocity, target_acceleration, shooter_velocity
    problem = pose(physics, origin, target, model, *motion, barrel)
    time = flight_time("time", time, physics)
    muzzle = launch_at(problem._replace(allowance=None), time)
    return muzzle and problem.shot(time, muzzle)


def aim_by_angle(
    physics: Physics,
    origin: Vector,
    target: Vector,
    angle: float,
    target_velocity: Vector | None = None,
    model: str = "discrete",
    *,
    target_acceleration: Vector | None = None,
    shooter_velocity: Vector | None = None,
    barrel: float = 0.0,
    max_time: float | None = None,
) -> Shot | None:
    """The earliest shot that hits with the barrel at `angle` degrees, as `Shot.angle` has it.

    >>> round(aim_by_angle(Physics(drag=0.5), (0, 0), (36, 0), angle=25.594).speed, 3)
    30.0
    """
    motion = target_velocity, target_acceleration, shooter_velocity
    problem = pose(physics, origin, target, model, *motion, barrel, max_time)
    physics = problem.model.physics
    steepest = 360.0 if problem.size == 2 else 90.0
    angle = number("angle", angle, -steepest, steepest)

    def excess(_time: float, muzzle: Triple) -> float:
        return math.remainder(angle_of(muzzle[: problem.size], physics.vertical) - angle, 360.0)

    def is_at_angle(time: float, muzzle: Triple) -> bool:
        """The excess also changes sign where it wraps round, with the barrel the other way."""
        return abs(excess(time, muzzle)) <= 1e-5

    def serves_at(time: float) -> bool:
        guess, _ = nearest_muzzle(problem, guide(problem), time)
        return abs(excess(time, guess)) < 1e-9 and is_at_angle(
            time, launch_at(problem, time) or guess
        )

    if serves_at(physics.dt) and serves_at(2 * physics.dt):
        raise ValueError(
            f"angle {angle:g} points straight at the target with nothing to bend the shot, so it "
            "does not decide the speed: aim by speed or by time"
        )
    launches = Launches.at_angle(problem, angle)
    return earliest(problem, Wish(launches, firing(problem, launches), excess, is_at_angle))
