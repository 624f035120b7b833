"""The line through a scene, as a result."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from sandbox.numeric import Array
from sandbox.world.events import Contact, Fault

Ending = Literal["bounce", "crate", "rolling", "time", "error"]


@dataclass(eq=False)
class BounceLine:
    """Row n is the ball's centre after n steps."""

    times: Array  # (steps + 1,)
    positions: Array  # (steps + 1, 2)
    velocities: Array  # (steps + 1, 2)
    ending: Ending  # The kind of its last contact, "time" if it ran out of steps, or "error".
    free_steps: int  # How many are flown in full before anything is met.
    certain_steps: int  # How many no moving crate can change.
    contacts: list[Contact] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    limited: bool = False  # Whether the engine's speed limit changed the flight.
    stand_in: str | None = None  # Says so, if exact contacts served in place of the engine's.
    error: str | None = None  # Why a typed step could not go on.
    # Times and places at which it turns between two rows, or ends before the last.
    corners: list[tuple[float, complex]] = field(default_factory=list, repr=False)

    @property
    def points(self) -> Array:
        """The positions as complex numbers."""
        return self.positions.view(complex)[:, 0]

    @property
    def path(self) -> Array:
        """What to draw: the points and the bounces between them, up to the last contact."""
        return self._path[1]

    @property
    def path_times(self) -> Array:
        return self._path[0]

    @cached_property
    def _path(self) -> tuple[Array, Array]:
        times, points = self.times, self.points
        if self.corners:
            when, where = zip(*self.corners, strict=True)
            rows = np.searchsorted(times, when)
            times, points = np.insert(times, rows, when), np.insert(points, rows, where)
        if self.contacts and self.ending == "bounce":
            count = np.searchsorted(times, self.contacts[-1].time, side="right")
            return times[:count], points[:count]
        return times, points
