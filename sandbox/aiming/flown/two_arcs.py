"""A short cut for the usual case of `aim`, which needs no sketch.

With everything still, and an engine's own step well short of its limits, a flight's height at the
target's distance rises with the angle and then falls. So there are two hits at most, and once both
are found the search is over. Each starts as the drag-free arc, and is settled on a strided flight.
"""

import cmath
import math
from functools import partial

from sandbox.aiming.flown.miss import Miss
from sandbox.aiming.flown.newton import Seed, settle
from sandbox.aiming.flown.search import Search
from sandbox.aiming.shot import Hit
from sandbox.ballistics.frames import Plane

# These three affect the number of tries, and never the answer.
_STRIDES = 5, 12  # In the low and the high arc, each by the midpoint rule of `sketch`.
_ROUGHLY = 2e-3  # As a share of the distance: about how well such a flight is known.
_SLOWING = 0.15  # Drag costs about as much as a launch slower by this share of rate·time.


def two_arcs(search: Search, speed: float) -> list[Hit]:
    """The low and the high arc. Neither, unless this is the usual case and both are found."""
    hits = list(filter(None, map(search.hit_from, _seeds(search, speed))))
    # Close together, they may be one arc twice, or two among the several at the edge of reach.
    are_apart = len(hits) == 2 and hits[1].time - hits[0].time > 8 * search.problem.model.physics.dt
    return hits if are_apart else []


def _seeds(search: Search, speed: float) -> list[Seed]:
    problem = search.problem
    physics, plane = problem.model.physics, Plane(*search.launches.axes[:2])
    dt, pull, goal = physics.dt, physics.pull, plane.flatten(problem.offset)
    rate = physics.drag_rate + physics.quadratic_drag * speed
    is_plain = physics.step is None and physics.is_planar and speed < physics.safe_speed
    is_aside = goal.real > 2 * problem.barrel
    if not (problem.is_still and is_plain and is_aside and pull and rate * dt < 0.1):
        return []
    step = problem.model.stepper(plane).step

    def fire(strides: int, time: float, dials: list[float]) -> tuple[Miss, Miss]:
        way, stride = cmath.rect(1.0, dials[0]), time / dt / strides
        x, v, lead = problem.barrel * way - goal, speed * way, (stride - 1) / 2
        for _ in range(strides):
            midway = v + (step(x, v)[1] - v) * lead
            move, after = step(0j, midway)
            x, v = x + move * stride, v + (after - midway) * stride
        return Miss(x.real, x.imag), Miss(v.real, v.imag)

    seeds = []
    for sign, strides in zip((-1, 1), _STRIDES, strict=True):
        if not (time := _drag_free_time(goal, speed, pull, sign)):
            return []
        time = _drag_free_time(goal, speed / (1 + _SLOWING * rate * time), pull, sign) or time
        throw = goal + 0.5j * pull * time * time  # Turning the barrel swings this about the muzzle.
        start = Seed(time, [cmath.phase(throw)], [Miss(-throw.imag, throw.real)])
        rough = settle(partial(fire, strides), start, math.inf, _ROUGHLY * abs(goal))
        if not rough.time < problem.max_time:
            return []
        slopes = [Miss(*plane.lift(complex(slope.x, slope.y))) for slope in rough.slopes]
        seeds.append(Seed(rough.time, rough.dials, slopes))
    return seeds


def _drag_free_time(goal: complex, speed: float, pull: float, sign: int) -> float | None:
    """The earlier (−1) or the later root of |goal + i·pull·t²/2| = speed·t, a quadratic in t²."""
    middle = speed * speed - pull * goal.imag
    spread = middle * middle - (pull * abs(goal)) ** 2
    if spread <= 0 or middle <= 0:
        return None
    return math.sqrt(2 * max(middle + sign * math.sqrt(spread), 0.0)) / pull
