"""Turns a few knobs so that many misses are small. Nothing here knows of flights."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from sandbox.diagnosis.guess import Guess, Knob, seeds_of, turned
from sandbox.numeric import TINY, Array

SLACK = 1.1  # A miss of 1 is the most allowed. Stopping this near saves most of the work.
_NUDGE = 1e-6
_MOST_ROUNDS = 30
_MOST_REWEIGHTINGS = 80

MissesOf = Callable[[Guess], Array]


class Fit(NamedTuple):
    values: Array
    misses: Array
    slopes: Array  # (misses, values): how each miss changes with each value.

    @property
    def scatter(self) -> float:
        """The root mean square of the misses."""
        return float(np.sqrt(np.mean(self.misses**2)))


def least_squares(
    misses_of: MissesOf,
    guess: Guess,
    knobs: tuple[Knob, ...],
    enough: float,
    hopeless: float | None = None,
    rough: MissesOf | None = None,
) -> Fit:
    """By Gauss–Newton, until a round would move the misses by under `enough`, or gains little.

    It gives up early on misses that are over `hopeless` on the whole, and stand to stay so.
    `misses_of` raises ValueError for a guess that cannot be; this does too, if the first is such.
    The slopes are taken from `rough`, where there is such a cheaper stand-in for it.
    """
    least, most = np.array([[knob.least for knob in knobs], [knob.most for knob in knobs]])
    values = seeds_of(knobs)
    misses = misses_of(turned(guess, knobs, values))
    for _ in range(_MOST_ROUNDS):
        here = turned(guess, knobs, values)
        slopes = _slopes(rough or misses_of, here, knobs, values, rough(here) if rough else misses)
        move = solved(slopes, misses)
        is_held = ((values <= least) & (move < 0)) | ((values >= most) & (move > 0))
        if is_held.any():
            move = solved(slopes * ~is_held, misses)
        gain, square = slopes @ move, misses @ misses
        if np.abs(gain).max() <= max(enough, 0.01 * np.abs(misses).max()):
            break
        if hopeless and square > len(misses) * hopeless**2 and gain @ gain < 0.3 * square:
            break
        # The values move together, so where one would pass its bound, all stop short.
        room = np.where(move < 0, values - least, most - values)
        move /= max((np.abs(move) / np.where(room > 0, room, np.inf)).max(), 1.0)
        for share in (1.0, 0.5, 0.2, 0.05, 0.01):
            tried = np.clip(values + share * move * (1 + 1e-12), least, most)
            try:
                better = misses_of(turned(guess, knobs, tried))
            except ValueError:
                continue
            if better @ better < square:
                break
        else:
            break
        was_foreseen = np.abs(better - misses - gain).max() < enough
        values, misses = tried, better
        if was_foreseen:  # The slopes still hold, so another round would find nothing.
            break
    return Fit(values, misses, slopes)


def move_within(slopes: Array, misses: Array) -> Array | None:
    """A move of the values that brings every miss within `SLACK`, or None if there is none.

    Rounding has a hard bound, so the test of a fit is its worst miss and not its mean. Lawson's
    method lessens the worst, by least squares with more and more weight on it. The weighted mean
    square never passes the least worst miss, so once that mean is over 1 there is no such move.
    """
    if np.abs(misses).max() <= SLACK:
        return np.zeros(slopes.shape[1])
    weights = np.full(len(misses), 1 / len(misses))
    for _ in range(_MOST_REWEIGHTINGS):
        move = solved(slopes, misses, weights)
        left = np.abs(misses + slopes @ move)
        if left.max() <= SLACK:
            return move
        if weights @ left**2 > 1:
            break
        weights *= left
        weights /= weights.sum()
    return None


def solved(slopes: Array, misses: Array, weights: Array | None = None) -> Array:
    """The move with the least squared misses."""
    move: Array = -inverse(slopes, weights) @ misses
    return move


def inverse(slopes: Array, weights: Array | None = None) -> Array:
    """Takes misses to the values that would cause them. Values with no effect stay at 0."""
    weighted = slopes.T if weights is None else slopes.T * weights
    square = weighted @ slopes
    sizes = np.sqrt(np.diag(square))
    sizes[sizes < TINY] = np.inf
    scale = np.outer(sizes, sizes)
    found: Array = np.linalg.pinv(square / scale, 1e-13, hermitian=True) / scale @ weighted
    return found


def _slopes(
    misses_of: MissesOf,
    guess: Guess,
    knobs: tuple[Knob, ...],
    values: Array,
    misses: Array,
) -> Array:
    slopes = np.zeros((len(knobs), len(misses)))
    for place, (knob, value) in enumerate(zip(knobs, values.tolist(), strict=True)):
        nudge = _NUDGE * max(abs(value), knob.typical)
        for nudged in (value + nudge, value - nudge):  # One may be past a bound, or be refused.
            with suppress(ValueError):
                if knob.least <= nudged <= knob.most:
                    moved = misses_of(guess | {knob.field: knob.turn(guess, nudged)})
                    slopes[place] = (moved - misses) / (nudged - value)
                    break
    return slopes.T
