"""Aiming at one target with no closed form: `sketch` the flights, find `seeds` where they pass the
target, and `settle` each seed on real flights."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from sandbox.aiming.launches import Launches
from sandbox.aiming.newton import TOLERANCE, Attempt, Fire, least_squares, settle
from sandbox.aiming.problem import Hit, Problem
from sandbox.aiming.seeds import Seed, seeds
from sandbox.aiming.sketch import Sketch, sketch
from sandbox.aiming.two_arcs import two_arcs
from sandbox.numeric import TINY, ZERO, Array, Vector3

_LOST = Vector3(math.inf, 0.0, 0.0), Vector3(*ZERO)
_TRIAL_STEPS = 256
_MOST_DOUBTS = 4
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
    return settle(fire, seed.time, seed.dials, slopes, problem.max_time, close)


def attempts(
    problem: Problem, launches: Launches, fire: Fire[Vector3]
) -> Iterator[Attempt[Vector3]]:
    """From every seed of a sketch."""
    so_far = []
    for seed in sorted(seeds_for(problem, launches))[:_MOST_SEEDS]:
        so_far.append(_settled(problem, fire, seed))
        yield so_far[-1]
    for attempt in _in_doubt(problem, so_far):
        for seed in _seeds_around(problem, attempt):
            yield _settled(problem, fire, seed, TOLERANCE / 1000)  # Such hits are easily blurred.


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


def _in_doubt(problem: Problem, attempts: list[Attempt[Vector3]]) -> list[Attempt[Vector3]]:
    """Attempts that may have other hits close by, too close for the sketch to part them."""
    dt, found = problem.model.physics.dt, list[Attempt[Vector3]]()
    for attempt in attempts:
        is_new = all(abs(other.time - attempt.time) > dt for other in found)
        if (
            attempt.slopes
            and is_new
            and (_grazes(problem, attempt, attempts) or _has_snagged(problem, attempt))
        ):
            found.append(attempt)
    return found[:_MOST_DOUBTS]


def _grazes(problem: Problem, attempt: Attempt[Vector3], others: list[Attempt[Vector3]]) -> bool:
    """At the edge of reach, a flight runs along the front that all flights make at that time.
    Hits come in pairs there, and a flight's corners can make a pair into several."""
    physics = problem.model.physics
    corner = physics.pull * physics.dt  # How much the velocity turns by, from step to step.
    if attempt.distance > corner * physics.dt + TOLERANCE:
        return False
    across = attempt.rate
    for slope, turn in zip(attempt.slopes, _turns_to_wait(attempt), strict=True):
        across = across + slope * turn
    gaps = [abs(other.time - attempt.time) for other in others if other.hits]
    has_twin = any(physics.dt < gap < attempt.time / 2 for gap in gaps)
    return bool(abs(across) < 3 * corner + (0.01 if has_twin else 0.15) * abs(attempt.rate))


def _has_snagged(problem: Problem, attempt: Attempt[Vector3]) -> bool:
    """A step with an `if` makes the flight jump as the barrel turns, which can stop a search."""
    physics = problem.model.physics
    is_near = TOLERANCE < attempt.distance < 2 * abs(attempt.rate) * physics.dt
    return is_near and (physics.step is not None or physics.preset.limits_each_axis)


def _seeds_around(problem: Problem, attempt: Attempt[Vector3]) -> Iterator[Seed]:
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
