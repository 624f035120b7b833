"""`aim_by_angle`: the shot with the barrel at a given angle."""

import math

from sandbox.aiming.by_time import hit_after
from sandbox.aiming.closed.open_speed import hit_at, hits_where, holds_at_any_speed
from sandbox.aiming.flown.launches import Launches
from sandbox.aiming.flown.search import Search, first_hit
from sandbox.aiming.flown.speed_dial import speed_dials
from sandbox.aiming.problem import Problem, pose
from sandbox.aiming.shot import Hit, Shot, angle_of
from sandbox.arguments import Vector, number
from sandbox.engines.physics import Physics

_SAME_ANGLE = 1e-5  # Degrees.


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

    def excess(hit: Hit) -> float:
        return math.remainder(angle_of(hit.muzzle[: problem.size], physics.vertical) - angle, 360.0)

    def serves_at(time: float) -> bool:
        if not ((guess := hit_at(problem, time)) and abs(excess(guess)) < 1e-9):
            return False
        return abs(excess(hit_after(problem, time) or guess)) <= _SAME_ANGLE

    if serves_at(physics.dt):
        if serves_at(2 * physics.dt):
            raise ValueError(
                f"angle {angle:g} points straight at the target with nothing to bend the shot, so "
                "it does not decide the speed: aim by speed or by time"
            )
        # Where the body moves before it falls, any shot that arrives in the first step hits.
        if (hit := hit_after(problem, physics.dt)) and problem.counts(hit.time):
            return problem.shot(hit)
    # The excess also changes sign where it wraps round, with the barrel the other way.
    hit = next(
        (hit for hit in hits_where(problem, excess) if abs(excess(hit)) <= _SAME_ANGLE), None
    )
    if not hit and not holds_at_any_speed(problem):
        hit = first_hit(searches_at_angle(problem, angle))
    return problem.answer(hit)


def searches_at_angle(problem: Problem, angle: float) -> list[Search]:
    return [
        Search(problem, Launches.at_angle(problem, dial, angle)) for dial in speed_dials(problem)
    ]
