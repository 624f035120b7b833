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
        g, self._safe_speed = complex(*physics.acceleration[:2]), physics.safe_speed
        p, q, a, b = map(np.asarray, form.at_step(np.arange(_MOST + 1.0)))
        self._p, self._fall, self._a, self._gain = p + 0j, q * g, a + 0j, b * g

    def positions(self, position: complex, velocity: complex, steps: int) -> Array | None:
        """From the start to `steps` later, or None if the speed limit may bite by then."""
        # The velocity moves along a straight line, so the speed is greatest at one end of it.
        last = self._a.item(steps) * velocity + self._gain.item(steps)
        if abs(velocity) >= self._safe_speed or abs(last) >= self._safe_speed:
            return None
        points: Array = self._p[: steps + 1] * velocity + self._fall[: steps + 1] + position
        return points

    def velocities(self, velocity: complex, steps: int) -> Array:
        """After each of so many steps."""
        rows: Array = self._a[1 : steps + 1] * velocity + self._gain[1 : steps + 1]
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
