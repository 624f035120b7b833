"""A stretch of free flight from the closed form, for a line that starts afresh at every bounce."""

import math
from functools import lru_cache

import numpy as np

from sandbox.ballistics.closed_form import EngineForm
from sandbox.engines.physics import Physics
from sandbox.numeric import Array

_FEWEST, _MOST, _SPARE = 16, 512, 4  # Steps in a stretch.


class Arcs:
    def __init__(self, physics: Physics, form: EngineForm) -> None:
        self._physics, self._g = physics, complex(*physics.acceleration[:2])
        p, q, a, b = form.at_step(np.arange(_MOST + 1.0))
        self._of_velocity = np.array([p, a], complex)
        self._of_gravity = np.array([q, b]) * self._g

    def ahead(self, position: complex, velocity: complex, steps: int) -> Array | None:
        """A row of positions and one of velocities; or None if the speed limit may bite."""
        rows: Array = self._of_velocity[:, : steps + 1] * velocity
        rows += self._of_gravity[:, : steps + 1]
        # The velocity moves along a straight line, so the speed is greatest at one end of it.
        if max(abs(velocity), abs(rows.item(1, steps))) >= self._physics.safe_speed:
            return None
        rows[0] += position
        return rows


@lru_cache(maxsize=16)
def arcs_for(physics: Physics) -> Arcs | None:
    """None for a step that has no closed form."""
    shares = physics.linear_step
    return Arcs(physics, EngineForm(physics.dt, *shares)) if shares else None


def steps_to_land(physics: Physics, height: float, rise: float, up: float) -> int:
    """A rough guess, within the bounds of a stretch. Steps past a contact are wasted work."""
    fall = -physics.acceleration[1] * up
    if fall <= 0 or height == math.inf:
        return _MOST
    time = (rise + math.sqrt(rise * rise + 2 * fall * max(height, 0.0))) / fall
    return int(max(min(time / physics.dt + _SPARE, _MOST), _FEWEST))
