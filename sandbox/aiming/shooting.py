"""Aiming at one target with no closed form: `sketch` the flights, find `seeds` where they pass the
target, and `settle` each seed on real flights."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from sandbox.aiming.launches import Launches
from sandbox.aiming.newton import Attempt, Fire, least_squares, settle
from sandbox.aiming.problem import Hit, Problem
from sandbox.aiming.seeds import Seed, seeds
from sandbox.aiming.sketch import Sketch, sketch
from sandbox.aiming.two_arcs import two_arcs
from sandbox.numeric import TINY, ZERO, Array, Vector3

_LOST = Vector3(math.inf, 0.0, 0.0), Vector3(*ZERO)
_TRIAL_STEPS = 256
_MOST_SEEDS = 24  # More than this mean that a whole run of launches hits.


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


def _settled(problem: Problem, fire: Fire[Vector3], seed: Seed) -> Attempt[Vector3]:
    slopes = [Vector3(*slope) for slope in seed.slopes]
    return settle(fire, seed.time, seed.dials, slopes, problem.max_time)


def attempts(
    problem: Problem, launches: Launches, fire: Fire[Vector3]
) -> Iterator[Attempt[Vector3]]:
    """From every seed of a sketch."""
    so_far = []
    for seed in seeds_for(problem, launches)[:_MOST_SEEDS]:
        so_far.append(_settled(problem, fire, seed))
        yield so_far[-1]
    for attempt in _at_the_edge(problem, so_far):
        yield from (_settled(problem, fire, seed) for seed in _along_the_edge(problem, attempt))


def firing(problem: Problem, launches: Launches) -> Fire[Vector3]:
    def fire(dials: list[float], time: float) -> tuple[Vector3, Vector3]:
        try:
            return problem.miss(launches.muzzle(dials), time)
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


def _at_the_edge(problem: Problem, attempts: list[Attempt[Vector3]]) -> list[Attempt[Vector3]]:
    """Attempts that may have other hits close by, too close for the sketch to part them.

    Near the edge of reach, the flight runs almost along the front that all flights make at that
    time. Hits come in pairs there, and a flight's corners can make a pair into several.
    """
    physics, found = problem.model.physics, list[Attempt[Vector3]]()
    corner = physics.pull * physics.dt  # How much the velocity turns by, from step to step.
    for attempt in attempts:
        if attempt.distance > corner * physics.dt + 1e-6 or not attempt.slopes:
            continue
        across = attempt.rate
        for slope, turn in zip(attempt.slopes, _turns_to_wait(attempt), strict=True):
            across = across + slope * turn
        gaps = [abs(other.time - attempt.time) for other in attempts if other.hits]
        has_twin = any(physics.dt < gap < attempt.time / 2 for gap in gaps)
        is_grazing = abs(across) < 3 * corner + (0.01 if has_twin else 0.15) * abs(attempt.rate)
        if is_grazing and all(abs(other.time - attempt.time) > physics.dt for other in found):
            found.append(attempt)
    return found[:4]


def _along_the_edge(problem: Problem, attempt: Attempt[Vector3]) -> Iterator[Seed]:
    step = min(problem.model.physics.dt, attempt.time / 8)
    turns = _turns_to_wait(attempt)
    for wait in (
        0.3 * step,
        0.7 * step,
        1.3 * step,
        2.3 * step,
        attempt.time / 16,
        attempt.time / 5,
    ):
        for later in (-wait, wait):
            dials = [at + turn * later for at, turn in zip(attempt.dials, turns, strict=True)]
            yield Seed(attempt.time + later, dials)


def _turns_to_wait(attempt: Attempt[Vector3]) -> list[float]:
    """How fast the dials must turn to keep the miss least as the time of the hit moves on."""
    damping = 1e-6 * max(slope.dot(slope) for slope in attempt.slopes) + TINY
    return least_squares(attempt.slopes, -attempt.rate, damping)
