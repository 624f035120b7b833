"""How far a speed carries, and how much speed a target takes."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from sandbox.aiming.by_time import (
    best_speed,
    fastest_shots,
    launch_for,
    times_between,
    times_to_try,
)
from sandbox.aiming.problem import MAX_TIME, Shot, pose
from sandbox.arguments import SMALLEST, Vector, number, sized_vector
from sandbox.ballistics.flight import predict
from sandbox.ballistics.heights import crossings
from sandbox.ballistics.launch import Launch
from sandbox.ballistics.models import model_for
from sandbox.ballistics.search import find_minimum
from sandbox.engines.physics import Physics, checked
from sandbox.numeric import ZERO, Array, Triple, add, dot, pair, scaled, wedge


class Range(NamedTuple):
    distance: float
    height: float
    shot: Shot

    @property
    def angle(self) -> float:
        return self.shot.angle


def greatest_range(
    physics: Physics,
    speed: float,
    height: float = 0.0,
    toward: Vector | None = None,
    model: str = "discrete",
) -> Range | None:
    """The farthest that a shot comes down through `height` above the muzzle.

    Height is against gravity. The shot is fired, and the distance measured, along the level part
    of `toward`, which is +x if omitted. None if no shot comes down through that height.

    >>> farthest = greatest_range(Physics(drag=0.5), speed=30)
    >>> round(farthest.distance, 4), round(farthest.angle, 3)
    (37.0777, 32.476)
    """
    physics = checked(physics)
    speed, height = number("speed", speed, SMALLEST), number("height", height)
    if toward is None:
        toward = (1.0, 0.0, 0.0)[: physics.dimensions or 2]
    way, size = sized_vector("toward", toward, physics.dimensions)
    chosen = model_for(physics, model, size)
    physics = chosen.physics
    up = physics.up
    level = add(way, up, -dot(way, up))
    if math.hypot(*level) <= 1e-9 * math.hypot(*way):
        raise ValueError(f"toward must point away from the line of gravity, not {way[:size]}")
    level = scaled(level, 1 / math.hypot(*level))
    if dot(physics.acceleration, up) >= 0:
        return None

    @cache
    def landing(angle: float) -> tuple[float, float, Triple]:
        velocity = add(scaled(level, speed * math.cos(angle)), up, speed * math.sin(angle))
        launch = Launch(chosen, velocity)
        times = crossings(launch, up, height)
        if not times:
            return -math.inf, 0.0, velocity
        return dot(launch.state(times[-1])[0], level), times[-1], velocity

    angles = np.radians(np.arange(-90, 181, 6)).tolist()
    ripple = min(physics.pull * physics.dt / speed, 0.1)  # The turn that adds a step to the flight.
    distance, time, velocity = landing(find_minimum(lambda at: -landing(at)[0], angles, ripple))
    if time == 0:
        return None
    return Range(
        distance, height, Shot(np.array(velocity[:size]), time, velocity[:size], physics.vertical)
    )


def range_towards(physics: Physics, speed: float, offset: Array, model: str) -> Range | None:
    """The greatest range in a target's direction: at its height if possible, else on the level."""
    up = np.array(physics.sized(len(offset)).up[: len(offset)])
    height = float(offset @ up)
    toward = offset - height * up
    if np.linalg.norm(toward) <= 1e-6 * abs(height):  # Overhead, so any level direction serves.
        toward = np.eye(len(offset))[np.abs(up).argmin()]
    at_its_height = greatest_range(physics, speed, height, toward, model)
    return at_its_height or greatest_range(physics, speed, 0.0, toward, model)


def least_speed(
    physics: Physics,
    origin: Vector,
    target: Vector,
    target_velocity: Vector | None = None,
    model: str = "discrete",
    *,
    shooter_velocity: Vector | None = None,
    max_time: float = MAX_TIME,
) -> Shot | None:
    """The slowest shot that hits, or None if no speed is found.

    >>> round(least_speed(Physics(drag=0.5), (0, 0), (38, 0)).speed, 4)
    30.5293
    """
    problem = pose(physics, origin, target, target_velocity, shooter_velocity, model, max_time)

    @cache
    def speed_for(time: float) -> float:
        muzzle, hits = launch_for(problem, time)
        return math.hypot(*muzzle) if hits else math.inf

    times, slowest, ordinary = [], math.inf, best_speed(problem) / 2
    all_still = problem.target_velocity == problem.shooter_velocity == ZERO
    for time in times_to_try(problem):
        times.append(time)
        slowest = min(slowest, speed_for(time))
        if all_still and slowest < ordinary and speed_for(time) > 2 * slowest:
            break  # Well past the minimum, of which an ordinary flight has one.
    fastest = [] if slowest < ordinary else fastest_shots(problem)
    times = sorted({*times, *times_between(fastest)})
    slowest = min(map(speed_for, times))
    if slowest > best_speed(problem) and fastest:
        return problem.shot(*fastest[0])
    if slowest == math.inf:
        return None
    time = find_minimum(speed_for, times, physics.dt)
    return problem.shot(time, launch_for(problem, time)[0])


def edge_of_reach(physics: Physics, speed: float, seconds: float, model: str) -> Array:
    """For drawing: points x + y·i from the muzzle, where neighbouring 2D flights cross."""
    up = complex(*physics.against_pull[:2])
    launches = speed * up * np.exp(1j * np.radians(np.arange(-134.25, 135, 1.5)))
    steps = math.ceil(seconds / physics.dt)
    flights = [predict(physics, (0, 0), pair(v), steps, model) for v in launches]
    points = np.array([flight.points[1:] for flight in flights])
    between = (points[1:] + points[:-1]) / 2
    # Turning the barrel shifts a flight one way inside the edge, and the other way past it.
    side = wedge(np.gradient(between, axis=1), points[1:] - points[:-1])
    flight = np.flatnonzero((side[:, 0] > 0) & (side < 0).any(axis=1))
    step = (side[flight] < 0).argmax(axis=1)
    before, after = side[flight, step - 1], side[flight, step]
    start, end = between[flight, step - 1], between[flight, step]
    edge: Array = start + (end - start) * before / (before - after)
    return edge
