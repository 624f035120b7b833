"""Two things snag Newton's method, and bisection gets past both.

Over a speed limit, the speed does nothing, so no slope shows the way back. And a step with an `if`
makes the flight jump as a dial turns. Either way there is a launch nearby that passes on the other
side of the target. Between the two lies a hit, or the very jump that carries the flight over it.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial

from sandbox.aiming.flown.launches import Launches
from sandbox.aiming.flown.newton import (
    TOLERANCE,
    Attempt,
    Fire,
    Seed,
    change_to_hit,
    changed,
    fired,
    measured,
    settle,
)
from sandbox.aiming.flown.speed_dial import SpeedDial
from sandbox.aiming.problem import Problem
from sandbox.engines.physics import Physics
from sandbox.numeric import Triple, add, scaled

# As logarithms of the speed. Over a limit, a barrel or a moving shooter can make faster the way.
_SLOWER = 0.03, 0.12, 0.5, 1.0, 2.0, 4.0, 6.0, -0.25, -0.5, -1.0, -2.0
_FARTHER = 1.1, 1.9  # Shares of the change that should have hit.
_HALVINGS = 20


def can_jump(physics: Physics) -> bool:
    """Phaser's clamp on each axis is no jump, but snags a search as much."""
    return physics.preset.limits_each_axis or (physics.step is not None and physics.rule.can_jump)


def has_snagged(physics: Physics, attempt: Attempt) -> bool:
    """Whether it may be beside a jump, which is at most a step or two of flight, or of falling."""
    speed = abs(attempt.rate) + physics.pull * attempt.time
    return can_jump(physics) and TOLERANCE < attempt.distance < 2 * speed * physics.dt


def past_limit(problem: Problem, launches: Launches, fire: Fire, attempt: Attempt) -> Attempt:
    """Takes up a search that has stopped short, from slower launches."""
    if not (attempt.misses and isinstance(launches.speed, SpeedDial)):
        return attempt
    physics, shooter = problem.model.physics, problem.shooter_velocity

    def launch() -> Triple:
        return add(launches.muzzle(attempt.dials), shooter)

    def slowed(turn: float) -> Seed:
        muzzle = add(scaled(launch(), math.exp(-turn)), shooter, -1.0)
        return Seed(attempt.time, launches.dials(muzzle))

    if is_limited := 0 < physics.safe_speed < (speed := math.hypot(*launch())):
        attempt = settle(fire, slowed(math.log(speed / physics.safe_speed)), problem.max_time)
    if attempt.misses and (is_limited or physics.step):  # Which may have a limit of its own.
        return _bisected(fire, attempt, slowed, _SLOWER, problem.max_time)
    return attempt


def past_jumps(problem: Problem, fire: Fire, attempt: Attempt) -> Attempt:
    """Takes up a search that has stopped short. Over many jumps, it can stop a long way short."""
    physics = problem.model.physics
    while can_jump(physics) and attempt.misses:
        snag, change = attempt, change_to_hit(measured(fire, attempt))
        path = partial(changed, snag, change, latest=problem.max_time)
        attempt = _bisected(fire, snag, path, _FARTHER, problem.max_time)
        if attempt.is_at_jump and not has_snagged(physics, attempt):
            attempt = attempt._replace(is_at_jump=False)
        if attempt.distance > snag.distance / 2:
            return snag if snag.is_at_jump else attempt
    return attempt


def _bisected(
    fire: Fire, snag: Attempt, path: Callable[[float], Seed], shares: Sequence[float], latest: float
) -> Attempt:
    """A hit, or the nearer side of a jump over the target, or else the snag as it was."""

    def after(share: float) -> Attempt:
        return fired(fire, *path(share))

    def is_across(attempt: Attempt) -> bool:
        return attempt.distance < math.inf and attempt.miss.dot(snag.miss) < 0

    low, high = 0.0, next((share for share in shares if is_across(after(share))), 0.0)
    if not high:
        return snag
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (low, middle) if is_across(after(middle)) else (middle, high)
    sides = after(low), after(high)
    nearer = _nearest(*sides)
    again = settle(fire, Seed(nearer.time, nearer.dials), latest)
    if again.hits or abs(sides[0].miss - sides[1].miss) < nearer.distance:
        return _nearest(again, snag)
    return _nearest(again, nearer)._replace(is_at_jump=True)


def _nearest(*attempts: Attempt) -> Attempt:
    return min(attempts, key=lambda attempt: attempt.distance)
