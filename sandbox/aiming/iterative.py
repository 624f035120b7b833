"""Iterative targeting, the classic way to aim with drag: fire, see the miss, correct.

`aim` is faster and exact. This is here to be watched, and for games that can only fire and look.
"""

import cmath
import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from sandbox.aiming.by_speed import ARCS, solutions
from sandbox.aiming.flown.launches import Launches
from sandbox.aiming.flown.miss import Miss
from sandbox.aiming.flown.search import Search
from sandbox.aiming.problem import Problem, pose
from sandbox.aiming.shot import Hit, Shot
from sandbox.arguments import MAX_STEPS, SMALLEST, Vector, choice, number
from sandbox.ballistics.flight import Flight, predict
from sandbox.ballistics.frames import Plane
from sandbox.ballistics.models import model_for
from sandbox.ballistics.search import Bracket
from sandbox.engines.physics import Physics
from sandbox.numeric import TINY, Triple, add, wedge

_FINEST_TURN = 1e-12  # Radians. A bracket this narrow has nothing more to give.
_LONGEST_WATCH = 8192  # Steps. A later hit is left to Newton's method.


class Try(NamedTuple):
    shot: Shot  # Its time is that of the closest approach.
    miss: float  # The closest approach: positive over the target, negative short of it.
    hit: bool
    flight: Flight


def aim_iteratively(
    physics: Physics,
    origin: Vector,
    target: Vector,
    speed: float,
    margin: float = 0.01,
    arc: str = "low",
    *,
    target_velocity: Vector | None = None,
    target_acceleration: Vector | None = None,
    shooter_velocity: Vector | None = None,
    barrel: float = 0.0,
    max_time: float | None = None,
) -> Iterator[Try]:
    """Yields each try. The last one hits within `margin`, unless the target is out of reach.

    >>> *misses, last = aim_iteratively(Physics(drag=0.5), (0, 0), (3, 15), speed=30)
    >>> last.hit, round(last.shot.angle)
    (True, 80)
    """
    motion = target_velocity, target_acceleration, shooter_velocity
    problem = pose(physics, origin, target, "discrete", *motion, barrel, max_time)
    speed, margin = number("speed", speed, SMALLEST), number("margin", margin, SMALLEST)
    return _until_hit(_tries(problem, speed, margin, choice("arc", arc, ARCS) == "low"))


def _until_hit(tries: Iterator[Try]) -> Iterator[Try]:
    for attempt in tries:
        yield attempt
        if attempt.hit:
            return


def _tries(problem: Problem, speed: float, margin: float, is_low: bool) -> Iterator[Try]:
    """ "Over" and "short" are a guide only where all is still, and the flight keeps to a plane."""
    by_elevation = _by_elevation(problem, speed, margin, is_low)
    if problem.is_still and problem.model.physics.is_planar:
        yield from by_elevation
    yield from (
        _try_at(problem, muzzle, time, margin)
        for time, muzzle in _by_newton(problem, speed, is_low)
    )
    yield from islice(by_elevation, 1)  # If nothing has been tried, this shows how far off it is.


def _by_elevation(problem: Problem, speed: float, margin: float, is_low: bool) -> Iterator[Try]:
    plane = Plane.holding(problem.model.physics, problem.offset)
    goal = plane.flatten(problem.offset)
    direct = math.atan2(goal.imag, abs(goal.real))
    first = (direct + math.pi / 2) / 2
    drag_free = solutions(
        problem._replace(model=model_for(problem.model.physics, "parabola", problem.size)), speed
    )
    if drag_free:
        velocity = plane.flatten(drag_free[0 if is_low else -1][1])
        first = math.atan2(velocity.imag, abs(velocity.real))

    def fire(elevation: float) -> Try:
        return _closest(problem, plane.lift(cmath.rect(speed, elevation)), margin)

    # A shot straight at the target falls short, and so does one straight up. If any shot clears
    # it, it lies between those, and need not be below 45°: climb the miss until one does.
    bracket = Bracket(direct, first, math.pi / 2)
    yield (best := fire(first))
    while best.miss < 0:
        if bracket.high - bracket.low < 1e-7:
            return
        yield (attempt := fire(bracket.golden_guess))
        bracket = bracket.narrowed(bracket.golden_guess, attempt.miss > best.miss)
        best = attempt if attempt.miss > best.miss else best

    over, short = bracket.best, bracket.low if is_low else bracket.high
    while abs(over - short) > _FINEST_TURN:
        middle = (over + short) / 2
        yield (attempt := fire(middle))
        over, short = (middle, short) if attempt.miss > 0 else (over, middle)


def _by_newton(problem: Problem, speed: float, is_low: bool) -> list[Hit]:
    """The shots that the general solver fires on its way to the wanted arc."""
    runs, fired = [], list[Hit]()

    class Watched(Search):
        def fire(self, time: float, dials: list[float]) -> tuple[Miss, Miss]:
            fired.append(Hit(time, self.launches.muzzle(dials)))
            return super().fire(time, dials)

    search = Watched(problem, Launches.towards(problem, speed))
    for attempt in search.attempts():
        if search.hit(attempt):
            runs.append((attempt.time, fired.copy()))
        fired.clear()
    return (min if is_low else max)(runs)[1] if runs else []


def _closest(problem: Problem, muzzle: Triple, margin: float) -> Try:
    """Fires, and watches until the ball has dropped away from the target."""
    physics, up = problem.model.physics, problem.model.physics.against_pull[: problem.size]
    most, steps = min(max(1, int(problem.max_time / physics.dt)), _LONGEST_WATCH), 256
    shot = problem.shot(Hit(0.0, muzzle))
    while True:
        flight = predict(physics, shot.start, shot.velocity, min(steps, most))
        target = np.transpose(add(problem.target_at(flight.times), problem.origin))
        points = flight.positions - target[..., : problem.size]
        along = np.diff(points, axis=0)
        ahead, squares = -(points[:-1] * along).sum(axis=1), (along * along).sum(axis=1)
        parts = (ahead / (squares + TINY)).clip(0, 1)
        distances = np.linalg.norm(points[:-1] + parts[:, None] * along, axis=1)
        step = int(distances.argmin())
        has_dropped = along[-1] @ up < 0 and -points[-1] @ up > distances[step]
        if steps >= most or has_dropped:
            return _try_at(problem, muzzle, float(step + parts[step]) * physics.dt, margin, flight)
        steps *= 2


def _try_at(
    problem: Problem, muzzle: Triple, time: float, margin: float, flight: Flight | None = None
) -> Try:
    physics, shot = problem.model.physics, problem.shot(Hit(time, muzzle))
    steps = min(math.ceil(1.25 * time / physics.dt), MAX_STEPS)
    miss, rate = problem.miss(muzzle, time)
    plane = Plane.holding(physics, problem.offset)
    is_over = wedge(plane.flatten(rate), plane.flatten(miss)) > 0
    flight = flight or predict(physics, shot.start, shot.velocity, steps)
    distance = math.hypot(*miss)
    return Try(shot, distance if is_over else -distance, distance <= margin, flight)
