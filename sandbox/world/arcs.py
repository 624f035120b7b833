"""Stretches of free flight, for a line that starts afresh at every bounce."""

import math
from contextlib import suppress
from functools import lru_cache

import numpy as np

from sandbox.ballistics.closed_form import EngineForm
from sandbox.engines.physics import Physics
from sandbox.engines.stepper import EngineStepper
from sandbox.numeric import TINY, Array

_FEWEST, _MOST, _SPARE = 16, 512, 4  # Steps in a stretch.

Arc = tuple[Array, Array]  # Positions and velocities, from the start on.


class ClosedFormArcs:
    def __init__(self, physics: Physics, form: EngineForm) -> None:
        g, self._safe_speed = complex(*physics.acceleration[:2]), physics.safe_speed
        p, q, a, b = map(np.asarray, form.at_step(np.arange(_MOST + 1.0)))
        self._p, self._fall, self._a, self._gain = p + 0j, q * g, a + 0j, b * g

    def ahead(self, x: complex, v: complex, steps: int) -> Arc:
        """It has no steps if the speed limit may bite."""
        # The velocity moves along a straight line, so the speed is greatest at one end of it.
        last = self._a.item(steps) * v + self._gain.item(steps)
        rows = steps + 1 if abs(v) < self._safe_speed > abs(last) else 1
        return self._p[:rows] * v + self._fall[:rows] + x, self._a[:rows] * v + self._gain[:rows]


class SteppedArcs:
    def __init__(self, physics: Physics) -> None:
        self._stepper = EngineStepper(physics, complex(*physics.acceleration[:2]))

    def ahead(self, x: complex, v: complex, steps: int) -> Arc:
        """It stops before a step that meets the speed limit or fails, which may never be flown."""
        stepper, step, points, velocities = self._stepper, self._stepper.step, [x], [v]
        stepper.limited = False
        with suppress(ValueError):
            for _ in range(steps):
                x, v = step(x, v)
                if stepper.limited:
                    break
                points.append(x)
                velocities.append(v)
        return np.array(points, complex), np.array(velocities, complex)


def arcs_for(physics: Physics) -> ClosedFormArcs | SteppedArcs:
    return _closed_form_arcs(physics) or SteppedArcs(physics)


@lru_cache(maxsize=16)
def _closed_form_arcs(physics: Physics) -> ClosedFormArcs | None:
    shares = physics.linear_step
    return ClosedFormArcs(physics, EngineForm(physics.dt, *shares)) if shares else None


def steps_to_land(physics: Physics, height: float, rise: float, up: float) -> int:
    """A rough guess, within the bounds of a stretch. Steps past a contact are wasted work."""
    fall = -physics.acceleration[1] * up
    if fall <= 0 or height == math.inf:
        return _MOST
    terminal = math.sqrt(fall / (physics.quadratic_drag + TINY))
    rise = terminal * math.atan(rise / terminal)  # Climbs as long, with no drag.
    time = (rise + math.sqrt(rise * rise + 2 * fall * max(height, 0.0))) / fall
    return int(max(min(time / physics.dt + _SPARE, _MOST), _FEWEST))
