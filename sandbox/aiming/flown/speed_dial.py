"""How a search turns the muzzle speed, where that is left open.

Quadratic drag takes the share s/C of a speed s in the first step, where C = 1/(q·dt) is the cap.
So what is left, s·(1 − s/C), falls to nothing within the last few percent under the cap, and past
the cap the flight is of another kind. Each side has a dial z of its own,

    under the cap   s = C / (1 + e⁻ᶻ)          past it   s = C · (1 + eᶻ)

which never crosses the cap and grows finer towards it. Far from it, z is the speed's logarithm.
"""

import math
from types import ModuleType
from typing import NamedTuple

import numpy as np

from sandbox.aiming.problem import Problem
from sandbox.numeric import TINY, ZERO, Array, Triple, Triples, Value, add, dot, scaled

_SPACING = math.log(1.7)  # Between the settings in a sketch.
_MOST_SETTINGS = 24
_NO_CAP = 1e6  # Times the fastest useful speed: stands in where there is none.
_AT_THE_CAP = 7.0  # This setting is within 0.1% of it.


class SpeedDial(NamedTuple):
    cap: float
    drift: Triple  # The shooter's velocity through the air, which counts towards the cap.
    lowest: float  # The settings that a sketch covers.
    highest: float
    is_past: bool = False

    @property
    def is_under_half_the_cap(self) -> bool:
        return self.highest <= 0

    @property
    def least_speed(self) -> float:
        """Of those that a sketch covers. It is along the drift, where the cap is nearest."""
        way = scaled(self.drift, 1 / (math.hypot(*self.drift) + TINY))
        return float(self.speed(self.lowest, way, math))

    def speed(self, setting: Value, way: Triples, maths: ModuleType) -> Value:
        """Along the unit vector `way`. `maths` is math for one launch, and numpy for many."""
        if self.is_past:
            return self._cap_along(way) * (1 + maths.exp(setting))
        return self._cap_along(way) / (1 + maths.exp(-setting))

    def setting(self, speed: float, way: Triple) -> float:
        """A speed on the other side of the cap is taken as one at the cap."""
        cap, least = self._cap_along(way), math.exp(-_AT_THE_CAP)
        if self.is_past:
            return math.log(max(speed / cap - 1, least))
        return -math.log(max(cap / speed - 1, least))

    def settings(self) -> Array:
        lowest = min(self.lowest, self.highest - 5 * _SPACING)
        count = math.ceil((self.highest - lowest) / _SPACING) + 1
        return np.linspace(lowest, self.highest, min(count, _MOST_SETTINGS))

    def _cap_along(self, way: Triples) -> Value:
        """The positive root of |C·way + drift| = cap."""
        along = dot(way, self.drift)
        return (self.cap**2 - dot(self.drift, self.drift) + along * along) ** 0.5 - along


def speed_dials(problem: Problem, climb: float = 0.0) -> list[SpeedDial]:
    """In the order to try them: up to half the cap, where reach peaks; on to the cap; and past it.
    `climb` is how high the shot must go, wherever the target is."""
    physics, (slowest, fastest) = problem.model.physics, _useful_speeds(problem, climb)
    braking = physics.quadratic_drag * physics.dt if problem.model.is_discrete else 0.0
    cap = min(1 / (braking + TINY), _NO_CAP * fastest)
    drift = add(problem.shooter_velocity, physics.air_velocity, -1.0)
    if math.hypot(*drift) >= cap:  # Then some directions never meet it, and others do twice.
        cap, drift = cap + math.hypot(*drift), ZERO
    lowest = math.log(min(slowest / cap, 1 / 16))
    if fastest < cap / 2:
        return [SpeedDial(cap, drift, lowest, -math.log(cap / fastest - 1))]
    return [
        SpeedDial(cap, drift, lowest, 0.0),
        SpeedDial(cap, drift, 0.0, _AT_THE_CAP),
        SpeedDial(cap, drift, -_AT_THE_CAP / 2, math.log(max(fastest / cap, 8.0)), is_past=True),
    ]


def _useful_speeds(problem: Problem, climb: float) -> tuple[float, float]:
    """From a gentle lob, up to where the target is hit within a step or the speed limit takes back
    whatever is added."""
    physics = problem.model.physics
    distance = math.hypot(*problem.offset) + climb + problem.barrel + physics.pull * physics.dt**2
    pull = physics.pull + math.hypot(*problem.target_acceleration)
    motions = problem.target_velocity, problem.shooter_velocity, physics.air_velocity
    usual = math.sqrt(pull * distance) + sum(math.hypot(*part) for part in motions)
    usual = usual or (distance or 1.0) / (64 * physics.dt)
    fastest = distance / min(physics.dt, problem.max_time) + 8 * usual
    if problem.model.is_discrete:
        fastest = min(fastest, 8 * physics.speed_limit + math.hypot(*problem.shooter_velocity))
    return min(usual / 8, fastest / 32), fastest
