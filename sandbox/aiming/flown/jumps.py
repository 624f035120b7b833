"""A step with an `if` makes the flight jump as a dial turns, which can snag Newton's method.

From a snag, the step that should have hit overshoots. Bisecting it ends either at a hit, or at the
very jump that carries the flight over the target.
"""

import math

from sandbox.aiming.flown.newton import TOLERANCE, Attempt, Fire, Miss, fired, settle, step_to_hit
from sandbox.engines.physics import Physics

_HALVINGS = 20


def can_jump(physics: Physics) -> bool:
    return physics.step is not None or physics.preset.limits_each_axis


def has_snagged(physics: Physics, attempt: Attempt[Miss]) -> bool:
    """Whether it may be beside a jump, which is at most a step or two of flight, or of falling."""
    if not can_jump(physics):
        return False
    speed = attempt.rate.dot(attempt.rate) ** 0.5 + physics.pull * attempt.time
    return bool(TOLERANCE < attempt.distance < 2 * speed * physics.dt)


def past_snags(
    physics: Physics, fire: Fire[Miss], attempt: Attempt[Miss], latest: float | None
) -> Attempt[Miss]:
    """Takes up a search that has stopped short. Over many jumps, it can stop a long way short."""
    while can_jump(physics) and TOLERANCE < attempt.distance < math.inf:
        snag, attempt = attempt, _bisected(fire, attempt, latest)
        if attempt.is_at_jump and not has_snagged(physics, attempt):
            attempt = attempt._replace(is_at_jump=False)
        if attempt.distance > snag.distance / 2:
            return snag if snag.is_at_jump else attempt
    return attempt


def _bisected(fire: Fire[Miss], snag: Attempt[Miss], latest: float | None) -> Attempt[Miss]:
    """A hit, or the nearer side of a jump over the target, or else the snag as it was."""
    wait, turns = step_to_hit(fire, snag, latest)

    def after(share: float) -> Attempt[Miss]:
        dials = [at + share * turn for at, turn in zip(snag.dials, turns, strict=True)]
        return fired(fire, min(snag.time + share * wait, latest or snag.time), dials, [])

    def is_over(attempt: Attempt[Miss]) -> bool:
        return attempt.distance < math.inf and attempt.miss.dot(snag.miss) < 0

    low, high = 0.0, next((share for share in (1.1, 1.9) if is_over(after(share))), 0.0)
    if not high:
        return snag
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (low, middle) if is_over(after(middle)) else (middle, high)
    sides = after(low), after(high)
    nearer = min(sides, key=lambda side: side.distance)
    jump = sides[0].miss - sides[1].miss
    again = settle(fire, nearer.time, nearer.dials, [], latest)
    if again.hits or jump.dot(jump) < nearer.distance**2:
        return min(again, snag, key=lambda attempt: attempt.distance)
    return min(again, nearer, key=lambda attempt: attempt.distance)._replace(is_at_jump=True)
