"""Cheap seeds for the usual case, in which no sketch is needed.

With everything still, and an engine's own step well short of its limits, a flight's height at the
target's distance rises with the angle and then falls. So there are two hits at most, and once both
are found the search is over. Each starts as the drag-free arc, and is settled on a strided flight.
"""

import cmath
import math

from sandbox.aiming.launches import Launches
from sandbox.aiming.newton import settle
from sandbox.aiming.problem import Problem
from sandbox.aiming.seeds import Seed
from sandbox.ballistics.frames import Plane
from sandbox.numeric import Vector3

_STRIDES = 12  # Of a whole flight, each by the midpoint rule of `sketch`.
_ROUGHLY = 4e-3  # As a share of the distance: about how well such a flight is known.


def two_arcs(problem: Problem, launches: Launches, speed: float) -> list[Seed]:
    """The low and the high arc; none if this is not the usual case."""
    physics, plane = problem.model.physics, Plane(*launches.axes[:2])
    dt, pull, goal = physics.dt, physics.pull, plane.flatten(problem.offset)
    is_plain = physics.step is None and physics.is_planar and speed < physics.safe_speed
    is_gentle = (physics.drag_rate + physics.quadratic_drag * speed) * dt < 0.1
    # The drag-free times t solve |goal + i·pull·t²/2| = speed·t, a quadratic in t².
    middle = speed * speed - pull * goal.imag
    spread = middle * middle - (pull * abs(goal)) ** 2
    is_usual = problem.is_still and is_plain and is_gentle and goal.real > 2 * problem.barrel
    if not (is_usual and pull and spread > 0 and middle > 0):
        return []
    step = problem.model.stepper(plane).step

    def fire(dials: list[float], time: float) -> tuple[Vector3, Vector3]:
        way, stride = cmath.rect(1.0, dials[0]), time / dt / _STRIDES
        x, v, lead = problem.barrel * way - goal, speed * way, (stride - 1) / 2
        for _ in range(_STRIDES):
            midway = v + (step(x, v)[1] - v) * lead
            move, after = step(0j, midway)
            x, v = x + move * stride, v + (after - midway) * stride
        return Vector3(x.real, x.imag, 0.0), Vector3(v.real, v.imag, 0.0)

    seeds = []
    for sign in (-1, 1):
        time = math.sqrt(2 * (middle + sign * math.sqrt(spread))) / pull
        launch = goal + 0.5j * pull * time * time
        rough = settle(fire, time, [cmath.phase(launch)], [], math.inf, _ROUGHLY * abs(goal))
        if not rough.time < problem.max_time:
            return []
        seeds.append(
            Seed(rough.time, rough.dials, [plane.lift(complex(s.x, s.y)) for s in rough.slopes])
        )
    return seeds
