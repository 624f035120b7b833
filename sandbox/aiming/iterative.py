"""Iterative targeting, the classic way to aim with drag: fire, see the miss, correct.

`aim` is faster and exact. This is here to be watched, and for games that can only fire and look.
"""

import math
from collections.abc import Generator, Iterator
from typing import NamedTuple

import numpy as np

from sandbox.aiming.by_speed import ARCS, aim
from sandbox.aiming.problem import MAX_TIME, Problem, Shot, pose
from sandbox.arguments import SMALLEST, Vector, choice, number, vector
from sandbox.ballistics.flight import Flight, predict
from sandbox.ballistics.frames import Plane
from sandbox.ballistics.search import Bracket
from sandbox.engines.physics import Physics
from sandbox.numeric import TINY, wedge

_FINEST_TURN = 1e-12  # Radians. A bracket this narrow has nothing more to give.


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
    max_time: float = MAX_TIME,
) -> Iterator[Try]:
    """Yields each try. The last one hits within `margin`, unless the target is out of reach.

    >>> *misses, last = aim_iteratively(Physics(drag=0.5), (0, 0), (3, 15), speed=30)
    >>> last.hit, round(last.shot.angle)
    (True, 80)
    """
    problem = pose(physics, origin, target, None, None, "discrete", max_time)
    speed, margin = number("speed", speed, SMALLEST), number("margin", margin, SMALLEST)
    is_low = choice("arc", arc, ARCS) == "low"
    plane = Plane.holding(problem.model.physics, problem.offset)
    goal = plane.flatten(problem.offset)
    direct = math.atan2(goal.imag, abs(goal.real))

    drag_free = aim(physics, origin, target, speed, model="parabola", max_time=max_time)
    first = (direct + math.pi / 2) / 2
    if drag_free:
        velocity = plane.flatten(vector("velocity", drag_free[0 if is_low else -1].velocity, None))
        first = math.atan2(velocity.imag, abs(velocity.real))

    def tries() -> Iterator[Try]:
        search = _elevations(first, direct, is_low)
        elevation = next(search)
        while True:
            attempt = _fire(problem, plane, origin, speed, elevation, margin)
            yield attempt
            if attempt.hit:
                return
            try:
                elevation = search.send(attempt.miss)
            except StopIteration:
                return

    return tries()


def _elevations(first: float, direct: float, is_low: bool) -> Generator[float, float, None]:
    """The elevations to try; each is answered with its miss."""
    # A shot straight at the target falls short, and so does one straight up. If any shot clears
    # it, it lies between those, and need not be below 45°: climb the miss until one does.
    bracket = Bracket(direct, first, math.pi / 2)
    best_miss = yield first
    while best_miss < 0:
        if bracket.high - bracket.low < 1e-7:
            return
        miss = yield bracket.guess
        bracket, best_miss = bracket.narrowed(miss > best_miss), max(miss, best_miss)

    over, short = bracket.best, bracket.low if is_low else bracket.high
    while abs(over - short) > _FINEST_TURN:
        middle = (over + short) / 2
        over, short = (middle, short) if (yield middle) > 0 else (over, middle)


def _fire(
    problem: Problem, plane: Plane, origin: Vector, speed: float, elevation: float, margin: float
) -> Try:
    physics, size = problem.model.physics, problem.size
    muzzle = plane.lift(speed * complex(math.cos(elevation), math.sin(elevation)))
    goal = plane.flatten(problem.offset)
    most, steps = max(1, int(problem.max_time / physics.dt)), 256
    while True:
        flight = predict(physics, origin, muzzle[:size], min(steps, most))
        flat = (flight.positions - flight.positions[0]) @ np.array(plane)[:, :size].T
        points = flat[:, 0] + 1j * flat[:, 1] - goal
        along = np.diff(points)
        parts = (-(points[:-1] * along.conjugate()).real / (abs(along) ** 2 + TINY)).clip(0, 1)
        nearest = points[:-1] + parts * along
        step = int(abs(nearest).argmin())
        distance = float(abs(nearest[step]))
        if steps >= most or (along[-1].imag < 0 and -points[-1].imag > distance):
            break
        steps *= 2
    is_over = wedge(along[step], nearest[step]) > 0
    shot = problem.shot(float(step + parts[step]) * physics.dt, muzzle)
    return Try(shot, distance if is_over else -distance, distance <= margin, flight)
