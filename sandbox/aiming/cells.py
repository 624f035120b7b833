"""Finds the shot inside a cell of a fan, by Newton's method.

The unknowns are `turn`, the way from the cell's flight to the next, and `part`, the way through
its step. Between flights the fan is a polynomial through the eight nearest. Where that is too
rough to trust, the shot itself is flown.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from sandbox.aiming.fan import direction
from sandbox.aiming.mesh import STENCIL
from sandbox.aiming.problem import parabola_root
from sandbox.aiming.track import Track
from sandbox.ballistics.launch import offset_after, offsets_after
from sandbox.ballistics.models import Model
from sandbox.numeric import ARRAYS, NUMBERS, TINY, Ops, Value, wedge

TOLERANCE = 2e-7  # Metres, once for the miss and once for the polynomial: we promise 1e-6.

_CONVERGED = 1e-9
# Even across a kink, the sixth differences add up to 40 times the polynomial's error.
_ROUGH = 40 * TOLERANCE
_NUDGE = 1e-5  # For finite differences, in cells.
_TWINS = 0.2  # Cells. Two starts closer than this are at the edge of reach,
_LEAN = 0.75  # and on real flights are moved this far to either side of it.

_COEFFICIENTS = np.linalg.inv(np.vander(STENCIL)).T
_ROW_FIT = np.hstack(
    [
        _COEFFICIENTS,
        _COEFFICIENTS @ np.vander([0, 0.5, 1], len(STENCIL)).T,
        np.diff(np.eye(len(STENCIL)), 6),
    ]
)
FIT = np.kron(np.eye(2), _ROW_FIT).astype(complex)
"""Takes the stencil's positions at the start and the end of a step to, for each: the polynomial,
its values at turn 0, ½ and 1, and two sixth differences, which show how rough it is."""
_SAMPLES, _DIFFERENCES, _END = (8, 9, 10), (11, 12), _ROW_FIT.shape[1]  # Places in a fit.


class Cell(NamedTuple):
    """One cell or, with arrays in the first five fields, many."""

    track: Track
    step: Value
    flight: Value  # Its number in the fan.
    slack: Value
    fit: Value  # By `FIT`.
    model: Model
    ops: Ops

    def some(self, chosen: Value) -> "Cell":
        if self.ops is NUMBERS:
            return self
        track, step, flight, slack, fit, model, ops = self
        return Cell(
            track.some(chosen),
            step[chosen],
            flight[chosen],
            slack[chosen],
            fit[:, chosen],
            model,
            ops,
        )

    def time(self, part: Value) -> Value:
        return (self.step + part) * self.model.physics.dt

    def segment(self, turn: Value) -> tuple[Value, Value]:
        """Where the flight at `turn` starts and ends the step."""
        fit = self.fit
        start, end = fit[0], fit[_END]
        for power in range(1, len(STENCIL)):
            start, end = start * turn + fit[power], end * turn + fit[_END + power]
        return start, end


class Guess(NamedTuple):
    turn: Value
    part: Value
    is_near: Value
    lean: Value  # Not 0 where this root and the other way's are twins.


def guesses(cell: Cell) -> list[Guess]:
    """Two starts, since near the edge of reach one cell can hold both arcs."""
    ops, fit, track = cell.ops, cell.fit, cell.track
    early, late = track.at(cell.time(0.0)), track.at(cell.time(1.0))
    slack = cell.slack
    if track.swings:  # Then the target's own path is curved in the plane.
        slack = slack + abs(track.at(cell.time(0.5)) - (early + late) / 2)
    # A segment passes through the target where its two ends, seen from there, line up.
    first, middle, last = (wedge(fit[k] - early, fit[_END + k] - late) for k in _SAMPLES)
    control = 2 * middle - (first + last) / 2
    rising, falling = (
        ops.clip(parabola_root(first, control, last, way, ops), 0.0, 1.0) for way in (1.0, -1.0)
    )
    found = []
    for turn, lean in ((rising, _LEAN), (falling, -_LEAN)):
        start, end = cell.segment(turn)
        start, along = start - early, end - late - start + early
        part = ops.clip(-(start * along.conjugate()).real / (abs(along) ** 2 + TINY), 0.0, 1.0)
        is_near = abs(start + part * along) <= 2 * slack
        found.append(Guess(turn, part, is_near, lean * (abs(rising - falling) < _TWINS)))
    return found


def solve(cell: Cell, guess: Guess, interpolates: bool) -> tuple[Value, Value, Value]:
    """The time and the launch direction, and whether they hit."""
    ops, fit = cell.ops, cell.fit
    turn, part, miss = _newton(_interpolated, cell, guess.turn, guess.part, roam=1.0)
    roughness = sum(abs(fit[k]) + abs(fit[_END + k]) for k in _DIFFERENCES)
    is_rough = (roughness > _ROUGH) | (not interpolates)
    if ops.any(is_rough):
        # At the edge of reach the real flights can have two roots where the polynomial has none.
        starts = ops.pick(is_rough, turn + guess.lean), ops.pick(is_rough, part)
        flown = _newton(_flown, cell.some(is_rough), *starts, roam=64.0)
        turn, part, miss = (
            ops.put(is_rough, *both) for both in zip((turn, part, miss), flown, strict=True)
        )
    return cell.time(part), direction(cell.flight + turn), miss <= TOLERANCE


def _interpolated(cell: Cell, turn: Value, part: Value) -> Value:
    start, end = cell.segment(turn)
    return start + part * (end - start) - cell.track.at(cell.time(part))


def _flown(cell: Cell, turn: Value, part: Value) -> Value:
    time = cell.time(part)
    centre, radius, _ = cell.track.launches(time, cell.ops)
    launch = centre + radius * direction(cell.flight + turn)
    step = cell.step
    if not cell.model.is_discrete:  # Integration only runs forwards, so start a step earlier.
        earlier = cell.ops.minimum(step, 1)
        step, part = step - earlier, cell.ops.maximum(part + earlier, 0.0)
    fly = offsets_after if cell.ops is ARRAYS else offset_after
    return fly(cell.model, launch, step, part) - cell.track.at(time)


def _newton(
    miss_of: Callable[[Cell, Value, Value], Value],
    cell: Cell,
    turn: Value,
    part: Value,
    roam: float,
    rounds: int = 24,
) -> tuple[Value, Value, Value]:
    """The best (turn, part, miss) on the way from a start, within `roam` cells of this one."""
    ops = cell.ops
    miss = miss_of(cell, turn, part)
    best = turn, part, abs(miss)
    going = best[2] > _CONVERGED
    if not (rounds and ops.any(going)):
        return best

    by_turn = (miss_of(cell, turn + _NUDGE, part) - miss) / _NUDGE
    by_part = (miss_of(cell, turn, part + _NUDGE) - miss) / _NUDGE
    # Where every launch gives the same flight, only the time can change anything.
    by_turn = ops.where(abs(by_turn) > _CONVERGED, by_turn, 1j * by_part)
    area = wedge(by_turn, by_part) + TINY
    next_turn = ops.clip(turn - ops.clip(wedge(miss, by_part) / area, -4.0, 4.0), -roam, 1 + roam)
    overrun = 0.0 if cell.model.is_discrete else 1.0  # A smooth flight has no corners to stop at.
    next_part = ops.clip(part - wedge(by_turn, miss) / area, -overrun, 1 + overrun)
    going &= abs(next_turn - turn) + abs(next_part - part) > 1e-9
    if not ops.any(going):
        return best

    starts = ops.pick(going, next_turn), ops.pick(going, next_part)
    later = _newton(miss_of, cell.some(going), *starts, roam, rounds - 1)
    turn, part, miss = (ops.put(going, *both) for both in zip(best, later, strict=True))
    is_better = miss < best[2]
    return (
        ops.where(is_better, turn, best[0]),
        ops.where(is_better, part, best[1]),
        ops.minimum(miss, best[2]),
    )
