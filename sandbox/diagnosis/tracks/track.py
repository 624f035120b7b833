"""A log made ready to fit: its free flight, when each row was, and how far each may be off."""

from dataclasses import dataclass

import numpy as np

from sandbox.diagnosis.tracks.timing import Timing
from sandbox.engines.physics import Physics
from sandbox.numeric import TINY, Array


@dataclass(frozen=True, eq=False)
class Track:
    rows: Array  # Each one's place in the log.
    timing: Timing
    size: int
    values: Array  # The position, then the velocity if there is one.
    rounding: Array  # How far printing may have moved each value,
    drift: Array  # and how far float32 arithmetic may have.
    waited: int  # Rows that repeat the first position.

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def positions(self) -> Array:
        return self.values[:, : self.size]

    @property
    def has_velocities(self) -> bool:
        return len(self.values.T) > self.size

    @property
    def allowed(self) -> Array:
        total: Array = self.rounding + self.drift
        return total

    def first(self, count: int, columns: int | None = None) -> "Track":
        values, rounding, drift = (
            each[:count, :columns] for each in (self.values, self.rounding, self.drift)
        )
        timing = self.timing.first(count)
        return Track(self.rows[:count], timing, self.size, values, rounding, drift, self.waited)

    def first_velocity(self, dt: float) -> tuple[float, ...]:
        """Roughly."""
        moved = self.positions[2] - self.positions[0]
        return tuple((moved / (self.timing.times(dt)[2] + TINY)).tolist())

    def late_start(self, dt: float) -> float:
        """How long after the first row the body set off, by how short its first move is."""
        gaps = np.diff(self.timing.times(dt)[:3])
        first, second = np.linalg.norm(np.diff(self.positions[:3], axis=0), axis=1)
        return max(float(gaps[0] - gaps[1] * first / (second + TINY)), 0.0)

    def acceleration(self, dt: float) -> Array:
        """Roughly: that of the nearest parabola, over the first few seconds."""
        times = self.timing.times(dt)[:200]
        bend: Array = np.polyfit(times / times[-1], self.positions[:200], 2)[0]
        return bend * float(2 / times[-1] ** 2)

    def top_speed(self, physics: Physics) -> float:
        """As that engine's limit measures it. Over several rows, so that rounding counts less."""
        span = min(len(self) // 16 + 1, 8)
        times = self.timing.times(physics.dt)
        moves = self.positions[span:] - self.positions[:-span]
        sizes = np.linalg.norm(moves, np.inf if physics.preset.limits_each_axis else 2, axis=1)
        return float((sizes / np.maximum(times[span:] - times[:-span], TINY)).max())

    def columns_at(self, dt: float) -> int:
        """Of the values. Between steps, a velocity may be the last step's or the next one's."""
        return len(self.values.T) if self.is_at_steps(dt) else self.size

    def is_at_steps(self, dt: float) -> bool:
        beat = self.timing.beat
        if beat is None or self.timing.rounding is not None:
            return beat is None
        return abs(beat / dt - round(beat / dt)) < 1e-9
