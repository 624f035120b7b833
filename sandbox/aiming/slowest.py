"""The search for the least speed: the speed that each flight time needs, at its lowest."""

import math

from sandbox.aiming.allowance import long_flight
from sandbox.aiming.closed.inversion import holds, muzzle_for
from sandbox.aiming.flown.launches import Launches
from sandbox.aiming.flown.newton import Attempt, settle
from sandbox.aiming.flown.search import firing
from sandbox.aiming.flown.seeds import Seed
from sandbox.aiming.open_speed import (
    MOST_SEEDS,
    guide,
    guide_is_near,
    open_seeds,
    settle_speed,
    times_to_try,
    useful_speed,
)
from sandbox.aiming.problem import Hit, Problem
from sandbox.ballistics.search import best_time
from sandbox.numeric import Vector3

_FINEST_EASING = 1e-5  # As a share of the speed.
_PAST_THE_DIP = 8  # How far to look, in flight times of the slowest shot by the guide.


def slowest_hit(problem: Problem) -> Hit | None:
    hit = _slowest_by_guide(problem)
    if holds(problem, math.hypot(*hit[1]) if hit else 1e14):
        return hit
    if problem.allowance:
        # The speed may fall for as long as there is time, which is too long to follow by flying.
        dip = hit[0] if hit and hit[0] < problem.max_time / _PAST_THE_DIP else 0.0
        latest = max(long_flight(problem.model.physics), _PAST_THE_DIP * dip)
        sooner = problem._replace(max_time=min(latest, problem.max_time))
        if found := _slowest_flown(sooner, _slowest_by_guide(sooner)):
            return found
    if not (found := _slowest_flown(problem, hit)):
        problem.confirm_out_of_reach()
    return found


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
    seeds = open_seeds(problem, launches._replace(fastest=1.1 * math.exp(slowest())))
    for seed in sorted(seeds, key=lambda seed: seed.dials)[:MOST_SEEDS]:
        is_new = all(not 0.6 < seed.time / other.time < 1.6 for other in known)
        if seed.dials[0] < slowest() + (0.2 if is_new else -0.3):
            follow(seed)
    best = min(known, key=lambda attempt: attempt.dials, default=None)
    if best and (problem.model.physics.step or best.dials[0] > math.log(useful_speed(problem))):
        return _eased_off(problem, best.time, best.dials)
    return best and (best.time, launches.muzzle(best.dials))


def _eased_off(problem: Problem, time: float, dials: list[float]) -> Hit:
    """Lowers the speed while a hit remains. Over a speed limit, a whole run of speeds hits at
    nearly one time, which following the time does not show."""
    speed, way = math.exp(dials[0]), dials[1:]
    easing, growth = _FINEST_EASING, 10.0
    while easing >= _FINEST_EASING and speed > 1e-6:
        slower = speed * math.exp(-easing)
        fire = firing(problem, Launches.towards(problem, slower))
        attempt = settle(fire, time, way, [], problem.max_time)
        if attempt.hits and problem.counts(attempt.time):
            speed, way, time = slower, attempt.dials, attempt.time
        else:
            growth = 0.5
        easing *= growth
    return time, Launches.towards(problem, speed).muzzle(way)
