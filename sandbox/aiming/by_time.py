"""The one launch that hits at a given time, and which times are worth trying."""

import math

import numpy as np

from sandbox.aiming.by_speed import solutions
from sandbox.aiming.cells import TOLERANCE
from sandbox.aiming.inversion import required
from sandbox.aiming.problem import Problem
from sandbox.arguments import LARGEST
from sandbox.ballistics.closed_form import TextbookForm
from sandbox.ballistics.frames import Plane
from sandbox.ballistics.launch import Launch, offset_after
from sandbox.numeric import TINY, Triple, add, scaled, wedge

# Under quadratic drag, range grows only as the logarithm of speed, so a search must stop somewhere.
FASTEST_STEPPED = 1e6

_TIME_RATIO = 1.25  # Between the flight times tried.


def times_to_try(problem: Problem) -> list[float]:
    shortest = min(problem.model.physics.dt, problem.max_time) / 64
    count = math.ceil(math.log(problem.max_time / shortest, _TIME_RATIO))
    times: list[float] = np.geomspace(shortest, problem.max_time, count + 1).tolist()
    return times


def best_speed(problem: Problem) -> float:
    """Past this, the speed limit or the cap on quadratic drag takes back most of what is added."""
    physics = problem.model.physics
    if not problem.model.is_discrete:
        return math.inf
    return min(physics.speed_limit, 0.5 / (physics.quadratic_drag * physics.dt + TINY))


def fastest_shots(problem: Problem) -> list[tuple[float, Triple]]:
    """Where speed runs out, a hit is only possible between these shots' times, which can be so
    close that `times_to_try` steps over them."""
    speed = best_speed(problem)
    return solutions(problem, speed) if speed < FASTEST_STEPPED else []


def times_between(shots: list[tuple[float, Triple]]) -> list[float]:
    times: list[float] = np.linspace(shots[0][0], shots[-1][0], 33).tolist() if shots else []
    return sorted(set(times))


def launch_for(problem: Problem, time: float) -> tuple[Triple, bool]:
    """The muzzle velocity that hits at `time`, and whether it does. If not, it is a near guess."""
    model, shooter = problem.model, problem.shooter_velocity
    p, q, _, _ = (model.closed_form or TextbookForm(model.physics.drag_rate)).at(time)
    vector = required(problem, time, p, q)
    if math.hypot(*vector) >= LARGEST * p:  # The drag leaves nothing of any launch.
        return vector, False
    muzzle = scaled(vector, 1 / p)
    launch = add(muzzle, shooter)
    if Launch(model, launch).form_until(time):
        return muzzle, True
    flown = _shoot_for(problem, time, launch)
    return (muzzle, False) if flown is None else (add(flown, shooter, -1.0), True)


def _shoot_for(problem: Problem, time: float, guess: Triple) -> Triple | None:
    """Newton's method on the launch velocity, shortening any correction that does not help."""
    model, physics = problem.model, problem.model.physics
    plane = Plane.holding(physics, problem.target_at(time))
    goal = plane.flatten(problem.target_at(time))
    step, part = divmod(time / physics.dt, 1.0)

    def miss_of(launch: complex) -> complex:
        return complex(offset_after(model, launch, int(step), part) - goal)

    launch = plane.flatten(guess)
    launch *= min(1.0, 0.9 * best_speed(problem) / (abs(launch) + TINY))
    miss = miss_of(launch)
    for _ in range(40):
        if abs(miss) <= 1e-10:
            break
        nudge = 1e-6 * (abs(launch) + 1e-3)
        by_x, by_y = ((miss_of(launch + way * nudge) - miss) / nudge for way in (1, 1j))
        change = complex(wedge(miss, by_y), wedge(by_x, miss)) / (wedge(by_x, by_y) + TINY)
        change *= min(1.0, 4 * (abs(launch) + 1) / (abs(change) + TINY))
        if abs(launch - change) > FASTEST_STEPPED:
            break
        for _ in range(6):
            if abs(closer := miss_of(launch - change)) < 0.99 * abs(miss):
                launch, miss = launch - change, closer
                break
            change /= 3
        else:
            break
    return plane.lift(launch) if abs(miss) <= TOLERANCE else None
