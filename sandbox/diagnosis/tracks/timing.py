"""When each row of a log was: at every step, at some steps, or at drawn frames between them."""

from typing import NamedTuple

import numpy as np

from sandbox.diagnosis.rounding import FLOAT32, could_be_float32, rounding_of, to_within
from sandbox.diagnosis.tracks.strides import steps_by_distance
from sandbox.engines.physics import Physics
from sandbox.numeric import TINY, Array

USUAL_RATES = (60, 50, 30, 120, 100, 240, 20, 25, 40, 64, 90, 128, 200, 10)  # Steps a second.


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
    if tick == 1 and physics.dt == 1 and gap != round(gap):  # A typed step that counts steps.
        return None, "frames, one to a step"
    if gap >= 2000:
        return 1e-6 / tick, "microseconds"
    if gap >= (max(2.0, 8 * physics.dt) if tick == 1 else 8.0):
        return 1e-3 / tick, "milliseconds"
    return (1 / tick, "seconds") if tick != 1 and gap <= 0.1 else (1.0, "")


def timing_of(positions: Array, blur: float, counter: Array | None) -> Timing:
    """For a log with no times. `blur` is the rounding of a position."""
    counts = np.arange(len(positions), dtype=float) if counter is None else counter - counter[0]
    by_distance = steps_by_distance(positions, blur, counts)
    return Timing(by_distance[0] if by_distance else counts)


def timing_by_clock(
    rows: Array, positions: Array, blur: float, times: Array, unit: float, physics: Physics
) -> Timing:
    rounding = rounding_of(times)
    if np.abs(times).max() < 1e6 and could_be_float32(times, rounding):
        rounding = rounding + FLOAT32 * np.abs(times)
    since, rounding = (times - times[0]) * unit, (rounding + rounding[0]) * unit
    gaps = np.diff(since)
    by_gaps = np.append(0.0, np.cumsum(np.maximum(np.round(gaps / (np.median(gaps) + TINY)), 1)))
    # The gaps show a skipped step, unless the times are too coarse for that.
    counts = min(
        (by_gaps, rows - float(rows[0])),
        key=lambda counts: np.abs(since - counts * since[-1] / counts[-1]).max(),
    )
    # A game that adds dt to a float32 clock gains an error in every step.
    drift = counts * FLOAT32 * np.minimum(np.abs(times) * unit, 10 * since[-1])
    beat = since[-1] / counts[-1]
    is_steady = (np.abs(since - counts * beat) <= 2 * rounding + drift).all()
    # A frame with no interpolation shows the latest step, whatever the clock says.
    # The first move proves nothing, as an interpolated body may set off within a frame.
    clock = counts if is_steady else since
    is_off_the_clock = steps_by_distance(positions[1:], blur, clock[1:]) is not None
    if is_off_the_clock and (by_distance := steps_by_distance(positions, blur, clock)):
        steps, end = by_distance
        slope, start = np.polyfit(steps[:end], since[:end], 1)
        margin = 3 * np.abs(since - start - slope * steps)[:end].max() / steps[end - 1]
        return Timing(steps, _likeliest_beat(slope, margin, physics))
    if is_steady:
        margin = (rounding[-1] + drift[-1]) / counts[-1]
        return Timing(counts, _likeliest_beat(beat, margin, physics))
    return Timing(since, 1.0, rounding)


def _likeliest_beat(measured: float, margin: float, physics: Physics) -> float:
    believed = max(round(measured / physics.dt), 1) * physics.dt
    likely = believed, *usual_timesteps(physics)
    close = (beat for beat in likely if abs(beat - measured) <= margin)
    return next(close, to_within(measured, margin / 10))
