"""When each row of a log was: at every step, at some steps, or at drawn frames between them."""

from typing import NamedTuple

import numpy as np

from sandbox.diagnosis.rounding import FLOAT32, could_be_float32, rounding_of, to_within
from sandbox.engines.physics import Physics
from sandbox.numeric import TINY, Array

USUAL_RATES = (60, 50, 30, 120, 100, 240, 20, 25, 40, 64, 90, 128, 200, 10)  # Steps a second.
_MOST_SKIPPED = 8  # Steps from one row to the next, where they must be counted by distance.
_OPENING = 24  # Rows that show how a log was taken. A bounce seldom comes sooner.
_ROUGH = 0.04  # Successive moves that differ by this share of a move are not a smooth flight's.


class Timing(NamedTuple):
    """Row i is `counts[i]` beats after the first. A beat lasts `beat`, or one step if that is None.

    At drawn frames the counts are not whole, and each is off by up to `rounding`.
    """

    counts: Array
    beat: float | None = None
    rounding: Array | None = None

    def times(self, dt: float) -> Array:
        return self.counts * (self.beat or dt)

    def first(self, rows: int) -> "Timing":
        rounding = None if self.rounding is None else self.rounding[:rows]
        return Timing(self.counts[:rows], self.beat, rounding)


def usual_timesteps(physics: Physics) -> list[float]:
    return [1 / (rate * physics.preset.tick) for rate in USUAL_RATES]


def time_unit(times: Array, physics: Physics) -> tuple[float | None, str]:
    """The log's unit of time in the engine's, and its name. None if the times count steps."""
    gaps = np.diff(times)
    gap = float(np.median(gaps[gaps > 0]))
    if gap == 1 and (gaps % 1 == 0).all():
        return None, "steps"
    tick = physics.preset.tick
    if tick == 1 and physics.dt == 1 and gap < 1:  # A typed step that counts its own steps.
        return 1 / gap, f"steps of {gap:.3g}"
    units = {"": 1.0, "seconds": 1 / tick, "milliseconds": 1e-3 / tick, "microseconds": 1e-6 / tick}
    # Rows are more often several steps apart than several to a step.
    name = min(units, key=lambda name: abs(np.log(gap * units[name] / (2 * physics.dt))))
    return units[name], name


def timing_of(positions: Array, blur: float, counter: Array | None) -> Timing:
    """For a log with no times. `blur` is the rounding of a position."""
    rows = np.arange(len(positions), dtype=float)
    counts = rows if counter is None else counter - counter[0]
    if _roughness(positions, counts, blur) > _ROUGH:
        by_distance = _counted_by_distance(positions, blur)
        return Timing(counts if by_distance is None else by_distance)
    return Timing(counts)


def timing_by_clock(
    positions: Array, blur: float, times: Array, unit: float, physics: Physics
) -> Timing:
    rounding = rounding_of(times, noise=1e-15)
    if np.abs(times).max() < 1e6 and could_be_float32(times, rounding):
        rounding = rounding + FLOAT32 * np.abs(times)
    since, rounding = (times - times[0]) * unit, (rounding + rounding[0]) * unit
    gaps = np.diff(since)
    counts = np.append(0.0, np.cumsum(np.maximum(np.round(gaps / np.median(gaps)), 1)))
    if np.median(gaps) < 4 * rounding.max():  # Times this coarse cannot show a skipped step.
        counts = np.arange(len(since), dtype=float)
    # A game that adds dt to a float32 clock gains an error in every step.
    drift = counts * FLOAT32 * np.minimum(np.abs(times) * unit, 10 * since[-1])
    beat = since[-1] / counts[-1]
    is_steady = (np.abs(since - counts * beat) <= 2 * rounding + drift).all()
    by_clock = _roughness(positions, counts if is_steady else since, blur)
    if by_clock > _ROUGH / 4:
        # A frame with no interpolation shows the latest step, whatever the clock says.
        steps = timing_of(positions, blur, None).counts
        if _roughness(positions, steps, blur) < by_clock / 2:
            slope, start = np.polyfit(steps, since, 1)
            margin = 3 * np.abs(since - start - slope * steps).max() / steps[-1]
            return Timing(steps, _likeliest_beat(slope, margin, physics))
    if is_steady:
        margin = (rounding[-1] + drift[-1]) / counts[-1]
        return Timing(counts, _likeliest_beat(beat, margin, physics))
    return Timing(since, 1.0, rounding)


def _likeliest_beat(measured: float, margin: float, physics: Physics) -> float:
    believed = max(round(measured / physics.dt), 1) * physics.dt
    fitting = (beat for beat in (believed, *usual_timesteps(physics)))
    close = (beat for beat in fitting if abs(beat - measured) <= margin)
    return next(close, to_within(measured, margin / 10))


def _roughness(positions: Array, when: Array, blur: float) -> float:
    """How unevenly the speed changes, beyond what rounding does, as a share of the speed."""
    gaps = np.maximum(np.diff(when[:_OPENING]), TINY)[:, None]
    speeds = np.diff(positions[:_OPENING], axis=0) / gaps
    jolts = np.linalg.norm(np.diff(speeds, 2, axis=0), axis=1) - 8 * blur / np.median(gaps)
    speed = np.median(np.linalg.norm(speeds, axis=1)) + TINY
    if when[-1] == len(when) - 1 and len(positions) > _OPENING:  # Steps may be skipped later on.
        moves = np.linalg.norm(np.diff(positions, axis=0), axis=1)
        if (moves[1:-1] > 0.8 * (moves[:-2] + moves[2:]) + 4 * blur).any():
            return np.inf
    return max(float(np.sort(jolts)[-3:].mean() / speed), 0.0)


def _counted_by_distance(positions: Array, blur: float) -> Array | None:
    """The steps between rows, from how far the body went. None if those are not whole numbers."""
    moves = np.diff(positions, axis=0)
    for first in range(1, _MOST_SKIPPED + 1):
        steps, stride, misses = [first], moves[0] / first, []
        for move in moves[1:]:
            length = stride @ stride + TINY
            ratio = float(move @ stride / length)
            is_along = move @ move * 0.8 < ratio**2 * length and length > (3 * blur) ** 2
            steps.append(min(max(round(ratio), 1), 8 * _MOST_SKIPPED) if is_along else 1)
            stride = move / steps[-1]
            misses.append(abs(ratio - steps[-1]))
            if len(misses) == min(_OPENING, len(moves) - 1):
                counts = np.append(0.0, np.cumsum(steps))
                if _roughness(positions[: len(counts)], counts, blur) > _ROUGH:
                    break
        else:
            return np.append(0.0, np.cumsum(steps))
    return None
