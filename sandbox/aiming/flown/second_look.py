"""More seeds, round attempts that may have other hits too close by for a sketch to part them."""

from collections.abc import Iterator

from sandbox.aiming.flown.jumps import has_snagged
from sandbox.aiming.flown.newton import TOLERANCE, Attempt, least_squares
from sandbox.aiming.flown.seeds import Seed
from sandbox.aiming.problem import Problem
from sandbox.numeric import TINY, Vector3

_MOST_DOUBTS = 4
_STEPS_AWAY, _SHARES_AWAY = (0.3, 0.7, 1.3, 2.3), (1 / 16, 1 / 5)  # Of the time of the hit.


def seeds_nearby(problem: Problem, attempts: list[Attempt[Vector3]]) -> Iterator[Seed]:
    dt, doubtful = problem.model.physics.dt, list[Attempt[Vector3]]()
    for attempt in attempts:
        is_new = attempt.slopes and all(abs(other.time - attempt.time) > dt for other in doubtful)
        if is_new and (
            _grazes(problem, attempt, attempts) or has_snagged(problem.model.physics, attempt)
        ):
            doubtful.append(attempt)

    for attempt in doubtful[:_MOST_DOUBTS]:
        turns, step = _turns_to_wait(attempt), min(dt, attempt.time / 8)
        waits = [step * steps for steps in _STEPS_AWAY]
        waits += [attempt.time * share for share in _SHARES_AWAY]
        for wait in (*waits, *(-wait for wait in waits)):
            dials = [at + turn * wait for at, turn in zip(attempt.dials, turns, strict=True)]
            yield Seed(attempt.time + wait, dials)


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


def _turns_to_wait(attempt: Attempt[Vector3]) -> list[float]:
    """How fast the dials must turn to keep the miss least as the time of the hit moves on."""
    damping = 1e-6 * max(slope.dot(slope) for slope in attempt.slopes) + TINY
    return least_squares(attempt.slopes, -attempt.rate, damping)
