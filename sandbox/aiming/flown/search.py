"""Aiming at one target with no closed form: `sketch` the flights, find `seeds` where they pass the
target, and `settle` each seed on real flights."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from sandbox.aiming.flown.jumps import past_snags
from sandbox.aiming.flown.launches import Launches
from sandbox.aiming.flown.newton import TOLERANCE, Attempt, Fire, settle
from sandbox.aiming.flown.second_look import seeds_nearby
from sandbox.aiming.flown.seeds import Seed, seeds
from sandbox.aiming.flown.sketch import Sketch, sketch
from sandbox.aiming.flown.two_arcs import two_arcs
from sandbox.aiming.problem import Hit, Problem
from sandbox.numeric import ZERO, Array, Vector3

_LOST = Vector3(math.inf, 0.0, 0.0), Vector3(*ZERO)
_TRIAL_STEPS = 256  # Enough for a typed step to show that it fails.
_MOST_SEEDS = 24  # More than this mean that a whole run of launches, or of times, hits.


def solve(problem: Problem, speed: float) -> list[Hit]:
    """Each shot at this speed. Some come more than once."""
    launches = Launches.towards(problem, speed)
    fire = firing(problem, launches)
    found = [_settled(problem, fire, seed) for seed in two_arcs(problem, launches, speed)]
    if not (found and _are_both_arcs(problem, *found)):
        found = list(attempts(problem, launches, fire))
    if not found and problem.model.physics.step:  # If the step itself fails, this says how.
        lob = launches.muzzle([1.0, 0.0])
        problem.miss(lob, min(_TRIAL_STEPS * problem.model.physics.dt, problem.max_time))
    return [
        (attempt.time, launches.muzzle(attempt.dials))
        for attempt in found
        if attempt.hits and problem.counts(attempt.time)
    ]


def _are_both_arcs(problem: Problem, low: Attempt[Vector3], high: Attempt[Vector3]) -> bool:
    """Close together, they may be one arc twice, or two among the several at the edge of reach."""
    return low.hits and high.hits and high.time - low.time > 8 * problem.model.physics.dt


def _settled(
    problem: Problem, fire: Fire[Vector3], seed: Seed, close: float = TOLERANCE
) -> Attempt[Vector3]:
    slopes = [Vector3(*slope) for slope in seed.slopes]
    attempt = settle(fire, seed.time, seed.dials, slopes, problem.max_time, close)
    return past_snags(problem.model.physics, fire, attempt, problem.max_time)


def attempts(
    problem: Problem, launches: Launches, fire: Fire[Vector3]
) -> Iterator[Attempt[Vector3]]:
    """From every seed of a sketch."""
    so_far = []
    for seed in sorted(seeds_for(problem, launches))[:_MOST_SEEDS]:
        so_far.append(_settled(problem, fire, seed))
        yield so_far[-1]
    for seed in seeds_nearby(problem, so_far):
        yield _settled(problem, fire, seed, TOLERANCE / 1000)  # Such hits are easily blurred.


def firing(problem: Problem, launches: Launches) -> Fire[Vector3]:
    def fire(dials: list[float], time: float) -> tuple[Vector3, Vector3]:
        try:
            return problem.miss(launches.muzzle(dials), time) if problem.may_fly(time) else _LOST
        except ValueError:  # A typed step has blown up. Other launches may still hit.
            return _LOST

    return fire


def seeds_for(
    problem: Problem, launches: Launches, also: Callable[[Sketch], Array] | None = None
) -> list[Seed]:
    """`also` gives one more number, for each point of the sketch, that must be zero."""
    settings, muzzles = launches.grid(problem)
    times, positions = flights = sketch(problem, muzzles)
    targets = np.transpose(np.broadcast_arrays(*problem.target_at(times), times)[:3])
    misses = positions - targets.reshape(-1, *[1] * len(settings), 3)
    if also:
        misses = np.concatenate([misses, also(flights)[..., None]], axis=-1)
    found = seeds(times, settings, misses, np.linalg.norm(targets, axis=1) + problem.barrel)
    return [seed for seed in found if seed.time < 1.3 * problem.max_time]


def may_hit_later(problem: Problem, speed: float | None) -> bool:
    """Whether some flight is still not leaving the target when `max_time` ends the search."""
    times, positions = sketch(problem, Launches.towards(problem, speed).grid(problem)[1])
    before, last = (
        np.linalg.norm(positions[row] - problem.target_at(times[row]), axis=-1) for row in (-2, -1)
    )
    return bool(times[-1] >= problem.max_time and (last <= before * (1 + 1e-9)).any())
