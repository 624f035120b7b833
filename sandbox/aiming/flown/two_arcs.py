"""A short cut for the usual case of `aim`, which needs no sketch.

Take a still shooter, a target that is still or slow and steady, and an engine's own step well short
of its limits. The front that all flights make sweeps out over the target once, and falls back past
it once. So there are two hits at most, and once both are found the search is over. Each starts as
the drag-free arc, and is settled on a strided flight.
"""

import cmath
import math
from collections.abc import Iterator
from functools import partial

from sandbox.aiming.flown.miss import Miss
from sandbox.aiming.flown.newton import Seed, settle
from sandbox.aiming.flown.search import Search
from sandbox.aiming.problem import Problem
from sandbox.aiming.shot import Hit
from sandbox.ballistics.frames import Plane
from sandbox.engines.physics import Physics
from sandbox.numeric import ZERO, cross, dot

_SLOW = 1 / 3  # For a target: this share of the muzzle speed, and of the terminal speed.

# These three affect the number of tries, and never the answer.
_STRIDES = 5, 16  # In the low and the high arc, each by the midpoint rule of `sketch`.
_ROUGHLY = 1e-3  # As a share of the distance: about how well such a flight is known.
_SLOWING = 0.15  # Drag costs about as much as a launch slower by this share of rate·time.


def two_arcs(search: Search, speed: float) -> list[Hit]:
    """The low and the high arc. Neither, unless this is the usual case and both are found."""
    seeds = list(_seeds(search, speed)) if _is_usual(search.problem, speed) else []
    hits = list(filter(None, map(search.hit_from, seeds))) if len(seeds) == 2 else []
    # Close together, they may be one arc twice, or two among the several at the edge of reach.
    are_apart = len(hits) == 2 and hits[1].time - hits[0].time > 8 * search.problem.model.physics.dt
    return hits if are_apart else []


def _is_usual(problem: Problem, speed: float) -> bool:
    if problem.shooter_velocity is not ZERO or problem.target_acceleration is not ZERO:
        return False
    physics, pace = problem.model.physics, math.hypot(*problem.target_velocity) / _SLOW
    is_plain = physics.step is None and physics.is_planar and speed < physics.safe_speed
    is_slow = pace < speed and _drag_rate(physics, pace) * pace < physics.pull
    return is_plain and is_slow and _drag_rate(physics, speed) * physics.dt < 0.1


def _drag_rate(physics: Physics, speed: float) -> float:
    return physics.drag_rate + physics.quadratic_drag * speed


def _seeds(search: Search, speed: float) -> Iterator[Seed]:
    """Worked out in the upright plane through the target, wherever it is by then."""
    problem, physics = search.problem, search.problem.model.physics
    dt, pull, plane = physics.dt, physics.pull, Plane(*search.launches.axes[:2])
    step, goal = problem.model.stepper(plane).step, plane.flatten(problem.offset)
    rate = _drag_rate(physics, speed)

    def goal_at(time: float) -> complex:
        place = problem.target_at(time)
        return complex(math.hypot(*cross(place, plane.up)), dot(place, plane.up))

    def fire(strides: int, time: float, dials: list[float]) -> tuple[Miss, Miss]:
        way, stride = cmath.rect(1.0, dials[0]), time / dt / strides
        x, v, lead = problem.barrel * way - goal, speed * way, (stride - 1) / 2
        for _ in range(strides):
            midway = v + (step(x, v)[1] - v) * lead
            move, after = step(0j, midway)
            x, v = x + move * stride, v + (after - midway) * stride
        if problem.target_moves:
            x, v = x + goal - goal_at(time), v - (goal_at(time + dt) - goal_at(time)) / dt
        return Miss(x.real, x.imag), Miss(v.real, v.imag)

    for sign, strides in zip((-1, 1), _STRIDES, strict=True):
        if goal.real <= 2 * problem.barrel or not (
            time := _drag_free_time(goal, speed, pull, sign)
        ):
            return
        time = _drag_free_time(goal, speed / (1 + _SLOWING * rate * time), pull, sign) or time
        throw = goal_at(time) + 0.5j * pull * time * time  # Turning the barrel swings this.
        start = Seed(time, [cmath.phase(throw)], [Miss(-throw.imag, throw.real)])
        rough = settle(partial(fire, strides), start, math.inf, _ROUGHLY * abs(goal))
        if not rough.time < problem.max_time:
            return
        if problem.target_moves:
            facing = Plane.holding(physics, problem.target_at(rough.time))
            yield search.seed_of(Hit(rough.time, facing.lift(cmath.rect(speed, *rough.dials))))
        else:
            slopes = [Miss(*plane.lift(complex(slope.x, slope.y))) for slope in rough.slopes]
            yield Seed(rough.time, rough.dials, slopes)


def _drag_free_time(goal: complex, speed: float, pull: float, sign: int) -> float | None:
    """The earlier (−1) or the later root of |goal + i·pull·t²/2| = speed·t, a quadratic in t²."""
    middle = speed * speed - pull * goal.imag
    spread = middle * middle - (pull * abs(goal)) ** 2
    if spread <= 0 or middle <= 0:
        return None
    return math.sqrt(2 * max(middle + sign * math.sqrt(spread), 0.0)) / pull
