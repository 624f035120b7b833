"""The one solver for a shot with no closed form: fire, see the miss, turn the dials, fire again.

It is Newton's method. The slope of the miss along time comes with each flight. The slopes along
the dials are corrected from each try (Broyden), and measured afresh only when that stops working.
A change that still does not help is damped (Levenberg), which also copes with a dial that does
nothing, such as the speed of a shot over the engine's limit.
"""

import math
from collections.abc import Callable, Sequence
from operator import mul
from typing import NamedTuple

from sandbox.aiming.flown.miss import NONE, Miss, least_squares

TOLERANCE = 5e-7  # We promise 1e-6.

_NUDGE = 1e-6  # For measuring a slope.
_LONGEST_TURN = 0.5  # Of a dial, or of the time as a share of itself.
_GOOD, _STALLED = 0.7, 0.995  # The share of the miss that a try leaves.
_MOST_TRIES = 40

Fire = Callable[[float, list[float]], tuple[Miss, Miss]]
"""From a time and the dials to the miss, and how fast that changes with time."""


class Seed(NamedTuple):
    """Where to start."""

    time: float
    dials: list[float]
    slopes: Sequence[Miss] = ()  # Of the miss along each dial, if known.


class Attempt(NamedTuple):
    time: float
    dials: list[float]
    slopes: Sequence[Miss]
    miss: Miss
    rate: Miss
    distance: float  # The size of the miss.
    is_at_jump: bool = False  # The next launch along passes on the other side of the target.

    @property
    def hits(self) -> bool:
        return self.distance <= TOLERANCE

    @property
    def misses(self) -> bool:
        """False too for a flight that was lost."""
        return TOLERANCE < self.distance < math.inf


class Change(NamedTuple):
    wait: float
    turns: list[float]  # Of each dial.


def settle(fire: Fire, seed: Seed, latest: float, close: float = TOLERANCE) -> Attempt:
    """The nearest to a hit from `seed`, no later than `latest`."""
    best, damping = fired(fire, min(seed.time, latest), seed.dials, seed.slopes), 0.0
    for _ in range(_MOST_TRIES):
        if not close < best.distance < math.inf or damping > 1:
            break
        is_measured = not best.slopes or damping > 0
        if not best.slopes:
            best = measured(fire, best)
        trial = _improved(fire, best, damping, latest)
        if is_measured and best.distance <= trial.distance < math.inf:
            # Along a curved valley, a good step looks bad until the next brings it back in.
            trial = _improved(fire, trial._replace(slopes=best.slopes), damping + 1e-4, latest)
        left = trial.distance / best.distance
        if left < _GOOD and not damping:
            best = trial
        elif left < 1:
            best, damping = trial._replace(slopes=()), damping / 10 * (damping > 1e-7)
            if is_measured and left > _STALLED:  # This is as near as any shot comes.
                return trial
        elif is_measured:
            damping = max(30 * damping, 1e-7)
        else:
            best = best._replace(slopes=())
    return best


def fired(fire: Fire, time: float, dials: list[float], slopes: Sequence[Miss] = ()) -> Attempt:
    miss, rate = fire(time, dials)
    return Attempt(time, dials, slopes, miss, rate, abs(miss))


def measured(fire: Fire, attempt: Attempt) -> Attempt:
    """With its slopes, from one more flight a dial."""
    slopes = []
    for index in range(len(attempt.dials)):
        nudged = attempt.dials.copy()
        nudged[index] += _NUDGE
        slopes.append(NONE.plus(fire(attempt.time, nudged)[0] - attempt.miss, 1 / _NUDGE))
    return attempt._replace(slopes=slopes)


def change_to_hit(attempt: Attempt, damping: float = 0.0) -> Change:
    """The one that would hit if the slopes held, cut to `_LONGEST_TURN`."""
    time, _, slopes, miss, rate, distance, _ = attempt
    strongest = max([slope.dot(slope) for slope in slopes]) + distance * distance
    if not math.isfinite(strongest):  # A flight that measured a slope was lost.
        return Change(0.0, [0.0] * len(slopes))
    excesses = least_squares([NONE.plus(rate, time), *slopes], miss, (damping + 1e-13) * strongest)
    back = -_LONGEST_TURN / max(_LONGEST_TURN, *map(abs, excesses))
    return Change(time * back * excesses[0], [back * excess for excess in excesses[1:]])


def changed(attempt: Attempt, change: Change, share: float, latest: float) -> Seed:
    dials = [at + share * turn for at, turn in zip(attempt.dials, change.turns, strict=True)]
    return Seed(min(attempt.time + share * change.wait, latest), dials)


def _improved(fire: Fire, attempt: Attempt, damping: float, latest: float) -> Attempt:
    """Fires the next try, and corrects the slopes by the part of its miss that they left out."""
    wait, turns = change = change_to_hit(attempt, damping)
    if not (wait or any(turns)) or not math.isfinite(wait + sum(turns)):
        return attempt
    time, dials, _ = changed(attempt, change, 1.0, latest)
    miss, rate = fire(time, dials)

    surprise = (miss - attempt.miss).plus(attempt.rate + rate, (attempt.time - time) / 2)
    for slope, turn in (turned := list(zip(attempt.slopes, turns, strict=True))):
        surprise = surprise.plus(slope, -turn)
    size = sum(map(mul, turns, turns)) + 1e-30
    slopes = [slope.plus(surprise, turn / size) for slope, turn in turned]
    return Attempt(time, dials, slopes, miss, rate, abs(miss))
