"""The closed form with the speed left open. Each flight time has one launch that hits, so aiming by
angle, by apex or for the least speed is a search over the time alone."""

import math
from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from sandbox.aiming.closed.inversion import required
from sandbox.aiming.problem import Problem
from sandbox.aiming.shot import Hit
from sandbox.arguments import LARGEST, SMALLEST
from sandbox.ballistics.closed_form import TextbookForm
from sandbox.ballistics.launch import Launch
from sandbox.ballistics.search import all_roots, best_time
from sandbox.numeric import TINY, Triple, add, scaled

_TIME_RATIO = 1.25  # Between the flight times tried.
_MOST_DIPS = 3  # In the speed that each time needs. A moving target can make more than one.


def holds_at_any_speed(problem: Problem) -> bool:
    model = problem.model
    return bool(model.closed_form) and not (model.is_discrete and model.physics.has_speed_limit)


def holds_for(problem: Problem, hit: Hit) -> bool:
    launch = Launch(problem.model, add(hit.muzzle, problem.shooter_velocity))
    return launch.form_until(hit.time) is not None


def hit_at(problem: Problem, time: float) -> Hit | None:
    """By the closed form. Where there is none, this is a guess from the linear drag alone."""
    muzzle, is_real = _nearest_muzzle(problem, time)
    return Hit(time, muzzle) if is_real else None


def hits_where(problem: Problem, excess: Callable[[Hit], float]) -> Iterator[Hit]:
    """Those at which `excess` changes sign and the closed form holds, earliest first."""

    @cache
    def excess_at(time: float) -> float:
        return excess(Hit(time, _nearest_muzzle(problem, time)[0]))

    for time in all_roots(excess_at, _times_to_try(problem)) if problem.model.closed_form else ():
        if (hit := hit_at(problem, time)) and holds_for(problem, hit):
            yield hit


def slowest_hit(problem: Problem) -> Hit | None:
    """A guess where `hit_at` is."""

    def speed_at(time: float) -> float:
        return hit.speed if (hit := hit_at(problem, time)) else math.inf

    times, dt = _times_to_try(problem), problem.model.physics.dt
    speeds = [math.inf, *map(speed_at, times), math.inf]
    dips = sorted(
        (at, time)
        for time, before, at, after in zip(times, speeds, speeds[1:], speeds[2:], strict=False)
        if before > at <= after
    )
    bests = [best_time(speed_at, time, dt, problem.max_time) for _, time in dips[:_MOST_DIPS]]
    return hit_at(problem, min(bests, key=speed_at, default=dt))


def _nearest_muzzle(problem: Problem, time: float) -> tuple[Triple, bool]:
    """The muzzle velocity that hits at `time`, and whether it does. It does not if the barrel
    alone overshoots, or the drag leaves nothing of any launch."""
    model, rate = problem.model, problem.model.physics.drag_rate
    p, q, _, _ = (model.closed_form or (TextbookForm(rate) if rate else model.undamped)).at(time)
    vector = required(problem, time, p, q)
    distance = math.hypot(*vector)
    speed = (distance - problem.barrel) / (p + TINY)
    is_real = 0 <= speed < LARGEST and p > 0
    return scaled(vector, min(max(speed, SMALLEST), LARGEST) / (distance + TINY)), is_real


def _times_to_try(problem: Problem) -> list[float]:
    shortest = min(problem.model.physics.dt, problem.max_time) / 64
    count = math.ceil(math.log(problem.max_time / shortest, _TIME_RATIO))
    times: list[float] = np.geomspace(shortest, problem.max_time, count + 1).tolist()
    return times
