"""Aiming at one target with no closed form: `sketch` the flights, find `seeds` where they pass the
target, and `settle` each seed on real flights. Every way of aiming is this search, with its own
`Launches`."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from sandbox.aiming.flown.launches import Launches
from sandbox.aiming.flown.miss import NONE, Miss
from sandbox.aiming.flown.newton import TOLERANCE, Attempt, Seed, settle
from sandbox.aiming.flown.second_look import look_again
from sandbox.aiming.flown.seeds import Grid, seeds
from sandbox.aiming.flown.sketch import Sketch, sketch
from sandbox.aiming.flown.snags import past_jumps, past_limit
from sandbox.aiming.problem import Problem
from sandbox.aiming.shot import Hit
from sandbox.numeric import Array, add

_LOST = Miss(math.inf, 0.0), NONE
MOST_SEEDS = 24  # More than this mean that a whole run of launches, or of times, hits.
_TIME_ERROR = 1.3  # The ratio by which a seed's time may be off.


class Search:
    def __init__(self, problem: Problem, launches: Launches) -> None:
        self.problem, self.launches = problem, launches

    def fire(self, time: float, dials: list[float]) -> tuple[Miss, Miss]:
        """The miss of a real flight, and how fast it is changing."""
        if not self.problem.may_fly(time):
            return _LOST
        try:
            miss, rate = self.problem.miss(self.launches.muzzle(dials), time)
        except ValueError:  # A typed step has blown up. Other launches may still hit.
            return _LOST
        return Miss(*miss), Miss(*rate)

    def sketched_misses(self, flights: Sketch, targets: Array) -> Array:
        """The same for a whole sketch: (times, *settings, parts)."""
        misses: Array = flights.positions - targets
        return misses

    def soonest(self, _times: Array) -> float:
        """No hit comes before this. It may be one of a sketch's `times`."""
        return 0.0

    def seeds(self) -> list[Seed]:
        """The likeliest first."""
        problem, (settings, muzzles) = self.problem, self.launches.grid()
        times, _ = flights = sketch(problem, muzzles)
        targets = np.transpose(np.broadcast_arrays(*problem.target_at(times), times)[:3])
        targets = targets.reshape(-1, *[1] * len(settings), 3)
        grid = Grid(times, settings, self.sketched_misses(flights, targets), targets)
        found = seeds(grid.since(self.soonest(times) / _TIME_ERROR), problem.barrel)
        return [seed for seed in found if seed.time < _TIME_ERROR * problem.max_time]

    def seed_of(self, guess: Hit) -> Seed:
        return Seed(guess.time, self.launches.dials(guess.muzzle))

    def settle(self, seed: Seed, close: float = TOLERANCE) -> Attempt:
        attempt = settle(self.fire, seed, self.problem.max_time, close)
        attempt = past_limit(self.problem, self.launches, self.fire, attempt)
        return past_jumps(self.problem, self.fire, attempt)

    def attempts(self) -> Iterator[Attempt]:
        """From every seed, and then from closer by where that may hide more."""
        so_far = []
        for seed in self._ranked_seeds():
            so_far.append(attempt := self.settle(seed))
            yield attempt
        yield from look_again(self.problem, so_far, self.settle)

    def hits(self) -> list[Hit]:
        """Some come more than once."""
        return list(filter(None, map(self.hit, self.attempts())))

    def first_hit(self) -> Hit | None:
        """By `_rank`. A seed can settle on a later hit than its own, so the next gets a try too."""
        so_far, hits = list[Attempt](), list[Hit]()
        for seed in self._ranked_seeds():
            if len(hits) == 2 or (hits and self._rank_of_seed(seed) > self._rank(hits[0])):
                break
            so_far.append(attempt := self.settle(seed))
            if hit := self.hit(attempt):
                hits.append(hit)
        again = filter(None, map(self.hit, look_again(self.problem, so_far, self.settle)))
        return min(hits or again, key=self._rank, default=None)

    def hit(self, attempt: Attempt) -> Hit | None:
        if attempt.hits and self.problem.counts(attempt.time):
            return Hit(attempt.time, self.launches.muzzle(attempt.dials))
        return None

    def hit_from(self, seed: Seed) -> Hit | None:
        return self.hit(self.settle(seed))

    def _ranked_seeds(self) -> list[Seed]:
        return sorted(self.seeds()[:MOST_SEEDS], key=self._rank_of_seed)

    def _rank_of_seed(self, seed: Seed) -> tuple[bool, float]:
        return self._rank(Hit(seed.time, self.launches.muzzle(seed.dials)))

    def _rank(self, hit: Hit) -> tuple[bool, float]:
        """By time. But speed over the limit, or over half the cap, is wasted, and comes last."""
        physics = self.problem.model.physics
        speed = math.hypot(*add(hit.muzzle, self.problem.shooter_velocity))
        is_wasted = speed > physics.speed_limit or physics.quadratic_drag * physics.dt * speed > 0.5
        return is_wasted, hit.time


def first_hit(searches: Iterable[Search]) -> Hit | None:
    """Of the first search that has any."""
    return next(filter(None, (search.first_hit() for search in searches)), None)


def with_part(misses: Array, more: Array) -> Array:
    """Sketched misses with one more number that must be zero."""
    return np.concatenate([misses, np.broadcast_to(more, misses.shape[:-1])[..., None]], axis=-1)
