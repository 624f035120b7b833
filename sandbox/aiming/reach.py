"""How far a speed carries, and how much speed a target takes."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from sandbox.aiming.inversion import holds, muzzle_for
from sandbox.aiming.launches import Launches
from sandbox.aiming.newton import Attempt, settle
from sandbox.aiming.open_speed import MOST_SEEDS, guide, guide_is_near, settle_speed, times_to_try
from sandbox.aiming.problem import Hit, Problem, Shot, pose
from sandbox.aiming.seeds import Seed
from sandbox.aiming.shooting import firing, seeds_for
from sandbox.arguments import SMALLEST, Vector, number, sized_vector
from sandbox.ballistics.flight import predict
from sandbox.ballistics.heights import crossings
from sandbox.ballistics.launch import Launch
from sandbox.ballistics.search import best_time, find_root
from sandbox.engines.physics import Physics, checked
from sandbox.numeric import ZERO, Array, Triple, Vector3, add, dot, pair, scaled, wedge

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

    @cache
    def landing(time: float) -> tuple[float, float]:
        """The distance and the angle of the shot that comes down through the height at `time`."""

        @cache
        def over(angle: float) -> float:
            return float(dot(problem.miss(muzzle(angle), time)[0].parts, up)) - height

        if not over(-math.pi / 2) <= 0 <= over(math.pi / 2) + 1e-9:
            return -math.inf, 0.0
        angle = find_root(over, -math.pi / 2, math.pi / 2) if over(math.pi / 2) > 0 else math.pi / 2
        place, rate = problem.miss(muzzle(angle), time)
        is_down = dot(rate.parts, up) <= 0 and abs(over(angle)) <= 1e-6
        return dot(place.parts, level) if is_down else -math.inf, angle

    landings = []
    for angle in _FIRST_ANGLES:
        launch = Launch(problem.model, muzzle(angle))
        times = crossings(launch, up, height - barrel * math.sin(angle))
        if times and times[-1]:
            distance = dot(launch.state(times[-1])[0], level) + barrel * math.cos(angle)
            landings.append((distance, times[-1]))
    if not landings:
        return None
    time = best_time(lambda time: -landing(time)[0], max(landings)[1], physics.dt, math.inf)
    distance, angle = landing(time)
    if distance == -math.inf or (distance <= 0 and height == 0):
        return None
    return Range(distance, height, problem.shot(time, muzzle(angle)))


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


def least_speed(
    physics: Physics,
    origin: Vector,
    target: Vector,
    target_velocity: Vector | None = None,
    model: str = "discrete",
    *,
    target_acceleration: Vector | None = None,
    shooter_velocity: Vector | None = None,
    barrel: float = 0.0,
    max_time: float | None = None,
) -> Shot | None:
    """The slowest shot that hits, or None if no speed does.

    >>> round(least_speed(Physics(drag=0.5), (0, 0), (38, 0)).speed, 4)
    30.5293
    """
    motion = target_velocity, target_acceleration, shooter_velocity
    problem = pose(physics, origin, target, model, *motion, barrel, max_time)
    hit = _slowest_by_guide(problem)
    if not holds(problem, math.hypot(*hit[1]) if hit else 1e14):
        hit = _slowest_flown(problem, hit)
    return hit and problem.shot(*hit)


def _slowest_by_guide(problem: Problem) -> Hit | None:
    form, times = guide(problem), times_to_try(problem)

    def speed_at(time: float) -> float:
        return math.hypot(*muzzle_for(problem, form, time) or [math.inf])

    speeds = [math.inf, *map(speed_at, times), math.inf]
    dips = [
        (at, time)
        for time, before, at, after in zip(times, speeds, speeds[1:], speeds[2:], strict=False)
        if before > at <= after
    ]
    dt = problem.model.physics.dt
    bests = [best_time(speed_at, time, dt, problem.max_time) for _, time in sorted(dips)[:3]]
    time = min(bests, key=speed_at, default=dt)
    muzzle = muzzle_for(problem, form, time)
    return muzzle and (time, muzzle)


def _slowest_flown(problem: Problem, guess: Hit | None) -> Hit | None:
    """Follows the time of the hit downhill: from the guess, then from any slower seed."""
    launches, dt = Launches.towards(problem), problem.model.physics.dt
    fire, known = firing(problem, launches), list[Attempt[Vector3]]()

    def speed_at(time: float) -> float:
        nearest = min(known, key=lambda other: abs(other.time - time))
        attempt = settle_speed(problem, fire, Seed(time, nearest.dials), slopes=nearest.slopes)
        if attempt.hits:
            known.append(attempt)
        return math.exp(attempt.dials[0]) if attempt.hits else math.inf

    def follow(seed: Seed) -> None:
        attempt = settle_speed(problem, fire, seed, problem.max_time)
        if attempt.hits and problem.counts(attempt.time):
            known.append(attempt)
            best_time(speed_at, attempt.time, dt, problem.max_time, precision=1e-7)

    def slowest() -> float:
        return min((attempt.dials[0] for attempt in known), default=math.inf)

    if guess and guide_is_near(problem, guess[1], guess[0]):
        follow(Seed(guess[0], launches.dials(guess[1])))
    seeds = seeds_for(problem, launches._replace(fastest=1.1 * math.exp(slowest())))
    for seed in sorted(seeds, key=lambda seed: seed.dials)[:MOST_SEEDS]:
        is_new = all(not 0.6 < seed.time / other.time < 1.6 for other in known)
        if seed.dials[0] < slowest() + (0.2 if is_new else -0.3):
            follow(seed)
    best = min(known, key=lambda attempt: attempt.dials, default=None)
    return best and _eased_off(problem, best.time, best.dials)


def _eased_off(problem: Problem, time: float, dials: list[float]) -> Hit:
    """Lowers the speed while a hit remains. Over a speed limit, a whole run of speeds hits at
    nearly one time, which following the time does not show."""
    speed, way, less = math.exp(dials[0]), dials[1:], 1e-5
    growth = 10.0
    while less > 1e-6 and speed > 1e-6:
        slower = Launches.towards(problem, speed * math.exp(-less))
        attempt = settle(firing(problem, slower), time, way, [], problem.max_time)
        if attempt.hits and problem.counts(attempt.time):
            speed, way, time = speed * math.exp(-less), attempt.dials, attempt.time
        elif less == 1e-5:
            break
        else:
            growth = 0.5
        less *= growth
    return time, Launches.towards(problem, speed).muzzle(way)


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
