"""Flies guesses to the moments of a track's rows, and measures how far off they are."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from sandbox.ballistics.flight import predict
from sandbox.diagnosis.guess import Guess, physics_of
from sandbox.diagnosis.linear import form_of, weights_by_frame
from sandbox.diagnosis.tracks.track import Track
from sandbox.engines.physics import Physics
from sandbox.numeric import Array

_MOST_STEPS = 500_000
_MOST_PER_ROW = 100
_ROUGH_STEPS = 150  # A rough flight has no fewer,
_ROUGH_RATE = 40  # and no fewer than this in a second.


class Flier:
    def __init__(self, track: Track) -> None:
        self.track = track
        # Most of a fit's flights differ in the launch alone, and so share their weights.
        self._weights = lru_cache(maxsize=4)(self._weights_for)
        # And those that differ in the origin or the delay alone share their steps.
        self._flown = lru_cache(maxsize=8)(_flown)

    def misses(self, guess: Guess, stride: float = 1.0) -> Array:
        """Of every value, row by row, as a share of what that value is allowed."""
        track, columns = self.track, self.track.columns_at(physics_of(guess).dt)
        errors: Array = self.rows(guess, stride)[:, :columns] - track.values[:, :columns]
        return (errors / track.allowed[:, :columns]).ravel()

    def rough_misses(self, physics: Physics) -> Callable[[Guess], Array] | None:
        """From flights in longer steps, where those save much. They will do for a fit's slopes."""
        span = self.track.timing.times(physics.dt)[-1]
        stride = min(span / _ROUGH_STEPS, 1 / _ROUGH_RATE / physics.preset.tick) / physics.dt
        # A typed step may hold numbers that suit its own dt alone.
        is_worth_it = stride > 3 and physics.step is None
        return partial(self.misses, stride=stride) if is_worth_it else None

    def steps(self, guess: Guess) -> Array:
        """From the launch to each row."""
        counts, beat, _ = self.track.timing
        stride = beat / physics_of(guess).dt if beat else guess["steps_per_row"]
        steps: Array = np.maximum(counts * stride + guess["delay"], 0.0)
        if steps[-1] > min(_MOST_STEPS, _MOST_PER_ROW * len(steps)):
            raise ValueError(
                f"the log lasts {steps[-1]:,.0f} steps, and may last {_MOST_STEPS:,}, or "
                f"{_MOST_PER_ROW} for each row: is dt, or its clock, right?"
            )
        return steps

    def rows(self, guess: Guess, stride: float = 1.0) -> Array:
        """Each row's position, then its velocity. Between steps, on the line that joins them."""
        physics, origin, velocity = physics_of(guess), guess["origin"], guess["velocity"]
        size = len(origin)
        clock = guess["delay"], guess["steps_per_row"], guess["by_frame"]
        if stride == 1 and (weights := self._weights(physics, *clock)) is not None:
            launch = np.array([origin, velocity, physics.acceleration[:size]])
            last = weights[-1] @ launch  # The speed is greatest at one end of a linear flight.
            if max(math.hypot(*velocity), math.hypot(*last)) < physics.safe_speed:
                return np.reshape(weights @ launch, (-1, 2 * size))
        steps = self.steps(guess)
        if stride > 1:
            physics, steps = _coarser(physics, stride), steps / stride
        states, whole = self._flown(physics, velocity, int(steps[-1]) + 1), steps.astype(int)
        rows: Array = states[whole] + (steps - whole)[:, None] * (states[whole + 1] - states[whole])
        rows[:, :size] += origin
        return rows

    def _weights_for(
        self, physics: Physics, delay: float, per_row: float, by_frame: bool
    ) -> Array | None:
        """Of origin, velocity and g: for a row's position, then for its velocity, row by row."""
        form = form_of(physics)
        if form is None:
            return None
        times = np.maximum(self.track.timing.times(per_row * physics.dt) + delay * physics.dt, 0.0)
        p, q, a, b = weights_by_frame(physics, np.diff(times)) if by_frame else form.at(times)
        return np.column_stack([np.ones_like(p), p, q, np.zeros_like(p), a, b]).reshape(-1, 3)


def _flown(physics: Physics, velocity: tuple[float, ...], steps: int) -> Array:
    flight = predict(physics, (0.0,) * len(velocity), velocity, steps)
    return np.hstack([flight.positions, flight.velocities])


@lru_cache(maxsize=16)
def _coarser(physics: Physics, stride: float) -> Physics:
    return replace(physics, dt=physics.dt * stride, max_speed=physics.speed_limit)
