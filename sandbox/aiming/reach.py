"""How far a speed carries."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from sandbox.aiming.problem import pose
from sandbox.aiming.shot import Hit, Shot
from sandbox.arguments import SMALLEST, Vector, number, sized_vector
from sandbox.ballistics.flight import predict
from sandbox.ballistics.heights import crossings
from sandbox.ballistics.launch import Launch
from sandbox.ballistics.search import best_time, find_root
from sandbox.engines.physics import Physics, checked
from sandbox.numeric import ZERO, Array, Triple, add, dot, pair, scaled, wedge

_FIRST_ANGLES = np.radians([-80, -45, 5, 30, 60, 90]).tolist()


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
    *,
    barrel: float = 0.0,
) -> Range | None:
    """The farthest that a shot comes down through `height` above the origin.

    Height is against gravity. The shot is fired, and the distance measured, along the level part
    of `toward`, which is +x if omitted. None if no shot comes down through that height, or on
    the level, none does so ahead.

    >>> farthest = greatest_range(Physics(drag=0.5), speed=30)
    >>> round(farthest.distance, 4), round(farthest.angle, 3)
    (37.0777, 32.476)
    """
    physics = checked(physics)
    speed, height = number("speed", speed, SMALLEST), number("height", height)
    if toward is None:
        toward = (1.0, 0.0, 0.0)[: physics.dimensions or 2]
    way, size = sized_vector("toward", toward, physics.dimensions)
    problem = pose(physics, ZERO[:size], ZERO[:size], model, barrel=barrel)
    physics = problem.model.physics
    up = physics.up
    level = add(way, up, -dot(way, up))
    if math.hypot(*level) <= 1e-9 * math.hypot(*way):
        raise ValueError(f"toward must point away from the line of gravity, not {way[:size]}")
    level = scaled(level, 1 / math.hypot(*level))
    if dot(physics.acceleration, up) >= 0:
        return None

    def muzzle(angle: float) -> Triple:
        return add(scaled(level, speed * math.cos(angle)), up, speed * math.sin(angle))

    landings = list[tuple[float, Hit]]()  # With their distances.

    def distance_at(time: float) -> float:
        """Of the shot that comes down through the height at `time`."""

        @cache
        def over(angle: float) -> float:
            return float(dot(problem.miss(muzzle(angle), time)[0], up)) - height

        if not over(-math.pi / 2) <= 0 <= over(math.pi / 2) + 1e-9:
            return -math.inf
        angle = find_root(over, -math.pi / 2, math.pi / 2) if over(math.pi / 2) > 0 else math.pi / 2
        place, rate = problem.miss(muzzle(angle), time)
        if dot(rate, up) > 0:
            return -math.inf
        if abs(over(angle)) <= 1e-6:  # Or else the flight jumps over it, but still shows the way.
            landings.append((dot(place, level), Hit(time, muzzle(angle))))
        return float(dot(place, level))

    starts = []
    for angle in _FIRST_ANGLES:
        launch = Launch(problem.model, muzzle(angle))
        times = crossings(launch, up, height - barrel * math.sin(angle))
        if times and times[-1]:
            distance = dot(launch.state(times[-1])[0], level) + barrel * math.cos(angle)
            starts.append((distance, times[-1]))
    if starts:
        best_time(lambda time: -distance_at(time), max(starts)[1], physics.dt, math.inf)
    distance, hit = max(landings, default=(0.0, None))
    return Range(distance, height, problem.shot(hit)) if hit and (distance > 0 or height) else None


def range_towards(
    physics: Physics, speed: float, offset: Array, model: str, barrel: float = 0.0
) -> Range | None:
    """The greatest range in a target's direction: at its height if possible, else on the level."""
    up = np.array(physics.sized(len(offset)).up[: len(offset)])
    height = float(offset @ up)
    toward = offset - height * up
    if np.linalg.norm(toward) <= 1e-6 * abs(height):  # Overhead, so any level direction serves.
        toward = np.eye(len(offset))[np.abs(up).argmin()]
    at_its_height = greatest_range(physics, speed, height, toward, model, barrel=barrel)
    return at_its_height or greatest_range(physics, speed, 0.0, toward, model, barrel=barrel)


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
