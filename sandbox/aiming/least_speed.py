"""`least_speed`: the speed that each flight time needs, at its lowest."""

import math

import numpy as np

from sandbox.aiming.allowance import long_flight
from sandbox.aiming.by_speed import flown_hits
from sandbox.aiming.by_time import AtTime
from sandbox.aiming.closed.inversion import holds
from sandbox.aiming.closed.open_speed import holds_at_any_speed, slowest_hit
from sandbox.aiming.flown.launches import Launches
from sandbox.aiming.flown.newton import Seed, settle
from sandbox.aiming.flown.search import MOST_SEEDS, Search
from sandbox.aiming.flown.snags import has_snagged
from sandbox.aiming.flown.speed_dial import SpeedDial, speed_dials
from sandbox.aiming.problem import Problem, pose
from sandbox.aiming.shot import Hit, Shot
from sandbox.arguments import SMALLEST, Vector
from sandbox.ballistics.search import best_time
from sandbox.engines.physics import Physics

_PAST_THE_DIP = 8  # How far to look, in flight times of the slowest shot under linear drag alone.
_MOST_DIPS, _SPEEDS_TRIED = 4, 8
_MOST_DRAG = 3  # In q·distance. With more, a guess that leaves it out is of no use.
_FINEST_EASING = 1e-5  # As a share of the speed.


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
    guess = slowest_hit(problem)
    if holds_at_any_speed(problem) or (guess and holds(problem, guess.speed)):
        return problem.answer(guess)
    dips = list[Hit]()
    for dial in speed_dials(problem):
        if all(dial.least_speed < dip.speed for dip in dips):
            dips += _Descent(problem, dial, guess).dips()
    return problem.answer(min(dips, key=lambda dip: dip.speed, default=None))


class _Descent:
    """On real flights: goes downhill from each start that promises a slower hit."""

    def __init__(self, problem: Problem, dial: SpeedDial, guess: Hit | None) -> None:
        self._problem, self._dial, self._guess = problem, dial, guess
        self._launches, self._dips = Launches.towards(problem, dial), list[Hit]()
        self._latest = problem.max_time
        if problem.allowance:
            # The speed may fall for as long as there is time: too long to follow by flying.
            dip = guess.time if guess and guess.time < problem.max_time / _PAST_THE_DIP else 0.0
            soon = max(long_flight(problem.model.physics), _PAST_THE_DIP * dip)
            self._latest = min(soon, problem.max_time)

    def dips(self) -> list[Hit]:
        problem, guess = self._problem, self._guess
        drag = problem.model.physics.quadratic_drag * math.hypot(*problem.offset)
        if (
            guess
            and guess.time <= self._latest
            and drag < _MOST_DRAG
            and self._dial.is_under_half_the_cap
        ):
            self._go_down(guess)
        starts = self._sketched_starts()
        for start in starts[:MOST_SEEDS]:
            if len(self._dips) < _MOST_DIPS and all(
                self._could_beat(start, dip) for dip in self._dips
            ):
                self._go_down(start)
        if starts and not self._dips:
            # Where the launch hardly matters, a sketch cannot tell which way to fire. `aim` can.
            speeds = [start.speed + SMALLEST for start in starts]
            tried = np.geomspace(min(speeds), max(speeds), _SPEEDS_TRIED).tolist()
            if hit := next((hit for speed in tried for hit in flown_hits(problem, speed)), None):
                self._go_down(hit)
        return self._dips

    def _sketched_starts(self) -> list[Hit]:
        """The slowest first. None is much faster than a dip that is known."""
        dial, launches = self._dial, self._launches
        if self._dips:
            dial = dial._replace(highest=launches.dials(self._dips[0].muzzle)[0] + 0.1)
        seeds = Search(self._problem, launches._replace(speed=dial)).seeds()
        starts = [Hit(seed.time, launches.muzzle(seed.dials)) for seed in seeds]
        return sorted(starts, key=lambda start: (start.time > self._latest, start.speed))

    def _could_beat(self, start: Hit, dip: Hit) -> bool:
        """A sketch's speeds are rough, so near a known dip a start must be much the slower."""
        if start.time > self._latest >= dip.time:
            return False
        is_near = 0.6 < start.time / dip.time < 1.6
        return start.speed < dip.speed * (0.55 if is_near else 1.2)

    def _go_down(self, start: Hit) -> None:
        problem = self._problem
        if start.time <= self._latest:
            problem = problem._replace(max_time=self._latest)
        search = Search(problem, self._launches)
        if hit := search.hit_from(search.seed_of(start)):
            self._dips.append(_eased_off(problem, _at_best_time(search, hit)))


def _at_best_time(search: Search, start: Hit) -> Hit:
    """Aims by time, each try from the nearest so far, for the time that needs the least speed."""
    problem, hits = search.problem, [start]
    physics, seeds = problem.model.physics, [search.seed_of(start)]

    def speed_at(time: float) -> float:
        nearest = min(seeds, key=lambda seed: abs(seed.time - time))
        attempt = AtTime(problem._replace(max_time=time), search.launches).settle(nearest)
        if hit := search.hit(attempt):
            hits.append(hit)
        elif not has_snagged(physics, attempt):  # That is no answer, but shows the way down.
            return math.inf
        seeds.append(Seed(time, attempt.dials, attempt.slopes))
        return math.hypot(*search.launches.muzzle(attempt.dials))

    best_time(speed_at, start.time, physics.dt, problem.max_time, precision=1e-7)
    return min(hits, key=lambda hit: hit.speed)


def _eased_off(problem: Problem, hit: Hit) -> Hit:
    """Lowers the speed while a hit remains. Over a speed limit, a whole run of speeds hits at
    nearly one time, which following the time does not show."""
    easing, growth = _FINEST_EASING, 10.0
    while easing >= _FINEST_EASING and hit.speed > 1e-6:
        search = Search(problem, Launches.towards(problem, hit.speed * math.exp(-easing)))
        if slower := search.hit(settle(search.fire, search.seed_of(hit), problem.max_time)):
            hit = slower
        else:
            growth = 0.5
        easing = min(easing * growth, 2.0)
    return hit
