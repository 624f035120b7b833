"""Aiming with the speed left open: by time, by apex, by angle, and for the least speed.

The closed form gives the one launch for each flight time, so the others search the time for the
launch that has what they want. Where that is not the real flight it is still a guide: a seed for
Newton's method, along with those of a sketch over a range of speeds.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Generic, NamedTuple

import numpy as np

from sandbox.aiming.closed.inversion import muzzle_for, nearest_muzzle
from sandbox.aiming.flown.jumps import past_snags
from sandbox.aiming.flown.launches import Launches
from sandbox.aiming.flown.newton import TOLERANCE, Attempt, Fire, Miss, settle
from sandbox.aiming.flown.search import firing, seeds_for
from sandbox.aiming.flown.seeds import Seed
from sandbox.aiming.flown.sketch import Sketch
from sandbox.aiming.problem import Hit, Problem, Shot
from sandbox.ballistics.closed_form import ClosedForm, TextbookForm
from sandbox.ballistics.launch import Launch
from sandbox.ballistics.search import all_roots
from sandbox.numeric import TINY, Array, Triple, Vector3, add

MOST_SEEDS = 8

_TIME_RATIO = 1.25  # Between the flight times tried.
_LOW_PEAK = 1000  # In target distances: how far that speed would carry with no drag.
_SEED_ERROR = 1.1  # The ratio by which a seed's time may be off.
_LONGEST_GUIDE = 4096  # Steps.
_PAST_THE_CAP = 3.0  # From `useful_speed`, on the dial of the speed.


def guide(problem: Problem) -> ClosedForm:
    """The closed form, or where there is none, the one that is most like the flight."""
    model, rate = problem.model, problem.model.physics.drag_rate
    return model.closed_form or (TextbookForm(rate) if rate else model.undamped)


def guide_is_true(problem: Problem, muzzle: Triple, time: float) -> bool:
    return bool(Launch(problem.model, add(muzzle, problem.shooter_velocity)).form_until(time))


def guide_is_near(problem: Problem, muzzle: Triple, time: float) -> bool:
    """Whether it is worth a try. A long flight, or much quadratic drag, is nothing like it."""
    physics = problem.model.physics
    drag = physics.quadratic_drag * math.hypot(*muzzle) * time
    return drag < 2 and time < _LONGEST_GUIDE * physics.dt


def guide_is_always_true(problem: Problem) -> bool:
    model = problem.model
    return bool(model.closed_form) and not (model.is_discrete and model.physics.has_speed_limit)


def times_to_try(problem: Problem) -> list[float]:
    shortest = min(problem.model.physics.dt, problem.max_time) / 64
    count = math.ceil(math.log(problem.max_time / shortest, _TIME_RATIO))
    times: list[float] = np.geomspace(shortest, problem.max_time, count + 1).tolist()
    return times


def launch_at(problem: Problem, time: float) -> Triple | None:
    """The muzzle velocity that hits at `time`, if any does."""
    muzzle = muzzle_for(problem, guide(problem), time)
    if guide_is_always_true(problem) or (muzzle and guide_is_true(problem, muzzle, time)):
        return muzzle
    launches = Launches.towards(problem)
    hits = (attempt for attempt in attempts_at(problem, launches, time) if attempt.hits)
    return next((launches.muzzle(attempt.dials) for attempt in hits), None)


def attempts_at(problem: Problem, launches: Launches, time: float) -> Iterator[Attempt[Vector3]]:
    """To hit at `time` on real flights: from the guide, and then from a sketch."""
    fire = firing(problem, launches)
    if muzzle := muzzle_for(problem, guide(problem), time):
        yield settle_speed(problem, fire, Seed(time, launches.dials(muzzle)))

    def lateness(flights: Sketch) -> Array:
        """As a distance, so that it weighs about as much as the miss."""
        scale = math.hypot(*problem.target_at(time)) + problem.model.physics.pull * time**2
        grid = np.full(flights.positions.shape[1:-1], scale)
        late: Array = np.multiply.outer(flights.times / time - 1, grid)
        return late

    for seed in seeds_for(problem._replace(max_time=time), launches, lateness)[:MOST_SEEDS]:
        yield settle_speed(problem, fire, Seed(time, seed.dials))


class Wish(NamedTuple, Generic[Miss]):
    """What a shot must have, besides hitting."""

    launches: Launches
    fire: Fire[Miss]
    excess: Callable[[float, Triple], float]  # Zero where a launch of the guide has it.
    is_met: Callable[[float, Triple], bool]
    sketched_excess: Callable[[Sketch], Array] | None = None
    has_time: Callable[[float], bool] = bool  # False where a flight is too short to have it.


def earliest(problem: Problem, wish: Wish[Miss]) -> Shot | None:
    seeds = list[Seed]()
    for time, muzzle in _guide_roots(problem, wish.excess):
        if not seeds and guide_is_true(problem, muzzle, time):
            if wish.is_met(time, muzzle):
                return problem.shot(time, muzzle)
        elif len(seeds) < 2 and guide_is_near(problem, muzzle, time):
            seeds.append(Seed(time, wish.launches.dials(muzzle)))
    if guide_is_always_true(problem):
        return None

    best = _earliest_from(problem, wish, seeds, None)
    sooner = problem._replace(max_time=best[0]) if best else problem
    seeds = open_seeds(sooner, wish.launches, wish.sketched_excess)
    fast = math.log(useful_speed(problem))
    best = _earliest_from(problem, wish, [seed for seed in seeds if seed.dials[0] <= fast], best)
    if not best:
        best = _earliest_from(problem, wish, [seed for seed in seeds if seed.dials[0] > fast], None)
    if not best and _has_sharp_peak(problem):
        closer = wish.launches._replace(slowest=useful_speed(problem) / 6)
        best = _earliest_from(problem, wish, seeds_for(problem, closer, wish.sketched_excess), None)
    if not best:
        problem.confirm_out_of_reach()
    return best and problem.shot(*best)


def _earliest_from(
    problem: Problem, wish: Wish[Miss], seeds: list[Seed], best: Hit | None
) -> Hit | None:
    seeds = [seed for seed in seeds if wish.has_time(_SEED_ERROR * seed.time)]
    for seed in sorted(seeds[: 2 * MOST_SEEDS]):
        if best and seed.time > _SEED_ERROR * best[0]:
            break
        attempt = settle_speed(problem, wish.fire, seed, problem.max_time)
        hit = attempt.time, wish.launches.muzzle(attempt.dials)
        is_sooner = not best or attempt.time < best[0] * (1 - 1e-6)
        if attempt.hits and is_sooner and problem.counts(attempt.time) and wish.is_met(*hit):
            best = hit
    return best


def _guide_roots(problem: Problem, excess: Callable[[float, Triple], float]) -> Iterator[Hit]:
    form = guide(problem)

    @cache
    def excess_at(time: float) -> float:
        return excess(time, nearest_muzzle(problem, form, time)[0])

    for time in all_roots(excess_at, times_to_try(problem)):
        if muzzle := muzzle_for(problem, form, time):
            yield time, muzzle


def open_seeds(
    problem: Problem, launches: Launches, also: Callable[[Sketch], Array] | None = None
) -> list[Seed]:
    """A sharp peak of reach gets a sketch of its own."""
    speed = useful_speed(problem)
    seeds = seeds_for(problem, launches, also)
    if speed < launches.fastest and _has_sharp_peak(problem):
        at_peak = Launches.towards(problem, speed)
        for seed in seeds_for(problem, at_peak)[:2]:
            seeds.insert(0, Seed(seed.time, launches.dials(at_peak.muzzle(seed.dials))))
    return seeds


def _has_sharp_peak(problem: Problem) -> bool:
    """Under quadratic drag, reach peaks near `useful_speed` and falls to nothing at the cap. Where
    that peak is low, it is also too sharp for a sketch of all speeds."""
    physics = problem.model.physics
    lowest = _LOW_PEAK * physics.pull * math.hypot(*problem.offset)
    return bool(physics.quadratic_drag) and useful_speed(problem) ** 2 < lowest


def useful_speed(problem: Problem) -> float:
    """Just short of the speed limit, or of half the cap on quadratic drag."""
    physics = problem.model.physics
    if not problem.model.is_discrete:
        return math.inf
    most = min(physics.speed_limit, 0.5 / (physics.quadratic_drag * physics.dt + TINY))
    drift = math.hypot(*problem.shooter_velocity) + physics.pull * physics.dt
    return max(0.98 * most - drift, most / 4)


def settle_speed(
    problem: Problem,
    fire: Fire[Miss],
    seed: Seed,
    latest: float | None = None,
    slopes: Sequence[Miss] = (),
) -> Attempt[Miss]:
    """`settle`, where the first dial is the speed.

    Past `useful_speed`, more of it does nothing or does harm. A search that strays there cannot
    feel its way back, so it starts again from other speeds.
    """
    attempt = settle(fire, seed.time, seed.dials, list(slopes), latest)
    below = math.log(useful_speed(problem))
    if not attempt.hits and attempt.dials[0] >= below:
        for speed in _other_speeds(fire, seed, below):
            attempt = settle(fire, seed.time, [speed, *seed.dials[1:]], [], latest)
            if attempt.hits:
                break
    return past_snags(problem.model.physics, fire, attempt, latest)


def _other_speeds(fire: Fire[Miss], seed: Seed, useful: float) -> Iterator[float]:
    """As dials. The last is just short of the cap, past which every speed flies alike."""
    yield from (useful, seed.dials[0] + 0.25, seed.dials[0] - 0.35)

    @cache
    def miss_at(speed: float) -> Miss:
        return fire([speed, *seed.dials[1:]], seed.time)[0]

    low, high = useful, (past := useful + _PAST_THE_CAP)
    while high - low > 0.02 and math.isfinite(miss_at(past).dot(miss_at(past))):
        change = miss_at(middle := (low + high) / 2) - miss_at(past)
        low, high = (middle, high) if change.dot(change) > TOLERANCE**2 else (low, middle)
    if useful < low and high < past:
        yield low
