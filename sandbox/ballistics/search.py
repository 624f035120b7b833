"""Roots and minima of a function of one number."""

import math
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from sandbox.numeric import TINY, Ops, Value

Function = Callable[[float], float]

_GOLDEN = (3 - math.sqrt(5)) / 2
_PRECISION = 1e-13  # Of a minimum, as a share of itself.
_TOUCH = 1e-6  # A function that turns this near to zero has a root there.


class Bracket(NamedTuple):
    """Three points, of which the middle one is the best so far."""

    low: float
    best: float
    high: float

    @property
    def golden_guess(self) -> float:
        low, best, high = self
        return best + _GOLDEN * ((high if high - best > best - low else low) - best)

    def narrowed(self, guess: float, is_better: bool) -> "Bracket":
        low, best, high = self
        if is_better:
            return Bracket(best, guess, high) if guess > best else Bracket(low, guess, best)
        return Bracket(low, best, guess) if guess > best else Bracket(guess, best, high)


def parabola_root(first: Value, control: Value, last: Value, way: Value, ops: Ops) -> Value:
    """Where a parabola on [0, 1] crosses zero going up (`way` 1) or down (−1).

    It is given in Bézier form. If it never reaches zero, the answer is where it comes nearest.
    """
    a, b = first - 2 * control + last, control - first
    discriminant = b * b - a * first
    root = way * ops.maximum(discriminant, 0.0) ** 0.5
    # Of the two forms of the quadratic formula, take the one that does not cancel.
    cancels = b * root > 0
    return ops.where(cancels, -first, root - b) / (ops.where(cancels, b + root, a) + TINY)


def find_root(function: Function, low: float, high: float) -> float:
    """Where `function` changes sign between `low` and `high`, to the last digit or so.

    False position with the Illinois halving; every fourth try bisects, which bounds the work.
    """
    at_low, at_high = function(low), function(high)
    if at_low == 0 or at_low == at_high:
        return low
    for attempt in range(1, 300):
        if at_high == 0 or abs(high - low) <= 4e-16 * abs(high):
            break
        share = 0.5 if attempt % 4 == 0 else at_high / (at_high - at_low)
        guess = high + share * (low - high)
        if guess == high:
            break
        value = function(guess)
        if (value > 0) == (at_high > 0):
            at_low /= 2
        else:
            low, at_low = high, at_high
        high, at_high = guess, value
    return high


def all_roots(function: Function, points: list[float]) -> Iterator[float]:
    """In order, as far as the ascending `points` show them. `function` should be cached."""
    for earlier, early, late in zip(points[:1] + points, points, points[1:], strict=False):
        sign = 1.0 if function(early) > 0 else -1.0

        def height(point: float, sign: float = sign) -> float:
            return sign * function(point)

        if height(late) <= 0 <= height(early):
            yield find_root(function, early, late)
        elif height(earlier) > height(early) < height(late):
            # It came near zero and turned away, and may have crossed twice unseen.
            turn = descend(height, Bracket(earlier, early, late))
            if height(turn) <= 0:
                yield from (find_root(function, earlier, turn), find_root(function, turn, late))
            elif height(turn) < _TOUCH:
                yield turn


def best_time(
    function: Function, start: float, dt: float, latest: float, precision: float = _PRECISION
) -> float:
    """The time, downhill from `start`, at which `function` is least. It may be infinite in places.

    A flight is a polyline, so anything measured on it has a shallow dip or bump in each step. This
    finds the best whole step first, and then looks inside the steps on either side.
    """

    cached = cache(function)

    def at(steps: float) -> float:
        return cached(min(steps * dt, latest)) if steps > 0 else math.inf

    best = min(math.floor(start / dt), math.ceil(start / dt), key=at)
    if at(best) == math.inf:  # All that is possible lies within one step.
        return dt * descend(at, Bracket(best, start / dt, best + 1), precision)
    stride = math.ceil(best / 16)
    way = stride if at(best + stride) < at(best) else -stride
    behind = best - way
    while at(best + way) < at(best):
        behind, best, way = best, best + way, 3 * way
    if best * dt >= latest and at(best) <= at(latest / dt - min(latest / dt / 2, 1 + best / 1000)):
        return latest
    whole = descend(at, Bracket(*sorted((behind, best, max(best + way, 0)))), whole=True)
    sides = [(whole + side, whole + side / 64, whole) for side in (-1, 1)]
    dips = [
        descend(at, Bracket(*sorted(side)), precision) for side in sides if at(side[1]) < at(whole)
    ]
    return min(dt * min([whole, *dips], key=at), latest)


def descend(
    function: Function, bracket: Bracket, precision: float = _PRECISION, whole: bool = False
) -> float:
    """A minimum within the bracket, among `whole` numbers if asked. `function` should be cached.

    Each try is the bottom of the parabola through the bracket, or now and then a golden section.
    """
    for attempt in range(1, 60):
        low, best, high = bracket
        if high - low <= (2 if whole else 1e-9 * high):
            break
        least, guess = function(best), bracket.golden_guess
        down, up = (least - function(low)) / (best - low), (function(high) - least) / (high - best)
        if attempt % 4 and 0 < up - down < math.inf and down <= 0 <= up:
            guess = (low + best - down * (high - low) / (up - down)) / 2
            gain = (up - down) / (high - low) * (guess - best) ** 2
            if not whole and attempt > 1 and gain <= precision * abs(least):
                break
        if whole and (guess := round(guess)) in bracket:
            guess = best + (1 if high - best > best - low else -1)
        if guess in bracket:
            break
        bracket = bracket.narrowed(guess, function(guess) < least)
    return bracket.best
