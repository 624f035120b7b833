"""Flies guesses to the moments of a track's rows, and measures how far off they are."""

import math
from functools import lru_cache

import numpy as np

from sandbox.ballistics.flight import predict
from sandbox.diagnosis.guess import Guess, physics_of
from sandbox.diagnosis.linear import form_of, weights_by_frame
from sandbox.diagnosis.tracks.track import Track
from sandbox.engines.physics import Physics
from sandbox.numeric import Array

_MOST_STEPS = 500_000
_MOST_PER_ROW = 100


class Flier:
    def __init__(self, track: Track) -> None:
        self.track = track
        # Most of a fit's flights differ in the launch alone, and so share their weights.
        self._weights = lru_cache(maxsize=4)(self._weights_for)

    def misses(self, guess: Guess) -> Array:
        """Of every value, row by row, as a share of what that value is allowed."""
        track, columns = self.track, self.track.columns_at(physics_of(guess).dt)
        errors: Array = self.rows(guess)[:, :columns] - track.values[:, :columns]
        return (errors / track.allowed[:, :columns]).ravel()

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

    def rows(self, guess: Guess) -> Array:
        """Each row's position, then its velocity. Between steps, on the line that joins them."""
        physics, origin, velocity = physics_of(guess), guess["origin"], guess["velocity"]
        size = len(origin)
        weights = self._weights(physics, guess["delay"], guess["steps_per_row"], guess["by_frame"])
        if weights is not None:
            launch = np.array([origin, velocity, physics.acceleration[:size]])
            last = weights[-1] @ launch  # The speed is greatest at one end of a linear flight.
            if max(math.hypot(*velocity), math.hypot(*last)) < physics.safe_speed:
                return np.reshape(weights @ launch, (-1, 2 * size))
        steps = self.steps(guess)
        flight = predict(physics, origin, velocity, int(steps[-1]) + 1)
        states, whole = np.hstack([flight.positions, flight.velocities]), steps.astype(int)
        rows: Array = states[whole] + (steps - whole)[:, None] * (states[whole + 1] - states[whole])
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
