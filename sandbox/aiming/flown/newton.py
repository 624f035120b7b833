"""The one solver for a shot with no closed form: fire, see the miss, turn the dials, fire again.

It is Newton's method. The slope of the miss along time comes with each flight. The slopes along
the dials are corrected from each try (Broyden), and measured afresh only when that stops working.
A change that still does not help is damped (Levenberg), which also copes with a dial that does
nothing, such as the speed of a shot over the engine's limit.
"""

import math
from collections.abc import Callable
from operator import add, mul
from typing import Generic, NamedTuple, Protocol, Self, TypeVar

TOLERANCE = 5e-7  # We promise 1e-6.

_NUDGE = 1e-6  # For measuring a slope.
_LONGEST_TURN = 0.5  # Of a dial, or of the time as a share of itself.
_GOOD, _STALLED = 0.7, 0.995  # The share of the miss that a try leaves.
_MOST_TRIES = 40


class _Vector(Protocol):
    def __add__(self, other: Self, /) -> Self: ...
    def __sub__(self, other: Self, /) -> Self: ...
    def __mul__(self, factor: float, /) -> Self: ...
    def dot(self, other: Self, /) -> float: ...


Miss = TypeVar("Miss", bound=_Vector)

Fire = Callable[[list[float], float], tuple[Miss, Miss]]
"""From the dials and a time to the miss, and how fast that changes with time."""


class Attempt(NamedTuple, Generic[Miss]):
    time: float
    dials: list[float]
    miss: Miss
    rate: Miss
    distance: float  # The size of the miss.
    slopes: list[Miss]  # Of the miss along each dial. Empty where they are not known.
    is_at_jump: bool = False  # The next launch along passes on the other side of the target.

    @property
    def hits(self) -> bool:
        return self.distance <= TOLERANCE


def settle(
    fire: Fire[Miss],
    time: float,
    dials: list[float],
    slopes: list[Miss],
    latest: float | None,
    close: float = TOLERANCE,
) -> Attempt[Miss]:
    """The nearest to a hit from a start. With no `latest` time, the time is fixed."""
    best, damping = fired(fire, min(time, latest or time), dials, slopes), 0.0
    for _ in range(_MOST_TRIES):
        if not close < best.distance < math.inf or damping > 1:
            break
        is_measured = not best.slopes or damping > 0
        if not best.slopes:
            best = _measured(fire, best)
        trial = _improved(fire, best, damping, latest)
        if is_measured and best.distance <= trial.distance < math.inf:
            # Along a curved valley, a good step looks bad until the next brings it back in.
            trial = _improved(fire, trial._replace(slopes=best.slopes), damping + 1e-4, latest)
        left = trial.distance / best.distance
        if left < _GOOD and not damping:
            best = trial
        elif left < 1:
            best, damping = trial._replace(slopes=[]), damping / 10 * (damping > 1e-7)
            if is_measured and left > _STALLED:  # This is as near as any shot comes.
                return trial
        elif is_measured:
            damping = max(30 * damping, 1e-7)
        else:
            best = best._replace(slopes=[])
    return best


def fired(fire: Fire[Miss], time: float, dials: list[float], slopes: list[Miss]) -> Attempt[Miss]:
    miss, rate = fire(dials, time)
    return Attempt(time, dials, miss, rate, math.sqrt(miss.dot(miss)), slopes)


def _measured(fire: Fire[Miss], attempt: Attempt[Miss]) -> Attempt[Miss]:
    for index in range(len(attempt.dials)):
        nudged = attempt.dials.copy()
        nudged[index] += _NUDGE
        slope = (fire(nudged, attempt.time)[0] - attempt.miss) * (1 / _NUDGE)
        attempt = attempt._replace(slopes=[*attempt.slopes, slope])
    return attempt


def step_to_hit(
    fire: Fire[Miss], attempt: Attempt[Miss], latest: float | None
) -> tuple[float, list[float]]:
    """How much longer to wait and how far to turn each dial, by slopes measured afresh."""
    return _step(_measured(fire, attempt._replace(slopes=[])), 0.0, latest)


def _step(
    attempt: Attempt[Miss], damping: float, latest: float | None
) -> tuple[float, list[float]]:
    time, _, miss, rate, distance, slopes, _ = attempt
    strongest = max([slope.dot(slope) for slope in slopes]) + distance * distance
    if not math.isfinite(strongest):  # A flight that measured a slope was lost.
        return 0.0, [0.0] * len(slopes)
    columns = [rate * (time if latest else 0.0), *slopes]
    excesses = least_squares(columns, miss, (damping + 1e-13) * strongest)
    back = -_LONGEST_TURN / max(_LONGEST_TURN, *map(abs, excesses))
    return time * back * excesses[0], [back * excess for excess in excesses[1:]]


def _improved(
    fire: Fire[Miss], attempt: Attempt[Miss], damping: float, latest: float | None
) -> Attempt[Miss]:
    """Fires the shot that would hit if the slopes held, and learns from it."""
    time, dials, miss, rate, _, slopes, _ = attempt
    wait, turns = _step(attempt, damping, latest)
    new_time = min(time + wait, latest or time)
    if not (wait or any(turns)) or not math.isfinite(new_time + sum(turns)):
        return attempt
    new = fired(fire, new_time, list(map(add, dials, turns)), [])

    surprise = new.miss - miss - (rate + new.rate) * ((new_time - time) / 2)
    for slope, turn in (changes := list(zip(slopes, turns, strict=True))):
        surprise = surprise - slope * turn
    size = sum(map(mul, turns, turns)) + 1e-30
    new.slopes.extend([slope + surprise * (turn / size) for slope, turn in changes])
    return new


def least_squares(columns: list[Miss], goal: Miss, damping: float) -> list[float]:
    """How much of each column adds up nearest to `goal`, by Gram-Schmidt. For so few columns that
    is quicker than numpy."""
    first, others = columns[0], columns[1:]
    size = first.dot(first) + damping
    share = float(first.dot(goal) / size)
    if not others:
        return [share]
    overlaps = [float(first.dot(other) / size) for other in others]
    rest = [other - first * overlap for other, overlap in zip(others, overlaps, strict=True)]
    shares = least_squares(rest, goal - first * share, damping)
    return [share - sum(map(mul, overlaps, shares)), *shares]
