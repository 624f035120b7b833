"""More tries, round attempts that may have other hits too close by for a sketch to part them."""

import math
from collections.abc import Callable, Iterator

from sandbox.aiming.flown.miss import NONE, least_squares
from sandbox.aiming.flown.newton import TOLERANCE, Attempt, Change, Seed, changed
from sandbox.aiming.flown.snags import has_snagged
from sandbox.aiming.problem import Problem
from sandbox.numeric import TINY

_MOST_DOUBTS = 4
_MOST_RETURNS = 3  # To the same jump, which shows that nothing else is there.
_SHARES_AWAY, _STEPS_AWAY = (1 / 5, 1 / 16), (2.3, 1.3, 0.7, 0.3)  # From the time of the hit.


def look_again(
    problem: Problem, attempts: list[Attempt], settle: Callable[[Seed, float], Attempt]
) -> Iterator[Attempt]:
    dt, doubtful = problem.model.physics.dt, list[Attempt]()
    for attempt in attempts:
        is_new = attempt.slopes and all(abs(other.time - attempt.time) > dt for other in doubtful)
        if is_new and (
            _grazes(problem, attempt, attempts) or has_snagged(problem.model.physics, attempt)
        ):
            doubtful.append(attempt)

    for attempt in doubtful[:_MOST_DOUBTS]:
        returns = 0
        for seed in _seeds_round(problem, attempt):
            yield (again := settle(seed, TOLERANCE / 1000))  # Such hits are easily blurred.
            returns += again.is_at_jump and abs(again.time - attempt.time) < dt
            if returns == _MOST_RETURNS:
                break


def _seeds_round(problem: Problem, attempt: Attempt) -> Iterator[Seed]:
    along, step = (
        Change(1.0, _turns_to_wait(attempt)),
        min(problem.model.physics.dt, attempt.time / 8),
    )
    waits = [attempt.time * share for share in _SHARES_AWAY]
    for wait in waits + [step * steps for steps in _STEPS_AWAY]:
        if max(map(abs, along.turns)) * wait < math.pi:
            yield from (changed(attempt, along, way * wait, problem.max_time) for way in (1, -1))


def _grazes(problem: Problem, attempt: Attempt, others: list[Attempt]) -> bool:
    """At the edge of reach, a flight runs along the front that all flights make at that time.
    Hits come in pairs there, and a flight's corners can make a pair into several."""
    physics = problem.model.physics
    corner = physics.pull * physics.dt  # How much the velocity turns by, from step to step.
    if attempt.distance > corner * physics.dt + TOLERANCE:
        return False
    across = attempt.rate
    for slope, turn in zip(attempt.slopes, _turns_to_wait(attempt), strict=True):
        across = across.plus(slope, turn)
    gaps = [abs(other.time - attempt.time) for other in others if other.hits]
    has_twin = any(physics.dt < gap < attempt.time / 2 for gap in gaps)
    return bool(abs(across) < 3 * corner + (0.01 if has_twin else 0.15) * abs(attempt.rate))


def _turns_to_wait(attempt: Attempt) -> list[float]:
    """How fast the dials must turn to keep the miss least as the time of the hit moves on."""
    damping = 1e-6 * max(slope.dot(slope) for slope in attempt.slopes) + TINY
    return least_squares(list(attempt.slopes), NONE - attempt.rate, damping)
