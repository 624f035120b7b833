"""A flight's rows, and `predict`, which fills them from a model."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from sandbox.arguments import (
    MAX_STEPS,
    Vector,
    number,
    vector,
    whole_number,
)
from sandbox.ballistics.launch import Launch
from sandbox.ballistics.models import setting_out
from sandbox.ballistics.search import find_root
from sandbox.engines.physics import Physics
from sandbox.numeric import Array, dot, same_fields


class Moment(NamedTuple):
    time: float
    position: Array
    velocity: Array

    def __eq__(self, other: object) -> bool:
        return same_fields(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other


@dataclass(eq=False, slots=True)
class Flight:
    """Row n is the state after n steps; row 0 is the launch."""

    physics: Physics
    times: Array  # (steps + 1,)
    positions: Array  # (steps + 1, 2 or 3)
    velocities: Array  # (steps + 1, 2 or 3)
    limited_at: int | None = None  # The first row that the engine's speed limit changed.
    _launch: Launch | None = field(default=None, repr=False)

    @property
    def points(self) -> Array:
        """A 2D flight's positions as complex numbers."""
        if self.positions.shape[1] != 2:
            raise ValueError("points is for 2D flights; use positions")
        return self.positions.view(complex)[:, 0]

    def at(self, time: float) -> Moment:
        """The state at any time: past the last row too, if the flight is a prediction."""
        if self._launch is None:
            time = number("time", time, 0.0, self.times[-1] * (1 + 1e-12))
            return Moment(
                time, self._between(self.positions, time), self._between(self.velocities, time)
            )
        time = number("time", time, 0.0)
        offset, velocity = self._launch.state(time)
        size = self.positions.shape[1]
        return Moment(time, self.positions[0] + offset[:size], np.array(velocity[:size]))

    def position_at(self, time: float) -> Array:
        return self.at(time).position

    def velocity_at(self, time: float) -> Array:
        return self.at(time).velocity

    @property
    def apex(self) -> Moment:
        """The highest point between the first row and the last, measured against gravity."""
        up, launch = self.physics.up, self._launch
        row = int((self.positions @ up[: self.positions.shape[1]]).argmax())
        if launch is not None and not launch.model.is_discrete:

            def climb(time: float) -> float:
                return float(dot(launch.state(time)[1], up))

            before, after = self.times[
                [max(row - 1, 0), min(row + 1, len(self.times) - 1)]
            ].tolist()
            if climb(before) > 0 > climb(after):
                return self.at(find_root(climb, before, after))
        return Moment(float(self.times[row]), self.positions[row], self.velocities[row])

    def _between(self, rows: Array, time: float) -> Array:
        return np.array([np.interp(time, self.times, column) for column in rows.T])


def predict(
    physics: Physics, origin: Vector, velocity: Vector, steps: int = 250, model: str = "discrete"
) -> Flight:
    """The line that a launch will follow.

    >>> predict(Physics(drag=0.5), (0, 0), (10, 10), steps=100).positions[-1].round(4)
    array([12.5526, -1.9132])
    """
    chosen, start, size = setting_out(physics, model, origin)
    launch = Launch(chosen, vector("velocity", velocity, size))
    rows = launch.rows(start, size, whole_number("steps", steps, 0, MAX_STEPS))
    return Flight(physics.sized(size), *rows, launch)
